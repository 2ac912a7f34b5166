#pragma once

#include "session/board/desk.h"

#include <gtk/gtk.h>

/* The buttons that step through a game, and once it is not live, those that replay it and undo its
 * edits. */
GtkWidget *dama_step_bar_new(DamaDesk *desk);
