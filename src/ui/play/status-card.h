#pragma once

#include "session/game/session.h"

#include <gtk/gtk.h>

/* Whose move it is, an offer or the result, with the buttons that answer it. */
GtkWidget *dama_status_card_new(DamaSession *session);
