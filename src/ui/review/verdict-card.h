#pragma once

#include "session/board/desk.h"

#include <gtk/gtk.h>

/* Explains the marked move that is shown, and offers its lines. Hidden at any other. */
GtkWidget *dama_verdict_card_new(DamaDesk *desk);
