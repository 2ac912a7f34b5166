/* PDN's meaning: turns the tags and tokens of a game into a game of Turkish draughts. */
#pragma once

#include "record/pdn/game.h"

/* The game, or NULL and a fault. */
DamaRecord *dama_pdn_interpret(const DamaPdnGame *game, DamaFault *fault);
