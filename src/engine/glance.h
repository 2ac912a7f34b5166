/* The moves that a strength makes without a search: those it knows from the book, and careless
 * ones. These share neither search nor evaluation with the engine, so that the weak strengths stay
 * what they are when the engine improves. */
#pragma once

#include "engine/search.h"

/* Returns false if the search's care asks for a real search. The one line has one move, since what
 * was imagined beyond it may not even be legal. */
bool dama_choose_at_once(const DamaSearch *search, DamaSearchResult *result);
