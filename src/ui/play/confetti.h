#pragma once

#include <gtk/gtk.h>

/* Throws confetti over the overlay's child for a moment, unless animations are off. It takes no
 * input, and leaves by itself. */
void dama_confetti_throw(GtkOverlay *overlay);
