/* Backing up and restoring the whole library, and what follows damage to it. */
#pragma once

#include "session/library/library.h"

#include <gtk/gtk.h>

void dama_backup_ask(GtkWidget *window, DamaLibrary *library);
void dama_restore_ask(GtkWidget *window, DamaLibrary *library);

/* For the library's signals "damaged" and "lost". */
void dama_damage_present(GtkWidget *window, const char *aside, const char *backup,
                         DamaLibrary *library);
void dama_loss_present(GtkWidget *window, const char *backup, DamaLibrary *library);
