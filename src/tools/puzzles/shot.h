/* A search of forcing moves alone, by material alone. It costs a small part of the engine's least
 * glance, and so picks the positions that are worth one. */
#pragma once

#include "rules/board.h"

typedef struct {
  uint32_t sacrifices; /* the fewest that gain two men; 0 if none were found to */
  int32_t ways;        /* first moves that do it with so many, counted up to two */
  DamaMove first;
} DamaShot;

/* For a side to move that has no capture. It gives up after `budget` forcing moves. */
DamaShot dama_shot_find(DamaBoard board, int32_t budget);
