#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

/* Adds the win.* actions that act on the board in view, and keeps each enabled only while it is
 * possible there. They last as long as the result, which the window owns. */
GObject *dama_board_actions_new(GtkApplicationWindow *window, const DamaServices *services);
