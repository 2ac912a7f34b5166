#include "record/history.h"

#include <string.h>

typedef enum { STEP_LINK, STEP_ORDER, STEP_NOTES, STEP_LINE } StepKind;

static const char *const line_tags[] = {DAMA_TAG_REST, DAMA_TAG_WHITE_ACCURACY,
                                        DAMA_TAG_BLACK_ACCURACY};

/* What a STEP_LINE holds beside the notes. */
typedef struct {
  DamaRecord *record;
  DamaNode *children; /* owned */
  DamaRules rules;
  char *tags[G_N_ELEMENTS(line_tags)];
  /* The other state's, and this one's. A result that was edited since is left alone. */
  DamaResult results[2];
} Line;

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
  Line line;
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
  for (DamaNode *child; (child = step->line.children);) {
    step->line.children = child->sibling;
    dama_node_free_tree(child);
  }
  for (size_t i = 0; i < G_N_ELEMENTS(line_tags); i++)
    g_free(step->line.tags[i]);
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

static void swap_children(DamaHistory *self, Step *step) {
  for (const DamaNode *child = step->node->next; child; child = child->sibling)
    self->removing(child, self->data);
  DamaNode *children = step->node->next;
  step->node->next = step->line.children;
  step->line.children = children;
}

static void swap_line(DamaHistory *self, Step *step) {
  Line *line = &step->line;
  const Line other = *line;
  swap_children(self, step);
  swap_notes(step);
  line->rules = step->node->position.rules;
  step->node->position.rules = other.rules;
  for (size_t i = 0; i < G_N_ELEMENTS(line_tags); i++) {
    line->tags[i] = g_strdup(dama_record_tag(line->record, line_tags[i]));
    dama_record_set_tag(line->record, line_tags[i], other.tags[i]);
    g_free(other.tags[i]);
  }
  if (dama_record_result(line->record) == other.results[1])
    dama_record_set_result(line->record, other.results[0]);
  line->results[0] = other.results[1];
  line->results[1] = other.results[0];
  /* A change in the middle of the line shows at its move, and any other at the line's end. */
  const bool within = line->children && step->node->next && line->rules == other.rules &&
                      !dama_record_tag(line->record, DAMA_TAG_REST);
  step->shown = within ? step->node->next : dama_node_line_end(step->node);
}

static const DamaNode *apply(DamaHistory *self, Step *step) {
  DamaNode *node = step->node;
  const uint32_t place = step->place;
  if (step->kind == STEP_NOTES) {
    swap_notes(step);
  } else if (step->kind == STEP_LINE) {
    swap_line(self, step);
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

/* NULL where the typing joins the step before. */
static Step *push_notes(DamaHistory *self, StepKind kind, DamaNode *node, DamaNotesChange change) {
  if (change == DAMA_NOTES_TYPED && self->typing == node &&
      ((Step *)g_queue_peek_head(&self->done))->kind == kind)
    return NULL;
  Step *step = push(self, kind, node);
  memcpy(step->nags, node->nags, sizeof step->nags);
  step->comment = g_strdup(node->comment);
  step->shapes = node->shapes ? g_array_copy(node->shapes) : NULL;
  self->typing = change == DAMA_NOTES_TYPED ? node : NULL;
  return step;
}

void dama_history_save_notes(DamaHistory *self, DamaNode *node, DamaNotesChange change) {
  push_notes(self, STEP_NOTES, node, change);
}

void dama_history_save_line(DamaHistory *self, DamaRecord *record, DamaNode *node,
                            DamaNotesChange change) {
  Step *step = push_notes(self, STEP_LINE, node, change);
  if (!step)
    return;
  const DamaResult result = dama_record_result(record);
  step->line = (Line){record, .rules = node->position.rules, .results = {result, result}};
  for (size_t i = 0; i < G_N_ELEMENTS(line_tags); i++)
    step->line.tags[i] = g_strdup(dama_record_tag(record, line_tags[i]));
  swap_children(self, step);
}

void dama_history_end_line(DamaHistory *self) {
  Line *line = &((Step *)g_queue_peek_head(&self->done))->line;
  line->results[1] = dama_record_result(line->record);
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
