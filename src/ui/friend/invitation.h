/* Opening and closing a table from the window. */
#pragma once

#include "ui/services.h"

#include <gtk/gtk.h>

/* Opens a table as dama_host_open() does, and shows its invitation, or else why there is none. */
void dama_invitation_start(GtkWidget *window, const DamaServices *services, const DamaSetup *setup);

/* Adds win.invite-again, and the actions for an open table. */
void dama_invitation_actions_install(GtkApplicationWindow *window, const DamaServices *services);
