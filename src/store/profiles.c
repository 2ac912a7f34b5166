#include "store/profiles.h"

#include "base/fold.h"
#include "base/i18n.h"
#include "store/sql.h"

G_STATIC_ASSERT(DAMA_FIRST_PROFILE == 1);

DamaProfile dama_profile_make(int64_t id, const char *name) {
  DamaProfile self = {id};
  g_autofree char *valid = g_utf8_make_valid(name, -1);
  for (char *at = valid; *at; at++)
    if (g_ascii_iscntrl(*at))
      *at = ' ';
  g_utf8_strncpy(self.name, g_strchug(valid), DAMA_MAX_NAME_LENGTH);
  g_strchomp(self.name);
  return self;
}

char *dama_name_key(const char *name) {
  GString *key = g_string_new(NULL);
  dama_text_fold(dama_profile_make(0, name).name, key);
  return g_string_free(key, FALSE);
}

DamaProfile *dama_profile_with_id(const GArray *profiles, int64_t id) {
  for (uint32_t i = 0; i < profiles->len; i++)
    if (g_array_index(profiles, DamaProfile, i).id == id)
      return &g_array_index(profiles, DamaProfile, i);
  return NULL;
}

DamaProfile *dama_profile_with_name(const GArray *profiles, const char *name) {
  g_autofree char *wanted = dama_name_key(name);
  for (uint32_t i = 0; *wanted && i < profiles->len; i++) {
    g_autofree char *key = dama_name_key(g_array_index(profiles, DamaProfile, i).name);
    if (g_str_equal(key, wanted))
      return &g_array_index(profiles, DamaProfile, i);
  }
  return NULL;
}

void dama_tell_profiles_apart(GArray *profiles) {
  enum { ROOM_FOR_NUMBER = 8 };
  g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (uint32_t i = 0; profiles->len > 1 && i < profiles->len; i++) {
    DamaProfile *profile = &g_array_index(profiles, DamaProfile, i);
    char stem[DAMA_NAME_SIZE];
    /* Translators: stands for a profile's name, with a number after it. */
    g_utf8_strncpy(stem, *profile->name ? profile->name : _("Player"),
                   DAMA_MAX_NAME_LENGTH - ROOM_FOR_NUMBER);
    for (uint32_t number = i + 1;
         !*profile->name || !g_hash_table_add(taken, dama_name_key(profile->name)); number++)
      g_snprintf(profile->name, sizeof profile->name, "%s %u", stem, number);
  }
}

GArray *dama_store_profiles(DamaStore *self, GError **error) {
  g_autoptr(GArray) profiles = g_array_new(FALSE, FALSE, sizeof(DamaProfile));
  /* Someone who plays alone is not named after whoever's games they import. */
  g_autoptr(DamaQuery) query =
      DAMA_QUERY(self, "SELECT id, iif(named OR (SELECT count(*) FROM profiles) > 1, name, '')"
                       " FROM profiles WHERE NOT deleted ORDER BY place");
  while (dama_query_next(self, query)) {
    const DamaProfile profile =
        dama_profile_make(sqlite3_column_int64(query, 0), dama_query_text(query, 1));
    g_array_append_val(profiles, profile);
  }
  if (profiles->len == 0)
    g_array_append_vals(profiles, &(DamaProfile){DAMA_FIRST_PROFILE}, 1);
  dama_tell_profiles_apart(profiles);
  return dama_store_check(self, error) ? g_steal_pointer(&profiles) : NULL;
}

bool dama_store_save_profile(DamaStore *self, const DamaProfile *profile, bool deleted,
                             GError **error) {
  dama_store_begin(self, DAMA_STORE_WRITE);
  DAMA_RUN(self,
           "INSERT INTO profiles (id, name, named, deleted) VALUES (?1, ?2, 1, ?3)"
           " ON CONFLICT (id) DO UPDATE SET name = ?2, named = 1, deleted = ?3",
           dama_int(profile->id), dama_text(profile->name), dama_int(deleted));
  return dama_store_commit(self, error);
}

void dama_store_meet_profile(DamaStore *self, int64_t id, const char *name) {
  const DamaProfile profile = dama_profile_make(id, name);
  DAMA_RUN(self,
           "INSERT INTO profiles (id, name) VALUES (?1, ?2)"
           " ON CONFLICT (id) DO UPDATE SET name = ?2 WHERE NOT named AND ?2 NOT IN ('', name)",
           dama_int(id), dama_text(profile.name));
}

bool dama_store_unfinished_game(DamaStore *self, int64_t profile, int64_t *game, GError **error) {
  *game = DAMA_RUN(self,
                   "SELECT iif(result = 0, id, 0) FROM games INDEXED BY own_games"
                   " WHERE mode = 1 AND deleted = 0 AND " DAMA_SQL_OWNER " = ?"
                   " ORDER BY played DESC, id DESC LIMIT 1",
                   dama_int(profile));
  return dama_store_check(self, error);
}
