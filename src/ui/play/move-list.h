#pragma once

#include "session/board/desk.h"

#include <gtk/gtk.h>

/* The game's moves, with comments and variations. It keeps the shown move in view. */
GtkWidget *dama_move_list_view_new(DamaDesk *desk);
