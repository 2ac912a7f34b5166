#include "store/reviews.h"

#include "store/profiles.h"
#include "store/sql.h"

static void save_stats(DamaStore *self, int64_t game, const DamaStoredReviewStats *stats) {
  DAMA_RUN(self, "DELETE FROM review_sides WHERE game = ?", dama_int(game));
  DAMA_RUN(self, "DELETE FROM review_mistakes WHERE game = ?", dama_int(game));
  for (int32_t side = 0; side < 2; side++) {
    if (stats->sides[side].accuracy >= 0)
      DAMA_RUN(self, "INSERT INTO review_sides VALUES (?, ?, ?)", dama_int(game), dama_int(side),
               dama_real(stats->sides[side].accuracy));
    for (int32_t kind = 0; kind < DAMA_STORED_MISTAKE_KINDS; kind++)
      if (stats->sides[side].counts[kind] > 0)
        DAMA_RUN(self, "INSERT INTO review_mistakes VALUES (?, ?, ?, ?)", dama_int(game),
                 dama_int(side), dama_int(kind), dama_int(stats->sides[side].counts[kind]));
  }
}

bool dama_store_save_review(DamaStore *self, int64_t game, int64_t line, const char *text,
                            const char *engine_version, const DamaStoredReviewStats *stats,
                            GError **error) {
  dama_store_begin(self, DAMA_STORE_WRITE);
  if (DAMA_RUN(self, "SELECT line = ? FROM games WHERE id = ?", dama_int(line), dama_int(game))) {
    DAMA_RUN(self, "REPLACE INTO reviews VALUES (?, ?, ?)", dama_int(game),
             dama_text(engine_version), dama_text(text));
    save_stats(self, game, stats);
  }
  return dama_store_commit(self, error);
}

bool dama_store_load_review(DamaStore *self, int64_t game, char **text, GError **error) {
  g_autoptr(DamaQuery) query =
      DAMA_QUERY(self, "SELECT review FROM reviews WHERE game = ?", dama_int(game));
  *text = dama_query_next(self, query) ? g_strdup(dama_query_text(query, 0)) : NULL;
  return dama_store_check(self, error);
}

GArray *dama_store_reviewed_games(DamaStore *self, int64_t profile, uint32_t limit,
                                  GError **error) {
  return dama_query_ids(self,
                        DAMA_QUERY(self,
                                   "SELECT game FROM reviews CROSS JOIN games ON id = game"
                                   " WHERE mode IN (1, 5) AND deleted = 0 AND " DAMA_SQL_OWNER
                                   " = ?"
                                   " ORDER BY game DESC LIMIT ?",
                                   dama_int(profile), dama_int(limit)),
                        error);
}
