#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

void dama_preferences_show(GtkWidget *window, const DamaServices *services);
