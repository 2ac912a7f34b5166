/* Data that embed.c makes while the program is built. It is read-only, so it costs no time at
 * start-up, and memory only where it is touched. */
#pragma once

#include "engine/book-format.h"
#include "engine/tables/index.h"
#include "engine/weights.h"

/* By DamaRules. */
extern const DamaTableValue dama_three_piece_tables[DAMA_RULE_SETS][DAMA_THREE_PIECE_ENTRIES];

/* network.bin. */
extern const DamaWeights *const dama_builtin_weights;

/* book.bin. */
extern const DamaBookEntry dama_book_entries[];
extern const size_t dama_book_size;
