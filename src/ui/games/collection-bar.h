/* The top of the Games page: which collection it shows, and what can be done with that as a whole.
 *
 * Signal: "chosen" ()  another collection is to be shown, or all games */
#pragma once

#include "session/library/collections.h"
#include "ui/services.h"

#include <adwaita.h>

#define DAMA_TYPE_COLLECTION_BAR (dama_collection_bar_get_type())
G_DECLARE_FINAL_TYPE(DamaCollectionBar, dama_collection_bar, DAMA, COLLECTION_BAR, GtkBox)

GtkWidget *dama_collection_bar_new(const DamaServices *services);

/* NULL for all games. */
const DamaCollection *dama_collection_bar_get(DamaCollectionBar *self);

/* The button that stands for the cross-table. It is never down while all games are shown. */
GtkToggleButton *dama_collection_bar_get_table_button(DamaCollectionBar *self);

/* While games are selected it has the buttons for games.collect and games.uncollect instead. */
void dama_collection_bar_set_selecting(DamaCollectionBar *self, bool selecting);
