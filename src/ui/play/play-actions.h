#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

/* Adds a win.* action for each command of the session, and keeps it enabled only while it is
 * possible. */
void dama_play_actions_install(GtkApplicationWindow *window, const DamaServices *services);
