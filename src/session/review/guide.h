/* The review of the game under a cursor: finding the stored one, and having one made. That of
 * a game which a person is playing is prepared out of sight.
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
bool dama_guide_is_outdated(DamaGuide *self);

/* A cancelled review goes on where it stopped. */
void dama_guide_start(DamaGuide *self);
/* Replaces a whole review by one with longer searches, once that is finished. */
bool dama_guide_can_deepen(DamaGuide *self);
void dama_guide_deepen(DamaGuide *self);
void dama_guide_cancel(DamaGuide *self);

/* A copy of the game's record, with the review written into it if that is whole. */
DamaRecord *dama_guide_dup_annotated(DamaGuide *self);
