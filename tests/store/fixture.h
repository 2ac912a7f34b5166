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

GBytes *fixture_read(const char *path);
/* Overwrites all of a file from `offset` on. */
void fixture_damage(const char *path, size_t offset);
