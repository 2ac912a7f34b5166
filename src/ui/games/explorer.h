/* For the board's sidebar: the moves that stored games played from the shown position, and the
 * games that reached it. It scrolls itself, and asks the library only while it is mapped. */
#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

GtkWidget *dama_explorer_new(const DamaServices *services, DamaDesk *desk);
