/* The review of the game under a cursor: starting it, its key moments, and the lines that explain
 * them, which are shown but not stored.
 *
 * Signals:
 *   "review-changed" ()  another review, or more verdicts
 * Properties:
 *   "has-review", "running", "whole"
 *   "progress"   from 0 to 1
 *   "explained"  the ply of the marked move that is shown, or whose lines are; else 0 */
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

/* The nearest key moment from the cursor, or NULL. */
const DamaNode *dama_guide_find_moment(DamaGuide *self, bool forward);

uint32_t dama_guide_get_explained(DamaGuide *self);
/* The verdict on that move, or NULL. */
const DamaVerdict *dama_guide_get_verdict(DamaGuide *self);
/* Steps through what follows the explained move, or through the better line. */
void dama_guide_show_sequel(DamaGuide *self);
void dama_guide_show_better(DamaGuide *self);
