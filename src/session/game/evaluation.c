#include "session/game/evaluation.h"

#include "record/details.h"

enum { SEARCH_MS = 700, THREAT_MS = 150, FIRST_SHOWN_DEPTH = 6 };

struct _DamaEvaluation {
  GObject parent_instance;
  DamaThinker *thinker;
  GArray *history;
  DamaEvaluationOptions options;
  DamaThought thought; /* has no lines while nothing is known */
  bool has_threat;
  DamaMove threat;
};

G_DEFINE_FINAL_TYPE(DamaEvaluation, dama_evaluation, G_TYPE_OBJECT)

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
  g_signal_emit_by_name(self, "changed");
}

static void search_position(DamaEvaluation *self) {
  const DamaSearchRequest request = {
      .history = &g_array_index(self->history, DamaPosition, 0),
      .history_count = self->history->len,
      .limits.move_ms = self->options.infinite ? 0 : SEARCH_MS,
      .lines = self->options.lines,
  };
  dama_thinker_ask(self->thinker, &request, on_thought, self);
}

static void on_threat(const DamaThought *thought, void *data) {
  DamaEvaluation *self = data;
  if (!thought->final)
    return;
  self->has_threat = thought->result.line_count > 0;
  self->threat = thought->result.lines[0].moves[0];
  search_position(self);
}

static void search_threat(DamaEvaluation *self) {
  DamaPosition passed = *dama_evaluation_get_position(self);
  passed.turn = dama_opponent(passed.turn);
  const DamaSearchRequest request = {
      .history = &passed, .history_count = 1, .limits.move_ms = THREAT_MS};
  dama_thinker_ask(self->thinker, &request, on_threat, self);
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

static bool is_following(DamaEvaluation *self, const DamaNode *node) {
  return self->history && self->history->len == node->ply + 1 &&
         dama_position_equal(dama_evaluation_get_position(self), &node->position);
}

void dama_evaluation_follow(DamaEvaluation *self, const DamaNode *node,
                            DamaEvaluationOptions options) {
  const bool same_position = is_following(self, node);
  if (same_position && options.lines == self->options.lines &&
      options.infinite == self->options.infinite && options.threat == self->options.threat)
    return;

  dama_thinker_cancel(self->thinker);
  g_clear_pointer(&self->history, g_array_unref);
  self->history = dama_node_history(node);
  self->options = options;
  self->has_threat = false;
  if (!same_position)
    set_thought(self, &(DamaThought){0});

  DamaResult result;
  if (dama_node_ending(node, &result) != DAMA_ENDING_NONE) {
    const DamaThought verdict = final_verdict(node->position.turn, result);
    set_thought(self, &verdict);
  } else if (options.lines > 0 && options.threat) {
    search_threat(self);
  } else if (options.lines > 0) {
    search_position(self);
  }
  g_signal_emit_by_name(self, "changed");
}

const DamaPosition *dama_evaluation_get_position(DamaEvaluation *self) {
  return &g_array_index(self->history, DamaPosition, self->history->len - 1);
}

const DamaThought *dama_evaluation_get_thought(DamaEvaluation *self) {
  return self->thought.result.line_count > 0 ? &self->thought : NULL;
}

const DamaMove *dama_evaluation_get_threat(DamaEvaluation *self) {
  return self->has_threat ? &self->threat : NULL;
}

DamaEvaluation *dama_evaluation_new(DamaSearchFunc search, void *search_data) {
  DamaEvaluation *self = g_object_new(DAMA_TYPE_EVALUATION, NULL);
  self->thinker = dama_thinker_new(search, search_data);
  return self;
}

static void dama_evaluation_finalize(GObject *object) {
  DamaEvaluation *self = DAMA_EVALUATION(object);
  dama_thinker_free(self->thinker);
  g_clear_pointer(&self->history, g_array_unref);
  g_clear_pointer(&self->thought.solved, g_array_unref);
  G_OBJECT_CLASS(dama_evaluation_parent_class)->finalize(object);
}

static void dama_evaluation_class_init(DamaEvaluationClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = dama_evaluation_finalize;
  g_signal_new("changed", DAMA_TYPE_EVALUATION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               0);
}

static void dama_evaluation_init(DamaEvaluation *self) {}
