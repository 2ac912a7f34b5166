/* Building and measuring the engine's lines. */
#pragma once

#include "review/verdict.h"

/* If the game is over in the last of `count` positions: its result, as a line with no moves. */
bool dama_line_of_result(const DamaPosition *history, size_t count, DamaLine *line);

/* Turns a line into that of the position before `move`. */
void dama_line_prepend(DamaLine *line, DamaMove move);

/* The position after the first `count` moves. */
DamaPosition dama_line_position(const DamaPosition *start, const DamaMove *moves, uint32_t count);

/* How many moves pass until the side that begins has made one that is not answered by a capture.
 * It is odd; `count` must be at least 1. */
uint32_t dama_forcing_length(const DamaMove *moves, uint32_t count);

/* The length of a line up to the first move, from `plies` on, that does not capture. */
uint32_t dama_line_pause(const DamaLine *line, uint32_t plies);
