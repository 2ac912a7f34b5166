/* Reviews games on two threads: the one on the board first, then those queued. Finished reviews are
 * stored in the library. No call waits.
 *
 * Signals:
 *   "changed" ()        the review on the board was opened or closed, grew, ended or was cancelled
 *   "queue-changed" ()  the queue's progress changed
 *   "queue-finished" (guint games)  the queue ran out by itself */
#pragma once

#include "review/review.h"
#include "session/library/library.h"

#define DAMA_TYPE_REVIEWER (dama_reviewer_get_type())
G_DECLARE_FINAL_TYPE(DamaReviewer, dama_reviewer, DAMA, REVIEWER, GObject)

DamaReviewer *dama_reviewer_new(DamaLibrary *library);

/* Makes this the game on the board, and reviews it, unless this engine's review of it is stored. A
 * cancelled review of the same game goes on where it stopped. `record` is not kept. With a NULL
 * `entry` nothing is loaded or stored. */
void dama_reviewer_start(DamaReviewer *self, DamaGameRef *entry, const DamaRecord *record);
/* The same, but it only loads a stored review; if there is none, the review stays NULL. */
void dama_reviewer_open(DamaReviewer *self, DamaGameRef *entry, const DamaRecord *record);
/* Stops, and keeps the verdicts so far. */
void dama_reviewer_cancel(DamaReviewer *self);
/* There is no review on the board any more. One that is running ends in the background. */
void dama_reviewer_close(DamaReviewer *self);

/* The review on the board, or NULL; valid until the next "changed". */
const DamaReview *dama_reviewer_get_review(DamaReviewer *self);
bool dama_reviewer_is_running(DamaReviewer *self);
/* From 0 to 1. */
double dama_reviewer_get_progress(DamaReviewer *self);

/* Adds a stored game to the background queue. */
void dama_reviewer_enqueue(DamaReviewer *self, DamaGameRef *entry);
void dama_reviewer_cancel_queue(DamaReviewer *self);
/* From 0 to 1, with the games done and in all; `total` is 0 while nothing is queued. */
double dama_reviewer_get_queue_progress(DamaReviewer *self, uint32_t *done, uint32_t *total);

/* While held, such as when the computer is to move, reviews stop at once and use no processor. */
void dama_reviewer_set_held(DamaReviewer *self, bool held);

/* `verdict` is lent. The move is about as good as the best unless its judgement is bad. */
typedef void (*DamaTryFunc)(GObject *owner, const DamaVerdict *verdict);

/* Judges one legal move at `node`, ahead of all else, even when held: for retrying a mistake.
 * `node` is not kept. `owner` is kept alive until the call, which a later try cancels. */
void dama_reviewer_try(DamaReviewer *self, const DamaNode *node, DamaMove move, DamaTryFunc judged,
                       GObject *owner);
