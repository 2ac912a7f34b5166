/* Edits the names, event and notes of a stored game. */
#pragma once

#include "store/listing-values.h"
#include "ui/services.h"

#include <gtk/gtk.h>

void dama_details_dialog_present(GtkWidget *parent, DamaLibrary *library, const DamaSummary *game);
