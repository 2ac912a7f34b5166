#include "store/names.h"

#include "store/games.h"
#include "store/profiles.h"
#include "store/search.h"

/* These bound the work, however large the library is. */
enum { GAMES_SAMPLED = 3000, GAMES_ASKED_FOR_EVENT = 20, MAX_WORDS = 8 };

static GStrv words_of(const char *name) {
  g_autoptr(GString) words = g_string_new(NULL);
  dama_search_words(dama_profile_make(0, name).name, words);
  return g_strsplit(g_strchomp(words->str), " ", MAX_WORDS);
}

char *dama_name_search(const char *name) {
  g_auto(GStrv) words = words_of(name);
  g_autofree char *joined = g_strjoinv(" ", words);
  /* Folded words hold no quotation mark, so nothing typed can become FTS5 syntax. */
  GString *query = g_string_new(joined);
  g_string_replace(query, " ", "\"* \"", 0);
  return g_string_free(g_string_append(g_string_prepend_c(query, '"'), "\"*"), !words[0]);
}

static void offer(GPtrArray *names, const char *name, GStrv typed) {
  g_autoptr(GString) words = g_string_new(" ");
  dama_search_words(name, words);
  for (; *typed; typed++) {
    g_autofree char *start = g_strconcat(" ", *typed, NULL);
    if (!strstr(words->str, start))
      return;
  }
  if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
    g_ptr_array_add(names, g_utf8_make_valid(name, -1));
}

GStrv dama_store_complete_name(DamaStore *self, const char *typed, uint32_t limit, GError **error) {
  g_autofree char *search = dama_name_search(typed);
  if (!search)
    return g_new0(char *, 1);
  g_autoptr(GArray) profiles = dama_store_profiles(self, error);
  if (!profiles)
    return NULL;
  g_auto(GStrv) words = words_of(typed);
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  for (uint32_t i = 0; i < profiles->len && names->len < limit; i++)
    offer(names, g_array_index(profiles, DamaProfile, i).name, words);

  g_autoptr(DamaQuery) query = DAMA_QUERY(
      self,
      "WITH latest AS (SELECT white, black FROM games WHERE +deleted = 0 AND id IN"
      "  (SELECT rowid FROM search(?) ORDER BY rowid DESC LIMIT ?))"
      " SELECT name FROM (SELECT white AS name FROM latest UNION ALL SELECT black FROM latest)"
      " WHERE length(name) <= ? GROUP BY name ORDER BY count(*) DESC, name",
      dama_text(search), dama_int(GAMES_SAMPLED), dama_int(DAMA_NAME_SIZE));
  while (names->len < limit && dama_query_next(self, query))
    offer(names, dama_query_text(query, 0), words);
  if (!dama_store_check(self, error))
    return NULL;
  g_ptr_array_add(names, NULL);
  return (GStrv)g_ptr_array_free(g_steal_pointer(&names), FALSE);
}

bool dama_store_last_event(DamaStore *self, DamaRecord **record, GError **error) {
  g_autoptr(GArray) ids = dama_query_ids(
      self,
      DAMA_QUERY(self,
                 "SELECT id FROM games WHERE deleted = 0 AND " DAMA_SQL_PLAYED_ELSEWHERE
                 " ORDER BY id DESC LIMIT ?",
                 dama_int(GAMES_ASKED_FOR_EVENT)),
      error);
  *record = NULL;
  for (uint32_t i = 0; ids && !*record && i < ids->len; i++) {
    g_autoptr(DamaRecord) game = NULL;
    dama_store_load(self, g_array_index(ids, int64_t, i), &game, NULL);
    if (game && dama_record_tag(game, "Event"))
      *record = g_steal_pointer(&game);
  }
  return ids != NULL;
}
