/* The keyboard shortcuts, and the window that lists them, from one table. */
#pragma once

#include <adwaita.h>

/* Those of the game work only while `pages` shows the page "play". */
void dama_shortcuts_install(GtkWindow *window, AdwViewStack *pages);

void dama_shortcuts_show(GtkWidget *parent);
