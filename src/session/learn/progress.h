/* What a profile has learned, kept in the library. No call waits for the disk.
 *
 * Signals:
 *   "switched" ()  it is now another profile's; "changed" follows
 *   "changed" () */
#pragma once

#include "learn/lessons.h"
#include "learn/playouts.h"
#include "learn/practice.h"
#include "session/learn/shelf.h"

#define DAMA_TYPE_PROGRESS (dama_progress_get_type())
G_DECLARE_FINAL_TYPE(DamaProgress, dama_progress, DAMA, PROGRESS, GObject)

/* It is empty until loaded. */
DamaProgress *dama_progress_new(DamaLibrary *library);

/* At first it is the first profile's. */
void dama_progress_set_profile(DamaProgress *self, int64_t profile);

/* Reads it again; with `personal`, also the puzzles in the latest reviewed games. */
void dama_progress_load(DamaProgress *self, bool personal);
/* True once a read has ended, even in failure. */
bool dama_progress_is_loaded(DamaProgress *self);

bool dama_progress_has_finished(DamaProgress *self, const DamaLesson *lesson);
uint32_t dama_progress_count_finished(DamaProgress *self);
/* The first that is not finished, or NULL. */
const DamaLesson *dama_progress_next_lesson(DamaProgress *self);

/* An array of DamaPuzzleEntry, lent for the progress's life. */
const GArray *dama_progress_get_shipped(DamaProgress *self);
DamaThemeScores dama_progress_score_themes(DamaProgress *self);

/* Both are lent until the next "changed". The array holds DamaPuzzle. */
const DamaPractice *dama_progress_get_practice(DamaProgress *self);
const GArray *dama_progress_get_personal(DamaProgress *self);

/* Times are Unix seconds. */
uint32_t dama_progress_count_personal_waiting(DamaProgress *self, int64_t now);
void dama_progress_finish_lesson(DamaProgress *self, const DamaLesson *lesson, int64_t now);
void dama_progress_add_attempt(DamaProgress *self, const DamaPuzzle *puzzle, bool solved,
                               int64_t now);

/* Days are those of dama_local_day(). A run of them lives until today is over. */
bool dama_progress_has_solved_daily(DamaProgress *self, uint32_t day);
uint32_t dama_progress_count_days_running(DamaProgress *self, uint32_t today);
void dama_progress_solve_daily(DamaProgress *self, uint32_t day, int64_t now);

/* A puzzle of the user's own is known by its position, in whichever set. */
bool dama_progress_has_solved_own(DamaProgress *self, const DamaPuzzleSet *set, uint32_t index);
void dama_progress_solve_own(DamaProgress *self, const DamaPuzzleSet *set, uint32_t index,
                             int64_t now);

/* Of a streak and of an ending, the best result stays. */
uint32_t dama_progress_get_best_streak(DamaProgress *self);
void dama_progress_reach_streak(DamaProgress *self, uint32_t length, int64_t now);
DamaPlayoutGrade dama_progress_get_ending(DamaProgress *self, const DamaPlayout *ending);
uint32_t dama_progress_count_endings(DamaProgress *self);
void dama_progress_finish_ending(DamaProgress *self, const DamaPlayout *ending,
                                 DamaPlayoutGrade grade, int64_t now);
