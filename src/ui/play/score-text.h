/* An engine's line in words. `position` is the one that the line starts from. Scores are given for
 * White, as players expect. */
#pragma once

#include "engine/engine.h"

/* "+0.35", or where the result is proven "+#4", "−#4" or "½". */
char *dama_score_text(const DamaPosition *position, const DamaLine *line);

/* "White wins in 4 moves", "Draw", or "White’s chances: 62%". */
char *dama_chances_text(const DamaPosition *position, const DamaLine *line);

/* From 0 to 1. */
double dama_white_chance(const DamaPosition *position, const DamaLine *line);

/* The first `count` moves, separated by spaces. `after` may be NULL. */
char *dama_line_text(const DamaPosition *position, const DamaMove *moves, size_t count,
                     DamaPosition *after);
