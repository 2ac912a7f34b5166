#pragma once

#include "session/board/desk.h"

#include <gtk/gtk.h>

/* The page of the guided review that is open, with its buttons. It hides while there is none. */
GtkWidget *dama_guide_card_new(DamaDesk *desk);
