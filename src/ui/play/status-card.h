#pragma once

#include "session/board/desk.h"

#include <gtk/gtk.h>

/* Whose move it is, an offer or the result, with the buttons that answer it. */
GtkWidget *dama_status_card_new(DamaDesk *desk);
