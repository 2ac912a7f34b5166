/* What the tests of the store and the library share. */
#pragma once

#include "record/pdn.h"
#include "store/games.h"
#include "store/listing.h"
#include "support/scratch.h"

#define LIBRARY scratch_path("library.db")

DamaStore *fixture_open(void);
DamaRecord *fixture_parse(const char *pdn);

/* Both return the new game's id. */
int64_t fixture_save(DamaStore *store, const DamaRecord *record);
int64_t fixture_save_pdn(DamaStore *store, const char *pdn);
/* Adds sample games, and tells how many were new. */
uint32_t fixture_add_samples(DamaStore *store, uint32_t first, uint32_t count);

GArray *fixture_ids(int64_t id);
void fixture_set_deleted(DamaStore *store, int64_t id, bool deleted);

/* These read LIBRARY through a connection of their own. */
uint32_t fixture_count(void);
void fixture_assert_sound(void);
/* The same for any library, and for a backup, which stays as it is. */
uint32_t fixture_count_in(const char *path);
void fixture_assert_sound_at(const char *path);
void fixture_assert_sound_copy(const char *path);

GBytes *fixture_read(const char *path);
/* Overwrites all of a file from `offset` on. */
void fixture_damage(const char *path, size_t offset);
void fixture_assert_unchanged(const char *path, GBytes *before);
/* In place, as `cp` does. */
void fixture_copy(const char *from, const char *to);
/* A file, or a folder with all in it. */
void fixture_remove(const char *path);

/* Makes the automatic backup due, and writes it. */
bool fixture_back_up_now(DamaStore *store, GError **error);
