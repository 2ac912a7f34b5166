#pragma once

#include "session/board/desk.h"

#include <gtk/gtk.h>

/* What the player is most likely to want at this stage of the game, as buttons with words.
 * `on_play` tells whether the desk is that of Play. */
GtkWidget *dama_button_row_new(DamaDesk *desk, bool on_play);
