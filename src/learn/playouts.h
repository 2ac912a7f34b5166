/* The playouts of the endgame course: positions to win or to hold against perfect play. */
#pragma once

#include "engine/engine.h"
#include "learn/puzzles.h"

/* A draw counts as held after so many of the player's moves. */
enum { DAMA_PLAYOUT_HOLD_MOVES = 10 };

/* Pass the texts through _(). */
typedef struct {
  const char *id; /* stored in users' libraries */
  const char *title;
  const char *advice;
  const char *fen;
  const char *first; /* a best move, so that play can begin before the tables are solved */
  DamaProof goal;    /* a win or a draw */
} DamaPlayout;

/* Stored in users' libraries. */
typedef enum {
  DAMA_PLAYOUT_NEW,
  DAMA_PLAYOUT_FINISHED,
  DAMA_PLAYOUT_MASTERED, /* with no wrong move and no hint */
} DamaPlayoutGrade;

/* The easiest first. */
const DamaPlayout *dama_playouts(size_t *count);
/* NULL after the last. */
const DamaPlayout *dama_playout_after(const DamaPlayout *self);

/* Its position and first move. */
DamaPuzzle dama_playout_task(const DamaPlayout *self);
