/* Judges moves on two threads: single moves first, then the reviews that were asked for, the latest
 * first, then the queue, and last the game being played. Finished reviews are stored in the
 * library. No call waits.
 *
 * Signals:
 *   "queue-changed" ()              the queue's progress changed
 *   "queue-finished" (guint games)  the queue ran out by itself */
#pragma once

#include "session/review/review-task.h"

#define DAMA_TYPE_REVIEWER (dama_reviewer_get_type())
G_DECLARE_FINAL_TYPE(DamaReviewer, dama_reviewer, DAMA, REVIEWER, GObject)

DamaReviewer *dama_reviewer_new(DamaLibrary *library);

/* A new reference to the review of this game: the one that is running, or else one that loads what
 * is stored. `record` is not kept. */
DamaReviewTask *dama_reviewer_open(DamaReviewer *self, DamaGameRef *ref, const DamaRecord *record);
/* Reviews the game, unless this engine's review of it is stored, with that effort or more. It runs
 * to its end, whoever still holds the task. */
void dama_reviewer_start(DamaReviewer *self, DamaReviewTask *task, uint32_t effort);
/* Stops, and keeps the verdicts so far for another start. */
void dama_reviewer_cancel(DamaReviewer *self, DamaReviewTask *task);

/* Does ahead of time, on one thread, the searches that a review of the game being played will need,
 * and then rests. Call it again when the main line changes. Nothing is stored or shown until that
 * review is started. */
void dama_reviewer_prepare(DamaReviewer *self, DamaGameRef *ref, const DamaRecord *record);
/* Starts the review that was prepared, if it is of this game, and returns a new reference. */
DamaReviewTask *dama_reviewer_start_prepared(DamaReviewer *self, DamaGameRef *ref,
                                             const DamaRecord *record);
/* Drops what was prepared for that game. */
void dama_reviewer_unprepare(DamaReviewer *self, DamaGameRef *ref);
/* Whether no search is under way. */
bool dama_reviewer_is_resting(DamaReviewer *self);

/* Adds a stored game to the background queue. */
void dama_reviewer_enqueue(DamaReviewer *self, DamaGameRef *ref);
void dama_reviewer_cancel_queue(DamaReviewer *self);
/* From 0 to 1, with the games done and in all; `total` is 0 while nothing is queued. */
double dama_reviewer_get_queue_progress(DamaReviewer *self, uint32_t *done, uint32_t *total);

/* Cancels every review and the queue. */
void dama_reviewer_cancel_all(DamaReviewer *self);

/* While held, such as when the computer is to move, reviews stop at once and use no processor. */
void dama_reviewer_set_held(DamaReviewer *self, bool held);

/* Judges one legal move in the last of `history`, an array of DamaPosition, against a `solution`
 * that may be empty; both are copied. It goes ahead of all else, even when held. The result is a
 * new verdict, or NULL if it was cancelled. */
void dama_reviewer_judge_async(DamaReviewer *self, const GArray *history, DamaMove move,
                               const DamaMove *solution, size_t solution_length,
                               GCancellable *cancellable, GAsyncReadyCallback callback, void *data);
DamaVerdict *dama_reviewer_judge_finish(GAsyncResult *result);
