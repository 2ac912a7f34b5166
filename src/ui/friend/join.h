/* Joining a friend's game from the window, and hearing when its table is lost. */
#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

/* Adds `win.join`, and `win.join-link`, whose parameter is a text with the link in it. */
void dama_join_install(GtkApplicationWindow *window, const DamaServices *services);
