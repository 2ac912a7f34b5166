#pragma once

#include "session/endgames.h"

#include <gtk/gtk.h>

/* Offers to solve the ending in view, and shows the progress or the failure. It hides itself while
 * there is nothing to say. */
GtkWidget *dama_endgame_bar_new(DamaEndgames *endgames);
