/* What the window says when something has happened to the library, and before it would quit with
 * games that are saved nowhere. */
#pragma once

#include "session/library/library.h"

#include <gtk/gtk.h>

/* Also makes closing the window go by way of dama_quit_when_safe(). */
void dama_troubles_watch(GtkWindow *window, DamaLibrary *library);

/* Destroys the window once every game is in the library or in a rescue file. Otherwise it asks. */
void dama_quit_when_safe(GtkWindow *window, DamaLibrary *library);
