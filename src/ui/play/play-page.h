#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

/* The board with its bars and its sidebar. Its buttons need dama_play_actions_install(). */
GtkWidget *dama_play_page_new(const DamaServices *services);

void dama_play_page_focus_board(GtkWidget *page);

/* Opens the entry for a typed move. */
void dama_play_page_begin_typing(GtkWidget *page);
