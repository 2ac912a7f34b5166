/* Positions for tests: from text, from the reference tables, and at random. */
#pragma once

#include "rules/rules.h"

#include <glib.h>

DamaPosition sample_position(const char *fen, DamaRules rules);

/* The one legal move that `text` means. */
DamaMove sample_move(const DamaPosition *position, const char *text);

/* The rows of a file in tests/data, without its heading; each is a GStrv. */
GPtrArray *sample_table(const char *name);

/* Scattered men and kings, from 1 to `most` a side. */
DamaPosition sample_random_position(GRand *random, int32_t most);

/* `from:to:captured`, as the reference tables write a move. */
char *sample_move_key(DamaMove move);
