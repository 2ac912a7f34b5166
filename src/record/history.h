/* Edits to a game's tree that can be undone. A step touches only what it changed, and frees no node
 * that could come back, so nodes keep their addresses through any undo and redo. */
#pragma once

#include "record/record.h"

enum { DAMA_HISTORY_STEPS = 1000 };

typedef struct DamaHistory DamaHistory;

/* Called before a node, with all that follows it, leaves the tree. */
typedef void (*DamaRemovalFunc)(const DamaNode *node, void *data);

DamaHistory *dama_history_new(DamaRemovalFunc removing, void *data);
void dama_history_free(DamaHistory *self);
void dama_history_clear(DamaHistory *self);

/* Each of these five is a step. */

/* Call it after adding the line from `first` to `last`. */
void dama_history_note_addition(DamaHistory *self, DamaNode *first, const DamaNode *last);
void dama_history_remove(DamaHistory *self, DamaNode *node);
/* Gives the node another place among its alternatives. */
void dama_history_reorder(DamaHistory *self, DamaNode *node, uint32_t place);

typedef enum {
  DAMA_NOTES_AT_ONCE,
  DAMA_NOTES_TYPED, /* joins the step before, if that was typing at the same node */
} DamaNotesChange;

/* Call it before changing the node's comment, marks or shapes. */
void dama_history_save_notes(DamaHistory *self, DamaNode *node, DamaNotesChange change);

/* Takes all that follows `node` out of the tree. Between this call and the next, the caller may put
 * other moves there, and change the node's notes, the rule set at the root, the game's result and
 * its tags for the rest and the accuracy. A step that is typed changes only the rest, and needs no
 * end. */
void dama_history_save_line(DamaHistory *self, DamaRecord *record, DamaNode *node,
                            DamaNotesChange change);
void dama_history_end_line(DamaHistory *self);

bool dama_history_can_undo(const DamaHistory *self);
bool dama_history_can_redo(const DamaHistory *self);
/* Both return the node at which the change shows. */
const DamaNode *dama_history_undo(DamaHistory *self);
const DamaNode *dama_history_redo(DamaHistory *self);
