/* One of the user's own sets: its puzzles, and all that can be done with it. */
#pragma once

#include "session/learn/coach.h"
#include "ui/services.h"

#include <gtk/gtk.h>

/* It starts `coach`, which must outlive it. It activates "learn.open-set" with 0 to go back. */
GtkWidget *dama_set_page_new(DamaCoach *coach, const DamaServices *services, int64_t id);

/* A new string: "Solved: 2 of 10". */
char *dama_set_progress_text(DamaProgress *progress, const DamaPuzzleSet *set);
