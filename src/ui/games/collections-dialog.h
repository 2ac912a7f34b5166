/* Puts games into collections and takes them out, with a tick for each collection. */
#pragma once

#include "session/library/library.h"

#include <gtk/gtk.h>

/* `widget` is any in the main window. `ids` is an array of int64_t, which is copied. */
void dama_collections_dialog_present(GtkWidget *widget, DamaLibrary *library, const GArray *ids);
