/* Level bars. Each fills `share`, from 0 to 1, of its width. They are decoration: the same figures
 * must stand beside them as text. */
#pragma once

#include "store/statistics-values.h"

#include <gtk/gtk.h>

/* Wins, draws and losses, side by side. */
GtkWidget *dama_tally_bar_new(DamaTally tally, double share);
/* Full, with the unfinished games as an outline at its end. */
GtkWidget *dama_open_tally_bar_new(DamaTally tally, uint32_t unfinished);
GtkWidget *dama_amount_bar_new(double share);
