/* One game's review on its way from the library, through the judges, and back. A finished review
 * stays in place while a better one is made. */
#pragma once

#include "review/review.h"
#include "session/library/library.h"

/* Signal "changed" (): it was loaded, began, grew, ended or was cancelled. */
#define DAMA_TYPE_REVIEW_TASK (dama_review_task_get_type())
G_DECLARE_FINAL_TYPE(DamaReviewTask, dama_review_task, DAMA, REVIEW_TASK, GObject)

/* Looks for a stored review. A NULL `record` is loaded first. */
DamaReviewTask *dama_review_task_new(DamaLibrary *library, DamaGameRef *ref,
                                     const DamaRecord *record);
/* For a game that is being played. Its searches can be done before it is wanted; until then it
 * stores nothing. */
DamaReviewTask *dama_review_task_new_quiet(DamaLibrary *library, DamaGameRef *ref,
                                           const DamaRecord *record);
/* Of a quiet task that was never wanted: the game went on, or was taken back. */
void dama_review_task_follow(DamaReviewTask *self, const DamaRecord *record);

bool dama_review_task_is_for(DamaReviewTask *self, DamaGameRef *ref, const DamaRecord *record);

/* The effort of the review that is wanted from this engine. At first it is 0, for none. */
void dama_review_task_want(DamaReviewTask *self, uint32_t effort);
/* Wanted, with something left to load or judge. */
bool dama_review_task_is_running(DamaReviewTask *self);

/* The finished review, or else the one in the making, or NULL. */
const DamaReview *dama_review_task_get_review(DamaReviewTask *self);
/* From 0 to 1. */
double dama_review_task_get_progress(DamaReviewTask *self);

/* Hands out the next search, or NULL. Each comes back, done or not; the last stores the review. */
DamaReviewJob *dama_review_task_take(DamaReviewTask *self);
void dama_review_task_return(DamaReviewTask *self, DamaReviewJob *job);
