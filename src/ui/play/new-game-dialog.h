#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

/* Asks for a new game's choices, remembers them and starts it. `start` may be NULL for the usual
 * position. */
void dama_new_game_dialog_present(GtkWidget *parent, const DamaServices *services,
                                  const DamaPosition *start);
