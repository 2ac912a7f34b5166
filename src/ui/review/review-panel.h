#pragma once

#include "session/board/desk.h"

#include <gtk/gtk.h>

/* The offer of a review; then its progress, its graph and each side's figures. */
GtkWidget *dama_review_panel_new(DamaDesk *desk);
