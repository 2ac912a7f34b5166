/* Shipped puzzles for a worksheet. */
#pragma once

#include "record/record.h"

/* A new array of DamaRecord, easiest first, each with its solution as the main line: `count` of the
 * puzzles near `rating`, or all if there are fewer. */
GPtrArray *dama_worksheet_choose(int32_t rating, uint32_t count, GRand *rand);
