/* A collection's cross-table. It follows the library while it is mapped. A cell with one game opens
 * that game.
 *
 * Signal: "games-wanted" (GStrv players)  the games of one player, or of two with each other */
#pragma once

#include "ui/services.h"

#include <adwaita.h>

#define DAMA_TYPE_CROSS_TABLE_VIEW (dama_cross_table_view_get_type())
G_DECLARE_FINAL_TYPE(DamaCrossTableView, dama_cross_table_view, DAMA, CROSS_TABLE_VIEW, AdwBin)

GtkWidget *dama_cross_table_view_new(const DamaServices *services, int64_t collection);
