/* The commands that correct a game, as menus. */
#pragma once

#include <gtk/gtk.h>

/* A new section, whose items show only where they are possible. */
GMenuModel *dama_correction_menu_new(void);

/* Opens them on a right click or a long press on a move of `list`, which is a DamaDeskBox. */
void dama_move_menu_attach(GtkWidget *list);
