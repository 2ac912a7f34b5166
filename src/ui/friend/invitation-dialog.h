#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

/* The links of the open table, and what can be done about them. A window has one at most, which
 * goes when the friend arrives or the table closes. */
void dama_invitation_dialog_present(GtkWidget *window, const DamaServices *services);
