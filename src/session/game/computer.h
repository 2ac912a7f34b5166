/* The computer as a player. It takes a person's time over a move, offers draws and resigns. It
 * judges a draw offer beside its search, so that offers cost it no time.
 *
 * Properties:
 *   "thinking" */
#pragma once

#include "session/environment.h"
#include "session/game/player.h"

#define DAMA_TYPE_COMPUTER (dama_computer_get_type())
G_DECLARE_FINAL_TYPE(DamaComputer, dama_computer, DAMA, COMPUTER, GObject)

DamaPlayer *dama_computer_new(DamaEnvironment *environment, DamaStrength strength);

bool dama_computer_is_thinking(DamaComputer *self);
