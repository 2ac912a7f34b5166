#include "store/learning.h"

#include "store/sql.h"

bool dama_store_finish_lesson(DamaStore *self, const char *id, int64_t at, GError **error) {
  dama_store_begin(self, DAMA_STORE_WRITE);
  DAMA_RUN(self, "INSERT OR IGNORE INTO lessons VALUES (?, ?)", dama_text(id), dama_int(at));
  return dama_store_commit(self, error);
}

bool dama_store_add_attempt(DamaStore *self, const DamaAttempt *attempt, GError **error) {
  char fen[DAMA_FEN_SIZE];
  dama_store_begin(self, DAMA_STORE_WRITE);
  DAMA_RUN(self,
           "INSERT INTO puzzle_attempts (fen, personal, solved, rating, at) VALUES (?, ?, ?, ?, ?)",
           dama_text(dama_fen_format(&attempt->position, fen)), dama_int(attempt->personal),
           dama_int(attempt->solved), dama_int(attempt->rating), dama_int(attempt->at));
  return dama_store_commit(self, error);
}

bool dama_store_load_learning(DamaStore *self, GHashTable *lessons, GArray *attempts,
                              GError **error) {
  g_autoptr(DamaQuery) finished = DAMA_QUERY(self, "SELECT id FROM lessons");
  while (dama_query_next(self, finished))
    g_hash_table_add(lessons, g_strdup(dama_query_text(finished, 0)));

  g_autoptr(DamaQuery) tried =
      DAMA_QUERY(self, "SELECT fen, personal, solved, rating, at FROM puzzle_attempts ORDER BY id");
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
