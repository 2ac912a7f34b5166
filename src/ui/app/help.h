#pragma once

#include <gtk/gtk.h>

/* Shows the help in a dialog. `parent` is any widget in the window. */
void dama_help_show(GtkWidget *parent, GSettings *settings);
