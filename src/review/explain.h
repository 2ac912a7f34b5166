/* Finds in the lines of a verdict why the move is marked. */
#pragma once

#include "review/verdict.h"

/* Sets the kind, trade and square of a bad move, and cuts the lines of any to what there is to
 * show. The move was played in the last of `count` positions. */
void dama_verdict_explain(DamaVerdict *self, const DamaPosition *history, size_t count);
