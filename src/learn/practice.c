#include "learn/practice.h"

#include <math.h>
#include <stdlib.h>

enum { MINUTE = 60, DAY = 24 * 60 * MINUTE, RATING_SPREAD = 150 };

/* Until a failed puzzle returns, by how often it has been solved since. Then it is learned. */
static const int64_t intervals[] = {10 * MINUTE, DAY, 3 * DAY, 7 * DAY, 21 * DAY};

typedef struct {
  uint64_t key;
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
    *history = (History){.key = key, .stage = G_N_ELEMENTS(intervals)};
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

bool dama_practice_has_tried(const DamaPractice *self, uint64_t key) {
  return history_of(self, key) != NULL;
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
