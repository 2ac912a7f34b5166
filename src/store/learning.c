#include "store/learning.h"

#include "store/sql.h"

bool dama_store_finish_lesson(DamaStore *self, int64_t profile, const char *id, int64_t at,
                              GError **error) {
  dama_store_begin(self, DAMA_STORE_WRITE);
  DAMA_RUN(self, "INSERT OR IGNORE INTO lessons VALUES (?, ?, ?)", dama_text(id), dama_int(at),
           dama_int(profile));
  return dama_store_commit(self, error);
}

bool dama_store_add_attempt(DamaStore *self, int64_t profile, const DamaAttempt *attempt,
                            GError **error) {
  char fen[DAMA_FEN_SIZE];
  dama_store_begin(self, DAMA_STORE_WRITE);
  DAMA_RUN(self,
           "INSERT INTO puzzle_attempts (fen, personal, solved, rating, at, profile)"
           " VALUES (?, ?, ?, ?, ?, ?)",
           dama_text(dama_fen_format(&attempt->position, fen)), dama_int(attempt->personal),
           dama_int(attempt->solved), dama_int(attempt->rating), dama_int(attempt->at),
           dama_int(profile));
  return dama_store_commit(self, error);
}

bool dama_store_achieve(DamaStore *self, int64_t profile, const char *id, int32_t value, int64_t at,
                        GError **error) {
  dama_store_begin(self, DAMA_STORE_WRITE);
  DAMA_RUN(self,
           "INSERT INTO achievements VALUES (?1, ?2, ?3, ?4)"
           " ON CONFLICT (profile, id) DO UPDATE SET value = ?3, at = ?4 WHERE value < ?3",
           dama_int(profile), dama_text(id), dama_int(value), dama_int(at));
  return dama_store_commit(self, error);
}

bool dama_store_load_learning(DamaStore *self, int64_t profile, GHashTable *lessons,
                              GHashTable *achievements, GArray *attempts, GError **error) {
  g_autoptr(DamaQuery) finished =
      DAMA_QUERY(self, "SELECT id FROM lessons WHERE profile = ?", dama_int(profile));
  while (dama_query_next(self, finished))
    g_hash_table_add(lessons, g_strdup(dama_query_text(finished, 0)));

  g_autoptr(DamaQuery) achieved =
      DAMA_QUERY(self, "SELECT id, value FROM achievements WHERE profile = ?", dama_int(profile));
  while (dama_query_next(self, achieved))
    g_hash_table_insert(achievements, g_strdup(dama_query_text(achieved, 0)),
                        GINT_TO_POINTER(sqlite3_column_int(achieved, 1)));

  g_autoptr(DamaQuery) tried =
      DAMA_QUERY(self,
                 "SELECT fen, personal, solved, rating, at FROM puzzle_attempts"
                 " WHERE profile = ? ORDER BY id",
                 dama_int(profile));
  while (dama_query_next(self, tried)) {
    DamaAttempt attempt = {.personal = sqlite3_column_int(tried, 1),
                           .solved = sqlite3_column_int(tried, 2),
                           .rating = sqlite3_column_int(tried, 3),
                           .at = sqlite3_column_int64(tried, 4)};
    if (dama_fen_parse(dama_query_text(tried, 0), DAMA_RULES_CASUAL, &attempt.position, NULL))
      g_array_append_val(attempts, attempt);
  }
  return dama_store_check(self, error);
}
