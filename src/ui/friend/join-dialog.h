/* Asks for a friend's link, and stays until the game is joined. */
#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

/* Given a `text` with a link in it, it joins at once. A window has one such dialog at a time. */
void dama_join_dialog_present(GtkWidget *window, const DamaServices *services, const char *text);
