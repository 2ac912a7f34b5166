#include "store/statistics.h"

#include "store/listing.h"
#include "store/names.h"
#include "store/sql.h"

#include <math.h>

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
  " longest_capture FROM games INDEXED BY own_games"                                               \
  " WHERE mode = 1 AND deleted = 0 AND result <> 0 AND " DAMA_SQL_OWNER " = ?"

static double score_of(DamaResult result, DamaSide side) {
  return result == DAMA_RESULT_DRAW ? 0.5 : (result == DAMA_RESULT_WHITE) == (side == DAMA_WHITE);
}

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
      .score = score_of(result, side),
      .level = level,
      .opponent_rating = level ? level_rating(level) : -1 - stored_level,
      .helped = sqlite3_column_int(query, 6) != 0,
      .usual_start = sqlite3_column_int(query, 7) != 0,
      .ending = CLAMP(ending, DAMA_ENDING_NONE, DAMA_ENDING_TIME),
      .moves = ((uint32_t)sqlite3_column_int(query, 9) + 1) / 2,
      .longest_capture = sqlite3_column_int(query, 10),
  };
}

static bool is_rated(const Game *game) {
  return !game->helped && game->usual_start;
}

static void tally(DamaTally *tally, double score) {
  tally->wins += score == 1;
  tally->draws += score == 0.5;
  tally->losses += score == 0;
}

static void count(DamaStatistics *self, const Game *game) {
  tally(&self->total, game->score);
  tally(game->level ? &self->by_level[game->level - 1] : &self->other_strengths, game->score);
  tally(&self->by_side[game->side], game->score);
  tally(&self->by_ending[game->ending], game->score);
  const uint32_t length_class = (MAX(game->moves, 1) - 1) / DAMA_LENGTH_CLASS_MOVES;
  tally(&self->by_length[MIN(length_class, DAMA_LENGTH_CLASSES - 1)], game->score);

  self->current_streak = game->score == 1 ? self->current_streak + 1 : 0;
  self->longest_streak = MAX(self->longest_streak, self->current_streak);
  const uint32_t games = dama_tally_games(self->total);
  self->shortest_moves = games == 1 ? game->moves : MIN(self->shortest_moves, game->moves);
  self->longest_moves = MAX(self->longest_moves, game->moves);
  self->mean_moves += (game->moves - self->mean_moves) / games;
  self->longest_capture = MAX(self->longest_capture, game->longest_capture);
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

static void count_games(DamaStore *store, int64_t profile, DamaHelpFilter filter,
                        DamaLevelRatingFunc level_rating, DamaStatistics *self) {
  g_autoptr(DamaQuery) query =
      DAMA_QUERY(store, OWN_GAMES " ORDER BY played, id", dama_int(profile));
  g_autoptr(GArray) ratings = g_array_new(FALSE, FALSE, sizeof(Point));
  g_autoptr(GHashTable) recent = g_hash_table_new(NULL, NULL);
  int64_t time = 0;
  DamaRating rating = dama_rating_start();
  while (dama_query_next(store, query)) {
    const Game game = read_game(query, level_rating);
    if (is_copy(recent, &time, sqlite3_column_int64(query, 2), game.uid))
      continue;
    tally(game.helped ? &self->helped : &self->unaided, game.score);
    if (is_rated(&game)) {
      dama_rating_add_game(&rating, game.opponent_rating, game.score);
      const Point point = {rating.value, game.date};
      g_array_append_val(ratings, point);
    }
    if (filter == DAMA_GAMES_ALL || game.helped == (filter == DAMA_GAMES_HELPED))
      count(self, &game);
  }
  thin_out(ratings, &self->ratings);
  self->rating = rating.games ? rating.value : 0;
  self->provisional = dama_rating_is_provisional(rating);
  self->next_level = dama_rating_next_level(rating, level_rating, DAMA_STORED_LEVELS);
}

#define OWN_REVIEWS                                                                                \
  " CROSS JOIN games ON id = game WHERE side = own_side AND mode = 1 AND deleted = 0"              \
  " AND result <> 0 AND ? IN (0, 1 + (help <> 0)) AND " DAMA_SQL_OWNER " = ?"

static void count_reviews(DamaStore *store, int64_t profile, DamaHelpFilter filter,
                          DamaStatistics *self) {
  g_autoptr(DamaQuery) games = DAMA_QUERY(
      store,
      "SELECT accuracy, played / 1000000 FROM review_sides" OWN_REVIEWS " ORDER BY played, id",
      dama_int(filter), dama_int(profile));
  g_autoptr(GArray) accuracies = g_array_new(FALSE, FALSE, sizeof(Point));
  while (dama_query_next(store, games)) {
    const Point point = {sqlite3_column_double(games, 0), sqlite3_column_int(games, 1)};
    g_array_append_val(accuracies, point);
    self->mean_accuracy += (point.value - self->mean_accuracy) / accuracies->len;
  }
  thin_out(accuracies, &self->accuracies);

  g_autoptr(DamaQuery) mistakes =
      DAMA_QUERY(store, "SELECT kind, count FROM review_mistakes" OWN_REVIEWS, dama_int(filter),
                 dama_int(profile));
  while (dama_query_next(store, mistakes)) {
    const uint32_t kind = sqlite3_column_int(mistakes, 0);
    if (kind < DAMA_STORED_MISTAKE_KINDS)
      self->mistakes[kind] += sqlite3_column_int(mistakes, 1);
  }
}

/* Games between two people, here or on a real board. A side is known by its profile's name of
 * today, or else by the name in the game: so a guest who gets a profile keeps their results. */

/* The first profile is implied on the own side of a game with a friend. */
#define PLAYERS                                                                                    \
  "SELECT white, black, ifnull(white_profile, mode = 5 AND NOT own_side),"                         \
  " ifnull(black_profile, mode = 5 AND own_side), result, uid, played, id FROM games"              \
  " LEFT JOIN owners ON game = id"
#define GAMES_OF_TWO PLAYERS " WHERE mode IN (2, 5) AND deleted = 0 AND result <> 0"
/* The index of words only nominates them; their names decide. */
#define GAMES_ON_WOOD                                                                              \
  PLAYERS " WHERE id IN (SELECT rowid FROM search(?1) WHERE ?1 NOT NULL) AND "                     \
          "+" DAMA_SQL_PLAYED_ELSEWHERE " AND +deleted = 0 AND result <> 0 AND sent IS NOT 1"

static const char *name_at(DamaQuery *query, const GArray *profiles, DamaSide side) {
  const DamaProfile *profile =
      dama_profile_with_id(profiles, sqlite3_column_int64(query, 2 + (int)side));
  return profile && *profile->name ? profile->name : dama_query_text(query, (int)side);
}

/* A new table from each opponent's dama_name_key() to a DamaRival. */
static GHashTable *find_rivals(DamaStore *store, const GArray *profiles, const char *name) {
  GHashTable *rivals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  g_autofree char *own_key = dama_name_key(name);
  g_autoptr(GHashTable) recent = g_hash_table_new(NULL, NULL);
  int64_t time = 0;
  g_autofree char *search = dama_name_search(name);
  g_autoptr(DamaQuery) query = DAMA_QUERY(
      store, GAMES_OF_TWO " UNION ALL " GAMES_ON_WOOD " ORDER BY played, id", dama_text(search));
  while (*own_key && dama_query_next(store, query)) {
    g_autofree char *white = dama_name_key(name_at(query, profiles, DAMA_WHITE));
    g_autofree char *black = dama_name_key(name_at(query, profiles, DAMA_BLACK));
    const DamaSide side = g_str_equal(white, own_key) ? DAMA_WHITE : DAMA_BLACK;
    const char *key = side == DAMA_WHITE ? black : white;
    if (g_str_equal(white, own_key) == g_str_equal(black, own_key) || !*key ||
        is_copy(recent, &time, sqlite3_column_int64(query, 6), sqlite3_column_int64(query, 5)))
      continue;
    if (!g_hash_table_contains(rivals, key))
      g_hash_table_insert(rivals, g_strdup(key), g_new0(DamaRival, 1));
    DamaRival *rival = g_hash_table_lookup(rivals, key);
    const DamaProfile other = dama_profile_make(0, name_at(query, profiles, dama_opponent(side)));
    g_strlcpy(rival->name, other.name, sizeof rival->name);
    tally(&rival->tally, score_of(sqlite3_column_int(query, 4), side));
  }
  return rivals;
}

static int compare_rivals(const void *a, const void *b) {
  const DamaRival *x = a;
  const DamaRival *y = b;
  const uint32_t games[2] = {dama_tally_games(x->tally), dama_tally_games(y->tally)};
  return games[0] != games[1] ? (games[0] < games[1]) - (games[0] > games[1])
                              : g_utf8_collate(x->name, y->name);
}

static void count_rivals(DamaStore *store, int64_t profile, DamaStatistics *self) {
  g_autoptr(GArray) profiles = dama_store_profiles(store, NULL);
  const DamaProfile *own = profiles ? dama_profile_with_id(profiles, profile) : NULL;
  if (!own)
    return;
  g_autoptr(GHashTable) rivals = find_rivals(store, profiles, own->name);
  g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_values(rivals), compare_rivals);
  for (const GList *link = sorted; link && self->rival_count < DAMA_MAX_RIVALS; link = link->next)
    self->rivals[self->rival_count++] = *(const DamaRival *)link->data;
}

bool dama_store_statistics(DamaStore *self, int64_t profile, DamaHelpFilter filter,
                           DamaLevelRatingFunc level_rating, DamaStatistics *statistics,
                           GError **error) {
  *statistics = (DamaStatistics){0};
  dama_store_begin(self, DAMA_STORE_READ);
  dama_store_count(self, &(DamaFilter){0}, &statistics->stored, NULL);
  count_games(self, profile, filter, level_rating, statistics);
  count_reviews(self, profile, filter, statistics);
  count_rivals(self, profile, statistics);
  return dama_store_commit(self, error);
}

bool dama_store_matched_strength(DamaStore *self, int64_t profile, DamaLevelRatingFunc level_rating,
                                 int32_t *strength, GError **error) {
  g_autoptr(DamaQuery) query = DAMA_QUERY(
      self, OWN_GAMES " AND usual_start ORDER BY played DESC, id DESC", dama_int(profile));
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

static void stand_against_person(DamaStore *store, int64_t id, DamaStanding *standing) {
  g_autoptr(GArray) profiles = dama_store_profiles(store, NULL);
  g_autoptr(DamaQuery) query = DAMA_QUERY(store, GAMES_OF_TWO " AND id = ?", dama_int(id));
  if (!dama_query_next(store, query))
    return;
  g_autoptr(GHashTable) rivals = find_rivals(store, profiles, name_at(query, profiles, DAMA_WHITE));
  g_autofree char *black = dama_name_key(name_at(query, profiles, DAMA_BLACK));
  const DamaRival *rival = g_hash_table_lookup(rivals, black);
  if (rival)
    standing->tally = rival->tally;
}

/* All strengths that are no level are one opponent, as the matched one changes with each game. */
static void stand_against_computer(DamaStore *store, int64_t id, DamaLevelRatingFunc level_rating,
                                   DamaStanding *standing) {
  const DamaValue profile =
      dama_int(DAMA_RUN(store, "SELECT " DAMA_SQL_OWNER " FROM games WHERE id = ?", dama_int(id)));
  g_autoptr(DamaQuery) one = DAMA_QUERY(store, OWN_GAMES " AND id = ?", profile, dama_int(id));
  if (!dama_query_next(store, one))
    return;
  const Game played = read_game(one, level_rating);
  DamaRating before = dama_rating_start();
  DamaRating after = before;
  g_autoptr(GHashTable) recent = g_hash_table_new(NULL, NULL);
  int64_t time = 0;
  g_autoptr(DamaQuery) all = DAMA_QUERY(store, OWN_GAMES " ORDER BY played, id", profile);
  while (dama_query_next(store, all)) {
    const Game game = read_game(all, level_rating);
    if (is_copy(recent, &time, sqlite3_column_int64(all, 2), game.uid))
      continue;
    if (game.level == played.level)
      tally(&standing->tally, played.side == DAMA_WHITE ? game.score : 1 - game.score);
    if (is_rated(&game))
      dama_rating_add_game(&after, game.opponent_rating, game.score);
    if (is_rated(&game) && game.id != id)
      dama_rating_add_game(&before, game.opponent_rating, game.score);
  }
  if (is_rated(&played))
    *standing =
        (DamaStanding){true, dama_rating_is_provisional(after), (int32_t)lround(before.value),
                       (int32_t)lround(after.value), standing->tally};
}

bool dama_store_standing(DamaStore *self, int64_t game, DamaLevelRatingFunc level_rating,
                         DamaStanding *standing, GError **error) {
  *standing = (DamaStanding){0};
  dama_store_begin(self, DAMA_STORE_READ);
  stand_against_person(self, game, standing);
  stand_against_computer(self, game, level_rating, standing);
  return dama_store_commit(self, error);
}
