#include "session/learn/coach.h"

#include "base/i18n.h"
#include "session/learn/drill.h"
#include "session/review/reviewer.h"

struct _DamaCoach {
  GObject parent;
  DamaLibrary *library;
  DamaProgress *progress;
  DamaReviewer *reviewer; /* judges tries in personal puzzles; made when first needed */
  GArray *shipped;        /* of DamaPuzzle; loaded when first needed */
  DamaTimeSource calendar;
  GRand *rand;

  DamaDrill drill;
  DamaCoachMode mode;
  const DamaLesson *lesson;
  uint32_t step;
  uint32_t hints; /* for this move */
  bool counted;   /* this puzzle's attempt has been noted */
  bool revealed;
  int32_t rating_change;
  char *remark;
  DamaRemarkTone tone;
};

G_DEFINE_FINAL_TYPE(DamaCoach, dama_coach, G_TYPE_OBJECT)

static int64_t today(DamaCoach *self) {
  return self->calendar.now_ms ? dama_time_now(&self->calendar) / 1000
                               : g_get_real_time() / G_USEC_PER_SEC;
}

static void say(DamaCoach *self, DamaRemarkTone tone, const char *remark) {
  g_free(self->remark);
  self->remark = g_strdup(remark);
  self->tone = tone;
  g_signal_emit_by_name(self, "changed");
  if (remark)
    g_signal_emit_by_name(self, "said");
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
  dama_progress_add_attempt(self->progress, &self->drill.puzzle, solved, today(self));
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

static void accept(DamaCoach *self) {
  self->hints = 0;
  dama_drill_accept(&self->drill);
  if (self->drill.phase == DAMA_DRILL_OVER)
    finish(self);
  else
    say(self, DAMA_REMARK_PRAISE, _("Good. Keep going."));
}

static void reject(DamaCoach *self, const char *why) {
  count_attempt(self, false);
  dama_drill_reject(&self->drill);
  say(self, DAMA_REMARK_CORRECTION, why ? why : _("There is a better move. Try again."));
}

static void on_judged(GObject *owner, const DamaVerdict *verdict) {
  DamaCoach *self = DAMA_COACH(owner);
  if (self->drill.phase != DAMA_DRILL_JUDGING)
    return;
  if (dama_judgement_is_bad(verdict->judgement)) {
    g_autofree char *why = dama_verdict_sentence(verdict, &self->drill.position);
    const bool names_solution = verdict->kind == DAMA_MISTAKE_MISSES_COMBINATION ||
                                verdict->kind == DAMA_MISTAKE_MISSES_WIN ||
                                verdict->kind == DAMA_MISTAKE_POSITIONAL;
    reject(self, names_solution ? NULL : why);
  } else {
    accept(self);
  }
}

static void ask_engine(DamaCoach *self, DamaMove move) {
  if (!self->reviewer)
    self->reviewer = dama_reviewer_new(self->library);
  g_autoptr(DamaRecord) record = dama_record_new(&self->drill.position);
  say(self, DAMA_REMARK_PLAIN, NULL);
  dama_reviewer_try(self->reviewer, dama_record_root(record), move, on_judged, G_OBJECT(self));
}

static void on_move(DamaCoach *self, const DamaMove *move) {
  const DamaLessonStep *step = self->lesson ? &self->lesson->steps[self->step] : NULL;
  dama_drill_try(&self->drill, *move);
  if (dama_puzzle_answer(&self->drill.puzzle, self->drill.ply, *move) != DAMA_PUZZLE_WRONG ||
      (step && step->any_move)) {
    accept(self);
  } else if (step) {
    self->hints = step->wrong ? self->hints : 2;
    reject(self, step->wrong ? _(step->wrong)
                             : _("That is allowed, but not what was asked. Follow the arrow."));
  } else if (self->mode == DAMA_COACH_PERSONAL) {
    ask_engine(self, *move);
  } else {
    reject(self, NULL);
  }
}

static void on_refused(DamaCoach *self, const DamaRefusal *refusal) {
  say(self, DAMA_REMARK_CORRECTION, refusal->message);
}

static void on_drill(void *data) {
  DamaCoach *self = data;
  if (self->drill.phase == DAMA_DRILL_OVER) {
    finish(self);
    return;
  }
  if (self->drill.phase == DAMA_DRILL_TURN && self->hints > 0)
    dama_drill_point(&self->drill, self->hints > 1);
  g_signal_emit_by_name(self, "changed");
}

static void pose(DamaCoach *self, DamaCoachMode mode, const DamaPuzzle *puzzle) {
  self->mode = mode;
  self->hints = 0;
  self->counted = self->revealed = false;
  self->rating_change = 0;
  dama_drill_start(&self->drill, puzzle);
  say(self, DAMA_REMARK_PLAIN, NULL);
  g_signal_emit_by_name(self, "posed");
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

void dama_coach_start_puzzles(DamaCoach *self, bool personal) {
  if (!personal && !self->shipped)
    self->shipped = dama_puzzles_load();
  const GArray *puzzles = personal ? dama_progress_get_personal(self->progress) : self->shipped;
  const DamaPuzzle *puzzle =
      dama_practice_choose(dama_progress_get_practice(self->progress), puzzles,
                           self->drill.puzzle.key, today(self), self->rand);
  /* Whoever has seen them all can still play any of them again. */
  if (!puzzle && !personal)
    puzzle =
        &g_array_index(puzzles, DamaPuzzle, g_rand_int_range(self->rand, 0, (gint32)puzzles->len));
  self->lesson = NULL;
  if (puzzle)
    pose(self, personal ? DAMA_COACH_PERSONAL : DAMA_COACH_PUZZLES, puzzle);
  else
    dama_coach_stop(self);
}

void dama_coach_go_on(DamaCoach *self) {
  if (self->mode == DAMA_COACH_PUZZLES || self->mode == DAMA_COACH_PERSONAL)
    dama_coach_start_puzzles(self, self->mode == DAMA_COACH_PERSONAL);
  else if (self->mode == DAMA_COACH_IDLE || self->drill.phase != DAMA_DRILL_OVER)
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
  dama_drill_stop(&self->drill);
  say(self, DAMA_REMARK_PLAIN, NULL);
}

void dama_coach_hint(DamaCoach *self) {
  const DamaDrill *drill = &self->drill;
  if (drill->phase != DAMA_DRILL_TURN)
    return;
  count_attempt(self, false);
  const bool whole_move = ++self->hints > 1;
  const DamaMove move = drill->puzzle.moves[drill->ply];
  dama_drill_point(&self->drill, whole_move);
  char text[DAMA_MOVE_TEXT_SIZE];
  g_autofree char *hint =
      /* Translators: %s is a move, such as e3-e4. */
      whole_move ? g_strdup_printf(_("Play %s."), dama_move_format(&drill->position, move, text))
                 /* Translators: %s is a square, such as e3. */
                 : g_strdup_printf(_("Move the piece on %s."), dama_square_format(move.from, text));
  say(self, DAMA_REMARK_PLAIN, hint);
}

void dama_coach_reveal(DamaCoach *self) {
  if (self->drill.phase != DAMA_DRILL_TURN)
    return;
  count_attempt(self, false);
  self->revealed = true;
  dama_drill_reveal(&self->drill);
  if (self->drill.phase == DAMA_DRILL_OVER)
    finish(self);
  else
    say(self, DAMA_REMARK_PLAIN, NULL);
}

DamaBoardModel *dama_coach_get_board(DamaCoach *self) {
  return self->drill.board;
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
      .puzzle = &self->drill.puzzle,
      .players_turn = self->drill.phase == DAMA_DRILL_TURN,
      .over = self->drill.phase == DAMA_DRILL_OVER,
      .rating_change = self->rating_change,
      .remark = self->remark,
      .tone = self->tone,
  };
}

static void finalize(GObject *object) {
  DamaCoach *self = DAMA_COACH(object);
  dama_drill_clear(&self->drill);
  g_clear_object(&self->reviewer);
  g_clear_pointer(&self->shipped, g_array_unref);
  g_object_unref(self->progress);
  g_object_unref(self->library);
  g_rand_free(self->rand);
  g_free(self->remark);
  G_OBJECT_CLASS(dama_coach_parent_class)->finalize(object);
}

static void dama_coach_class_init(DamaCoachClass *klass) {
  static const char *const signals[] = {"changed", "posed", "said"};
  G_OBJECT_CLASS(klass)->finalize = finalize;
  for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
    g_signal_new(signals[i], DAMA_TYPE_COACH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
}

static void dama_coach_init(DamaCoach *self) {}

DamaCoach *dama_coach_new(DamaLibrary *library, const DamaCoachSources *sources) {
  DamaCoach *self = g_object_new(DAMA_TYPE_COACH, NULL);
  self->library = g_object_ref(library);
  self->progress = dama_progress_new(library);
  self->calendar = sources->calendar;
  self->rand = sources->seed ? g_rand_new_with_seed(sources->seed) : g_rand_new();
  dama_drill_init(&self->drill, &sources->time, on_drill, self);
  g_signal_connect_object(self->drill.board, "move-entered", G_CALLBACK(on_move), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->drill.board, "refused", G_CALLBACK(on_refused), self,
                          G_CONNECT_SWAPPED);
  return self;
}
