#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

/* The field in which moves are typed for a desk's scribe, with Undo and Done. It takes the focus
 * when it appears, and back from `board` after a click. Show it only while there is a scribe. */
GtkWidget *dama_move_bar_new(DamaDesk *desk, GtkWidget *board);

void dama_move_bar_focus(GtkWidget *bar);
