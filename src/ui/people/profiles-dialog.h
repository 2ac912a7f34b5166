/* Adding, renaming and deleting profiles. */
#pragma once

#include "session/people/profiles.h"

#include <gtk/gtk.h>

void dama_profiles_dialog_present(GtkWidget *parent, DamaProfiles *profiles);
