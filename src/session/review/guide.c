#include "session/review/guide.h"

#include "session/signals.h"

struct _DamaGuide {
  GObject parent_instance;
  DamaReviewer *reviewer;
  DamaAnalysis *analysis;
  DamaGame *game; /* only compared */
  DamaReviewTask *task;
  bool matches; /* the task's review is of the main line */
  bool has_review;
  bool running;
  bool whole;
  uint32_t explained;
  uint32_t demonstrated; /* the ply whose lines are being shown, or 0 */
};

G_DEFINE_FINAL_TYPE(DamaGuide, dama_guide, G_TYPE_OBJECT)

typedef enum {
  PROP_HAS_REVIEW = 1,
  PROP_RUNNING,
  PROP_WHOLE,
  PROP_PROGRESS,
  PROP_EXPLAINED,
  PROPS,
} Property;
static GParamSpec *specs[PROPS];
static guint review_changed_signal;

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

uint32_t dama_guide_get_explained(DamaGuide *self) {
  return self->explained;
}

const DamaVerdict *dama_guide_get_verdict(DamaGuide *self) {
  return self->explained ? dama_review_verdict(dama_guide_get_review(self), self->explained) : NULL;
}

static void find_explained(DamaGuide *self) {
  const DamaReview *review = dama_guide_get_review(self);
  const DamaNode *shown = dama_analysis_get_shown(self->analysis);
  uint32_t ply = self->demonstrated;
  if (!ply && dama_node_is_main_line(shown))
    ply = shown->ply;
  if (!review || !ply || ply > dama_review_plies(review) ||
      !dama_judgement_is_marked(dama_review_verdict(review, ply)->judgement))
    ply = 0;
  if (ply == self->explained)
    return;
  self->explained = ply;
  g_object_notify_by_pspec(G_OBJECT(self), specs[PROP_EXPLAINED]);
}

static bool task_matches(DamaGuide *self) {
  const DamaReview *review = self->task ? dama_review_task_get_review(self->task) : NULL;
  return review && dama_review_matches(review, record_of(self));
}

static void update(DamaGuide *self) {
  self->matches = task_matches(self);
  const DamaReview *review = dama_guide_get_review(self);
  g_object_freeze_notify(G_OBJECT(self));
  dama_set_flag(self, &self->has_review, review != NULL, specs[PROP_HAS_REVIEW]);
  dama_set_flag(self, &self->running, review && dama_review_task_is_running(self->task),
                specs[PROP_RUNNING]);
  dama_set_flag(self, &self->whole, review && dama_review_done(review) == dama_review_plies(review),
                specs[PROP_WHOLE]);
  g_object_notify_by_pspec(G_OBJECT(self), specs[PROP_PROGRESS]);
  find_explained(self);
  g_object_thaw_notify(G_OBJECT(self));
  g_signal_emit(self, review_changed_signal, 0);
}

static void set_task(DamaGuide *self, DamaReviewTask *task) {
  if (self->task)
    g_signal_handlers_disconnect_by_data(self->task, self);
  g_set_object(&self->task, task);
  if (task)
    g_signal_connect_object(task, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  self->demonstrated = 0;
  update(self);
}

static DamaReviewTask *open_task(DamaGuide *self) {
  return dama_reviewer_open(self->reviewer, dama_game_get_ref(self->game), record_of(self));
}

static void on_tree_changed(DamaGuide *self) {
  DamaGame *game = dama_analysis_get_game(self->analysis);
  if (game != self->game) {
    self->game = game;
    const bool reviewable = !dama_game_is_live(game) && dama_game_get_root(game)->next;
    g_autoptr(DamaReviewTask) task = reviewable ? open_task(self) : NULL;
    set_task(self, task);
  } else if (self->matches != task_matches(self)) {
    /* Nobody is waiting for the verdicts on a line that is no longer the game's. */
    if (self->matches)
      dama_reviewer_cancel(self->reviewer, self->task);
    update(self);
  }
}

/* A line that explains a move may follow the game itself for a while. */
static void on_moved(DamaGuide *self) {
  if (!dama_analysis_is_replaying(self->analysis) && !dama_analysis_is_trying(self->analysis))
    self->demonstrated = 0;
  find_explained(self);
}

void dama_guide_start(DamaGuide *self) {
  g_autoptr(DamaReviewTask) task = self->matches ? g_object_ref(self->task) : open_task(self);
  set_task(self, task);
  dama_reviewer_start(self->reviewer, task);
}

void dama_guide_cancel(DamaGuide *self) {
  if (self->task)
    dama_reviewer_cancel(self->reviewer, self->task);
}

const DamaNode *dama_guide_find_moment(DamaGuide *self, bool forward) {
  const DamaReview *review = dama_guide_get_review(self);
  if (!review)
    return NULL;
  const uint32_t shown = dama_node_branch_point(dama_analysis_get_shown(self->analysis))->ply;
  const uint32_t from =
      MIN(self->demonstrated ? self->demonstrated : shown, dama_review_plies(review));
  uint32_t ply = dama_review_key_moment(review, from, forward);
  /* A game opens at its end, from where "next" should find the first. */
  if (!ply && forward)
    ply = dama_review_key_moment(review, 0, true);
  return ply ? dama_record_node_at(record_of(self), ply) : NULL;
}

static void demonstrate(DamaGuide *self, DamaLine line) {
  const uint32_t ply = self->explained;
  g_object_freeze_notify(G_OBJECT(self));
  dama_analysis_demonstrate(self->analysis, dama_record_node_at(record_of(self), ply - 1),
                            line.moves, line.length);
  self->demonstrated = ply;
  find_explained(self);
  g_object_thaw_notify(G_OBJECT(self));
}

void dama_guide_show_sequel(DamaGuide *self) {
  demonstrate(self, dama_guide_get_verdict(self)->played);
}

void dama_guide_show_better(DamaGuide *self) {
  demonstrate(self, dama_guide_get_verdict(self)->best);
}

DamaGuide *dama_guide_new(DamaReviewer *reviewer, DamaAnalysis *analysis) {
  DamaGuide *self = g_object_new(DAMA_TYPE_GUIDE, NULL);
  self->reviewer = g_object_ref(reviewer);
  self->analysis = g_object_ref(analysis);
  g_signal_connect_object(analysis, "tree-changed", G_CALLBACK(on_tree_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(analysis, "moved", G_CALLBACK(on_moved), self, G_CONNECT_SWAPPED);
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
  else if (id == PROP_EXPLAINED)
    g_value_set_uint(value, self->explained);
  else
    g_value_set_boolean(value, flags[id]);
}

static void finalize(GObject *object) {
  DamaGuide *self = DAMA_GUIDE(object);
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
  specs[PROP_EXPLAINED] =
      g_param_spec_uint("explained", NULL, NULL, 0, G_MAXUINT, 0, DAMA_PARAM_READ);
  g_object_class_install_properties(object_class, PROPS, specs);
  review_changed_signal = dama_signal_new(klass, "review-changed", G_TYPE_NONE);
}

static void dama_guide_init(DamaGuide *self) {}
