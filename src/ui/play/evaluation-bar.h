#pragma once

#include "session/board/desk.h"

#include <gtk/gtk.h>

/* A bar beside the board, filled from White's side by White's winning chances. */
GtkWidget *dama_evaluation_bar_new(DamaDesk *desk);
