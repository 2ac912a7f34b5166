/* What can be done with stored games, wherever they are shown. `widget` is any in the window, and
 * `ids` is an array of int64_t that is not kept. */
#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

GArray *dama_single_id(int64_t id);

/* Puts the game on the board; an unfinished one goes on. */
void dama_games_open(const DamaServices *services, int64_t id);

/* Puts them in the reviewer's queue. */
void dama_games_review(const DamaServices *services, const GArray *ids);
void dama_games_print(GtkWidget *widget, const GArray *ids);

void dama_games_copy(GtkWidget *widget, const DamaServices *services, int64_t id);
void dama_copy_record(GtkWidget *widget, const DamaRecord *record);

/* Asks for a file. NULL `ids` is every game. */
void dama_games_export(GtkWidget *widget, const DamaServices *services, const GArray *ids);
/* The same, with the file's name to begin with. */
void dama_games_export_as(GtkWidget *widget, const DamaServices *services, const GArray *ids,
                          const char *stem);
/* One game, with its review written in. */
void dama_games_export_review(GtkWidget *widget, const DamaServices *services, int64_t id);

/* As dama_library_claim_async(), and says so. */
void dama_games_claim(GtkWidget *widget, const DamaServices *services, const GArray *ids,
                      int64_t claimant);

/* Deletes at once, and offers Undo in a toast. */
void dama_games_delete(GtkWidget *widget, const DamaServices *services, const GArray *ids);

/* The path of the one file from a save dialog. If it has none, that is reported, and gives NULL. */
char *dama_chosen_path(GtkWidget *widget, GListModel *files);

/* An alert with the error's message, unless `error` is NULL. Returns whether there was one. */
bool dama_report_failure(GtkWidget *widget, const char *heading, const GError *error);
