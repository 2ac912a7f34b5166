#pragma once

#include "session/board/commands.h"

#include <gtk/gtk.h>

/* Resigns or offers a draw. Where two people share the board, it first asks which of them does.
 * A resignation to a friend is final, and so is confirmed first. */
void dama_ask_speaker(GtkWidget *parent, DamaDesk *desk, DamaDeskCommand command);
