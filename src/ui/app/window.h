#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

GtkWindow *dama_window_new(GtkApplication *application, const DamaServices *services);
