/* A careless move. It shares neither search nor evaluation with the engine, so that the weak
 * strengths stay what they are when the engine improves. */
#pragma once

#include "engine/search.h"

/* Chooses among the root moves as far as the search's care sees. The one line has one move, since
 * what was imagined beyond it may not even be legal. */
void dama_glance(const DamaSearch *search, DamaSearchResult *result);
