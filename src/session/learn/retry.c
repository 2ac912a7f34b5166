#include "session/learn/retry.h"

#include "learn/personal.h"
#include "session/signals.h"

struct _DamaRetry {
  GObject parent_instance;
  DamaBoardModel *board;
  DamaDrill *drill;
  GArray *mistakes;
  DamaRetryState state;
};

G_DEFINE_FINAL_TYPE(DamaRetry, dama_retry, G_TYPE_OBJECT)

static GType dama_retry_stage_get_type(void);
G_DEFINE_ENUM_TYPE(DamaRetryStage, dama_retry_stage,
                   G_DEFINE_ENUM_VALUE(DAMA_RETRY_ASKING, "asking"),
                   G_DEFINE_ENUM_VALUE(DAMA_RETRY_JUDGING, "judging"),
                   G_DEFINE_ENUM_VALUE(DAMA_RETRY_WRONG, "wrong"),
                   G_DEFINE_ENUM_VALUE(DAMA_RETRY_SOLVED, "solved"),
                   G_DEFINE_ENUM_VALUE(DAMA_RETRY_REVEALED, "revealed"),
                   G_DEFINE_ENUM_VALUE(DAMA_RETRY_DONE, "done"))

typedef enum { PROP_STAGE = 1, PROPS } Property;
static GParamSpec *specs[PROPS];
static guint posed_signal;

static void enter(DamaRetry *self, DamaRetryStage stage) {
  self->state.stage = stage;
  g_object_notify_by_pspec(G_OBJECT(self), specs[PROP_STAGE]);
}

static void point_out_mistake(DamaRetry *self) {
  const DamaShape played = {self->state.played.from, self->state.played.to, DAMA_SHAPE_RED};
  g_autoptr(GArray) shapes = g_array_new(FALSE, FALSE, sizeof played);
  g_array_append_val(shapes, played);
  dama_board_model_set_shapes(self->board, shapes);
}

static void on_phase(DamaRetry *self) {
  const DamaDrillPhase phase = dama_drill_get_phase(self->drill);
  if (phase == DAMA_DRILL_TURN)
    point_out_mistake(self);
  enter(self, phase == DAMA_DRILL_JUDGING       ? DAMA_RETRY_JUDGING
              : phase == DAMA_DRILL_TAKING_BACK ? DAMA_RETRY_WRONG
                                                : self->state.stage);
}

static void on_finished(DamaRetry *self) {
  if (self->state.stage == DAMA_RETRY_REVEALED)
    return;
  self->state.found++;
  enter(self, DAMA_RETRY_SOLVED);
}

void dama_retry_next(DamaRetry *self) {
  DamaRetryState *state = &self->state;
  if (state->number == state->count) {
    state->stage = DAMA_RETRY_DONE;
    dama_drill_stop(self->drill);
    return;
  }
  const DamaMistake *mistake = &g_array_index(self->mistakes, DamaMistake, state->number++);
  state->stage = DAMA_RETRY_ASKING;
  state->position = mistake->task.position;
  state->played = mistake->played;
  state->best = mistake->task.moves[0];
  g_signal_emit(self, posed_signal, 0, (guint)mistake->ply);
  dama_drill_start(self->drill, &mistake->task, DAMA_OTHER_MOVES_JUDGED);
}

bool dama_retry_can_reveal(DamaRetry *self) {
  return dama_drill_get_phase(self->drill) == DAMA_DRILL_TURN;
}

void dama_retry_reveal(DamaRetry *self) {
  g_return_if_fail(dama_retry_can_reveal(self));
  self->state.stage = DAMA_RETRY_REVEALED;
  dama_drill_reveal(self->drill);
}

const DamaRetryState *dama_retry_get_state(DamaRetry *self) {
  return &self->state;
}

DamaRetry *dama_retry_new(DamaEnvironment *environment, DamaReviewer *judge, DamaBoardModel *board,
                          GArray *mistakes) {
  DamaRetry *self = g_object_new(DAMA_TYPE_RETRY, NULL);
  self->board = g_object_ref(board);
  self->drill = dama_drill_new(environment, judge, board);
  self->mistakes = mistakes;
  self->state.count = mistakes->len;
  g_signal_connect_object(self->drill, "notify::phase", G_CALLBACK(on_phase), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->drill, "finished", G_CALLBACK(on_finished), self,
                          G_CONNECT_SWAPPED);
  return self;
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  g_value_set_enum(value, (int)DAMA_RETRY(object)->state.stage);
}

static void finalize(GObject *object) {
  DamaRetry *self = DAMA_RETRY(object);
  g_array_unref(self->mistakes);
  g_object_unref(self->drill);
  g_object_unref(self->board);
  G_OBJECT_CLASS(dama_retry_parent_class)->finalize(object);
}

static void dama_retry_class_init(DamaRetryClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  object_class->get_property = get_property;
  object_class->finalize = finalize;
  specs[PROP_STAGE] = g_param_spec_enum("stage", NULL, NULL, dama_retry_stage_get_type(),
                                        DAMA_RETRY_ASKING, DAMA_PARAM_READ);
  g_object_class_install_properties(object_class, PROPS, specs);
  posed_signal = dama_signal_new(klass, "posed", G_TYPE_UINT);
}

static void dama_retry_init(DamaRetry *self) {}
