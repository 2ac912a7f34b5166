/* The review of the game under a cursor: finding the stored one, and having one made.
 *
 * Signals:
 *   "replaced" ()        the verdicts are others, or gone
 *   "review-changed" ()  that, or the review began, went on or stopped
 * Properties:
 *   "has-review", "running", "whole"
 *   "progress"  from 0 to 1 */
#pragma once

#include "session/board/analysis.h"
#include "session/review/reviewer.h"

#define DAMA_TYPE_GUIDE (dama_guide_get_type())
G_DECLARE_FINAL_TYPE(DamaGuide, dama_guide, DAMA, GUIDE, GObject)

/* It looks for the stored review of each game that is not live when the cursor comes to it. */
DamaGuide *dama_guide_new(DamaReviewer *reviewer, DamaAnalysis *analysis);

/* NULL unless there is one of the main line as it stands. It may still be filling in. */
const DamaReview *dama_guide_get_review(DamaGuide *self);
bool dama_guide_is_running(DamaGuide *self);
bool dama_guide_is_whole(DamaGuide *self);

/* A cancelled review goes on where it stopped. */
void dama_guide_start(DamaGuide *self);
void dama_guide_cancel(DamaGuide *self);
