/* Writes the main line of a game that was played elsewhere. While a desk has one, a move at the end
 * of that line is added to it, or mends its rest, and a move before the end corrects it.
 *
 * Signals:
 *   "changed" ()           its pen has changed, or it is spent
 *   "notice" (char *text)  what a correction did, as translated plain text */
#pragma once

#include "session/board/analysis.h"

typedef enum {
  DAMA_SCRIBE_ENTERING, /* until it is dismissed */
  DAMA_SCRIBE_MENDING,  /* for one correction, and then for as long as there is a rest */
} DamaScribeTask;

/* What the next move does. */
typedef enum {
  DAMA_PEN_ADD,
  DAMA_PEN_REPLACE,
  DAMA_PEN_INSERT,
  DAMA_PEN_MEND, /* one of those two, to the first move of the rest */
  DAMA_PEN_VARY, /* the cursor is in a variation, which it continues */
} DamaPen;

#define DAMA_TYPE_SCRIBE (dama_scribe_get_type())
G_DECLARE_FINAL_TYPE(DamaScribe, dama_scribe, DAMA, SCRIBE, GObject)

DamaScribe *dama_scribe_new(DamaAnalysis *analysis, DamaScribeTask task);

DamaScribeTask dama_scribe_get_task(DamaScribe *self);
DamaPen dama_scribe_get_pen(DamaScribe *self);
/* It has nothing more to do. */
bool dama_scribe_is_spent(DamaScribe *self);

/* Shows `node`, of the main line, and has the next move replace the one after it or go before that.
 * It holds until the cursor moves. */
void dama_scribe_aim(DamaScribe *self, const DamaNode *node, DamaPen pen);
bool dama_scribe_is_aimed(DamaScribe *self);
/* Returns whether it was aimed. The cursor goes back to the move. */
bool dama_scribe_cancel(DamaScribe *self);

/* Each of these is a step of the game's undo. */

/* A legal move of the shown position. */
void dama_scribe_play(DamaScribe *self, DamaMove move);
/* Plays as much of the text as is legal, and returns what is left of it. A capture that was filled
 * in is passed over. */
const char *dama_scribe_type(DamaScribe *self, const char *text);
/* The same, but at the end of the game all is taken: what is not legal becomes the rest. */
const char *dama_scribe_paste(DamaScribe *self, const char *text);
/* The move after `node`, in the main line or else in the rest. */
void dama_scribe_remove(DamaScribe *self, const DamaNode *node);
/* Both give the rest another text. The first only keeps it, and the second reads it. */
void dama_scribe_draft(DamaScribe *self, const char *text);
void dama_scribe_read_on(DamaScribe *self, const char *text);
void dama_scribe_set_rules(DamaScribe *self, DamaRules rules);

/* For the end of the work: a draw on the board becomes the result of a game that has none. */
void dama_scribe_finish(DamaScribe *self);
