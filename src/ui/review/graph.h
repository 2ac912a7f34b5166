#pragma once

#include "session/board/desk.h"

#include <gtk/gtk.h>

/* White's winning chances through the reviewed game, with the marked moves. A click or a drag shows
 * the move under the pointer. */
GtkWidget *dama_review_graph_new(DamaDesk *desk);
