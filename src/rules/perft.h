/* The two builds of perft.c. `depth` is at least 1. Not installed. */
#pragma once

#include "board.h"

#pragma GCC visibility push(hidden)
uint64_t dama_perft_portable(DamaBoard board, DamaRules rules, uint32_t depth);
uint64_t dama_perft_fast(DamaBoard board, DamaRules rules, uint32_t depth);
#pragma GCC visibility pop
