#include "session/learn/coach.h"

#include "base/i18n.h"
#include "session/signals.h"

struct _DamaCoach {
  GObject parent;
  DamaEnvironment *environment;
  DamaProgress *progress;
  GArray *shipped; /* of DamaPuzzleEntry; loaded when first needed */
  DamaBoardModel *board;
  DamaDrill *drill;

  DamaCoachMode mode;
  const DamaLesson *lesson;
  uint32_t step;
  DamaThemes themes;
  uint32_t hints; /* for this move */
  bool counted;   /* this puzzle's attempt has been noted */
  bool revealed;
  int32_t rating_change;
  char *remark;
  DamaRemarkTone tone;
};

G_DEFINE_FINAL_TYPE(DamaCoach, dama_coach, G_TYPE_OBJECT)

typedef enum { CHANGED, POSED, SAID, SIGNALS } Signal;
static guint signals[SIGNALS];

static int64_t today(DamaCoach *self) {
  return dama_environment_today(self->environment);
}

static void say(DamaCoach *self, DamaRemarkTone tone, const char *remark) {
  g_free(self->remark);
  self->remark = g_strdup(remark);
  self->tone = tone;
  g_signal_emit(self, signals[CHANGED], 0);
  if (remark)
    g_signal_emit(self, signals[SAID], 0);
}

static int32_t rating(DamaCoach *self) {
  return dama_practice_totals(dama_progress_get_practice(self->progress)).rating;
}

/* What happens first in a puzzle decides how it counts. */
static void count_attempt(DamaCoach *self, bool solved) {
  if (self->counted || self->mode == DAMA_COACH_LESSON)
    return;
  const int32_t before = rating(self);
  self->counted = true;
  dama_progress_add_attempt(self->progress, dama_drill_get_task(self->drill), solved, today(self));
  self->rating_change = rating(self) - before;
}

static bool is_last_step(DamaCoach *self) {
  return self->step + 1 == dama_lesson_step_count(self->lesson);
}

static void finish(DamaCoach *self) {
  if (self->mode != DAMA_COACH_LESSON) {
    const bool helped = self->counted;
    count_attempt(self, true);
    if (self->revealed)
      say(self, DAMA_REMARK_PLAIN, _("That was the solution. This puzzle will come back."));
    else
      say(self, DAMA_REMARK_PRAISE,
          helped ? _("Solved. This puzzle will come back for another try.") : _("Solved!"));
  } else if (is_last_step(self)) {
    dama_progress_finish_lesson(self->progress, self->lesson, today(self));
    say(self, DAMA_REMARK_PRAISE, _("Lesson finished!"));
  } else {
    say(self, DAMA_REMARK_PRAISE, _("Well done."));
  }
}

static void on_right(DamaCoach *self) {
  self->hints = 0;
  say(self, DAMA_REMARK_PRAISE, _("Good. Keep going."));
}

/* NULL where the sentence would name the solution. */
static char *explanation(DamaCoach *self, const DamaVerdict *verdict) {
  if (verdict->kind == DAMA_MISTAKE_MISSES_COMBINATION ||
      verdict->kind == DAMA_MISTAKE_MISSES_WIN || verdict->kind == DAMA_MISTAKE_POSITIONAL)
    return NULL;
  return dama_verdict_sentence(verdict, dama_drill_get_position(self->drill));
}

static void on_wrong(DamaCoach *self, const DamaVerdict *verdict) {
  g_autofree char *why = verdict ? explanation(self, verdict) : NULL;
  const char *remark = why ? why : _("There is a better move. Try again.");
  if (self->lesson) {
    const char *wrong = self->lesson->steps[self->step].wrong;
    self->hints = wrong ? self->hints : 2;
    remark = wrong ? _(wrong) : _("That is allowed, but not what was asked. Follow the arrow.");
  }
  count_attempt(self, false);
  say(self, DAMA_REMARK_CORRECTION, remark);
}

static void on_refused(DamaCoach *self, const DamaRefusal *refusal) {
  say(self, DAMA_REMARK_CORRECTION, refusal->message);
}

static void on_phase(DamaCoach *self) {
  const DamaDrillPhase phase = dama_drill_get_phase(self->drill);
  if (phase == DAMA_DRILL_TURN && self->hints > 0)
    dama_drill_point(self->drill, self->hints > 1);
  if (phase == DAMA_DRILL_JUDGING)
    say(self, DAMA_REMARK_PLAIN, NULL);
  else
    g_signal_emit(self, signals[CHANGED], 0);
}

static DamaOtherMoves other_moves(DamaCoach *self) {
  if (self->mode != DAMA_COACH_LESSON)
    return DAMA_OTHER_MOVES_JUDGED;
  return self->lesson && self->lesson->steps[self->step].any_move ? DAMA_OTHER_MOVES_RIGHT
                                                                  : DAMA_OTHER_MOVES_WRONG;
}

static void pose(DamaCoach *self, DamaCoachMode mode, const DamaPuzzle *puzzle) {
  self->mode = mode;
  self->hints = 0;
  self->counted = self->revealed = false;
  self->rating_change = 0;
  dama_drill_start(self->drill, puzzle, other_moves(self));
  say(self, DAMA_REMARK_PLAIN, NULL);
  g_signal_emit(self, signals[POSED], 0);
}

static void pose_step(DamaCoach *self, const DamaLesson *lesson, uint32_t step) {
  const DamaPuzzle puzzle = dama_lesson_step_puzzle(&lesson->steps[step]);
  self->lesson = lesson;
  self->step = step;
  pose(self, DAMA_COACH_LESSON, &puzzle);
}

void dama_coach_start_lesson(DamaCoach *self, const DamaLesson *lesson) {
  pose_step(self, lesson, 0);
}

static void pose_puzzle(DamaCoach *self, bool personal) {
  if (!personal && !self->shipped)
    self->shipped = dama_puzzles_list();
  const GArray *own = dama_progress_get_personal(self->progress);
  g_autoptr(GArray) entries =
      personal ? g_array_new(FALSE, FALSE, sizeof(DamaPuzzleEntry)) : g_array_ref(self->shipped);
  for (guint i = 0; personal && i < own->len; i++)
    g_array_append_vals(entries, &(DamaPuzzleEntry){g_array_index(own, DamaPuzzle, i).key}, 1);
  const DamaPuzzleEntry *entry =
      dama_practice_choose(dama_progress_get_practice(self->progress), entries, self->themes,
                           dama_drill_get_task(self->drill)->key, today(self),
                           dama_environment_get_random(self->environment));
  self->lesson = NULL;
  if (!entry) {
    dama_coach_stop(self);
    return;
  }
  const DamaPuzzle puzzle =
      personal ? g_array_index(own, DamaPuzzle, entry - &g_array_index(entries, DamaPuzzleEntry, 0))
               : dama_puzzle_read(entry);
  pose(self, personal ? DAMA_COACH_PERSONAL : DAMA_COACH_PUZZLES, &puzzle);
}

void dama_coach_start_puzzles(DamaCoach *self, bool personal) {
  self->themes = 0;
  pose_puzzle(self, personal);
}

void dama_coach_start_theme(DamaCoach *self, DamaPuzzleTheme theme) {
  self->themes = dama_theme_bit(theme);
  pose_puzzle(self, false);
}

void dama_coach_go_on(DamaCoach *self) {
  if (self->mode == DAMA_COACH_PUZZLES || self->mode == DAMA_COACH_PERSONAL)
    pose_puzzle(self, self->mode == DAMA_COACH_PERSONAL);
  else if (self->mode == DAMA_COACH_IDLE || dama_drill_get_phase(self->drill) != DAMA_DRILL_OVER)
    return;
  else if (!is_last_step(self))
    pose_step(self, self->lesson, self->step + 1);
  else if (dama_lesson_after(self->lesson))
    pose_step(self, dama_lesson_after(self->lesson), 0);
  else
    dama_coach_stop(self);
}

void dama_coach_stop(DamaCoach *self) {
  self->mode = DAMA_COACH_IDLE;
  self->lesson = NULL;
  dama_drill_stop(self->drill);
  say(self, DAMA_REMARK_PLAIN, NULL);
}

void dama_coach_hint(DamaCoach *self) {
  if (dama_drill_get_phase(self->drill) != DAMA_DRILL_TURN)
    return;
  count_attempt(self, false);
  const bool whole_move = ++self->hints > 1;
  const DamaMove move = dama_drill_get_solution(self->drill);
  dama_drill_point(self->drill, whole_move);
  char text[DAMA_MOVE_TEXT_SIZE];
  g_autofree char *hint =
      /* Translators: %s is a move, such as e3-e4. */
      whole_move
          ? g_strdup_printf(_("Play %s."),
                            dama_move_format(dama_drill_get_position(self->drill), move, text))
          /* Translators: %s is a square, such as e3. */
          : g_strdup_printf(_("Move the piece on %s."), dama_square_format(move.from, text));
  say(self, DAMA_REMARK_PLAIN, hint);
}

void dama_coach_reveal(DamaCoach *self) {
  if (dama_drill_get_phase(self->drill) != DAMA_DRILL_TURN)
    return;
  count_attempt(self, false);
  self->revealed = true;
  say(self, DAMA_REMARK_PLAIN, NULL);
  dama_drill_reveal(self->drill);
}

DamaBoardModel *dama_coach_get_board(DamaCoach *self) {
  return self->board;
}

DamaProgress *dama_coach_get_progress(DamaCoach *self) {
  return self->progress;
}

uint32_t dama_coach_count_personal(DamaCoach *self) {
  return dama_progress_count_personal_waiting(self->progress, today(self));
}

DamaCoachState dama_coach_get_state(DamaCoach *self) {
  return (DamaCoachState){
      .mode = self->mode,
      .lesson = self->lesson,
      .step = self->step,
      .puzzle = dama_drill_get_task(self->drill),
      .players_turn = dama_drill_get_phase(self->drill) == DAMA_DRILL_TURN,
      .over = dama_drill_get_phase(self->drill) == DAMA_DRILL_OVER,
      .rating_change = self->rating_change,
      .remark = self->remark,
      .tone = self->tone,
  };
}

static void finalize(GObject *object) {
  DamaCoach *self = DAMA_COACH(object);
  g_object_unref(self->drill);
  g_object_unref(self->board);
  g_clear_pointer(&self->shipped, g_array_unref);
  g_object_unref(self->progress);
  g_object_unref(self->environment);
  g_free(self->remark);
  G_OBJECT_CLASS(dama_coach_parent_class)->finalize(object);
}

static void dama_coach_class_init(DamaCoachClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
  signals[CHANGED] = dama_signal_new(klass, "changed", G_TYPE_NONE);
  signals[POSED] = dama_signal_new(klass, "posed", G_TYPE_NONE);
  signals[SAID] = dama_signal_new(klass, "said", G_TYPE_NONE);
}

static void dama_coach_init(DamaCoach *self) {}

DamaCoach *dama_coach_new(DamaEnvironment *environment, DamaReviewer *judge,
                          DamaProgress *progress) {
  DamaCoach *self = g_object_new(DAMA_TYPE_COACH, NULL);
  self->environment = g_object_ref(environment);
  self->progress = g_object_ref(progress);
  self->board = dama_board_model_new();
  self->drill = dama_drill_new(environment, judge, self->board);
  g_signal_connect_swapped(self->drill, "right", G_CALLBACK(on_right), self);
  g_signal_connect_swapped(self->drill, "wrong", G_CALLBACK(on_wrong), self);
  g_signal_connect_swapped(self->drill, "finished", G_CALLBACK(finish), self);
  g_signal_connect_swapped(self->drill, "notify::phase", G_CALLBACK(on_phase), self);
  g_signal_connect_object(self->board, "refused", G_CALLBACK(on_refused), self, G_CONNECT_SWAPPED);
  return self;
}
