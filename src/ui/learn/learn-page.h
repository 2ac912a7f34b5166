/* The Learn page: the list of lessons and puzzles, and the board on which they are done. */
#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

GtkWidget *dama_learn_page_new(const DamaServices *services);

/* An unknown `id` shows the list. */
void dama_learn_page_open_lesson(GtkWidget *page, const char *id);
/* From the first that is not finished. */
void dama_learn_page_start_lessons(GtkWidget *page);
/* Puzzles of the theme with this word, or else of any. */
void dama_learn_page_train(GtkWidget *page, const char *word);
