/* When the computer agrees to a draw. `value` is its view of the position at `node`, from its own
 * side. */
#pragma once

#include "engine/engine.h"
#include "record/record.h"

/* Neither side can make progress: the computer would offer a draw itself. */
bool dama_draw_is_due(const DamaNode *node, const DamaLine *value);

/* The computer would accept an offer. */
bool dama_draw_is_welcome(const DamaNode *node, const DamaLine *value);
