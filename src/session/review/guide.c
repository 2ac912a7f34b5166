#include "session/review/guide.h"

#include "session/signals.h"

struct _DamaGuide {
  GObject parent_instance;
  DamaReviewer *reviewer;
  DamaAnalysis *analysis;
  DamaGame *game;
  int64_t line; /* tells when its main line has changed */
  DamaReviewTask *task;
  bool matches; /* the task's review is of the main line */
  bool has_review;
  bool running;
  bool whole;
  const DamaReview *told; /* only compared */
};

G_DEFINE_FINAL_TYPE(DamaGuide, dama_guide, G_TYPE_OBJECT)

typedef enum {
  PROP_HAS_REVIEW = 1,
  PROP_RUNNING,
  PROP_WHOLE,
  PROP_PROGRESS,
  PROPS,
} Property;
static GParamSpec *specs[PROPS];
typedef enum { REPLACED, REVIEW_CHANGED, SIGNALS } Signal;
static guint signals[SIGNALS];

static const DamaRecord *record_of(DamaGuide *self) {
  return dama_game_get_record(dama_analysis_get_game(self->analysis));
}

const DamaReview *dama_guide_get_review(DamaGuide *self) {
  return self->matches ? dama_review_task_get_review(self->task) : NULL;
}

bool dama_guide_is_running(DamaGuide *self) {
  return self->running;
}

bool dama_guide_is_whole(DamaGuide *self) {
  return self->whole;
}

bool dama_guide_is_outdated(DamaGuide *self) {
  return self->whole && dama_review_is_outdated(dama_guide_get_review(self));
}

static bool task_matches(DamaGuide *self) {
  const DamaReview *review = self->task ? dama_review_task_get_review(self->task) : NULL;
  return review && dama_review_matches(review, record_of(self));
}

static void update(DamaGuide *self) {
  self->matches = task_matches(self);
  const DamaReview *review = dama_guide_get_review(self);
  const bool was_whole = self->whole;
  g_object_freeze_notify(G_OBJECT(self));
  dama_set_flag(self, &self->has_review, review != NULL, specs[PROP_HAS_REVIEW]);
  dama_set_flag(self, &self->running,
                self->task && (review || !dama_review_task_get_review(self->task)) &&
                    dama_review_task_is_running(self->task),
                specs[PROP_RUNNING]);
  dama_set_flag(self, &self->whole, review && dama_review_is_finished(review), specs[PROP_WHOLE]);
  g_object_notify_by_pspec(G_OBJECT(self), specs[PROP_PROGRESS]);
  if (review != self->told || self->whole != was_whole) {
    self->told = review;
    g_signal_emit(self, signals[REPLACED], 0);
  }
  g_object_thaw_notify(G_OBJECT(self));
  g_signal_emit(self, signals[REVIEW_CHANGED], 0);
}

static void set_task(DamaGuide *self, DamaReviewTask *task) {
  if (self->task)
    g_signal_handlers_disconnect_by_data(self->task, self);
  g_set_object(&self->task, task);
  if (task)
    g_signal_connect_object(task, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  update(self);
}

static DamaReviewTask *open_task(DamaGuide *self) {
  return dama_reviewer_open(self->reviewer, dama_game_get_ref(self->game), record_of(self));
}

/* Not before a move is made, so that a game which is merely opened costs nothing. */
static void prepare(DamaGuide *self) {
  const DamaMode mode = dama_game_get_details(self->game)->mode;
  if (mode != DAMA_MODE_COMPUTER && !dama_mode_is_between_people(mode))
    return;
  const int64_t line = dama_line_hash(record_of(self));
  if (line != self->line)
    dama_reviewer_prepare(self->reviewer, dama_game_get_ref(self->game), record_of(self));
  self->line = line;
}

static void leave_game(DamaGuide *self) {
  if (self->game)
    dama_reviewer_unprepare(self->reviewer, dama_game_get_ref(self->game));
  g_clear_object(&self->game);
}

static void on_tree_changed(DamaGuide *self) {
  DamaGame *game = dama_analysis_get_game(self->analysis);
  if (game != self->game) {
    leave_game(self);
    self->game = g_object_ref(game);
    self->line = dama_line_hash(record_of(self));
    const bool reviewable = !dama_game_is_live(game) && dama_game_get_root(game)->next;
    g_autoptr(DamaReviewTask) task = reviewable ? open_task(self) : NULL;
    set_task(self, task);
    return;
  }
  if (self->matches != task_matches(self)) {
    /* Nobody is waiting for the verdicts on a line that is no longer the game's. */
    if (self->matches)
      dama_reviewer_cancel(self->reviewer, self->task);
    update(self);
  }
  prepare(self);
}

void dama_guide_start(DamaGuide *self) {
  DamaGameRef *ref = dama_game_get_ref(self->game);
  g_autoptr(DamaReviewTask) task =
      self->matches ? g_object_ref(self->task)
                    : dama_reviewer_start_prepared(self->reviewer, ref, record_of(self));
  if (!task)
    task = open_task(self);
  set_task(self, task);
  dama_reviewer_start(self->reviewer, task, 1);
}

bool dama_guide_can_deepen(DamaGuide *self) {
  return self->whole && !self->running &&
         (dama_guide_is_outdated(self) ||
          dama_review_effort(dama_guide_get_review(self)) < DAMA_DEEPER_EFFORT);
}

void dama_guide_deepen(DamaGuide *self) {
  dama_reviewer_start(self->reviewer, self->task, DAMA_DEEPER_EFFORT);
}

DamaRecord *dama_guide_dup_annotated(DamaGuide *self) {
  DamaRecord *record = dama_record_copy(record_of(self));
  if (self->whole)
    dama_review_annotate(dama_guide_get_review(self), record);
  return record;
}

void dama_guide_cancel(DamaGuide *self) {
  if (self->task)
    dama_reviewer_cancel(self->reviewer, self->task);
}

DamaGuide *dama_guide_new(DamaReviewer *reviewer, DamaAnalysis *analysis) {
  DamaGuide *self = g_object_new(DAMA_TYPE_GUIDE, NULL);
  self->reviewer = g_object_ref(reviewer);
  self->analysis = g_object_ref(analysis);
  g_signal_connect_object(analysis, "tree-changed", G_CALLBACK(on_tree_changed), self,
                          G_CONNECT_SWAPPED);
  on_tree_changed(self);
  return self;
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  DamaGuide *self = DAMA_GUIDE(object);
  const bool flags[PROPS] = {[PROP_HAS_REVIEW] = self->has_review,
                             [PROP_RUNNING] = self->running,
                             [PROP_WHOLE] = self->whole};
  if (id == PROP_PROGRESS)
    g_value_set_double(value, self->matches ? dama_review_task_get_progress(self->task) : 0);
  else
    g_value_set_boolean(value, flags[id]);
}

static void finalize(GObject *object) {
  DamaGuide *self = DAMA_GUIDE(object);
  leave_game(self);
  g_clear_object(&self->task);
  g_object_unref(self->analysis);
  g_object_unref(self->reviewer);
  G_OBJECT_CLASS(dama_guide_parent_class)->finalize(object);
}

static void dama_guide_class_init(DamaGuideClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  object_class->get_property = get_property;
  object_class->finalize = finalize;
  specs[PROP_HAS_REVIEW] = dama_flag_spec("has-review", DAMA_PARAM_READ);
  specs[PROP_RUNNING] = dama_flag_spec("running", DAMA_PARAM_READ);
  specs[PROP_WHOLE] = dama_flag_spec("whole", DAMA_PARAM_READ);
  specs[PROP_PROGRESS] = g_param_spec_double("progress", NULL, NULL, 0, 1, 0, DAMA_PARAM_READ);
  g_object_class_install_properties(object_class, PROPS, specs);
  signals[REPLACED] = dama_signal_new(klass, "replaced", G_TYPE_NONE);
  signals[REVIEW_CHANGED] = dama_signal_new(klass, "review-changed", G_TYPE_NONE);
}

static void dama_guide_init(DamaGuide *self) {}
