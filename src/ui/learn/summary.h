/* Progress in lessons and puzzles, and the weak themes, for the Statistics page. */
#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

/* It reads the progress anew whenever it comes into view. */
GtkWidget *dama_learn_summary_new(const DamaServices *services);
