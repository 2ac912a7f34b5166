/* One game: its record, the edits to it and their undo. It knows no clocks, engines or cursors.
 * A node stays valid until "removing" names it or a node before it.
 *
 * Signals:
 *   "removing" (const DamaNode *)  that node and all after it are about to leave the tree
 *   "extended" (const DamaNode *)  a played move was added to the main line
 *   "changed" ()                   once after each change, or batch of changes, to the record */
#pragma once

#include "record/correction.h"
#include "record/details.h"
#include "record/edit.h"
#include "session/library/library.h"

#define DAMA_TYPE_GAME (dama_game_get_type())
G_DECLARE_FINAL_TYPE(DamaGame, dama_game, DAMA, GAME, GObject)

/* Takes `record`. A NULL `ref` is a game that is not stored yet. */
DamaGame *dama_game_new(DamaGameRef *ref, DamaRecord *record);

/* All lent for the game's life. */
DamaGameRef *dama_game_get_ref(DamaGame *self);
const DamaRecord *dama_game_get_record(DamaGame *self);
const DamaDetails *dama_game_get_details(DamaGame *self);
const DamaNode *dama_game_get_root(DamaGame *self);
/* The end of the main line. */
const DamaNode *dama_game_get_tip(DamaGame *self);

/* The name of one of two people who played it here, or NULL. */
const char *dama_game_get_name(DamaGame *self, DamaSide side);

/* A board on which nothing has happened is not worth storing. */
bool dama_game_is_blank(DamaGame *self);
/* Begun in Dama, and neither decided nor over. */
bool dama_game_is_unfinished(DamaGame *self);

/* Makes the changes in between one "changed". Batches nest. */
void dama_game_begin(DamaGame *self);
void dama_game_commit(DamaGame *self);

/* Playing. While a game is live its main line is the referee's: there are no new variations and no
 * undo, so that no undo can erase a move. */

void dama_game_set_live(DamaGame *self, bool live);
bool dama_game_is_live(DamaGame *self);
void dama_game_set_state(DamaGame *self, const DamaDetails *details, DamaResult result);
/* Adds a legal move to the main line. Retracted moves that were annotated become variations, as
 * they do when the game stops being live; the others are gone. */
void dama_game_play(DamaGame *self, DamaMove move, int64_t clock_ms);
/* Sets aside all that follows a node of the main line. */
void dama_game_retract(DamaGame *self, const DamaNode *to);
/* Brings back what was set aside, as it was, until the main line has so many plies. */
void dama_game_restore(DamaGame *self, uint32_t plies);

/* Editing. Only in an analysis do these change the main line. */

/* False while it is live, and where there is no move to vary. */
bool dama_game_takes_variations(DamaGame *self);
/* The node after `move`, if the game has it. */
const DamaNode *dama_game_find(DamaGame *self, const DamaNode *from, DamaMove move);
/* Adds those of the legal moves that are new, as one step, and returns the node of the last. */
const DamaNode *dama_game_add_line(DamaGame *self, const DamaNode *from, const DamaMove *moves,
                                   size_t count);

/* Both are about the innermost variation that holds `node`. */
bool dama_game_can_promote(DamaGame *self, const DamaNode *node);
void dama_game_promote(DamaGame *self, const DamaNode *node);
bool dama_game_can_delete(DamaGame *self, const DamaNode *node);
void dama_game_delete(DamaGame *self, const DamaNode *node);

/* The main line of a game that was played elsewhere can be corrected. */
bool dama_game_can_correct(DamaGame *self);
/* As dama_record_correct(). All that followed `node` is removed, and made anew. */
void dama_game_correct(DamaGame *self, const DamaNode *node, const DamaCorrection *correction);

/* A comment that is typed letter by letter is undone as a whole. */
void dama_game_set_comment(DamaGame *self, const DamaNode *node, const char *text);
void dama_game_set_mark(DamaGame *self, const DamaNode *node, DamaMoveMark mark);
void dama_game_toggle_shape(DamaGame *self, const DamaNode *node, DamaShape shape);

/* An edit that the library has made to the tags. It is no step of this game's undo. */
void dama_game_apply(DamaGame *self, const DamaEdit *edit);

bool dama_game_can_undo(DamaGame *self);
bool dama_game_can_redo(DamaGame *self);
/* Both return the node at which the change shows. */
const DamaNode *dama_game_undo(DamaGame *self);
const DamaNode *dama_game_redo(DamaGame *self);
/* Differs after each step, undo and redo. */
uint32_t dama_game_count_steps(DamaGame *self);
