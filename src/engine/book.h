/* The opening book, which the engine's own search has grown. Each of its moves is good and keeps
 * the game level. Only the stronger levels play by it; analysis and reviews do not depend on it. */
#pragma once

#include "rules/rules.h"

enum { DAMA_MAX_BOOK_MOVES = 16 };

typedef struct {
  DamaMove move;
  int32_t score; /* as the search gives it: hundredths of a man, for the side that moves */
} DamaBookMove;

/* Writes the position's book moves, the best first, and returns how many there are: 0 once the book
 * has ended. It takes microseconds, and any thread may call it. */
size_t dama_book_moves(const DamaPosition *position, DamaBookMove moves[DAMA_MAX_BOOK_MOVES]);

/* Picks one of them, the better ones more often; false if there is none. `random` is any number
 * from the caller's source. It is mixed with the position, so one seed can serve a whole game. */
bool dama_book_pick(const DamaPosition *position, uint64_t random, DamaBookMove *choice);
