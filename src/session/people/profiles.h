/* The profiles, and which is in use. The library keeps them; the settings keep a copy, so that they
 * are known before it is read. There is always at least one. No call waits for the disk.
 *
 * Signals:
 *   "changed" ()   one was added, renamed or deleted, or another is in use
 *   "switched" ()  another is in use; it comes before that "changed" */
#pragma once

#include "session/library/library.h"
#include "store/profiles.h"

#define DAMA_TYPE_PROFILES (dama_profiles_get_type())
G_DECLARE_FINAL_TYPE(DamaProfiles, dama_profiles, DAMA, PROFILES, GObject)

DamaProfiles *dama_profiles_new(DamaLibrary *library, GSettings *settings);

/* Of DamaProfile, the oldest first. This and the name are lent until the next "changed". */
const GArray *dama_profiles_get_all(DamaProfiles *self);
/* Of the profile in use. The name is empty only for someone who plays alone. */
int64_t dama_profiles_get_id(DamaProfiles *self);
const char *dama_profiles_get_name(DamaProfiles *self);

void dama_profiles_switch(DamaProfiles *self, int64_t id);

/* Whether `name` is not empty, and is not another's than `id`'s. */
bool dama_profiles_is_free(DamaProfiles *self, const char *name, int64_t id);
/* It needs a free name, and returns the new id. */
int64_t dama_profiles_add(DamaProfiles *self, const char *name);
/* Among several, a name that is not free changes nothing. */
void dama_profiles_rename(DamaProfiles *self, int64_t id, const char *name);

/* The last one stays. A deleted one keeps its games and its progress, for when it is restored. */
void dama_profiles_delete(DamaProfiles *self, int64_t id);
/* Those deleted in this run, the latest last. */
const GArray *dama_profiles_get_deleted(DamaProfiles *self);
void dama_profiles_restore(DamaProfiles *self, int64_t id);

/* Someone gave this as their name. It renames a lone player; otherwise it switches to that profile,
 * which is added if need be. */
void dama_profiles_play_as(DamaProfiles *self, const char *name);

/* Seats the profile in use against the computer or a friend, or else those whose names two players
 * have. The names that it sets are lent. */
void dama_profiles_seat(DamaProfiles *self, DamaSetup *setup);
