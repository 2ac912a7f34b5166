/* The engine's running opinion of the position on a board. It searches for a moment after each
 * change and then rests, unless it is told to go on.
 *
 * Signals:
 *   "changed" ()                 there is a new opinion, hint or position
 *   "previewed" ()               only the suggestion changed; a view of the lines may cause this
 *   "hinted" (const DamaMove *)  the hint that was asked for is sure
 * Properties, all writable:
 *   "unfolded"            the best lines are shown, and searched at full power
 *   "infinite", "threat"  each unfolds the lines, and ends when they are folded */
#pragma once

#include "record/record.h"
#include "session/environment.h"

#define DAMA_TYPE_EVALUATION (dama_evaluation_get_type())
G_DECLARE_FINAL_TYPE(DamaEvaluation, dama_evaluation, DAMA, EVALUATION, GObject)

/* It starts at rest, at `node`. */
DamaEvaluation *dama_evaluation_new(DamaEnvironment *environment, const DamaNode *node);

/* Starts afresh if the game up to `node` is another than the last. The node is not kept. */
void dama_evaluation_follow(DamaEvaluation *self, const DamaNode *node);
/* At rest it does not search and suggests nothing. */
void dama_evaluation_set_resting(DamaEvaluation *self, bool resting);
/* Unless it is shown, it searches only for a hint. */
void dama_evaluation_set_shown(DamaEvaluation *self, bool shown);
/* Searches again, as when the engine has learned something. */
void dama_evaluation_renew(DamaEvaluation *self);

bool dama_evaluation_is_unfolded(DamaEvaluation *self);
void dama_evaluation_set_unfolded(DamaEvaluation *self, bool unfolded);

/* Both last until another position is followed. A NULL `move` ends the preview. */
void dama_evaluation_hint(DamaEvaluation *self);
void dama_evaluation_preview(DamaEvaluation *self, const DamaMove *move);

const DamaPosition *dama_evaluation_get_position(DamaEvaluation *self);
/* NULL until something is known. Where the game is over, there is one line, with no moves. */
const DamaThought *dama_evaluation_get_thought(DamaEvaluation *self);
/* The move to point out: the previewed one, the hint, or the best of the unfolded lines. */
const DamaMove *dama_evaluation_get_suggestion(DamaEvaluation *self);
/* What the other side would play if it were to move, or NULL. */
const DamaMove *dama_evaluation_get_threat(DamaEvaluation *self);
