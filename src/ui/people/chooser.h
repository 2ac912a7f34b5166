/* Choosing among the profiles. */
#pragma once

#include "session/people/profiles.h"

#include <adwaita.h>

enum { DAMA_SMALL_AVATAR = 24 };

/* The initials, as decoration. */
GtkWidget *dama_avatar_new(const char *name, int size);

/* A new menu that always lists the profiles. Each item has `action`, with its id (x) as the target.
 */
GMenu *dama_profile_menu_new(DamaProfiles *profiles, const char *action);

/* Shows `widget` only while there are several profiles. */
void dama_show_with_profiles(GtkWidget *widget, DamaProfiles *profiles);

/* Adds such a menu to a row in which a name is typed. A choice fills in the name. */
void dama_profile_chooser_attach(AdwEntryRow *row, DamaProfiles *profiles);

/* A button for each profile, side by side, while there are several. */
GtkWidget *dama_profile_strip_new(DamaProfiles *profiles);
