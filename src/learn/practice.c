#include "learn/practice.h"

#include <math.h>
#include <stdlib.h>

enum { MINUTE = 60, DAY = 24 * 60 * MINUTE, RATING_SPREAD = 150 };
enum { STREAK_START = 700, STREAK_STEP = 70, DAILY_EASIEST = 1000, DAILY_HARDEST = 1600 };
enum { LATEST_OF_THEME = 20, FEWEST_TO_TELL = 3, WEAK_PERCENT = 60 };

/* Until a failed puzzle returns, by how often it has been solved since. Then it is learned. */
static const int64_t intervals[] = {10 * MINUTE, DAY, 3 * DAY, 7 * DAY, 21 * DAY};

typedef struct {
  uint64_t key;
  uint32_t number; /* puzzles tried before it */
  bool first_solved;
  bool ever_solved;
  size_t stage; /* in `intervals`, or past them */
  int64_t last_at;
} History;

struct DamaPractice {
  GHashTable *histories; /* a set of History, which begins with its key */
  DamaPracticeTotals totals;
};

DamaPractice *dama_practice_new(void) {
  DamaPractice *self = g_new0(DamaPractice, 1);
  self->histories = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
  self->totals.rating = DAMA_FIRST_PUZZLE_RATING;
  return self;
}

void dama_practice_free(DamaPractice *self) {
  g_hash_table_unref(self->histories);
  g_free(self);
}

void dama_practice_note(DamaPractice *self, uint64_t key, bool solved, int32_t rating, int64_t at) {
  History *history = g_hash_table_lookup(self->histories, &key);
  if (!history) {
    history = g_new(History, 1);
    *history = (History){key, self->totals.tried, solved, .stage = G_N_ELEMENTS(intervals)};
    g_hash_table_add(self->histories, history);
    self->totals.tried++;
  }
  self->totals.solved += solved && !history->ever_solved;
  self->totals.rating = rating;
  history->ever_solved = history->ever_solved || solved;
  history->stage = solved ? history->stage + 1 : 0;
  history->last_at = at;
}

DamaPracticeTotals dama_practice_totals(const DamaPractice *self) {
  return self->totals;
}

static const History *history_of(const DamaPractice *self, uint64_t key) {
  return g_hash_table_lookup(self->histories, &key);
}

int32_t dama_practice_rating_after(const DamaPractice *self, const DamaPuzzle *puzzle,
                                   bool solved) {
  const int32_t rating = self->totals.rating;
  if (puzzle->rating == 0 || history_of(self, puzzle->key))
    return rating;
  /* Elo's formula, with long strides at first, while the rating is only a guess. */
  const double stride = MAX(32, 120 - 6.0 * self->totals.tried);
  const double expected = 1 / (1 + pow(10, (puzzle->rating - rating) / 400.0));
  return MAX(100, rating + (int32_t)lround(stride * (solved - expected)));
}

bool dama_practice_is_waiting(const DamaPractice *self, uint64_t key, int64_t now) {
  const History *history = history_of(self, key);
  return !history || (history->stage < G_N_ELEMENTS(intervals) &&
                      now - intervals[history->stage] >= history->last_at);
}

const DamaPuzzleEntry *dama_practice_choose(const DamaPractice *self, const GArray *entries,
                                            DamaThemes themes, uint64_t skipped, int64_t now,
                                            GRand *rand) {
  const DamaPuzzleEntry *best = NULL;
  int32_t least = INT32_MAX;
  for (guint i = 0; i < entries->len; i++) {
    const DamaPuzzleEntry *puzzle = &g_array_index(entries, DamaPuzzleEntry, i);
    if ((puzzle->themes & themes) != themes || !dama_practice_is_waiting(self, puzzle->key, now))
      continue;
    int32_t distance = g_rand_int_range(rand, 0, RATING_SPREAD);
    if (puzzle->key == skipped)
      distance = INT32_MAX - 1;
    else if (history_of(self, puzzle->key))
      distance -= RATING_SPREAD;
    else
      distance += abs(puzzle->rating - self->totals.rating);
    if (distance < least) {
      least = distance;
      best = puzzle;
    }
  }
  return best;
}

const DamaPuzzleEntry *dama_practice_choose_near(const DamaPractice *self, const GArray *entries,
                                                 DamaThemes themes, int32_t rating, GRand *rand) {
  enum { SPREAD = STREAK_STEP / 2, SEEN = 2 * RATING_SPREAD };
  const DamaPuzzleEntry *best = NULL;
  double least = INFINITY;
  for (guint i = 0; i < entries->len; i++) {
    const DamaPuzzleEntry *puzzle = &g_array_index(entries, DamaPuzzleEntry, i);
    const double distance = abs(puzzle->rating - rating) + g_rand_double_range(rand, 0, SPREAD) +
                            (history_of(self, puzzle->key) ? SEEN : 0);
    if ((puzzle->themes & themes) == themes && distance < least) {
      least = distance;
      best = puzzle;
    }
  }
  return best;
}

int32_t dama_streak_rating(uint32_t solved) {
  return STREAK_START + STREAK_STEP * (int32_t)solved;
}

uint32_t dama_local_day(int64_t now) {
  GDate date;
  g_date_clear(&date, 1);
  g_date_set_time_t(&date, (time_t)now);
  return g_date_get_julian(&date);
}

const DamaPuzzleEntry *dama_daily_puzzle(const GArray *entries, uint32_t day) {
  /* A prime above any count of puzzles, so that its steps reach them all. */
  enum { STRIDE = 1000003 };
  uint32_t first = 0;
  uint32_t count = 0;
  for (guint i = 0; i < entries->len; i++) {
    const int32_t rating = g_array_index(entries, DamaPuzzleEntry, i).rating;
    first += rating < DAILY_EASIEST;
    count += rating >= DAILY_EASIEST && rating <= DAILY_HARDEST;
  }
  g_assert(count > 0);
  return &g_array_index(entries, DamaPuzzleEntry, first + (uint64_t)day * STRIDE % count);
}

DamaThemeScores dama_practice_score_themes(const DamaPractice *self, const GArray *entries) {
  g_autofree const DamaPuzzleEntry **tried = g_new0(const DamaPuzzleEntry *, self->totals.tried);
  for (guint i = 0; i < entries->len; i++) {
    const DamaPuzzleEntry *puzzle = &g_array_index(entries, DamaPuzzleEntry, i);
    const History *history = history_of(self, puzzle->key);
    if (history)
      tried[history->number] = puzzle;
  }
  DamaThemeScores scores = {0};
  for (uint32_t i = self->totals.tried; i-- > 0;)
    for (DamaPuzzleTheme theme = 0; tried[i] && theme < DAMA_PUZZLE_THEMES; theme++)
      if (dama_themes_have(tried[i]->themes, theme) && scores.tried[theme] < LATEST_OF_THEME) {
        scores.tried[theme]++;
        scores.solved[theme] += history_of(self, tried[i]->key)->first_solved;
      }
  return scores;
}

/* Drawn towards a half, so that three misses weigh less than nine out of ten. */
static double expected_share(const DamaThemeScores *scores, DamaPuzzleTheme theme) {
  return (scores->solved[theme] + 1.0) / (scores->tried[theme] + 2.0);
}

size_t dama_weak_themes(const DamaThemeScores *scores,
                        DamaPuzzleTheme weak[DAMA_MOST_WEAK_THEMES]) {
  DamaThemes left = 0;
  for (DamaPuzzleTheme theme = 0; theme < DAMA_PUZZLE_THEMES; theme++)
    if (scores->tried[theme] >= FEWEST_TO_TELL &&
        100 * scores->solved[theme] < WEAK_PERCENT * scores->tried[theme])
      left |= dama_theme_bit(theme);
  size_t count = 0;
  for (; left && count < DAMA_MOST_WEAK_THEMES; left &= ~dama_theme_bit(weak[count++])) {
    weak[count] = (DamaPuzzleTheme)g_bit_nth_lsf(left, -1);
    for (DamaPuzzleTheme theme = 0; theme < DAMA_PUZZLE_THEMES; theme++)
      if (dama_themes_have(left, theme) &&
          expected_share(scores, theme) < expected_share(scores, weak[count]))
        weak[count] = theme;
  }
  return count;
}
