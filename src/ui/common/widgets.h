/* Small things that every page does to its widgets. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

/* Keeps `widget` and its present descendants from mirroring in a right-to-left language. */
void dama_keep_left_to_right(GtkWidget *widget);

void dama_set_css_class(GtkWidget *widget, const char *name, bool on);
