/* The button, with its popover, that filters and sorts the Games page.
 *
 * Signal: "changed" () */
#pragma once

#include "session/library/library.h"
#include "store/listing-values.h"

#include <adwaita.h>

#define DAMA_TYPE_FILTER_BUTTON (dama_filter_button_get_type())
G_DECLARE_FINAL_TYPE(DamaFilterButton, dama_filter_button, DAMA, FILTER_BUTTON, AdwBin)

GtkWidget *dama_filter_button_new(DamaLibrary *library);

/* What its controls choose, and zeros for the rest. The caller clears it. */
DamaFilter dama_filter_button_get(DamaFilterButton *self);

/* Whether any game is filtered out. */
bool dama_filter_button_is_filtering(DamaFilterButton *self);
/* Keeps only the order. */
void dama_filter_button_clear(DamaFilterButton *self);
