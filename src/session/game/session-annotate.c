/* Variations, comments, marks and shapes, with undo. Only an analysis has a main line that can be
 * changed: a game that was played or imported keeps its moves. */
#include "session/game/session-private.h"

enum { MAX_SNAPSHOTS = 100, LAST_MARK = 6 };

typedef struct {
  DamaRecord *record;
  DamaNode *shown;
} Snapshot;

static void snapshot_free(void *data) {
  Snapshot *snapshot = data;
  dama_record_free(snapshot->record);
  g_free(snapshot);
}

/* The node of `copy` that stands where `node` does in the original. */
static DamaNode *counterpart(const DamaRecord *copy, const DamaNode *node) {
  g_autoptr(GPtrArray) path = g_ptr_array_new();
  for (; node->parent; node = node->parent)
    g_ptr_array_add(path, (void *)node);
  DamaNode *twin = dama_record_root(copy);
  for (guint i = path->len; i-- > 0;) {
    const DamaNode *step = path->pdata[i];
    twin = twin->next;
    for (const DamaNode *elder = step->parent->next; elder != step; elder = elder->sibling)
      twin = twin->sibling;
  }
  return twin;
}

void dama_session_forget_edits(DamaSession *self) {
  g_queue_clear_full(&self->earlier, snapshot_free);
  g_queue_clear_full(&self->later, snapshot_free);
  self->commenting = NULL;
}

static void edit_snapshot(void *snapshot, void *edit) {
  dama_edit_apply(edit, ((Snapshot *)snapshot)->record);
}

void dama_session_edit_snapshots(DamaSession *self, const DamaEdit *edit) {
  g_queue_foreach(&self->earlier, edit_snapshot, (void *)edit);
  g_queue_foreach(&self->later, edit_snapshot, (void *)edit);
}

/* In a live game, Undo is for moves. */
static void begin_edit(DamaSession *self) {
  if (self->state.live)
    return;
  Snapshot *snapshot = g_new(Snapshot, 1);
  snapshot->record = dama_record_copy(self->record);
  snapshot->shown = counterpart(snapshot->record, self->shown);
  g_queue_push_head(&self->earlier, snapshot);
  if (self->earlier.length > MAX_SNAPSHOTS)
    snapshot_free(g_queue_pop_tail(&self->earlier));
  g_queue_clear_full(&self->later, snapshot_free);
  self->commenting = NULL;
  self->just_ended = false;
}

static void end_edit(DamaSession *self) {
  dama_session_save(self);
  dama_session_publish(self);
}

void dama_session_restore(DamaSession *self, GQueue *from, GQueue *to) {
  Snapshot *snapshot = g_queue_pop_head(from);
  const Snapshot past = *snapshot;
  *snapshot = (Snapshot){self->record, self->shown};
  g_queue_push_head(to, snapshot);
  dama_session_stop_replay(self);
  self->explained = 0;
  self->record = past.record;
  dama_session_go_to(self, past.shown);
  end_edit(self);
}

static bool is_fixed(DamaSession *self, const DamaNode *node) {
  return self->state.details.mode != DAMA_MODE_ANALYSIS && dama_node_is_main_line(node);
}

static DamaNode *find_move(DamaNode *first, DamaMove move) {
  while (first && !dama_move_equal(first->move, move))
    first = first->sibling;
  return first;
}

/* PDN has no variation without a move to vary, so play beyond the end of a game goes into a
 * variation that repeats its last move. */
static bool needs_detour(DamaSession *self, const DamaNode *node) {
  return !node->next && node->parent && is_fixed(self, node);
}

static DamaNode *find_continuation(DamaSession *self, DamaNode *node, DamaMove move) {
  if (needs_detour(self, node))
    node = find_move(node->sibling, node->move);
  return node ? find_move(node->next, move) : NULL;
}

DamaNode *dama_session_add_line(DamaSession *self, DamaNode *from, const DamaMove *moves,
                                size_t count, DamaNode **last) {
  DamaNode *first = NULL;
  bool edited = false;
  for (size_t i = 0; i < count; i++) {
    DamaNode *node = find_continuation(self, from, moves[i]);
    if (!node && !edited) {
      edited = true;
      begin_edit(self);
    }
    if (!node)
      node = dama_node_play(needs_detour(self, from) ? dama_node_twin(from) : from, moves[i]);
    from = node;
    first = first ? first : from;
  }
  if (edited)
    dama_session_save(self);
  *last = from;
  return first;
}

/* The first move of the innermost variation that holds `node`, or NULL on the main line. */
static DamaNode *variation_start(DamaNode *node) {
  while (node->parent && node->parent->next == node)
    node = node->parent;
  return node->parent ? node : NULL;
}

bool dama_session_can_promote(DamaSession *self) {
  const DamaNode *start = variation_start(self->shown);
  return start && !self->state.live &&
         !(is_fixed(self, start->parent) && start->parent->next->sibling == start);
}

void dama_session_promote(DamaSession *self) {
  DamaNode *start = variation_start(self->shown);
  DamaNode *main_move = is_fixed(self, start->parent) ? start->parent->next : NULL;
  begin_edit(self);
  dama_node_promote(start);
  if (main_move)
    dama_node_promote(main_move);
  end_edit(self);
}

bool dama_session_can_delete(DamaSession *self) {
  return self->shown->parent && !self->state.live && !is_fixed(self, self->shown);
}

void dama_session_delete(DamaSession *self) {
  DamaNode *doomed = self->shown;
  self->explained = 0;
  begin_edit(self);
  dama_session_stop_replay(self);
  dama_session_go_to(self, doomed->parent);
  dama_node_delete(doomed);
  end_edit(self);
}

void dama_session_set_comment(DamaSession *self, const char *comment) {
  if (self->state.loading || g_str_equal(comment, self->shown->comment ? self->shown->comment : ""))
    return;
  /* It is saved letter by letter, but undone as a whole. */
  if (self->commenting != self->shown)
    begin_edit(self);
  self->commenting = self->shown;
  dama_node_set_comment(self->shown, comment);
  end_edit(self);
}

void dama_session_set_mark(DamaSession *self, uint8_t nag) {
  if (self->state.loading || !self->shown->parent)
    return;
  begin_edit(self);
  uint16_t nags[DAMA_MAX_NAGS] = {nag};
  size_t count = nag ? 1 : 0;
  for (size_t i = 0; i < DAMA_MAX_NAGS && count < DAMA_MAX_NAGS; i++)
    if (self->shown->nags[i] > LAST_MARK)
      nags[count++] = self->shown->nags[i];
  memcpy(self->shown->nags, nags, sizeof nags);
  end_edit(self);
}

void dama_session_toggle_shape(DamaSession *self, DamaShape shape) {
  if (self->state.loading || self->state.retry != DAMA_RETRY_OFF)
    return;
  begin_edit(self);
  dama_node_toggle_shape(self->shown, shape);
  end_edit(self);
}
