#pragma once

#include "ui/play/game-choices.h"

#include <gtk/gtk.h>

/* Offers `choices` for a new game, and starts it. `start` may be NULL for the usual position; only
 * then are the choices remembered. */
void dama_new_game_dialog_present(GtkWidget *parent, const DamaServices *services,
                                  const DamaGameChoices *choices, const DamaPosition *start);
