#pragma once

#include <gtk/gtk.h>

/* A picture of `text` for a phone's camera, black on white in every style. NULL in a build without
 * libqrencode. */
GtkWidget *dama_qr_code_new(const char *text);
