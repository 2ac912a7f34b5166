#include "session/review/review-task.h"

#include "session/signals.h"

G_STATIC_ASSERT((int)DAMA_MISTAKE_KINDS <= (int)DAMA_STORED_MISTAKE_KINDS);

struct _DamaReviewTask {
  GObject parent_instance;
  DamaLibrary *library; /* weak: it keeps tasks alive while it loads */
  DamaGameRef *ref;
  DamaRecord *record;
  DamaReview *review;
  bool loading;
  bool wanted;
};

G_DEFINE_FINAL_TYPE(DamaReviewTask, dama_review_task, G_TYPE_OBJECT)

static guint changed_signal;

static void finalize(GObject *object) {
  DamaReviewTask *self = DAMA_REVIEW_TASK(object);
  g_clear_weak_pointer(&self->library);
  g_clear_object(&self->ref);
  dama_record_free(self->record);
  dama_review_free(self->review);
  G_OBJECT_CLASS(dama_review_task_parent_class)->finalize(object);
}

static void dama_review_task_class_init(DamaReviewTaskClass *class) {
  G_OBJECT_CLASS(class)->finalize = finalize;
  changed_signal = dama_signal_new(class, "changed", G_TYPE_NONE);
}

static void dama_review_task_init(DamaReviewTask *self) {}

/* Another engine's review is shown until a new one is asked for. */
static void renew_if_wanted(DamaReviewTask *self) {
  if (!self->wanted || !self->record || (self->review && !dama_review_is_outdated(self->review)))
    return;
  dama_review_free(self->review);
  self->review = dama_review_new(self->record);
}

static void take_review(DamaReviewTask *self, const char *text) {
  DamaReview *stored = dama_review_deserialize(text, self->record);
  if (stored) {
    dama_review_free(self->review);
    self->review = stored;
  }
  self->loading = false;
  renew_if_wanted(self);
  g_signal_emit(self, changed_signal, 0);
}

static void review_loaded(GObject *library, GAsyncResult *result, void *data) {
  g_autoptr(DamaReviewTask) self = data;
  g_autofree char *text = dama_library_load_review_finish(DAMA_LIBRARY(library), result, NULL);
  take_review(self, text);
}

static void record_loaded(GObject *library, GAsyncResult *result, void *data) {
  g_autoptr(DamaReviewTask) self = data;
  self->record = dama_library_load_finish(DAMA_LIBRARY(library), result, NULL, NULL);
  if (self->record)
    dama_library_load_review_async(self->library, self->ref, NULL, review_loaded,
                                   g_object_ref(self));
  else
    take_review(self, NULL);
}

DamaReviewTask *dama_review_task_new(DamaLibrary *library, DamaGameRef *ref,
                                     const DamaRecord *record) {
  DamaReviewTask *self = g_object_new(DAMA_TYPE_REVIEW_TASK, NULL);
  g_set_weak_pointer(&self->library, library);
  g_set_object(&self->ref, ref);
  self->record = record ? dama_record_copy(record) : NULL;
  self->loading = true;
  if (record)
    dama_library_load_review_async(library, ref, NULL, review_loaded, g_object_ref(self));
  else
    dama_library_load_async(library, ref, NULL, record_loaded, g_object_ref(self));
  return self;
}

bool dama_review_task_is_for(DamaReviewTask *self, DamaGameRef *ref, const DamaRecord *record) {
  return dama_game_ref_equal(ref, self->ref) && self->review &&
         dama_review_matches(self->review, record);
}

void dama_review_task_set_wanted(DamaReviewTask *self, bool wanted) {
  self->wanted = wanted;
  renew_if_wanted(self);
  g_signal_emit(self, changed_signal, 0);
}

static bool is_unfinished(const DamaReviewTask *self) {
  return self->review && !dama_review_is_finished(self->review);
}

bool dama_review_task_is_running(DamaReviewTask *self) {
  return self->wanted && (self->loading || is_unfinished(self));
}

const DamaReview *dama_review_task_get_review(DamaReviewTask *self) {
  return self->review;
}

double dama_review_task_get_progress(DamaReviewTask *self) {
  return self->review ? dama_review_progress(self->review) : 0;
}

DamaReviewJob *dama_review_task_take(DamaReviewTask *self) {
  return self->wanted && !self->loading && self->review ? dama_review_take_job(self->review) : NULL;
}

static void store(DamaReviewTask *self) {
  DamaStoredReviewStats stats = {0};
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++) {
    const DamaReviewSummary summary = dama_review_summary(self->review, side);
    stats.sides[side].accuracy = summary.accuracy;
    memcpy(stats.sides[side].counts, summary.kinds, sizeof summary.kinds);
  }
  g_autofree char *text = dama_review_serialize(self->review);
  dama_library_save_review(self->library, self->ref, self->record, text,
                           dama_review_engine_version(self->review), &stats);
}

void dama_review_task_return(DamaReviewTask *self, DamaReviewJob *job) {
  dama_review_return_job(self->review, job);
  if (!is_unfinished(self) && self->library)
    store(self);
  g_signal_emit(self, changed_signal, 0);
}
