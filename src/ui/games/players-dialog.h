/* The players of a collection or of the library, to choose one to rename. */
#pragma once

#include "session/library/collections.h"

#include <gtk/gtk.h>

/* `widget` is any in the main window. A NULL `collection` is the whole library. */
void dama_players_dialog_present(GtkWidget *widget, DamaLibrary *library,
                                 const DamaCollection *collection);
