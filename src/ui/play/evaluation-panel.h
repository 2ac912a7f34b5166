#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

/* The score, the winning chances, the depth and the best lines for the shown position. */
GtkWidget *dama_evaluation_panel_new(const DamaServices *services, DamaDesk *desk);
