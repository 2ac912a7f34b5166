/* Asks for a player's new name, and shows the renaming: its progress with Cancel, and then Undo. */
#pragma once

#include "session/library/collections.h"

#include <gtk/gtk.h>

/* For the one at `index` among `players`, the DamaPlayerNames of `collection`, which has the id 0
 * for the whole library. */
void dama_renaming_ask(GtkWidget *window, DamaLibrary *library, const DamaCollection *collection,
                       GArray *players, uint32_t index);
