#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

/* How the desk's game has just ended, what that changed, and what to do next. It is for that one
 * result. */
GtkWidget *dama_result_card_new(const DamaServices *services, DamaDesk *desk);
