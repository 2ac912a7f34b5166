#include "record/history.h"

#include <string.h>

typedef enum { STEP_LINK, STEP_ORDER, STEP_NOTES } StepKind;

/* A step holds the other state of its node, so that applying it twice changes nothing. */
typedef struct {
  StepKind kind;
  DamaNode *node;
  const DamaNode *shown; /* while `node` is in the tree */
  uint32_t place;
  bool detached; /* and then the step owns the node */
  uint16_t nags[DAMA_MAX_NAGS];
  char *comment;
  GArray *shapes;
} Step;

struct DamaHistory {
  GQueue done; /* of Step, the latest first */
  GQueue undone;
  const DamaNode *typing;
  DamaRemovalFunc removing;
  void *data;
};

static void step_free(void *data) {
  Step *step = data;
  if (step->detached)
    dama_node_free_tree(step->node);
  g_clear_pointer(&step->shapes, g_array_unref);
  g_free(step->comment);
  g_free(step);
}

DamaHistory *dama_history_new(DamaRemovalFunc removing, void *data) {
  DamaHistory *self = g_new0(DamaHistory, 1);
  self->removing = removing;
  self->data = data;
  return self;
}

void dama_history_clear(DamaHistory *self) {
  g_queue_clear_full(&self->done, step_free);
  g_queue_clear_full(&self->undone, step_free);
  self->typing = NULL;
}

void dama_history_free(DamaHistory *self) {
  dama_history_clear(self);
  g_free(self);
}

static void swap_notes(Step *step) {
  DamaNode *node = step->node;
  const Step other = *step;
  memcpy(step->nags, node->nags, sizeof step->nags);
  step->comment = node->comment;
  step->shapes = node->shapes;
  memcpy(node->nags, other.nags, sizeof other.nags);
  node->comment = other.comment;
  node->shapes = other.shapes;
}

static const DamaNode *apply(DamaHistory *self, Step *step) {
  DamaNode *node = step->node;
  const uint32_t place = step->place;
  if (step->kind == STEP_NOTES) {
    swap_notes(step);
  } else if (step->kind == STEP_ORDER) {
    step->place = dama_node_detach(node);
    dama_node_attach(node->parent, node, place);
  } else if (step->detached) {
    dama_node_attach(node->parent, node, place);
    step->detached = false;
  } else {
    self->removing(node, self->data);
    step->place = dama_node_detach(node);
    step->detached = true;
  }
  return step->detached ? node->parent : step->shown;
}

static Step *push(DamaHistory *self, StepKind kind, DamaNode *node) {
  Step *step = g_new(Step, 1);
  *step = (Step){.kind = kind, .node = node, .shown = node};
  g_queue_clear_full(&self->undone, step_free);
  if (self->done.length == DAMA_HISTORY_STEPS)
    step_free(g_queue_pop_tail(&self->done));
  g_queue_push_head(&self->done, step);
  self->typing = NULL;
  return step;
}

void dama_history_note_addition(DamaHistory *self, DamaNode *first, const DamaNode *last) {
  push(self, STEP_LINK, first)->shown = last;
}

void dama_history_remove(DamaHistory *self, DamaNode *node) {
  apply(self, push(self, STEP_LINK, node));
}

void dama_history_reorder(DamaHistory *self, DamaNode *node, uint32_t place) {
  Step *step = push(self, STEP_ORDER, node);
  step->place = place;
  apply(self, step);
}

void dama_history_save_notes(DamaHistory *self, DamaNode *node, DamaNotesChange change) {
  if (change == DAMA_NOTES_TYPED && self->typing == node)
    return;
  Step *step = push(self, STEP_NOTES, node);
  memcpy(step->nags, node->nags, sizeof step->nags);
  step->comment = g_strdup(node->comment);
  step->shapes = node->shapes ? g_array_copy(node->shapes) : NULL;
  self->typing = change == DAMA_NOTES_TYPED ? node : NULL;
}

bool dama_history_can_undo(const DamaHistory *self) {
  return self->done.length > 0;
}

bool dama_history_can_redo(const DamaHistory *self) {
  return self->undone.length > 0;
}

static const DamaNode *shift(DamaHistory *self, GQueue *from, GQueue *to) {
  Step *step = g_queue_pop_head(from);
  g_assert(step);
  g_queue_push_head(to, step);
  self->typing = NULL;
  return apply(self, step);
}

const DamaNode *dama_history_undo(DamaHistory *self) {
  return shift(self, &self->done, &self->undone);
}

const DamaNode *dama_history_redo(DamaHistory *self) {
  return shift(self, &self->undone, &self->done);
}
