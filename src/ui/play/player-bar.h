#pragma once

#include "session/board/desk.h"

#include <gtk/gtk.h>

/* The name, the pieces taken and the clock of the player below or above the board. */
GtkWidget *dama_player_bar_new(DamaDesk *desk, bool below);
