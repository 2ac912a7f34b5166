/* The Learn page: the list of lessons, puzzles and endings, and the board on which they are done.
 */
#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

GtkWidget *dama_learn_page_new(const DamaServices *services);

/* An unknown `id` shows the list. With `game_page`, the name of the window's page that holds a
 * game, the lesson leads back there. */
void dama_learn_page_open_lesson(GtkWidget *page, const char *id, const char *game_page);
/* From the first that is not finished. */
void dama_learn_page_start_lessons(GtkWidget *page);
/* Puzzles of the theme with this word, or else of any. */
void dama_learn_page_train(GtkWidget *page, const char *word);
