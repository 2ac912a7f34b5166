/* A row of the move list that is running text: a comment, or a stretch of a variation whose moves
 * can be clicked. It is no label, because a label with links lays itself out again for each change
 * and each measurement, which a list of hundreds cannot afford. */
#pragma once

#include "ui/play/move-rows.h"

#include <gtk/gtk.h>

#define DAMA_TYPE_MOVE_TEXT (dama_move_text_get_type())
G_DECLARE_FINAL_TYPE(DamaMoveText, dama_move_text, DAMA, MOVE_TEXT, GtkWidget)

/* A click shows that move on `desk`, which must outlive the widget. */
GtkWidget *dama_move_text_new(DamaDesk *desk);

/* Redraws only what differs from the last call. `current` may be any node. */
void dama_move_text_show(DamaMoveText *self, DamaMoveRow *row, const DamaNode *current);
