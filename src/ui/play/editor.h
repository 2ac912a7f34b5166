/* The position editor. */
#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

/* Opens it over the window of `parent`. The position goes to the analysis board, or to the action
 * win.play-from as "RULES FEN". */
void dama_editor_present(GtkWidget *parent, const DamaServices *services,
                         const DamaPosition *initial);
