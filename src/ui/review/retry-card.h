#pragma once

#include "session/board/desk.h"

#include <gtk/gtk.h>

/* Guides the player through "Learn from your mistakes". Hidden at other times. */
GtkWidget *dama_retry_card_new(DamaDesk *desk);
