/* Which judgement a move gets, by how its line compares with the best of the others. */
#pragma once

#include "review/verdict.h"

/* Points of winning chance. */
enum { DAMA_INACCURACY_LOSS = 5, DAMA_MISTAKE_LOSS = 10, DAMA_BLUNDER_LOSS = 15 };

/* Sets the judgement and the best line of a verdict that has its played line. The move was chosen
 * in the last of `count` positions, and `other` is the best line that begins otherwise. */
void dama_verdict_grade(DamaVerdict *self, const DamaPosition *history, size_t count,
                        const DamaLine *other);
