#pragma once

#include "session/game/session.h"

#include <gtk/gtk.h>

/* The name, the pieces taken and the clock of the player below or above the board. */
GtkWidget *dama_player_bar_new(DamaSession *session, bool below);
