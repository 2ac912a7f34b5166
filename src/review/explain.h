/* Finds in the lines of a verdict why the move is marked. */
#pragma once

#include "review/verdict.h"

/* Sets the kind and the trade of a bad move, and cuts both lines to what shows it. */
void dama_verdict_explain(DamaVerdict *self, const DamaPosition *before);
