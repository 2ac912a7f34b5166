#pragma once

#include <gtk/gtk.h>

/* Sets plain text in which no line breaks at the hyphen of a move. */
void dama_label_set_sentence(GtkLabel *label, const char *text);
