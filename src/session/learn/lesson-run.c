/* The lessons, each of which flows into the next; or one alone, opened from a game. */
#include "base/i18n.h"
#include "session/learn/activity.h"

typedef struct {
  DamaActivity base;
  const DamaLesson *lesson;
  uint32_t steps; /* of it that have been posed */
} Run;

static const DamaLessonStep *step_of(const Run *self) {
  return &self->lesson->steps[self->steps - 1];
}

static bool is_last_step(const Run *self) {
  return self->steps == dama_lesson_step_count(self->lesson);
}

static bool pose(DamaActivity *base) {
  Run *self = (Run *)base;
  size_t count;
  if (!self->lesson)
    self->lesson = dama_progress_next_lesson(base->progress);
  if (!self->lesson)
    self->lesson = dama_lessons(&count);
  if (is_last_step(self)) {
    self->lesson = dama_lesson_after(self->lesson);
    self->steps = 0;
  }
  self->steps++;
  const DamaPuzzle task = dama_lesson_step_puzzle(step_of(self));
  dama_drill_start(base->drill, &task,
                   step_of(self)->any_move ? DAMA_OTHER_MOVES_RIGHT : DAMA_OTHER_MOVES_WRONG);
  return true;
}

static void describe_step(const Run *self, DamaCaption *caption, uint32_t at_the_end) {
  caption->title = g_strdup(_(self->lesson->title));
  caption->subtitle =
      g_strdup_printf(_("Step %u of %u"), self->steps, dama_lesson_step_count(self->lesson));
  caption->task = g_strdup(_(step_of(self)->task));
  caption->offers = !dama_activity_is_over(&self->base) ? DAMA_COACH_HINT
                    : is_last_step(self)                ? at_the_end
                                                        : DAMA_COACH_CONTINUE;
}

static void describe_in_course(DamaActivity *base, DamaCaption *caption) {
  const Run *self = (Run *)base;
  const DamaLesson *next = dama_lesson_after(self->lesson);
  describe_step(self, caption, DAMA_COACH_FIRST_GAME | (next ? DAMA_COACH_CONTINUE : 0));
  size_t count;
  const uint32_t number = (uint32_t)(self->lesson - dama_lessons(&count)) + 1;
  g_autofree char *step = caption->subtitle;
  g_autofree char *lesson = g_strdup_printf(_("Lesson %u of %u"), number, (uint32_t)count);
  caption->subtitle = g_strjoin(" · ", lesson, step, NULL);
  if (!(caption->offers & DAMA_COACH_FIRST_GAME))
    return;
  g_free(caption->task);
  /* Translators: %s is the title of a lesson. */
  caption->task = next ? g_strdup_printf(_("Next lesson: %s"), _(next->title))
                       : g_strdup(_("Now play your first game. Your opponent is a beginner too."));
}

static void describe_alone(DamaActivity *base, DamaCaption *caption) {
  describe_step((Run *)base, caption, DAMA_COACH_RETURN);
  if (!dama_activity_is_over(base))
    caption->offers |= DAMA_COACH_RETURN;
}

static void finished(DamaActivity *base) {
  const Run *self = (Run *)base;
  if (is_last_step(self)) {
    dama_progress_finish_lesson(base->progress, self->lesson, dama_activity_now(base));
    dama_coach_say(base->coach, DAMA_REMARK_TRIUMPH, _("Lesson finished!"));
  } else {
    dama_coach_say(base->coach, DAMA_REMARK_PRAISE, _("Well done."));
  }
}

static void wrong(DamaActivity *base, const DamaVerdict *verdict) {
  const char *why = step_of((Run *)base)->wrong;
  if (!why)
    dama_coach_point(base->coach);
  dama_coach_say(base->coach, DAMA_REMARK_CORRECTION,
                 why ? _(why) : _("That is allowed, but not what was asked. Follow the arrow."));
}

static void begin(DamaCoach *coach, const DamaActivityKind *kind, const DamaLesson *lesson) {
  dama_coach_begin(coach, g_memdup2(&(Run){{kind}, lesson}, sizeof(Run)));
}

void dama_coach_start_lessons(DamaCoach *self, const DamaLesson *lesson) {
  static const DamaActivityKind kind = {pose, describe_in_course, finished, wrong};
  begin(self, &kind, lesson);
}

void dama_coach_explain_rule(DamaCoach *self, const DamaLesson *lesson) {
  static const DamaActivityKind kind = {pose, describe_alone, finished, wrong};
  begin(self, &kind, lesson);
}
