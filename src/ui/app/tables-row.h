#pragma once

#include "session/tables/table-builder.h"

#include <gtk/gtk.h>

/* A preferences row that shows one rule set's endgame tables, and builds them on request. */
GtkWidget *dama_tables_row_new(DamaTableBuilder *builder, const char *title);
