/* Progress in lessons and puzzles, for the Statistics page. */
#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

/* An AdwPreferencesGroup that reads the progress anew whenever it comes into view. */
GtkWidget *dama_learn_summary_new(const DamaServices *services);
