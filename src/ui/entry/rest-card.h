#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

/* The moves of a desk's game that are not legal yet, with the cause. Show it only while there are
 * any. */
GtkWidget *dama_rest_card_new(DamaDesk *desk);

void dama_rest_card_set_narrow(GtkWidget *card, bool narrow);
