#pragma once

#include "session/board/desk.h"

#include <gtk/gtk.h>

/* The shown move's comment and mark, and the menu for its variation. Hidden in a live game. */
GtkWidget *dama_annotation_bar_new(DamaDesk *desk);
