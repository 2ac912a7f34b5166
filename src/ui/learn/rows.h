/* Rows that lead to an exercise, on the Learn page and in Statistics. */
#pragma once

#include "learn/practice.h"

#include <adwaita.h>

/* An icon that a screen reader passes over. */
GtkWidget *dama_row_icon_new(const char *name);
/* Returns the chevron. */
GtkWidget *dama_row_add_chevron(AdwActionRow *row);

/* It trains the theme that it shows. */
AdwActionRow *dama_theme_row_new(void);
void dama_theme_row_show(AdwActionRow *row, DamaPuzzleTheme theme, const DamaThemeScores *scores);
