/* The base of the widgets that show a part of one desk. Their templates bind to its property
 * "desk". The template's own object takes no such binding: GTK 4.8 trips over it when the widget
 * goes. */
#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

#define DAMA_TYPE_DESK_BOX (dama_desk_box_get_type())
G_DECLARE_DERIVABLE_TYPE(DamaDeskBox, dama_desk_box, DAMA, DESK_BOX, GtkBox)

struct _DamaDeskBoxClass {
  GtkBoxClass parent_class;
};

/* The desk of a DamaDeskBox; lent for its life. */
DamaDesk *dama_desk_of(void *box);

/* Calls `handler` with the box on a signal of `source`, for as long as the box lives. */
void dama_desk_box_follow(void *box, void *source, const char *signal, GCallback handler);
