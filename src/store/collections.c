#include "store/collections.h"

#include "base/i18n.h"
#include "store/sql.h"

static DamaCollection collection_of(int64_t id, const char *name) {
  DamaCollection self = {id};
  g_strlcpy(self.name, dama_profile_make(0, name).name, sizeof self.name);
  return self;
}

DamaCollection dama_collection_make(const char *name) {
  return collection_of((int64_t)g_random_int_range(1, G_MAXINT32) << 32 | g_random_int(), name);
}

const DamaCollection *dama_collection_with_id(const GArray *collections, int64_t id) {
  for (uint32_t i = 0; i < collections->len; i++)
    if (g_array_index(collections, DamaCollection, i).id == id)
      return &g_array_index(collections, DamaCollection, i);
  return NULL;
}

const DamaCollection *dama_collection_with_name(const GArray *collections, const char *name) {
  g_autofree char *wanted = dama_name_key(name);
  for (uint32_t i = 0; i < collections->len; i++) {
    g_autofree char *key = dama_name_key(g_array_index(collections, DamaCollection, i).name);
    if (g_str_equal(key, wanted))
      return &g_array_index(collections, DamaCollection, i);
  }
  return NULL;
}

/* With the deleted games. */
static DamaGameSet *read_members(DamaStore *self, int64_t collection) {
  DamaGameSet *games = dama_game_set_new();
  g_autoptr(DamaQuery) query =
      DAMA_QUERY(self, "SELECT block, bits FROM members WHERE collection = ? AND block >= 0",
                 dama_int(collection));
  while (dama_query_next(self, query))
    dama_game_set_add_block(games, (DamaGameBlock){sqlite3_column_int64(query, 0),
                                                   (uint64_t)sqlite3_column_int64(query, 1)});
  return games;
}

DamaGameSet *dama_store_members(DamaStore *self, int64_t collection) {
  DamaGameSet *games = read_members(self, collection);
  g_autoptr(DamaGameSet) deleted = dama_store_deleted_games(self);
  dama_game_set_subtract(games, deleted);
  return games;
}

/* Without their counts. */
static GArray *read_collections(DamaStore *self) {
  GArray *collections = g_array_new(FALSE, FALSE, sizeof(DamaCollection));
  g_autoptr(DamaQuery) query = DAMA_QUERY(self, "SELECT id, name FROM collections");
  while (dama_query_next(self, query)) {
    const DamaCollection collection =
        collection_of(sqlite3_column_int64(query, 0), dama_query_text(query, 1));
    g_array_append_val(collections, collection);
  }
  return collections;
}

/* As people order them: "Round 9" before "Round 10". */
static int compare_names(const void *a, const void *b) {
  g_autofree char *x = g_utf8_collate_key_for_filename(((const DamaCollection *)a)->name, -1);
  g_autofree char *y = g_utf8_collate_key_for_filename(((const DamaCollection *)b)->name, -1);
  return strcmp(x, y);
}

GArray *dama_store_collections(DamaStore *self, const DamaGameSet *chosen, GError **error) {
  dama_store_begin(self, DAMA_STORE_READ);
  g_autoptr(GArray) collections = read_collections(self);
  g_autoptr(DamaGameSet) deleted = dama_store_deleted_games(self);
  for (uint32_t i = 0; i < collections->len; i++) {
    DamaCollection *collection = &g_array_index(collections, DamaCollection, i);
    g_autoptr(DamaGameSet) games = read_members(self, collection->id);
    dama_game_set_subtract(games, deleted);
    collection->games = dama_game_set_count(games);
    if (chosen) {
      dama_game_set_intersect(games, chosen);
      collection->chosen = dama_game_set_count(games);
    }
  }
  g_array_sort(collections, compare_names);
  return dama_store_commit(self, error) ? g_steal_pointer(&collections) : NULL;
}

static bool refuse(const char *cause, GError **error) {
  g_set_error_literal(error, DAMA_STORE_ERROR, DAMA_STORE_ERROR_FAILED, cause);
  return false;
}

bool dama_collection_check_name(const DamaCollection *self, GError **error) {
  g_autofree char *key = dama_name_key(self->name);
  return *key || refuse(_("A collection needs a name"), error);
}

bool dama_store_ensure_collection(DamaStore *self, DamaCollection *collection, GError **error) {
  if (!dama_collection_check_name(collection, error))
    return false;
  dama_store_begin(self, DAMA_STORE_WRITE);
  g_autoptr(GArray) all = read_collections(self);
  const DamaCollection *known = dama_collection_with_id(all, collection->id);
  if (!known)
    known = dama_collection_with_name(all, collection->name);
  if (known)
    *collection = *known;
  else
    DAMA_RUN(self, "INSERT INTO collections VALUES (?, ?)", dama_int(collection->id),
             dama_text(collection->name));
  return dama_store_commit(self, error);
}

bool dama_store_rename_collection(DamaStore *self, const DamaCollection *collection,
                                  GError **error) {
  if (!dama_collection_check_name(collection, error))
    return false;
  dama_store_begin(self, DAMA_STORE_WRITE);
  g_autoptr(GArray) all = read_collections(self);
  const DamaCollection *holder = dama_collection_with_name(all, collection->name);
  const bool taken = holder && holder->id != collection->id;
  if (!taken)
    DAMA_RUN(self, "UPDATE collections SET name = ? WHERE id = ?", dama_text(collection->name),
             dama_int(collection->id));
  return dama_store_commit(self, error) &&
         (!taken || refuse(_("Another collection has this name"), error));
}

DamaGameSet *dama_store_delete_collection(DamaStore *self, int64_t id, GError **error) {
  dama_store_begin(self, DAMA_STORE_WRITE);
  g_autoptr(DamaGameSet) games = read_members(self, id);
  DAMA_RUN(self, "DELETE FROM members WHERE collection = ?", dama_int(id));
  DAMA_RUN(self, "DELETE FROM collections WHERE id = ?", dama_int(id));
  return dama_store_commit(self, error) ? g_steal_pointer(&games) : NULL;
}

static uint64_t read_block(DamaStore *self, int64_t collection, int64_t number) {
  return (uint64_t)DAMA_RUN(self, "SELECT bits FROM members WHERE collection = ? AND block = ?",
                            dama_int(collection), dama_int(number));
}

static void write_block(DamaStore *self, int64_t collection, DamaGameBlock block) {
  DAMA_RUN(self,
           block.bits ? "REPLACE INTO members VALUES (?, ?, ?)"
                      : "DELETE FROM members WHERE collection = ? AND block = ?",
           dama_int(collection), dama_int(block.number), dama_int((int64_t)block.bits));
}

/* A bit without a game would put whichever game next gets that id in the collection. */
static uint64_t stored_games(DamaStore *self, int64_t number) {
  return (uint64_t)DAMA_RUN(
      self, "SELECT sum(1 << id % 64) FROM games WHERE id BETWEEN 64 * ?1 AND 64 * ?1 + 63",
      dama_int(number));
}

static bool set_members(DamaStore *self, int64_t collection, DamaGameSet *games, bool in,
                        GError **error) {
  g_autoptr(DamaGameSet) changed = dama_game_set_new();
  dama_store_begin(self, DAMA_STORE_WRITE);
  const bool exists =
      DAMA_RUN(self, "SELECT 1 FROM collections WHERE id = ?", dama_int(collection));
  for (uint32_t i = 0; exists && i < games->len; i++) {
    DamaGameBlock block = g_array_index(games, DamaGameBlock, i);
    const uint64_t before = read_block(self, collection, block.number);
    block.bits &= in ? ~before & stored_games(self, block.number) : before;
    if (block.bits)
      write_block(self, collection, (DamaGameBlock){block.number, before ^ block.bits});
    dama_game_set_add_block(changed, block);
  }
  dama_game_set_intersect(games, changed);
  return dama_store_commit(self, error);
}

bool dama_store_collect(DamaStore *self, int64_t collection, DamaGameSet *games, GError **error) {
  return set_members(self, collection, games, true, error);
}

bool dama_store_uncollect(DamaStore *self, int64_t collection, DamaGameSet *games, GError **error) {
  return set_members(self, collection, games, false, error);
}

/* Puts `subject` into, or takes it out of, each collection that `game` is in. */
static void follow(DamaStore *self, int64_t game, int64_t subject, bool in) {
  g_autoptr(GArray) collections =
      dama_query_ids(self,
                     DAMA_QUERY(self,
                                "SELECT id FROM collections CROSS JOIN members ON collection = id"
                                " WHERE block = ?1 / 64 AND bits >> ?1 % 64 & 1",
                                dama_int(game)),
                     NULL);
  for (uint32_t i = 0; collections && i < collections->len; i++) {
    g_autoptr(DamaGameSet) games = dama_game_set_new();
    dama_game_set_add(games, subject);
    set_members(self, g_array_index(collections, int64_t, i), games, in, NULL);
  }
}

void dama_store_inherit_collections(DamaStore *self, int64_t game, int64_t heir) {
  follow(self, game, heir, true);
}

void dama_store_leave_collections(DamaStore *self, int64_t game) {
  follow(self, game, game, false);
}
