/* Switching between the profiles. Its button shows only while there are several. */
#pragma once

#include "ui/services.h"

#include <adwaita.h>

/* Adds the actions win.profile (x) and win.profiles, and their button at the end of `header`. From
 * then on Play follows the profile in use. */
void dama_profile_switcher_install(GtkApplicationWindow *window, AdwHeaderBar *header,
                                   const DamaServices *services);
