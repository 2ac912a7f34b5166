/* The ends of a game that the board itself decides. */
#pragma once

#include "position.h"

/* In the order in which they are tested. */
typedef enum {
  DAMA_OUTCOME_NONE,
  DAMA_OUTCOME_NO_PIECES,  /* the side without pieces has lost */
  DAMA_OUTCOME_ONE_EACH,   /* a draw; under the last-capture rules, only if no capture is due */
  DAMA_OUTCOME_BLOCKED,    /* the side to move has lost */
  DAMA_OUTCOME_REPETITION, /* a draw */
} DamaOutcome;

/* Judges the last of `count` positions, which are a game's in the order played. Where a side has
 * won, `winner` (which may be NULL) is set. */
DamaOutcome dama_outcome(const DamaPosition *history, size_t count, DamaSide *winner);
