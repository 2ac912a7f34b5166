/* The list of all that can be learned and trained, with how far the player has come. */
#pragma once

#include "session/learn/coach.h"
#include "ui/services.h"

#include <gtk/gtk.h>

/* Its rows start `coach`, which must outlive it. */
GtkWidget *dama_learn_overview_new(DamaCoach *coach, const DamaServices *services);
