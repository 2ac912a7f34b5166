/* One game's review on its way from the library, through the judges, and back. */
#pragma once

#include "review/review.h"
#include "session/library/library.h"

/* Signal "changed" (): it was loaded, began, grew, ended or was cancelled. */
#define DAMA_TYPE_REVIEW_TASK (dama_review_task_get_type())
G_DECLARE_FINAL_TYPE(DamaReviewTask, dama_review_task, DAMA, REVIEW_TASK, GObject)

/* Looks for a stored review. A NULL `record` is loaded first. */
DamaReviewTask *dama_review_task_new(DamaLibrary *library, DamaGameRef *ref,
                                     const DamaRecord *record);

bool dama_review_task_is_for(DamaReviewTask *self, DamaGameRef *ref, const DamaRecord *record);

/* Whether it should be judged by this engine; at first it is not. */
void dama_review_task_set_wanted(DamaReviewTask *self, bool wanted);
/* Wanted, with something left to load or judge. */
bool dama_review_task_is_running(DamaReviewTask *self);

/* NULL if there is no such game, or no review is stored and none was ever wanted. */
const DamaReview *dama_review_task_get_review(DamaReviewTask *self);

/* From 0 to 1. */
double dama_review_task_get_progress(DamaReviewTask *self);

/* Hands out the next search, or NULL. Each comes back, done or not; the last stores the review. */
DamaReviewJob *dama_review_task_take(DamaReviewTask *self);
void dama_review_task_return(DamaReviewTask *self, DamaReviewJob *job);
