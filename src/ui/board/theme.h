/* The user's choice among the looks of the board. */
#pragma once

#include "render/look.h"

#include <gtk/gtk.h>

/* The theme that the settings name, in the desktop's font and contrast, without coordinates. */
DamaLook dama_look_chosen(GSettings *settings);

/* For Preferences: a named preview of each theme, bound to the board-theme setting. */
GtkWidget *dama_theme_chooser_new(GSettings *settings);
