/* Edits a game's players, result, event, site, round, date and notes, and then offers Undo. */
#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

/* `record` is the game as it stands, and is copied. It need not be stored yet, if it is open. */
void dama_details_dialog_present(GtkWidget *parent, const DamaServices *services, DamaGameRef *ref,
                                 const DamaRecord *record);

/* The same, once the game has been read from the library. */
void dama_details_dialog_load(GtkWidget *parent, const DamaServices *services, DamaGameRef *ref);
