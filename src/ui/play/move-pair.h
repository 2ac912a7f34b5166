/* A row of the move list that holds a move of each side. */
#pragma once

#include "ui/play/move-rows.h"

#include <gtk/gtk.h>

#define DAMA_TYPE_MOVE_PAIR (dama_move_pair_get_type())
G_DECLARE_FINAL_TYPE(DamaMovePair, dama_move_pair, DAMA, MOVE_PAIR, GtkBox)

/* A click shows that move on `desk`, which must outlive the widget. */
GtkWidget *dama_move_pair_new(DamaDesk *desk);

/* Redraws only what differs from the last call. `current` may be any node. */
void dama_move_pair_show(DamaMovePair *self, DamaMoveRow *row, const DamaNode *current);
