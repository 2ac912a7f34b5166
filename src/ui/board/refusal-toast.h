/* Tells the player why a move was refused. */
#pragma once

#include "session/board/board-model.h"

#include <gtk/gtk.h>

/* For as long as `board` lives, each refusal of `model` replaces the one before as a toast in the
 * window. Its button leads to the lesson on that rule. */
void dama_refusal_toasts_attach(GtkWidget *board, DamaBoardModel *model);
