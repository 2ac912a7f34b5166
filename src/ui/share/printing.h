/* Each asks whether to print or to save a PDF, and then does so. */
#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

/* Takes `record`. `name` is for the file. */
void dama_share_print_game(GtkWidget *window, DamaRecord *record, DamaSide bottom,
                           const char *name);
/* Takes `ids`, an array of int64_t. */
void dama_share_print_games(GtkWidget *window, DamaLibrary *library, GArray *ids);
/* It also asks how many of the shipped puzzles, and how hard. */
void dama_share_print_worksheet(GtkWidget *window);
void dama_share_print_puzzles(GtkWidget *window, const DamaPuzzleSet *set);
void dama_share_print_score_sheet(GtkWidget *window);
