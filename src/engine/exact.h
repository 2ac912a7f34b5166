/* Positions that need no search: those in the tables, and those that forced captures take there. */
#pragma once

#include "engine/search.h"

/* The score of a position that is over or in the tables. */
bool dama_exact_score(const DamaTables *tables, const DamaPosition *position, int32_t *score);

/* Fills `result` if every root move has an exact value. */
bool dama_exact_result(const DamaSearch *search, DamaSearchResult *result);

/* Continues a proven line with the tables' best play, where it ends in them. */
void dama_exact_extend(const DamaTables *tables, const DamaPosition *start, DamaLine *line);

/* See dama_engine_solve_moves(). */
GArray *dama_exact_moves(const DamaTables *tables, const DamaPosition *position);
