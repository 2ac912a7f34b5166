/* The board: it draws a DamaBoardModel and passes the player's input to it. */
#pragma once

#include "session/board/board-model.h"
#include "ui/board/sounds.h"

#include <gtk/gtk.h>

#define DAMA_TYPE_BOARD_WIDGET (dama_board_widget_get_type())
G_DECLARE_FINAL_TYPE(DamaBoardWidget, dama_board_widget, DAMA, BOARD_WIDGET, GtkWidget)

/* The largest square that fits, centred in the widget. It keeps a reference to both arguments, and
 * follows the settings board-theme, show-coordinates and sounds.
 *
 * Given the focus by keyboard, it takes the arrow keys, Enter or Space to pick a square, and
 * Shift+Enter for the ends of an arrow. With any focus, Escape cancels and a to h begin typing.
 *
 * Signals:
 *   "square-activated" (guint square)   any click or key on a square, before the model gets it */
GtkWidget *dama_board_new(DamaBoardModel *model, GSettings *settings);

/* Opens the entry for a typed move, if the player may move. */
void dama_board_begin_typing(GtkWidget *board);

/* Sounds once the move on the board has been shown. */
void dama_board_play_end_sound(GtkWidget *board, DamaSound sound);
