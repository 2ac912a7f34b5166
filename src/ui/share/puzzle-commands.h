/* Imports, exports and renames the user's own sets of puzzles. */
#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

/* Both ask for the file. The shelf must be loaded. */
void dama_share_import_puzzles(GtkWidget *window, DamaShelf *shelf);
void dama_share_export_puzzles(GtkWidget *window, const DamaPuzzleSet *set);

/* Asks for the name. */
void dama_share_rename_puzzles(GtkWidget *window, DamaShelf *shelf, const DamaPuzzleSet *set);
