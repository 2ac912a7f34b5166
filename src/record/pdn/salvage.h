/* Keeps all of a game that is refused for its moves. */
#pragma once

#include "record/pdn/game.h"

/* The game up to its fault, with the rest; NULL if the fault is not in its moves. `unread` is the
 * text after its first `tokens`, from where the syntax went wrong. */
DamaRecord *dama_pdn_salvage(const DamaPdnGame *game, guint tokens, const char *unread);
