/* One of the engine's lines: pointing at it previews it, and a click plays it. */
#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

GtkWidget *dama_line_button_new(const DamaServices *services, DamaDesk *desk);

/* A line from the shown position, or NULL to leave the row blank. */
void dama_line_button_set_line(GtkWidget *button, const DamaLine *line);
