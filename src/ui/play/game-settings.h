/* The remembered choices for a new game. */
#pragma once

#include "session/game/session.h"

/* The names in the setup are kept in `names`, for the caller to free. A random side is drawn anew
 * on each call. */
DamaSetup dama_game_settings_read(GSettings *settings, GStrv *names);

/* Keeps the session's options equal to the settings, for as long as both live. */
void dama_game_settings_bind(GSettings *settings, DamaSession *session);
