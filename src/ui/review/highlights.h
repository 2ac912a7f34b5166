/* Parts of a review's summary. */
#pragma once

#include "session/board/desk.h"

#include <gtk/gtk.h>

/* A button for each move on which the walk that is open now will stop. */
GtkWidget *dama_highlights_new(DamaDesk *desk);

/* Says that an older engine made the review, and offers a new one. */
GtkWidget *dama_outdated_note_new(void);
