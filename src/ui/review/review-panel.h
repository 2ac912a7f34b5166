#pragma once

#include "session/board/desk.h"

#include <gtk/gtk.h>

/* A review's graph and each side's figures. It hides while there is none. */
GtkWidget *dama_review_panel_new(DamaDesk *desk);
