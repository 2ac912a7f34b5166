/* A line chart of a value over the player's games. It never mirrors. */
#pragma once

#include "store/statistics-values.h"

#include <gtk/gtk.h>

#define DAMA_TYPE_CHART (dama_chart_get_type())
G_DECLARE_FINAL_TYPE(DamaChart, dama_chart, DAMA, CHART, GtkWidget)

/* The scale ends at `ceiling` at most. The chart hides itself with fewer than two points. */
void dama_chart_set(DamaChart *self, const char *title, const DamaTrend *trend, double ceiling);
