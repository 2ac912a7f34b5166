#pragma once

#include "session/game/session.h"

#include <gtk/gtk.h>

/* A bar beside the board, filled from White's side by White's winning chances. */
GtkWidget *dama_evaluation_bar_new(DamaSession *session);
