/* What the window does with the library, on whichever page. */
#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

/* Adds win.import, win.paste, win.export-all, win.backup, win.restore, win.copy-game,
 * win.copy-position and win.save-image, accepts dropped files and text, and tells of damage. */
void dama_library_actions_install(GtkApplicationWindow *window, const DamaServices *services);

/* A single game is also put on the board. */
void dama_library_import_files(GtkApplicationWindow *window, GFile *const *files, size_t count);
