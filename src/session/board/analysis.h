/* A cursor in a game, and the trial: one line that is shown or tried but is not in the game. The
 * trial's nodes know their way back into the game, and last while the cursor is in the line or at
 * the position where it starts.
 *
 * Signals:
 *   "moved" (gboolean one_move_on)  the cursor shows another node
 *   "tree-changed" ()               the game, or the trial; nodes taken before it may be void
 * Properties:
 *   "game", "replaying", and "trying" while the cursor is in the trial */
#pragma once

#include "session/environment.h"
#include "session/game/game.h"

#define DAMA_TYPE_ANALYSIS (dama_analysis_get_type())
G_DECLARE_FINAL_TYPE(DamaAnalysis, dama_analysis, DAMA, ANALYSIS, GObject)

/* The cursor starts at the end of a game, and there follows the moves that are played. */
DamaAnalysis *dama_analysis_new(DamaEnvironment *environment, DamaGame *game);
void dama_analysis_set_game(DamaAnalysis *self, DamaGame *game);
DamaGame *dama_analysis_get_game(DamaAnalysis *self);

const DamaNode *dama_analysis_get_shown(DamaAnalysis *self);
/* The move that follows the shown one, or NULL. */
const DamaNode *dama_analysis_get_next(DamaAnalysis *self);
/* The first move of the trial, or NULL. */
const DamaNode *dama_analysis_get_trial(DamaAnalysis *self);
bool dama_analysis_is_trying(DamaAnalysis *self);
bool dama_analysis_is_replaying(DamaAnalysis *self);

/* Shows a node of the game or of the trial, and ends a replay. */
void dama_analysis_show(DamaAnalysis *self, const DamaNode *node);
/* The same for a node of the game, and no trial is left, not even one that starts there. */
void dama_analysis_return(DamaAnalysis *self, const DamaNode *node);
/* Steps through the rest of the line, or from its end through the whole game. */
void dama_analysis_replay(DamaAnalysis *self);

/* Plays a legal move by hand. A new one becomes a variation, with the trial up to it; where the
 * game takes none, it goes into the trial. */
void dama_analysis_play(DamaAnalysis *self, DamaMove move);
/* Steps through legal moves from a node of the game or of the trial. Nothing is added to the
 * game. */
void dama_analysis_demonstrate(DamaAnalysis *self, const DamaNode *from, const DamaMove *moves,
                               size_t count);

bool dama_analysis_can_keep(DamaAnalysis *self);
/* Makes the trial a variation. The cursor stays on its move. */
void dama_analysis_keep(DamaAnalysis *self);
