#pragma once

#include "session/endgames.h"

#include <gtk/gtk.h>

/* The preferences of the endgame tables: what they take on disk, their limit, and deleting them. */
GtkWidget *dama_tables_group_new(DamaEndgames *endgames);
