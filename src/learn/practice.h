/* Which puzzle comes next, and how the player's rating moves. Times are Unix seconds. */
#pragma once

#include "learn/puzzles.h"

enum { DAMA_FIRST_PUZZLE_RATING = 1000 };

/* All that the attempts so far say. */
typedef struct DamaPractice DamaPractice;

typedef struct {
  int32_t rating;
  uint32_t tried;  /* different puzzles */
  uint32_t solved; /* those of them solved at least once */
} DamaPracticeTotals;

DamaPractice *dama_practice_new(void);
void dama_practice_free(DamaPractice *self);

/* Notes attempts, oldest first. `rating` is the player's afterwards. */
void dama_practice_note(DamaPractice *self, uint64_t key, bool solved, int32_t rating, int64_t at);
DamaPracticeTotals dama_practice_totals(const DamaPractice *self);

/* The player's rating after this attempt. Only the first at a rated puzzle moves it. */
int32_t dama_practice_rating_after(const DamaPractice *self, const DamaPuzzle *puzzle, bool solved);

bool dama_practice_has_tried(const DamaPractice *self, uint64_t key);
/* Whether the puzzle is new, or was failed and is due to return. */
bool dama_practice_is_waiting(const DamaPractice *self, uint64_t key, int64_t now);

/* From an array of DamaPuzzleEntry, among those with all of `themes`: a failed one that is due, or
 * else a new one near the player's rating, or else NULL. The one with the key `skipped` comes last.
 */
const DamaPuzzleEntry *dama_practice_choose(const DamaPractice *self, const GArray *entries,
                                            DamaThemes themes, uint64_t skipped, int64_t now,
                                            GRand *rand);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaPractice, dama_practice_free)
