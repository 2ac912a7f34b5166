#pragma once

#include "review/review.h"

/* Of the stored text, and of the method: form 1 judged each move without hindsight. */
enum { DAMA_REVIEW_FORM = 2 };

typedef struct {
  uint32_t form;
  uint32_t effort;
  char *engine;
} DamaReviewOrigin;

/* A finished review whose verdicts are yet to be set. It takes the origin's string. */
DamaReview *dama_review_new_stored(const DamaRecord *record, DamaReviewOrigin origin);
void dama_review_set_verdict(DamaReview *self, uint32_t ply, const DamaVerdict *verdict);
const DamaReviewOrigin *dama_review_origin(const DamaReview *self);
