#pragma once

#include "session/board/commands.h"

#include <gtk/gtk.h>

/* Resigns or offers a draw. Where two people share the board, it first asks which of them does. */
void dama_ask_speaker(GtkWidget *parent, DamaDesk *desk, DamaDeskCommand command);
