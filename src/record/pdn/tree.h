/* Plays a game's tokens into a tree of moves. */
#pragma once

#include "record/pdn/header.h"

/* A game without tags or result, or NULL and a fault. `reached` is the number of tokens that were
 * good. Unless the header names the rules, the tournament rules are tried first, then the casual.
 */
DamaRecord *dama_tree_build(const DamaPdnGame *game, const DamaHeader *header,
                            uint32_t first_number, DamaFault *fault, guint *reached);
