/* The keyboard shortcuts, and the window that lists them, from one table. */
#pragma once

#include <adwaita.h>

/* Those of a game work only while `pages` shows a board. */
void dama_shortcuts_install(GtkWindow *window, AdwViewStack *pages);

void dama_shortcuts_show(GtkWidget *parent);
