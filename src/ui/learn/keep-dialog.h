/* Has the engine check a position, and keeps it as a puzzle in one of the user's sets. */
#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

/* `start` and `follow` are as for dama_puzzle_maker_new(). Keeping the puzzle also closes the
 * dialog that holds `parent`, if any. */
void dama_keep_dialog_present(GtkWidget *parent, const DamaServices *services,
                              const DamaNode *start, bool follow);
