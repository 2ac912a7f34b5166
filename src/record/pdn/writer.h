#pragma once

#include "record/record.h"

/* A new string: all that follows `node`, as in a game's text but without a result. */
char *dama_pdn_format_moves(const DamaNode *node);
