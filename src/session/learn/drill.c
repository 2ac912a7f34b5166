#include "session/learn/drill.h"

#include "learn/solving.h"
#include "session/library/questions.h"
#include "session/signals.h"

enum { REPLY_MS = 350, TAKE_BACK_MS = 700, REFUTED_MS = 1500, REVEAL_MS = 650 };

struct _DamaDrill {
  GObject parent_instance;
  DamaEnvironment *environment;
  DamaReviewer *judge;
  DamaBoardModel *board;
  DamaAlarm *alarm;
  GCancellable *judging;

  DamaPuzzle task;
  DamaOtherMoves others;
  DamaDrillPhase phase;
  DamaSolving solving;
  DamaLine tried;       /* the player's move, and if it is wrong, its refutation */
  uint32_t tried_plies; /* of it that have been shown */
};

G_DEFINE_FINAL_TYPE(DamaDrill, dama_drill, G_TYPE_OBJECT)

static GType dama_drill_phase_get_type(void);
G_DEFINE_ENUM_TYPE(DamaDrillPhase, dama_drill_phase, G_DEFINE_ENUM_VALUE(DAMA_DRILL_OVER, "over"),
                   G_DEFINE_ENUM_VALUE(DAMA_DRILL_TURN, "turn"),
                   G_DEFINE_ENUM_VALUE(DAMA_DRILL_JUDGING, "judging"),
                   G_DEFINE_ENUM_VALUE(DAMA_DRILL_REPLYING, "replying"),
                   G_DEFINE_ENUM_VALUE(DAMA_DRILL_TAKING_BACK, "taking-back"),
                   G_DEFINE_ENUM_VALUE(DAMA_DRILL_REVEALING, "revealing"))

typedef enum { PROP_PHASE = 1, PROPS } Property;
typedef enum { RIGHT, WRONG, TRIED, FINISHED, SIGNALS } Signal;
static GParamSpec *specs[PROPS];
static guint signals[SIGNALS];

DamaDrillPhase dama_drill_get_phase(DamaDrill *self) {
  return self->phase;
}

const DamaPuzzle *dama_drill_get_task(DamaDrill *self) {
  return &self->task;
}

const DamaPosition *dama_drill_get_position(DamaDrill *self) {
  return dama_solving_position(&self->solving);
}

GArray *dama_drill_get_history(DamaDrill *self) {
  return self->solving.history;
}

DamaMove dama_drill_get_solution(DamaDrill *self) {
  return self->solving.moves[0];
}

static void enter(DamaDrill *self, DamaDrillPhase phase) {
  self->phase = phase;
  dama_cancellable_clear(&self->judging);
  dama_alarm_unset(self->alarm);
  dama_board_model_set_shapes(self->board, NULL);
  dama_board_model_set_movable(self->board, phase == DAMA_DRILL_TURN);
  g_object_notify_by_pspec(G_OBJECT(self), specs[PROP_PHASE]);
}

static void wait_after(DamaDrill *self, DamaMove move, DamaDrillPhase phase, int64_t pause_ms) {
  enter(self, phase);
  dama_alarm_set(self->alarm,
                 dama_environment_now(self->environment) + dama_move_travel_ms(move) + pause_ms);
}

/* Whoever follows the phase hears of the end once the owner has had its say on it. */
static void finish(DamaDrill *self) {
  g_object_freeze_notify(G_OBJECT(self));
  enter(self, DAMA_DRILL_OVER);
  g_signal_emit(self, signals[FINISHED], 0);
  g_object_thaw_notify(G_OBJECT(self));
}

/* Counts the line's next move as made. */
static void advance(DamaDrill *self, DamaDrillPhase next) {
  const DamaMove move = dama_solving_step(&self->solving);
  if (self->solving.length == 0)
    finish(self);
  else if (next == DAMA_DRILL_TURN)
    enter(self, next);
  else
    wait_after(self, move, next, next == DAMA_DRILL_REVEALING ? REVEAL_MS : REPLY_MS);
}

static void play_next(DamaDrill *self, DamaDrillPhase next) {
  dama_board_model_show_move(self->board, dama_drill_get_position(self),
                             dama_drill_get_solution(self), true);
  advance(self, next);
}

/* The end of a refutation stays longest, since it is what the player should take in. */
static void wait_to_take_back(DamaDrill *self) {
  const bool refuted = self->tried_plies > 1 && self->tried_plies == self->tried.length;
  const int64_t pause_ms = self->tried.length == 1 ? TAKE_BACK_MS : refuted ? REFUTED_MS : REPLY_MS;
  wait_after(self, self->tried.moves[self->tried_plies - 1], DAMA_DRILL_TAKING_BACK, pause_ms);
}

static void go_on_refuting(DamaDrill *self) {
  DamaPosition position = *dama_drill_get_position(self);
  if (self->tried_plies == self->tried.length) {
    dama_board_model_show(self->board, &position);
    enter(self, DAMA_DRILL_TURN);
    return;
  }
  for (uint32_t ply = 0; ply < self->tried_plies; ply++)
    position = dama_play(&position, self->tried.moves[ply]);
  dama_board_model_show_move(self->board, &position, self->tried.moves[self->tried_plies++], true);
  wait_to_take_back(self);
}

static void on_alarm(void *data) {
  DamaDrill *self = data;
  if (self->phase == DAMA_DRILL_TAKING_BACK)
    go_on_refuting(self);
  else
    play_next(self, self->phase == DAMA_DRILL_REVEALING ? DAMA_DRILL_REVEALING : DAMA_DRILL_TURN);
}

static void reject(DamaDrill *self, const DamaVerdict *verdict) {
  if (verdict)
    self->tried = verdict->played;
  /* Where the fault is in what was missed, the reply says all that the line can. */
  if (verdict &&
      (dama_verdict_proof(verdict) != &verdict->played || verdict->kind == DAMA_MISTAKE_POSITIONAL))
    self->tried.length = dama_line_calm_length(&verdict->played, 2);
  wait_to_take_back(self);
  g_signal_emit(self, signals[WRONG], 0, verdict);
}

void dama_drill_refute(DamaDrill *self, const DamaLine *line) {
  self->tried = *line;
  reject(self, NULL);
}

static void go_on(DamaDrill *self) {
  advance(self, DAMA_DRILL_REPLYING);
  if (self->phase != DAMA_DRILL_OVER)
    g_signal_emit(self, signals[RIGHT], 0);
}

void dama_drill_accept(DamaDrill *self, const DamaLine *line) {
  self->solving.length = MIN(line->length, DAMA_PUZZLE_MAX_PLIES);
  memcpy(self->solving.moves, line->moves, self->solving.length * sizeof *line->moves);
  go_on(self);
}

static void on_judged(GObject *source, GAsyncResult *result, void *data) {
  DamaDrill *self = data;
  g_autofree DamaVerdict *verdict = dama_reviewer_judge_finish(result);
  if (!verdict)
    return;
  if (dama_judgement_is_bad(verdict->judgement)) {
    reject(self, verdict);
  } else {
    dama_solving_divert(&self->solving, &verdict->played);
    go_on(self);
  }
}

/* The review knew how the game went on, so its verdict is surer than the judge's. */
static bool repeats_mistake(DamaDrill *self, DamaMove move) {
  const DamaVerdict *mistake = &self->task.mistake;
  return dama_judgement_is_bad(mistake->judgement) &&
         dama_move_equal(move, mistake->played.moves[0]) &&
         dama_position_equal(dama_drill_get_position(self), &self->task.position);
}

static void on_move(DamaDrill *self, const DamaMove *move) {
  if (self->phase != DAMA_DRILL_TURN)
    return;
  self->tried = (DamaLine){.length = 1, .moves = {*move}};
  self->tried_plies = 1;
  dama_board_model_show_move(self->board, dama_drill_get_position(self), *move, true);
  if (self->others == DAMA_ALL_MOVES_ASKED) {
    enter(self, DAMA_DRILL_JUDGING);
    g_signal_emit(self, signals[TRIED], 0, self->tried.moves);
  } else if (dama_move_equal(*move, dama_drill_get_solution(self))) {
    go_on(self);
  } else if (self->others == DAMA_OTHER_MOVES_RIGHT) {
    dama_drill_accept(self, &self->tried);
  } else if (self->others == DAMA_OTHER_MOVES_WRONG) {
    reject(self, NULL);
  } else if (repeats_mistake(self, *move)) {
    reject(self, &self->task.mistake);
  } else {
    enter(self, DAMA_DRILL_JUDGING);
    dama_reviewer_judge_async(self->judge, self->solving.history, *move, self->solving.moves,
                              self->solving.length, dama_cancellable_renew(&self->judging),
                              on_judged, self);
  }
}

void dama_drill_start(DamaDrill *self, const DamaPuzzle *task, DamaOtherMoves others) {
  dama_solving_start(&self->solving, task);
  self->task = *task;
  self->task.past = NULL;
  self->others = others;
  dama_board_model_set_bottom(self->board, task->position.turn);
  dama_board_model_show(self->board, &task->position);
  dama_board_model_set_suggestion(self->board, NULL);
  dama_board_model_cancel(self->board);
  enter(self, DAMA_DRILL_TURN);
}

void dama_drill_stop(DamaDrill *self) {
  enter(self, DAMA_DRILL_OVER);
}

void dama_drill_point(DamaDrill *self, bool whole_move) {
  const DamaMove move = dama_drill_get_solution(self);
  const DamaShape circle = {move.from, move.from, DAMA_SHAPE_BLUE};
  g_autoptr(GArray) shapes = g_array_new(FALSE, FALSE, sizeof(DamaShape));
  g_array_append_vals(shapes, &circle, whole_move ? 0 : 1);
  dama_board_model_set_shapes(self->board, shapes);
  dama_board_model_set_suggestion(self->board, whole_move ? &move : NULL);
}

void dama_drill_reveal(DamaDrill *self) {
  play_next(self, DAMA_DRILL_REVEALING);
}

DamaDrill *dama_drill_new(DamaEnvironment *environment, DamaReviewer *judge,
                          DamaBoardModel *board) {
  DamaDrill *self = g_object_new(DAMA_TYPE_DRILL, NULL);
  self->environment = g_object_ref(environment);
  self->judge = g_object_ref(judge);
  self->board = g_object_ref(board);
  self->alarm = dama_environment_new_alarm(environment, on_alarm, self);
  g_signal_connect_object(board, "move-entered", G_CALLBACK(on_move), self, G_CONNECT_SWAPPED);
  return self;
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  g_value_set_enum(value, (int)DAMA_DRILL(object)->phase);
}

static void finalize(GObject *object) {
  DamaDrill *self = DAMA_DRILL(object);
  dama_cancellable_clear(&self->judging);
  dama_alarm_free(self->alarm);
  dama_solving_clear(&self->solving);
  g_object_unref(self->board);
  g_object_unref(self->judge);
  g_object_unref(self->environment);
  G_OBJECT_CLASS(dama_drill_parent_class)->finalize(object);
}

static void dama_drill_class_init(DamaDrillClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  object_class->get_property = get_property;
  object_class->finalize = finalize;
  specs[PROP_PHASE] = g_param_spec_enum("phase", NULL, NULL, dama_drill_phase_get_type(),
                                        DAMA_DRILL_OVER, DAMA_PARAM_READ);
  g_object_class_install_properties(object_class, PROPS, specs);
  signals[RIGHT] = dama_signal_new(klass, "right", G_TYPE_NONE);
  signals[WRONG] = dama_signal_new(klass, "wrong", G_TYPE_POINTER);
  signals[TRIED] = dama_signal_new(klass, "tried", G_TYPE_POINTER);
  signals[FINISHED] = dama_signal_new(klass, "finished", G_TYPE_NONE);
}

static void dama_drill_init(DamaDrill *self) {}
