/* The people who share a library. */
#pragma once

#include "record/setup.h"
#include "store/store.h"

enum { DAMA_NAME_SIZE = 4 * DAMA_MAX_NAME_LENGTH + 1 };

typedef struct {
  int64_t id;
  char name[DAMA_NAME_SIZE]; /* empty only for someone who plays alone */
} DamaProfile;

/* The name is put on one line, trimmed and cut. */
DamaProfile dama_profile_make(int64_t id, const char *name);

/* What two spellings of one name have in common: see dama_text_fold(). A new string. */
char *dama_name_key(const char *name);

/* In an array of DamaProfile; NULL if there is none such. No profile has the empty name. */
DamaProfile *dama_profile_with_id(const GArray *profiles, int64_t id);
DamaProfile *dama_profile_with_name(const GArray *profiles, const char *name);

/* Among several, those without a name or with an earlier one's get a number. */
void dama_tell_profiles_apart(GArray *profiles);

/* A new array of the DamaProfiles that are not deleted, the oldest first. It is never empty, and no
 * two have one name. */
GArray *dama_store_profiles(DamaStore *self, GError **error);

/* Adds, renames, hides or brings back a profile. A hidden one keeps all that it had. */
bool dama_store_save_profile(DamaStore *self, const DamaProfile *profile, bool deleted,
                             GError **error);

/* For a game that is being stored: adds a profile that the library does not know. Until the user
 * names it, it goes by its name in the latest such game. */
void dama_store_meet_profile(DamaStore *self, int64_t id, const char *name);

/* Sets `*game` to the profile's last game against the computer if that is unfinished, else to 0. */
bool dama_store_unfinished_game(DamaStore *self, int64_t profile, int64_t *game, GError **error);

/* In SQL on `games`: the profile that played a game against the computer or a friend. */
#define DAMA_SQL_OWNER                                                                             \
  "ifnull((SELECT iif(own_side, black_profile, white_profile) FROM owners"                         \
  " WHERE owners.game = games.id), 1)"
