#include "session/game/game.h"

#include "record/annotation.h"
#include "record/history.h"
#include "record/setup.h"
#include "session/signals.h"

struct _DamaGame {
  GObject parent_instance;
  DamaGameRef *ref;
  DamaRecord *record;
  DamaDetails details;
  DamaHistory *history;
  GPtrArray *retracted; /* the detached children of the tip */
  bool live;
  uint32_t batches;
  bool changed; /* within the open batch */
  uint32_t steps;
};

G_DEFINE_FINAL_TYPE(DamaGame, dama_game, G_TYPE_OBJECT)

typedef enum { REMOVING, EXTENDED, CHANGED, SIGNALS } Signal;
static guint signals[SIGNALS];

static void tell_removal(const DamaNode *node, void *self) {
  g_signal_emit(self, signals[REMOVING], 0, node);
}

DamaGame *dama_game_new(DamaGameRef *ref, DamaRecord *record) {
  DamaGame *self = g_object_new(DAMA_TYPE_GAME, NULL);
  self->ref = ref ? g_object_ref(ref) : dama_game_ref_new();
  self->record = record;
  self->details = dama_record_details(record);
  return self;
}

DamaGameRef *dama_game_get_ref(DamaGame *self) {
  return self->ref;
}

const DamaRecord *dama_game_get_record(DamaGame *self) {
  return self->record;
}

const DamaDetails *dama_game_get_details(DamaGame *self) {
  return &self->details;
}

const DamaNode *dama_game_get_root(DamaGame *self) {
  return dama_record_root(self->record);
}

const DamaNode *dama_game_get_tip(DamaGame *self) {
  return dama_record_last(self->record);
}

const char *dama_game_get_name(DamaGame *self, DamaSide side) {
  if (!dama_mode_is_between_people(self->details.mode))
    return NULL;
  return dama_record_tag(self->record, side == DAMA_WHITE ? "White" : "Black");
}

bool dama_game_is_blank(DamaGame *self) {
  const DamaNode *root = dama_game_get_root(self);
  return !root->next && !root->comment && !root->shapes && !dama_record_rest(self->record) &&
         (self->details.mode != DAMA_MODE_IMPORTED ||
          dama_record_result(self->record) == DAMA_RESULT_NONE) &&
         self->details.touched == DAMA_NO_SQUARE &&
         !(dama_mode_is_played(self->details.mode) && dama_setup_is_composed(self->record));
}

bool dama_game_is_unfinished(DamaGame *self) {
  return dama_mode_is_played(self->details.mode) &&
         dama_record_result(self->record) == DAMA_RESULT_NONE &&
         dama_node_ending(dama_game_get_tip(self), NULL) == DAMA_ENDING_NONE;
}

void dama_game_begin(DamaGame *self) {
  self->batches++;
}

void dama_game_commit(DamaGame *self) {
  if (--self->batches > 0 || !self->changed)
    return;
  self->changed = false;
  g_signal_emit(self, signals[CHANGED], 0);
}

static void note_change(DamaGame *self) {
  dama_game_begin(self);
  self->changed = true;
  dama_game_commit(self);
}

/* Outsiders see the record's nodes as const; they are the game's own to change. */
static DamaNode *own(const DamaNode *node) {
  return (DamaNode *)node;
}

/* Playing */

/* Whether a line is more than bare moves. */
static bool is_annotated(const DamaNode *first) {
  for (const DamaNode *node = first; node; node = node->next)
    if (node->comment || node->preface || node->afterword || node->shapes || node->nags[0] ||
        node->sibling)
      return true;
  return false;
}

static void reattach(DamaGame *self, DamaNode *parent) {
  for (guint i = 0; i < self->retracted->len; i++)
    dama_node_attach(parent, self->retracted->pdata[i], UINT32_MAX);
  g_ptr_array_set_size(self->retracted, 0);
}

static void detach_children(DamaGame *self, DamaNode *parent) {
  while (parent->next) {
    g_ptr_array_add(self->retracted, parent->next);
    dama_node_detach(parent->next);
  }
}

/* The first of the retracted lines was played, and the others are somebody's analysis. */
static void drop_bare_moves(DamaGame *self) {
  if (self->retracted->len > 0 && !is_annotated(self->retracted->pdata[0]))
    dama_node_free_tree(g_ptr_array_remove_index(self->retracted, 0));
}

/* A move that is played again gets its annotations back, if nothing after it has any. */
static DamaNode *take_same_move(DamaGame *self, DamaMove move) {
  DamaNode *first = self->retracted->len > 0 ? self->retracted->pdata[0] : NULL;
  if (!first || !dama_move_equal(first->move, move) || is_annotated(first->next))
    return NULL;
  if (first->next)
    dama_node_delete(first->next);
  return g_ptr_array_remove_index(self->retracted, 0);
}

void dama_game_play(DamaGame *self, DamaMove move, int64_t clock_ms) {
  g_return_if_fail(self->live);
  DamaNode *tip = dama_record_last(self->record);
  DamaNode *node = take_same_move(self, move);
  if (!node) {
    drop_bare_moves(self);
    node = dama_node_new_child(tip, move);
  }
  node->clock_ms = clock_ms;
  dama_node_attach(tip, node, 0);
  reattach(self, tip);
  g_signal_emit(self, signals[EXTENDED], 0, node);
  note_change(self);
}

void dama_game_retract(DamaGame *self, const DamaNode *to) {
  g_return_if_fail(self->live);
  for (const DamaNode *child = to->next; child; child = child->sibling)
    tell_removal(child, self);
  reattach(self, dama_record_last(self->record));
  detach_children(self, own(to));
  note_change(self);
}

void dama_game_restore(DamaGame *self, uint32_t plies) {
  g_return_if_fail(self->live);
  DamaNode *tip = dama_record_last(self->record);
  while (tip->ply < plies && self->retracted->len > 0) {
    reattach(self, tip);
    tip = tip->next;
    detach_children(self, tip);
    g_signal_emit(self, signals[EXTENDED], 0, tip);
  }
  note_change(self);
}

void dama_game_set_live(DamaGame *self, bool live) {
  self->live = live;
  if (live) {
    dama_history_clear(self->history);
    return;
  }
  DamaNode *tip = dama_record_last(self->record);
  drop_bare_moves(self);
  if (self->retracted->len > 0 && tip->parent) {
    reattach(self, dama_node_twin(tip));
    note_change(self);
  }
}

bool dama_game_is_live(DamaGame *self) {
  return self->live;
}

void dama_game_set_state(DamaGame *self, const DamaDetails *details, DamaResult result) {
  const DamaDetails *old = &self->details;
  if (result == dama_record_result(self->record) && details->ending == old->ending &&
      details->help == old->help && details->touched == old->touched &&
      memcmp(details->draws_offered, old->draws_offered, sizeof old->draws_offered) == 0 &&
      memcmp(details->clocks_ms, old->clocks_ms, sizeof old->clocks_ms) == 0)
    return;
  self->details = *details;
  dama_record_set_result(self->record, result);
  dama_record_set_details(self->record, details);
  note_change(self);
}

/* Editing */

static void end_step(DamaGame *self) {
  if (self->live)
    dama_history_clear(self->history);
  self->steps++;
  note_change(self);
}

static bool is_fixed(DamaGame *self, const DamaNode *node) {
  return self->details.mode != DAMA_MODE_ANALYSIS && dama_node_is_main_line(node);
}

bool dama_game_takes_variations(DamaGame *self) {
  const DamaNode *root = dama_game_get_root(self);
  return !self->live && (root->next || !is_fixed(self, root));
}

static const DamaNode *find_among(const DamaNode *first, DamaMove move) {
  while (first && !dama_move_equal(first->move, move))
    first = first->sibling;
  return first;
}

/* PDN has no variation without a move to vary, so play beyond the end of a game goes into a
 * variation that repeats its last move. */
static bool needs_detour(DamaGame *self, const DamaNode *node) {
  return !node->next && node->parent && is_fixed(self, node);
}

const DamaNode *dama_game_find(DamaGame *self, const DamaNode *from, DamaMove move) {
  if (needs_detour(self, from))
    from = find_among(from->sibling, from->move);
  return from ? find_among(from->next, move) : NULL;
}

const DamaNode *dama_game_add_line(DamaGame *self, const DamaNode *from, const DamaMove *moves,
                                   size_t count) {
  g_return_val_if_fail(dama_game_takes_variations(self), from);
  size_t i = 0;
  for (const DamaNode *known; i < count && (known = dama_game_find(self, from, moves[i])); i++)
    from = known;
  if (i == count)
    return from;

  DamaNode *top = NULL;
  DamaNode *last = own(from);
  if (needs_detour(self, from) && !(last = own(find_among(from->sibling, from->move))))
    top = last = dama_node_branch(from->parent, from->move);
  for (; i < count; i++) {
    last = dama_node_branch(last, moves[i]);
    top = top ? top : last;
  }
  dama_history_note_addition(self->history, top, last);
  end_step(self);
  return last;
}

/* The first move of the innermost variation that holds `node`, or NULL on the main line. */
static const DamaNode *variation_start(const DamaNode *node) {
  while (node->parent && node->parent->next == node)
    node = node->parent;
  return node->parent ? node : NULL;
}

bool dama_game_can_promote(DamaGame *self, const DamaNode *node) {
  const DamaNode *start = variation_start(node);
  return start && !self->live &&
         !(is_fixed(self, start->parent) && start->parent->next->sibling == start);
}

void dama_game_promote(DamaGame *self, const DamaNode *node) {
  g_return_if_fail(dama_game_can_promote(self, node));
  const DamaNode *start = variation_start(node);
  dama_history_reorder(self->history, own(start), is_fixed(self, start->parent) ? 1 : 0);
  end_step(self);
}

bool dama_game_can_delete(DamaGame *self, const DamaNode *node) {
  return node->parent && !self->live && !is_fixed(self, node);
}

void dama_game_delete(DamaGame *self, const DamaNode *node) {
  g_return_if_fail(dama_game_can_delete(self, node));
  dama_history_remove(self->history, own(node));
  end_step(self);
}

bool dama_game_can_correct(DamaGame *self) {
  return self->details.mode == DAMA_MODE_IMPORTED ||
         (self->details.mode == DAMA_MODE_ANALYSIS && dama_record_rest(self->record));
}

/* The last position, which tells how a game ended, may be another now. */
static void end_line_step(DamaGame *self) {
  self->details.ending = dama_record_details(self->record).ending;
  end_step(self);
}

void dama_game_correct(DamaGame *self, const DamaNode *node, const DamaCorrection *correction) {
  g_return_if_fail(dama_game_can_correct(self) && dama_node_is_main_line(node));
  dama_record_correct(self->record, self->history, own(node), correction);
  end_line_step(self);
}

void dama_game_set_comment(DamaGame *self, const DamaNode *node, const char *text) {
  g_autofree char *old = dama_comment_remark(node->comment);
  if (g_str_equal(old ? old : "", text))
    return;
  dama_history_save_notes(self->history, own(node), DAMA_NOTES_TYPED);
  dama_node_set_remark(own(node), text);
  end_step(self);
}

void dama_game_set_mark(DamaGame *self, const DamaNode *node, DamaMoveMark mark) {
  if (!node->parent || dama_node_mark(node) == mark)
    return;
  dama_history_save_notes(self->history, own(node), DAMA_NOTES_AT_ONCE);
  dama_node_set_mark(own(node), mark);
  end_step(self);
}

void dama_game_toggle_shape(DamaGame *self, const DamaNode *node, DamaShape shape) {
  dama_history_save_notes(self->history, own(node), DAMA_NOTES_AT_ONCE);
  dama_node_toggle_shape(own(node), shape);
  end_step(self);
}

void dama_game_apply(DamaGame *self, const DamaEdit *edit) {
  dama_edit_apply(edit, self->record);
  const DamaDetails edited = dama_record_details(self->record);
  self->details.starred = edited.starred;
  self->details.mode = edited.mode;
  self->details.ending = edited.ending;
  self->details.sent = edited.sent;
  memcpy(self->details.profiles, edited.profiles, sizeof edited.profiles);
  note_change(self);
}

bool dama_game_can_undo(DamaGame *self) {
  return dama_history_can_undo(self->history);
}

bool dama_game_can_redo(DamaGame *self) {
  return dama_history_can_redo(self->history);
}

const DamaNode *dama_game_undo(DamaGame *self) {
  const DamaNode *node = dama_history_undo(self->history);
  end_line_step(self);
  return node;
}

const DamaNode *dama_game_redo(DamaGame *self) {
  const DamaNode *node = dama_history_redo(self->history);
  end_line_step(self);
  return node;
}

uint32_t dama_game_count_steps(DamaGame *self) {
  return self->steps;
}

static void finalize(GObject *object) {
  DamaGame *self = DAMA_GAME(object);
  for (guint i = 0; i < self->retracted->len; i++)
    dama_node_free_tree(self->retracted->pdata[i]);
  g_ptr_array_unref(self->retracted);
  dama_history_free(self->history);
  dama_record_free(self->record);
  g_object_unref(self->ref);
  G_OBJECT_CLASS(dama_game_parent_class)->finalize(object);
}

static void dama_game_class_init(DamaGameClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
  signals[REMOVING] = dama_signal_new(klass, "removing", G_TYPE_POINTER);
  signals[EXTENDED] = dama_signal_new(klass, "extended", G_TYPE_POINTER);
  signals[CHANGED] = dama_signal_new(klass, "changed", G_TYPE_NONE);
}

static void dama_game_init(DamaGame *self) {
  self->history = dama_history_new(tell_removal, self);
  self->retracted = g_ptr_array_new();
}
