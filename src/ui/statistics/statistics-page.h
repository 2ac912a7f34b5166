/* The player's results, rating, accuracy and progress. */
#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

GtkWidget *dama_statistics_page_new(const DamaServices *services);
