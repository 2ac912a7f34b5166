/* The coach's board, with the task, its remarks and the buttons beside it. */
#pragma once

#include "session/learn/coach.h"
#include "ui/services.h"

#include <gtk/gtk.h>

/* It keeps a reference to `coach`. */
GtkWidget *dama_exercise_new(DamaCoach *coach, const DamaServices *services);

/* The window's page to which "Back to the Game" leads. The name is not copied. */
void dama_exercise_set_game_page(GtkWidget *exercise, const char *name);
