#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

/* Chooses the rule set of the game that a desk's scribe writes. Show it only while there is one. */
GtkWidget *dama_rules_row_new(DamaDesk *desk);
