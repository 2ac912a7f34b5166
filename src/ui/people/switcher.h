/* Switching between the profiles. Its widgets show only while there are several. */
#pragma once

#include "ui/services.h"

#include <adwaita.h>

/* Adds the actions win.profile (x) and win.profiles, and their button at the end of `header`. From
 * then on Play follows the profile in use. */
void dama_profile_switcher_install(GtkApplicationWindow *window, AdwHeaderBar *header,
                                   const DamaServices *services);

/* A button for each profile, side by side. */
GtkWidget *dama_profile_strip_new(DamaProfiles *profiles);
