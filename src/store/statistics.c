#include "store/statistics.h"

#include "store/listing.h"
#include "store/sql.h"

typedef struct {
  int64_t id;
  int64_t uid;
  int32_t date;
  DamaSide side;
  double score;
  uint32_t level; /* 0 for a strength that is no level */
  int32_t opponent_rating;
  bool helped;
  bool usual_start;
  DamaEnding ending;
  uint32_t moves;
  uint32_t longest_capture;
} Game;

typedef struct {
  double value;
  int32_t date;
} Point;

#define OWN_GAMES                                                                                  \
  "SELECT id, uid, played, result, own_side, level, help, usual_start, ending, plies,"             \
  " longest_capture FROM games INDEXED BY own_games WHERE mode = 1 AND deleted = 0 AND result <> " \
  "0"

static Game read_game(DamaQuery *query, DamaLevelRatingFunc level_rating) {
  const DamaResult result = sqlite3_column_int(query, 3);
  const DamaSide side = sqlite3_column_int(query, 4) ? DAMA_BLACK : DAMA_WHITE;
  const int stored_level = sqlite3_column_int(query, 5);
  const uint32_t level = stored_level < 0 ? 0 : CLAMP(stored_level, 1, DAMA_STORED_LEVELS);
  const int ending = sqlite3_column_int(query, 8);
  return (Game){
      .id = sqlite3_column_int64(query, 0),
      .uid = sqlite3_column_int64(query, 1),
      .date = (int32_t)(sqlite3_column_int64(query, 2) / 1000000),
      .side = side,
      .score =
          result == DAMA_RESULT_DRAW ? 0.5 : (result == DAMA_RESULT_WHITE) == (side == DAMA_WHITE),
      .level = level,
      .opponent_rating = level ? level_rating(level) : -1 - stored_level,
      .helped = sqlite3_column_int(query, 6) != 0,
      .usual_start = sqlite3_column_int(query, 7) != 0,
      .ending = CLAMP(ending, DAMA_ENDING_NONE, DAMA_ENDING_TIME),
      .moves = ((uint32_t)sqlite3_column_int(query, 9) + 1) / 2,
      .longest_capture = sqlite3_column_int(query, 10),
  };
}

static void tally(DamaTally *tally, const Game *game) {
  tally->wins += game->score == 1;
  tally->draws += game->score == 0.5;
  tally->losses += game->score == 0;
}

static void count(DamaStatistics *self, const Game *game) {
  tally(&self->total, game);
  tally(game->level ? &self->by_level[game->level - 1] : &self->other_strengths, game);
  tally(&self->by_side[game->side], game);
  tally(&self->by_ending[game->ending], game);
  const uint32_t length_class = (MAX(game->moves, 1) - 1) / DAMA_LENGTH_CLASS_MOVES;
  tally(&self->by_length[MIN(length_class, DAMA_LENGTH_CLASSES - 1)], game);

  self->current_streak = game->score == 1 ? self->current_streak + 1 : 0;
  self->longest_streak = MAX(self->longest_streak, self->current_streak);
  const uint32_t games = dama_tally_games(self->total);
  self->shortest_moves = games == 1 ? game->moves : MIN(self->shortest_moves, game->moves);
  self->longest_moves = MAX(self->longest_moves, game->moves);
  self->mean_moves += (game->moves - self->mean_moves) / games;
  if (game->longest_capture > self->longest_capture) {
    self->longest_capture = game->longest_capture;
    self->longest_capture_game = game->id;
  }
}

static void thin_out(const GArray *points, DamaTrend *trend) {
  trend->games = points->len;
  trend->count = MIN(points->len, DAMA_MAX_TREND_POINTS);
  for (uint32_t i = 0; i < trend->count; i++) {
    const uint64_t index = i ? (uint64_t)i * (points->len - 1) / (trend->count - 1) : 0;
    trend->points[i].value = g_array_index(points, Point, index).value;
    trend->points[i].date = g_array_index(points, Point, index).date;
  }
}

/* An export that was starred or annotated elsewhere comes back as a second game with the same id
 * tag and time. It was played only once. `recent` holds the id tags seen at `*time`. */
static bool is_copy(GHashTable *recent, int64_t *time, int64_t played, int64_t uid) {
  if (played != *time)
    g_hash_table_remove_all(recent);
  *time = played;
  return uid && !g_hash_table_add(recent, GSIZE_TO_POINTER((gsize)uid));
}

static void count_games(DamaStore *store, DamaHelpFilter filter, DamaLevelRatingFunc level_rating,
                        DamaStatistics *self) {
  g_autoptr(DamaQuery) query = DAMA_QUERY(store, OWN_GAMES " ORDER BY played, id");
  g_autoptr(GArray) ratings = g_array_new(FALSE, FALSE, sizeof(Point));
  g_autoptr(GHashTable) recent = g_hash_table_new(NULL, NULL);
  int64_t time = 0;
  DamaRating rating = {0};
  while (dama_query_next(store, query)) {
    const Game game = read_game(query, level_rating);
    if (is_copy(recent, &time, sqlite3_column_int64(query, 2), game.uid))
      continue;
    tally(game.helped ? &self->helped : &self->unaided, &game);
    if (!game.helped && game.usual_start) {
      dama_rating_add_game(&rating, game.opponent_rating, game.score);
      const Point point = {rating.value, game.date};
      g_array_append_val(ratings, point);
    }
    if (filter == DAMA_GAMES_ALL || game.helped == (filter == DAMA_GAMES_HELPED))
      count(self, &game);
  }
  thin_out(ratings, &self->ratings);
  self->rating = rating.value;
  self->next_level = dama_rating_next_level(rating, level_rating, DAMA_STORED_LEVELS);
}

#define OWN_REVIEWS                                                                                \
  " CROSS JOIN games ON id = game WHERE side = own_side AND mode = 1 AND deleted = 0"              \
  " AND result <> 0 AND ? IN (0, 1 + (help <> 0))"

static void count_reviews(DamaStore *store, DamaHelpFilter filter, DamaStatistics *self) {
  g_autoptr(DamaQuery) games = DAMA_QUERY(
      store,
      "SELECT accuracy, played / 1000000 FROM review_sides" OWN_REVIEWS " ORDER BY played, id",
      dama_int(filter));
  g_autoptr(GArray) accuracies = g_array_new(FALSE, FALSE, sizeof(Point));
  while (dama_query_next(store, games)) {
    const Point point = {sqlite3_column_double(games, 0), sqlite3_column_int(games, 1)};
    g_array_append_val(accuracies, point);
    self->mean_accuracy += (point.value - self->mean_accuracy) / accuracies->len;
  }
  thin_out(accuracies, &self->accuracies);

  g_autoptr(DamaQuery) mistakes =
      DAMA_QUERY(store, "SELECT kind, count FROM review_mistakes" OWN_REVIEWS, dama_int(filter));
  while (dama_query_next(store, mistakes)) {
    const uint32_t kind = sqlite3_column_int(mistakes, 0);
    if (kind < DAMA_STORED_MISTAKE_KINDS)
      self->mistakes[kind] += sqlite3_column_int(mistakes, 1);
  }
}

bool dama_store_statistics(DamaStore *self, DamaHelpFilter filter, DamaLevelRatingFunc level_rating,
                           DamaStatistics *statistics, GError **error) {
  *statistics = (DamaStatistics){0};
  dama_store_begin(self, DAMA_STORE_READ);
  dama_store_count(self, &(DamaFilter){0}, &statistics->stored, NULL);
  count_games(self, filter, level_rating, statistics);
  count_reviews(self, filter, statistics);
  return dama_store_commit(self, error);
}

bool dama_store_matched_strength(DamaStore *self, DamaLevelRatingFunc level_rating,
                                 int32_t *strength, GError **error) {
  g_autoptr(DamaQuery) query =
      DAMA_QUERY(self, OWN_GAMES " AND usual_start ORDER BY played DESC, id DESC");
  g_autoptr(GHashTable) recent = g_hash_table_new(NULL, NULL);
  int64_t time = 0;
  DamaRatedGame games[DAMA_MATCHED_GAMES];
  uint32_t first = DAMA_MATCHED_GAMES;
  while (first > 0 && dama_query_next(self, query)) {
    const Game game = read_game(query, level_rating);
    if (!is_copy(recent, &time, sqlite3_column_int64(query, 2), game.uid))
      games[--first] = (DamaRatedGame){game.opponent_rating, game.score};
  }
  *strength = dama_matched_strength(games + first, DAMA_MATCHED_GAMES - first,
                                    level_rating(DAMA_STORED_LEVELS));
  return dama_store_check(self, error);
}
