/* Draws one row of the move list. */
#pragma once

#include "ui/play/move-rows.h"

#include <gtk/gtk.h>

GtkWidget *dama_move_row_view_new(DamaSession *session);

/* The row must stay valid until another, or NULL, is set. */
void dama_move_row_view_set_row(GtkWidget *view, const DamaMoveRow *row);
