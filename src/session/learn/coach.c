#include "session/learn/coach.h"

#include "base/i18n.h"
#include "session/learn/activity.h"
#include "session/signals.h"

struct _DamaCoach {
  GObject parent;
  DamaEnvironment *environment;
  DamaProgress *progress;
  DamaBoardModel *board;
  DamaDrill *drill;

  DamaActivity *activity;
  DamaActivity *waiting; /* for the progress to be loaded */
  DamaCaption caption;
  uint32_t hints; /* for this move */
  char *remark;
  DamaRemarkTone tone;
};

G_DEFINE_FINAL_TYPE(DamaCoach, dama_coach, G_TYPE_OBJECT)

typedef enum { CHANGED, POSED, SAID, SIGNALS } Signal;
static guint signals[SIGNALS];

static void clear_caption(DamaCaption *caption) {
  g_free(caption->title);
  g_free(caption->subtitle);
  g_free(caption->task);
  *caption = (DamaCaption){0};
}

static void free_activity(DamaActivity *activity) {
  if (activity->kind->clear)
    activity->kind->clear(activity);
  g_free(activity);
}

static void refresh(DamaCoach *self) {
  clear_caption(&self->caption);
  if (self->activity)
    self->activity->kind->describe(self->activity, &self->caption);
  g_signal_emit(self, signals[CHANGED], 0);
}

void dama_coach_say(DamaCoach *self, DamaRemarkTone tone, const char *remark) {
  g_free(self->remark);
  self->remark = g_strdup(remark);
  self->tone = tone;
  refresh(self);
  if (remark)
    g_signal_emit(self, signals[SAID], 0);
}

void dama_coach_point(DamaCoach *self) {
  self->hints = 2;
}

static void on_right(DamaCoach *self) {
  self->hints = 0;
  dama_coach_say(self, DAMA_REMARK_PRAISE, _("Good. Keep going."));
}

static void on_wrong(DamaCoach *self, const DamaVerdict *verdict) {
  if (self->activity->kind->wrong)
    self->activity->kind->wrong(self->activity, verdict);
}

static void on_tried(DamaCoach *self, const DamaMove *move) {
  self->activity->kind->tried(self->activity, *move);
}

static void on_finished(DamaCoach *self) {
  self->activity->kind->finished(self->activity);
}

static void on_refused(DamaCoach *self, const DamaRefusal *refusal) {
  dama_coach_say(self, DAMA_REMARK_CORRECTION, refusal->message);
}

static void on_phase(DamaCoach *self) {
  const DamaDrillPhase phase = dama_drill_get_phase(self->drill);
  if (phase == DAMA_DRILL_TURN && self->hints > 0)
    dama_drill_point(self->drill, self->hints > 1);
  if (phase == DAMA_DRILL_JUDGING)
    dama_coach_say(self, DAMA_REMARK_PLAIN, NULL);
  else
    refresh(self);
}

void dama_coach_stop(DamaCoach *self) {
  g_clear_pointer(&self->waiting, free_activity);
  g_clear_pointer(&self->activity, free_activity);
  dama_drill_stop(self->drill);
  dama_coach_say(self, DAMA_REMARK_PLAIN, NULL);
}

static void pose(DamaCoach *self) {
  self->hints = 0;
  if (!self->activity->kind->pose(self->activity)) {
    dama_coach_stop(self);
    return;
  }
  dama_coach_say(self, DAMA_REMARK_PLAIN, NULL);
  g_signal_emit(self, signals[POSED], 0);
}

static void begin_if_loaded(DamaCoach *self) {
  if (!self->waiting || !dama_progress_is_loaded(self->progress))
    return;
  g_clear_pointer(&self->activity, free_activity);
  self->activity = g_steal_pointer(&self->waiting);
  pose(self);
}

void dama_coach_begin(DamaCoach *self, DamaActivity *activity) {
  *activity = (DamaActivity){activity->kind, self, self->drill, self->progress, self->environment};
  g_clear_pointer(&self->waiting, free_activity);
  self->waiting = activity;
  begin_if_loaded(self);
}

void dama_coach_go_on(DamaCoach *self) {
  if (self->caption.offers & (DAMA_COACH_SKIP | DAMA_COACH_AGAIN | DAMA_COACH_CONTINUE))
    pose(self);
}

static bool take_help(DamaCoach *self, DamaCoachOffer offer) {
  if (!(self->caption.offers & offer) || dama_drill_get_phase(self->drill) != DAMA_DRILL_TURN)
    return false;
  if (self->activity->kind->helped)
    self->activity->kind->helped(self->activity, offer == DAMA_COACH_SOLUTION);
  return true;
}

void dama_coach_hint(DamaCoach *self) {
  if (!take_help(self, DAMA_COACH_HINT))
    return;
  const bool whole_move = ++self->hints > 1;
  const DamaMove move = dama_drill_get_solution(self->drill);
  dama_drill_point(self->drill, whole_move);
  char text[DAMA_MOVE_TEXT_SIZE];
  g_autofree char *hint = NULL;
  if (whole_move)
    /* Translators: %s is a move, such as e3-e4. */
    hint = g_strdup_printf(_("Play %s."),
                           dama_move_format(dama_drill_get_position(self->drill), move, text));
  else
    /* Translators: %s is the square on which the piece stands, such as e3. */
    hint = g_strdup_printf(_("Play the piece that stands on %s."),
                           dama_square_format(move.from, text));
  dama_coach_say(self, DAMA_REMARK_PLAIN, hint);
}

void dama_coach_reveal(DamaCoach *self) {
  if (!take_help(self, DAMA_COACH_SOLUTION))
    return;
  dama_coach_say(self, DAMA_REMARK_PLAIN, NULL);
  dama_drill_reveal(self->drill);
}

DamaBoardModel *dama_coach_get_board(DamaCoach *self) {
  return self->board;
}

DamaCoachState dama_coach_get_state(DamaCoach *self) {
  return (DamaCoachState){
      .active = self->activity != NULL,
      .caption = self->caption,
      .puzzle = dama_drill_get_task(self->drill),
      .players_turn = dama_drill_get_phase(self->drill) == DAMA_DRILL_TURN,
      .over = dama_drill_get_phase(self->drill) == DAMA_DRILL_OVER,
      .remark = self->remark,
      .tone = self->tone,
  };
}

static void finalize(GObject *object) {
  DamaCoach *self = DAMA_COACH(object);
  g_clear_pointer(&self->waiting, free_activity);
  g_clear_pointer(&self->activity, free_activity);
  clear_caption(&self->caption);
  g_object_unref(self->drill);
  g_object_unref(self->board);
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
  g_signal_connect_swapped(self->drill, "tried", G_CALLBACK(on_tried), self);
  g_signal_connect_swapped(self->drill, "finished", G_CALLBACK(on_finished), self);
  g_signal_connect_swapped(self->drill, "notify::phase", G_CALLBACK(on_phase), self);
  g_signal_connect_object(self->board, "refused", G_CALLBACK(on_refused), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(progress, "changed", G_CALLBACK(begin_if_loaded), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(progress, "switched", G_CALLBACK(dama_coach_stop), self,
                          G_CONNECT_SWAPPED);
  return self;
}
