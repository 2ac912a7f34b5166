#include "session/board/analysis.h"

#include "session/signals.h"

enum { REPLAY_PAUSE_MS = 650 };

struct _DamaAnalysis {
  GObject parent_instance;
  DamaEnvironment *environment;
  DamaGame *game;
  const DamaNode *shown;
  DamaNode *trial;
  bool trying;
  bool replaying;
  const DamaNode *replay_end;
  DamaAlarm *alarm;
};

G_DEFINE_FINAL_TYPE(DamaAnalysis, dama_analysis, G_TYPE_OBJECT)

typedef enum { PROP_GAME = 1, PROP_REPLAYING, PROP_TRYING, PROPS } Property;
typedef enum { MOVED, TREE_CHANGED, SIGNALS } Signal;
static GParamSpec *specs[PROPS];
static guint signals[SIGNALS];

static const DamaNode *ancestor_at(const DamaNode *node, uint32_t ply) {
  while (node->ply > ply)
    node = node->parent;
  return node;
}

static bool is_within(const DamaNode *node, const DamaNode *top) {
  return top && ancestor_at(node, top->ply) == top;
}

static void tell_tree_changed(DamaAnalysis *self) {
  g_signal_emit(self, signals[TREE_CHANGED], 0);
}

static void stop_replay(DamaAnalysis *self) {
  dama_alarm_unset(self->alarm);
  dama_set_flag(self, &self->replaying, false, specs[PROP_REPLAYING]);
}

static void move_cursor(DamaAnalysis *self, const DamaNode *node) {
  const DamaNode *old = self->shown;
  if (node == old)
    return;
  const gboolean one_move_on =
      node->ply == old->ply + 1 && dama_position_equal(&node->parent->position, &old->position);
  self->shown = node;
  dama_set_flag(self, &self->trying, is_within(node, self->trial), specs[PROP_TRYING]);
  g_signal_emit(self, signals[MOVED], 0, one_move_on);
}

/* The cursor must be outside it. */
static void drop_trial(DamaAnalysis *self) {
  DamaNode *trial = g_steal_pointer(&self->trial);
  if (!trial)
    return;
  tell_tree_changed(self);
  dama_node_free_tree(trial);
}

void dama_analysis_show(DamaAnalysis *self, const DamaNode *node) {
  stop_replay(self);
  move_cursor(self, node);
  if (self->trial && !self->trying && node != self->trial->parent)
    drop_trial(self);
}

void dama_analysis_return(DamaAnalysis *self, const DamaNode *node) {
  dama_analysis_show(self, node);
  drop_trial(self);
}

static void wait_for_next_step(DamaAnalysis *self) {
  const int64_t travel_ms = self->shown->parent ? dama_move_travel_ms(self->shown->move) : 0;
  if (self->shown->ply >= self->replay_end->ply)
    stop_replay(self);
  else
    dama_alarm_set(self->alarm,
                   dama_environment_now(self->environment) + travel_ms + REPLAY_PAUSE_MS);
}

static void step(void *data) {
  DamaAnalysis *self = data;
  move_cursor(self, ancestor_at(self->replay_end, self->shown->ply + 1));
  wait_for_next_step(self);
}

static void replay_to(DamaAnalysis *self, const DamaNode *end) {
  self->replay_end = end;
  dama_set_flag(self, &self->replaying, true, specs[PROP_REPLAYING]);
  wait_for_next_step(self);
}

void dama_analysis_replay(DamaAnalysis *self) {
  if (!dama_analysis_get_next(self))
    dama_analysis_show(self, dama_game_get_root(self->game));
  if (dama_analysis_get_next(self))
    replay_to(self, dama_node_line_end(dama_analysis_get_next(self)));
}

/* The moves from `top`, which is above `node`, down to it. */
static GArray *moves_between(const DamaNode *top, const DamaNode *node) {
  GArray *moves = g_array_new(FALSE, FALSE, sizeof(DamaMove));
  for (; node != top; node = node->parent)
    g_array_prepend_val(moves, node->move);
  return moves;
}

/* Makes `moves` from `from` the trial, as far as the game lacks them, and returns the last node.
 * The cursor is left on the position at `from`. */
static const DamaNode *try_line(DamaAnalysis *self, const DamaNode *from, const DamaMove *moves,
                                size_t count) {
  stop_replay(self);
  const uint32_t from_ply = from->ply;
  const DamaNode *last = is_within(from, self->trial) ? self->trial->parent : from;
  g_autoptr(GArray) line = moves_between(last, from);
  g_array_append_vals(line, moves, (guint)count);

  DamaNode *old = g_steal_pointer(&self->trial);
  DamaNode *added = NULL;
  for (guint i = 0; i < line->len; i++) {
    const DamaMove move = g_array_index(line, DamaMove, i);
    const DamaNode *known = added ? NULL : dama_game_find(self->game, last, move);
    if (added)
      added = dama_node_branch(added, move);
    else if (!known)
      added = self->trial = dama_node_new_child((DamaNode *)last, move);
    last = known ? known : added;
  }
  move_cursor(self, ancestor_at(last, from_ply));
  if (old || self->trial)
    tell_tree_changed(self);
  if (old)
    dama_node_free_tree(old);
  return last;
}

void dama_analysis_demonstrate(DamaAnalysis *self, const DamaNode *from, const DamaMove *moves,
                               size_t count) {
  if (count == 0)
    return;
  const DamaNode *last = try_line(self, from, moves, count);
  move_cursor(self, ancestor_at(last, self->shown->ply + 1));
  replay_to(self, last);
}

/* Adds the line that leads to `end`, and then `move` unless it is NULL. */
static const DamaNode *store(DamaAnalysis *self, const DamaNode *end, const DamaMove *move) {
  const DamaNode *from = is_within(end, self->trial) ? self->trial->parent : end;
  g_autoptr(GArray) line = moves_between(from, end);
  g_array_append_vals(line, move, move ? 1 : 0);
  return dama_game_add_line(self->game, from, &g_array_index(line, DamaMove, 0), line->len);
}

void dama_analysis_play(DamaAnalysis *self, DamaMove move) {
  stop_replay(self);
  const DamaNode *node = dama_game_takes_variations(self->game)
                             ? store(self, self->shown, &move)
                             : try_line(self, self->shown, &move, 1);
  move_cursor(self, node);
  if (!self->trying)
    drop_trial(self);
}

bool dama_analysis_can_keep(DamaAnalysis *self) {
  return self->trying && dama_game_takes_variations(self->game);
}

void dama_analysis_keep(DamaAnalysis *self) {
  if (dama_analysis_can_keep(self))
    dama_analysis_show(
        self, ancestor_at(store(self, dama_node_line_end(self->trial), NULL), self->shown->ply));
}

static void on_removing(DamaAnalysis *self, const DamaNode *top) {
  stop_replay(self);
  /* A trial from where a move is taken back would stand in the way of the game. */
  const bool strands_trial = self->trial && is_within(self->trial, top->parent);
  if (is_within(self->shown, top) || (strands_trial && self->trying))
    move_cursor(self, top->parent);
  if (strands_trial)
    drop_trial(self);
}

static void on_extended(DamaAnalysis *self, const DamaNode *node) {
  if (self->shown == node->parent)
    dama_analysis_show(self, node);
}

void dama_analysis_set_game(DamaAnalysis *self, DamaGame *game) {
  stop_replay(self);
  g_autoptr(DamaGame) old = g_steal_pointer(&self->game);
  DamaNode *trial = g_steal_pointer(&self->trial);
  if (old)
    g_signal_handlers_disconnect_by_data(old, self);
  self->game = g_object_ref(game);
  self->shown = dama_game_get_tip(game);
  g_signal_connect_object(game, "removing", G_CALLBACK(on_removing), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(game, "extended", G_CALLBACK(on_extended), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(game, "changed", G_CALLBACK(tell_tree_changed), self, G_CONNECT_SWAPPED);

  g_object_freeze_notify(G_OBJECT(self));
  g_object_notify_by_pspec(G_OBJECT(self), specs[PROP_GAME]);
  dama_set_flag(self, &self->trying, false, specs[PROP_TRYING]);
  tell_tree_changed(self);
  g_signal_emit(self, signals[MOVED], 0, FALSE);
  g_object_thaw_notify(G_OBJECT(self));
  if (trial)
    dama_node_free_tree(trial);
}

DamaAnalysis *dama_analysis_new(DamaEnvironment *environment, DamaGame *game) {
  DamaAnalysis *self = g_object_new(DAMA_TYPE_ANALYSIS, NULL);
  self->environment = g_object_ref(environment);
  self->alarm = dama_environment_new_alarm(environment, step, self);
  dama_analysis_set_game(self, game);
  return self;
}

DamaGame *dama_analysis_get_game(DamaAnalysis *self) {
  return self->game;
}

const DamaNode *dama_analysis_get_shown(DamaAnalysis *self) {
  return self->shown;
}

const DamaNode *dama_analysis_get_next(DamaAnalysis *self) {
  return self->trial && self->trial->parent == self->shown ? self->trial : self->shown->next;
}

const DamaNode *dama_analysis_get_trial(DamaAnalysis *self) {
  return self->trial;
}

bool dama_analysis_is_trying(DamaAnalysis *self) {
  return self->trying;
}

bool dama_analysis_is_replaying(DamaAnalysis *self) {
  return self->replaying;
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  const DamaAnalysis *self = DAMA_ANALYSIS(object);
  if (id == PROP_GAME)
    g_value_set_object(value, self->game);
  else
    g_value_set_boolean(value, id == PROP_REPLAYING ? self->replaying : self->trying);
}

static void finalize(GObject *object) {
  DamaAnalysis *self = DAMA_ANALYSIS(object);
  g_clear_pointer(&self->trial, dama_node_free_tree);
  dama_alarm_free(self->alarm);
  g_object_unref(self->game);
  g_object_unref(self->environment);
  G_OBJECT_CLASS(dama_analysis_parent_class)->finalize(object);
}

static void dama_analysis_class_init(DamaAnalysisClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  object_class->get_property = get_property;
  object_class->finalize = finalize;
  specs[PROP_GAME] = g_param_spec_object("game", NULL, NULL, DAMA_TYPE_GAME, DAMA_PARAM_READ);
  specs[PROP_REPLAYING] = dama_flag_spec("replaying", DAMA_PARAM_READ);
  specs[PROP_TRYING] = dama_flag_spec("trying", DAMA_PARAM_READ);
  g_object_class_install_properties(object_class, PROPS, specs);
  signals[MOVED] = dama_signal_new(klass, "moved", G_TYPE_BOOLEAN);
  signals[TREE_CHANGED] = dama_signal_new(klass, "tree-changed", G_TYPE_NONE);
}

static void dama_analysis_init(DamaAnalysis *self) {}
