/* The window's actions that take the game or the position in view elsewhere. */
#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

/* Besides those of the menu: win.print-worksheet; win.print-games, which takes ids as "ax";
 * win.import-puzzles; and win.export-, print- and rename-puzzles, which take a set's id as "x". */
void dama_share_actions_install(GtkApplicationWindow *window, const DamaServices *services);

/* Adds a section with the submenu Share. */
void dama_share_menu_append(GMenu *menu);
