/* Every game played or imported. */
#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

GtkWidget *dama_games_page_new(const DamaServices *services);
