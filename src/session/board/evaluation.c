#include "session/board/evaluation.h"

#include "record/details.h"
#include "session/signals.h"

enum { SEARCH_MS = 700, THREAT_MS = 150, FIRST_SHOWN_DEPTH = 6 };

typedef struct {
  uint32_t lines; /* 0 for no search at all */
  DamaPower power;
  bool infinite;
  bool threat;
} Plan;

typedef enum { HINT_NONE, HINT_ASKED, HINT_TOLD } Hint;

struct _DamaEvaluation {
  GObject parent_instance;
  DamaEnvironment *environment;
  DamaThinker *thinker;
  bool resting;
  bool shown;
  bool unfolded;
  bool infinite;
  bool threat;

  /* Of the followed position */
  GArray *history;
  bool over;
  Plan plan;
  DamaThought thought; /* has no lines while nothing is known */
  Hint hint;
  bool has_threat;
  DamaMove threat_move;
  bool has_preview;
  DamaMove preview;
};

G_DEFINE_FINAL_TYPE(DamaEvaluation, dama_evaluation, G_TYPE_OBJECT)

typedef enum { PROP_UNFOLDED = 1, PROP_INFINITE, PROP_THREAT, PROPS } Property;
typedef enum { CHANGED, PREVIEWED, HINTED, SIGNALS } Signal;
static GParamSpec *specs[PROPS];
static guint signals[SIGNALS];

static bool shows_lines(DamaEvaluation *self) {
  return self->unfolded && self->shown;
}

/* A hint is given once, when it is sure; the arrow of unfolded lines follows the search. */
static bool has_hint(DamaEvaluation *self) {
  return self->hint != HINT_NONE && self->thought.result.lines[0].length > 0 &&
         (self->thought.final || self->plan.infinite);
}

const DamaMove *dama_evaluation_get_suggestion(DamaEvaluation *self) {
  const DamaLine *best = &self->thought.result.lines[0];
  if (self->resting)
    return NULL;
  if (self->has_preview)
    return &self->preview;
  return has_hint(self) || (shows_lines(self) && best->length > 0) ? &best->moves[0] : NULL;
}

static void tell(DamaEvaluation *self) {
  g_signal_emit(self, signals[CHANGED], 0);
  if (self->hint == HINT_ASKED && has_hint(self)) {
    self->hint = HINT_TOLD;
    g_signal_emit(self, signals[HINTED], 0, &self->thought.result.lines[0].moves[0]);
  }
}

static void set_thought(DamaEvaluation *self, const DamaThought *thought) {
  g_clear_pointer(&self->thought.solved, g_array_unref);
  self->thought = *thought;
  if (thought->solved)
    g_array_ref(thought->solved);
}

static void on_thought(const DamaThought *thought, void *data) {
  DamaEvaluation *self = data;
  /* The first depths pass within a frame, and would only make the panel flicker. */
  if (!thought->final && thought->result.depth < FIRST_SHOWN_DEPTH)
    return;
  set_thought(self, thought);
  tell(self);
}

static void ask(DamaEvaluation *self, DamaSearchRequest request, DamaThoughtFunc func) {
  dama_thinker_ask(self->thinker, &(DamaQuestion){request, self->plan.power, func, self});
}

static void search_position(DamaEvaluation *self) {
  ask(self,
      (DamaSearchRequest){.history = &g_array_index(self->history, DamaPosition, 0),
                          .history_count = self->history->len,
                          .limits.move_ms = self->plan.infinite ? 0 : SEARCH_MS,
                          .lines = self->plan.lines},
      on_thought);
}

static void on_threat(const DamaThought *thought, void *data) {
  DamaEvaluation *self = data;
  if (!thought->final)
    return;
  self->has_threat = thought->result.line_count > 0;
  self->threat_move = thought->result.lines[0].moves[0];
  search_position(self);
}

static void search_threat(DamaEvaluation *self) {
  DamaPosition passed = *dama_evaluation_get_position(self);
  passed.turn = dama_opponent(passed.turn);
  ask(self,
      (DamaSearchRequest){.history = &passed, .history_count = 1, .limits.move_ms = THREAT_MS},
      on_threat);
}

/* The bar beside a game being played must not take the cores from the opponent. */
static Plan wanted_plan(DamaEvaluation *self) {
  const DamaOptions *options = dama_environment_get_options(self->environment);
  if (self->resting || self->over)
    return (Plan){0};
  if (!shows_lines(self))
    return (Plan){.lines = self->shown || self->hint != HINT_NONE ? 1 : 0};
  return (Plan){(uint32_t)options->analysis_lines, dama_environment_full_power(self->environment),
                self->infinite, self->threat};
}

void dama_evaluation_renew(DamaEvaluation *self) {
  dama_thinker_cancel(self->thinker);
  self->plan = wanted_plan(self);
  self->has_threat = false;
  if (self->plan.threat)
    search_threat(self);
  else if (self->plan.lines > 0)
    search_position(self);
  tell(self);
}

static void reconsider(DamaEvaluation *self) {
  const Plan plan = wanted_plan(self);
  const Plan *old = &self->plan;
  if (plan.lines != old->lines || plan.infinite != old->infinite || plan.threat != old->threat ||
      !dama_power_equal(plan.power, old->power))
    dama_evaluation_renew(self);
  else
    tell(self);
}

static DamaThought final_verdict(DamaSide turn, DamaResult result) {
  DamaLine line = {.proof = DAMA_PROOF_DRAW};
  if (result != DAMA_RESULT_DRAW) {
    const bool won = (result == DAMA_RESULT_WHITE) == (turn == DAMA_WHITE);
    line.proof = won ? DAMA_PROOF_WIN : DAMA_PROOF_LOSS;
    line.score = won ? DAMA_SCORE_WIN : -DAMA_SCORE_WIN;
  }
  return (DamaThought){.result = {.line_count = 1, .lines = {line}}, .final = true};
}

/* The same position is worth something else after other moves, since repetitions count. */
static bool is_following(DamaEvaluation *self, const DamaNode *node) {
  if (!self->history || self->history->len != node->ply + 1)
    return false;
  for (; node; node = node->parent)
    if (!dama_position_equal(&g_array_index(self->history, DamaPosition, node->ply),
                             &node->position))
      return false;
  return true;
}

void dama_evaluation_follow(DamaEvaluation *self, const DamaNode *node) {
  if (is_following(self, node))
    return;
  g_clear_pointer(&self->history, g_array_unref);
  self->history = dama_node_history(node);
  self->hint = HINT_NONE;
  self->has_preview = false;
  DamaResult result;
  self->over = dama_node_ending(node, &result) != DAMA_ENDING_NONE;
  const DamaThought known =
      self->over ? final_verdict(node->position.turn, result) : (DamaThought){0};
  set_thought(self, &known);
  dama_evaluation_renew(self);
}

void dama_evaluation_set_resting(DamaEvaluation *self, bool resting) {
  if (self->resting == resting)
    return;
  self->resting = resting;
  reconsider(self);
}

void dama_evaluation_set_shown(DamaEvaluation *self, bool shown) {
  if (self->shown == shown)
    return;
  self->shown = shown;
  reconsider(self);
}

static void set_switches(DamaEvaluation *self, bool unfolded, bool infinite, bool threat) {
  g_object_freeze_notify(G_OBJECT(self));
  dama_set_flag(self, &self->unfolded, unfolded, specs[PROP_UNFOLDED]);
  dama_set_flag(self, &self->infinite, unfolded && infinite, specs[PROP_INFINITE]);
  dama_set_flag(self, &self->threat, unfolded && threat, specs[PROP_THREAT]);
  reconsider(self);
  g_object_thaw_notify(G_OBJECT(self));
}

bool dama_evaluation_is_unfolded(DamaEvaluation *self) {
  return self->unfolded;
}

void dama_evaluation_set_unfolded(DamaEvaluation *self, bool unfolded) {
  set_switches(self, unfolded, self->infinite, self->threat);
}

void dama_evaluation_hint(DamaEvaluation *self) {
  self->hint = HINT_ASKED;
  reconsider(self);
}

void dama_evaluation_preview(DamaEvaluation *self, const DamaMove *move) {
  if (move)
    self->preview = *move;
  self->has_preview =
      move && dama_move_complete(dama_evaluation_get_position(self), &self->preview);
  g_signal_emit(self, signals[PREVIEWED], 0);
}

const DamaPosition *dama_evaluation_get_position(DamaEvaluation *self) {
  return &g_array_index(self->history, DamaPosition, self->history->len - 1);
}

const DamaThought *dama_evaluation_get_thought(DamaEvaluation *self) {
  return self->thought.result.line_count > 0 ? &self->thought : NULL;
}

const DamaMove *dama_evaluation_get_threat(DamaEvaluation *self) {
  return self->has_threat ? &self->threat_move : NULL;
}

DamaEvaluation *dama_evaluation_new(DamaEnvironment *environment, const DamaNode *node) {
  const DamaSources *sources = dama_environment_get_sources(environment);
  DamaEvaluation *self = g_object_new(DAMA_TYPE_EVALUATION, NULL);
  self->environment = g_object_ref(environment);
  self->thinker = dama_thinker_new(sources->analyst, sources->search_data);
  self->resting = true;
  g_signal_connect_object(environment, "notify", G_CALLBACK(reconsider), self, G_CONNECT_SWAPPED);
  dama_evaluation_follow(self, node);
  return self;
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  const DamaEvaluation *self = DAMA_EVALUATION(object);
  const bool switches[PROPS] = {[PROP_UNFOLDED] = self->unfolded,
                                [PROP_INFINITE] = self->infinite,
                                [PROP_THREAT] = self->threat};
  g_value_set_boolean(value, switches[id]);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
  DamaEvaluation *self = DAMA_EVALUATION(object);
  const bool on = g_value_get_boolean(value);
  set_switches(self, id == PROP_UNFOLDED ? on : self->unfolded || on,
               id == PROP_INFINITE ? on : self->infinite, id == PROP_THREAT ? on : self->threat);
}

static void finalize(GObject *object) {
  DamaEvaluation *self = DAMA_EVALUATION(object);
  dama_thinker_free(self->thinker);
  g_array_unref(self->history);
  g_clear_pointer(&self->thought.solved, g_array_unref);
  g_object_unref(self->environment);
  G_OBJECT_CLASS(dama_evaluation_parent_class)->finalize(object);
}

static void dama_evaluation_class_init(DamaEvaluationClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  object_class->get_property = get_property;
  object_class->set_property = set_property;
  object_class->finalize = finalize;
  specs[PROP_UNFOLDED] = dama_flag_spec("unfolded", DAMA_PARAM_WRITE);
  specs[PROP_INFINITE] = dama_flag_spec("infinite", DAMA_PARAM_WRITE);
  specs[PROP_THREAT] = dama_flag_spec("threat", DAMA_PARAM_WRITE);
  g_object_class_install_properties(object_class, PROPS, specs);
  signals[CHANGED] = dama_signal_new(klass, "changed", G_TYPE_NONE);
  signals[PREVIEWED] = dama_signal_new(klass, "previewed", G_TYPE_NONE);
  signals[HINTED] = dama_signal_new(klass, "hinted", G_TYPE_POINTER);
}

static void dama_evaluation_init(DamaEvaluation *self) {}
