/* What a profile has learned, kept in the library. No call waits for the disk.
 *
 * Signals:
 *   "switched" ()  it is now another profile's; "changed" follows
 *   "changed" () */
#pragma once

#include "learn/lessons.h"
#include "learn/practice.h"
#include "session/library/library.h"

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

/* Both are lent until the next "changed". The array holds DamaPuzzle. */
const DamaPractice *dama_progress_get_practice(DamaProgress *self);
const GArray *dama_progress_get_personal(DamaProgress *self);

/* Times are Unix seconds. */
uint32_t dama_progress_count_personal_waiting(DamaProgress *self, int64_t now);
void dama_progress_finish_lesson(DamaProgress *self, const DamaLesson *lesson, int64_t now);
void dama_progress_add_attempt(DamaProgress *self, const DamaPuzzle *puzzle, bool solved,
                               int64_t now);
