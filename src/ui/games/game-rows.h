/* Shows a DamaGameList in a GtkListView. */
#pragma once

#include "session/library/game-list.h"
#include "ui/common/narrow-bin.h"
#include "ui/services.h"

/* `view` must be in its scrolled window already. The rows follow the width of `frame`. */
void dama_game_rows_attach(GtkListView *view, const DamaServices *services, DamaGameList *list,
                           DamaNarrowBin *frame);

/* The row that has the focus, or NULL. */
GtkWidget *dama_game_rows_get_focused(GtkListView *view);
