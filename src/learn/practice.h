/* Which puzzle comes next, how the rating moves, and which themes are weak. Times are Unix seconds.
 */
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

/* Whether the puzzle is new, or was failed and is due to return. */
bool dama_practice_is_waiting(const DamaPractice *self, uint64_t key, int64_t now);

/* From an array of DamaPuzzleEntry, among those with all of `themes`: a failed one that is due, or
 * else a new one near the player's rating, or else NULL. The one with the key `skipped` comes last.
 */
const DamaPuzzleEntry *dama_practice_choose(const DamaPractice *self, const GArray *entries,
                                            DamaThemes themes, uint64_t skipped, int64_t now,
                                            GRand *rand);

/* Any with all of `themes` near `rating`, and a new one if it can be; NULL if none has them. */
const DamaPuzzleEntry *dama_practice_choose_near(const DamaPractice *self, const GArray *entries,
                                                 DamaThemes themes, int32_t rating, GRand *rand);

/* How hard the puzzle is that follows so many of a streak. */
int32_t dama_streak_rating(uint32_t solved);

/* The day at that time where the user lives, as GDate counts days. */
uint32_t dama_local_day(int64_t now);
/* The same for everybody. None returns before all those of middling difficulty have been used. */
const DamaPuzzleEntry *dama_daily_puzzle(const GArray *entries, uint32_t day);

/* Of the latest puzzles of each theme, those solved at the first attempt. */
typedef struct {
  uint32_t tried[DAMA_PUZZLE_THEMES];
  uint32_t solved[DAMA_PUZZLE_THEMES];
} DamaThemeScores;

DamaThemeScores dama_practice_score_themes(const DamaPractice *self, const GArray *entries);

enum { DAMA_MOST_WEAK_THEMES = 3 };

/* The themes that are missed too often, the weakest first. Returns how many there are. */
size_t dama_weak_themes(const DamaThemeScores *scores, DamaPuzzleTheme weak[DAMA_MOST_WEAK_THEMES]);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaPractice, dama_practice_free)
