#pragma once

#include "session/board/desk.h"

#include <gtk/gtk.h>

/* Whose move it is, an offer, the coach's advice or the result. */
GtkWidget *dama_status_card_new(DamaDesk *desk);
