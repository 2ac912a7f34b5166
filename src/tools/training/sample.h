/* A position from self-play. A data file is an array of these, in the machine's byte order. */
#pragma once

#include "rules/board.h"

enum { DAMA_SAMPLE_LOGIT = 256, DAMA_SAMPLE_PROVEN = 30000 };

/* The `result` of a position that lies a few random moves off a game, as most do in a search. */
enum { DAMA_SAMPLE_DETOUR = 2 };

/* The side to move has no capture, and all values are for it. */
typedef struct {
  DamaBoard board;
  int16_t logit;   /* the search's, in 1/DAMA_SAMPLE_LOGIT; or ±DAMA_SAMPLE_PROVEN */
  DamaSquare from; /* the search's move, as the board sees it */
  DamaSquare to;
  int8_t result; /* of the game: 1, 0 or -1 */
  uint8_t rules;
  uint16_t ply;
} DamaSample;
