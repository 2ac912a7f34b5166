/* What the window does with the library, on whichever page. */
#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

/* It lies in the window, and lasts as long. */
typedef struct {
  GtkWidget *window;
  const DamaServices *services;
} DamaLibraryActions;

/* Adds win.import, win.paste, win.export-all, win.export-review, win.add-to-collection,
 * win.backup and win.restore, and accepts dropped files and text. */
void dama_library_actions_install(DamaLibraryActions *self);

/* A single game is also opened. */
void dama_library_import_files(GtkWidget *window, const DamaServices *services, GFile *const *files,
                               size_t count);
