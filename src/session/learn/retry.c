#include "session/learn/retry.h"

#include "learn/personal.h"
#include "session/review/explainer.h"
#include "session/signals.h"

enum { PRAISE_MS = 1100 };

struct _DamaRetry {
  GObject parent_instance;
  DamaEnvironment *environment;
  DamaBoardModel *board;
  DamaDrill *drill;
  DamaAlarm *alarm;
  DamaRetryState state;
};

G_DEFINE_FINAL_TYPE(DamaRetry, dama_retry, G_TYPE_OBJECT)

typedef enum { CHANGED, OVER, SIGNALS } Signal;
static guint signals[SIGNALS];

static void enter(DamaRetry *self, DamaRetryStage stage) {
  self->state.stage = stage;
  g_signal_emit(self, signals[CHANGED], 0);
}

/* With the ring of a hint, if there is one. */
static void point_out_mistake(DamaRetry *self) {
  g_autoptr(GArray) shapes =
      g_array_copy((GArray *)dama_board_model_get_state(self->board)->shapes);
  dama_add_move_arrows(shapes, &self->state.position, self->state.played, DAMA_SHAPE_RED);
  dama_board_model_set_shapes(self->board, shapes);
}

static void on_phase(DamaRetry *self) {
  const DamaDrillPhase phase = dama_drill_get_phase(self->drill);
  if (phase == DAMA_DRILL_TURN)
    point_out_mistake(self);
  enter(self, phase == DAMA_DRILL_JUDGING ? DAMA_RETRY_JUDGING : self->state.stage);
}

static void on_move(DamaRetry *self, const DamaMove *move) {
  self->state.tried = *move;
}

static void on_wrong(DamaRetry *self, const DamaVerdict *verdict) {
  self->state.refutation = *verdict;
  enter(self, DAMA_RETRY_WRONG);
}

static void on_finished(DamaRetry *self) {
  dama_alarm_set(self->alarm, dama_environment_now(self->environment) +
                                  dama_move_travel_ms(self->state.tried) + PRAISE_MS);
  enter(self, DAMA_RETRY_SOLVED);
}

static void on_alarm(void *self) {
  g_signal_emit(self, signals[OVER], 0);
}

void dama_retry_start(DamaRetry *self, const DamaReview *review, uint32_t ply) {
  const DamaSide bottom = dama_board_model_get_bottom(self->board);
  const DamaPuzzle task = dama_mistake_task(review, ply);
  self->state = (DamaRetryState){DAMA_RETRY_ASKING, task.position, dama_review_move(review, ply)};
  dama_drill_start(self->drill, &task, DAMA_OTHER_MOVES_JUDGED);
  g_array_unref(task.past);
  /* The player knows this position from the side that they saw it. */
  dama_board_model_set_bottom(self->board, bottom);
}

const DamaRetryState *dama_retry_get_state(DamaRetry *self) {
  return &self->state;
}

bool dama_retry_can_hint(DamaRetry *self) {
  return dama_drill_get_phase(self->drill) == DAMA_DRILL_TURN;
}

void dama_retry_hint(DamaRetry *self) {
  dama_drill_point(self->drill, false);
  point_out_mistake(self);
}

DamaRetry *dama_retry_new(DamaEnvironment *environment, DamaReviewer *judge,
                          DamaBoardModel *board) {
  DamaRetry *self = g_object_new(DAMA_TYPE_RETRY, NULL);
  self->environment = g_object_ref(environment);
  self->board = g_object_ref(board);
  self->alarm = dama_environment_new_alarm(environment, on_alarm, self);
  /* Ahead of the drill, which may answer at once. */
  g_signal_connect_object(board, "move-entered", G_CALLBACK(on_move), self, G_CONNECT_SWAPPED);
  self->drill = dama_drill_new(environment, judge, board);
  g_signal_connect_object(self->drill, "notify::phase", G_CALLBACK(on_phase), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->drill, "wrong", G_CALLBACK(on_wrong), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->drill, "finished", G_CALLBACK(on_finished), self,
                          G_CONNECT_SWAPPED);
  return self;
}

static void finalize(GObject *object) {
  DamaRetry *self = DAMA_RETRY(object);
  dama_alarm_free(self->alarm);
  g_object_unref(self->drill);
  g_object_unref(self->board);
  g_object_unref(self->environment);
  G_OBJECT_CLASS(dama_retry_parent_class)->finalize(object);
}

static void dama_retry_class_init(DamaRetryClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
  signals[CHANGED] = dama_signal_new(klass, "changed", G_TYPE_NONE);
  signals[OVER] = dama_signal_new(klass, "over", G_TYPE_NONE);
}

static void dama_retry_init(DamaRetry *self) {}
