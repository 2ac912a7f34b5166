/* One game of the Games page. Its actions are game.open, game.delete and so on. */
#pragma once

#include "session/library/game-list.h"
#include "ui/common/narrow-bin.h"
#include "ui/services.h"

#include <gtk/gtk.h>

#define DAMA_TYPE_GAME_ROW (dama_game_row_get_type())
G_DECLARE_FINAL_TYPE(DamaGameRow, dama_game_row, DAMA, GAME_ROW, GtkBox)

/* The row takes more lines while `frame` is narrow. */
GtkWidget *dama_game_row_new(const DamaServices *services, DamaGameList *list,
                             DamaNarrowBin *frame);

/* `item` may be NULL. */
void dama_game_row_set_item(DamaGameRow *self, DamaGameItem *item);
