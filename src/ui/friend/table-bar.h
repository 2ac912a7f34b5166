#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

/* The sign that Dama listens, for the top of the window. It takes no room while no table is open.
 */
GtkWidget *dama_table_bar_new(const DamaServices *services);
