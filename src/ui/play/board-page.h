#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

/* A desk's board with its bars and its sidebar. Its buttons need dama_board_actions_new(). */
GtkWidget *dama_board_page_new(const DamaServices *services, DamaDesk *desk);

void dama_board_page_focus_board(GtkWidget *page);

/* Opens the entry for a typed move. */
void dama_board_page_begin_typing(GtkWidget *page);

/* In focus mode it shows the board, the players with their clocks, and what needs an answer. */
void dama_board_page_set_focus_mode(GtkWidget *page, bool on);
