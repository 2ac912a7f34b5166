/* Shows an import: its progress with Cancel, and then the game, the Games page or a report. */
#pragma once

#include "session/library/import.h"
#include "ui/services.h"

#include <gtk/gtk.h>

/* Takes `import`, which is cancelled if the window closes. */
void dama_import_show(GtkWidget *window, const DamaServices *services, DamaImport *import);
