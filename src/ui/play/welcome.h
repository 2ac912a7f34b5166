#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

/* The line that greets a newcomer, and leads to the lessons or to a fitting opponent. Any answer
 * sets learn-pointer-seen. */
GtkWidget *dama_welcome_new(const DamaServices *services);
