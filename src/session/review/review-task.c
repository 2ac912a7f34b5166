#include "session/review/review-task.h"

#include "session/signals.h"

G_STATIC_ASSERT((int)DAMA_MISTAKE_KINDS <= (int)DAMA_STORED_MISTAKE_KINDS);

struct _DamaReviewTask {
  GObject parent_instance;
  DamaLibrary *library; /* weak: it keeps tasks alive while it loads */
  DamaGameRef *ref;
  DamaRecord *record;
  DamaReview *review; /* finished and stored */
  DamaReview *draft;
  GPtrArray *jobs; /* those of the draft that are out */
  bool loading;
  uint32_t wanted;
};

G_DEFINE_FINAL_TYPE(DamaReviewTask, dama_review_task, G_TYPE_OBJECT)

static guint changed_signal;

static void finalize(GObject *object) {
  DamaReviewTask *self = DAMA_REVIEW_TASK(object);
  g_clear_weak_pointer(&self->library);
  g_clear_object(&self->ref);
  dama_record_free(self->record);
  dama_review_free(self->review);
  dama_review_free(self->draft);
  g_ptr_array_unref(self->jobs);
  G_OBJECT_CLASS(dama_review_task_parent_class)->finalize(object);
}

static void dama_review_task_class_init(DamaReviewTaskClass *class) {
  G_OBJECT_CLASS(class)->finalize = finalize;
  changed_signal = dama_signal_new(class, "changed", G_TYPE_NONE);
}

static void dama_review_task_init(DamaReviewTask *self) {
  self->jobs = g_ptr_array_new();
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

static bool will_do(const DamaReview *review, uint32_t effort) {
  return review && !dama_review_is_outdated(review) && dama_review_effort(review) >= effort;
}

static DamaReview *steal_draft(DamaReviewTask *self) {
  g_ptr_array_set_size(self->jobs, 0);
  return g_steal_pointer(&self->draft);
}

/* Begins the draft that is wanted, or puts it in the review's place once it is finished. */
static void proceed(DamaReviewTask *self) {
  /* Freed only when all who show it have heard of the change. */
  DamaReview *former = NULL;
  if (self->wanted && self->record && !self->loading && !will_do(self->review, self->wanted)) {
    if (!self->draft || dama_review_effort(self->draft) != self->wanted) {
      former = steal_draft(self);
      self->draft = dama_review_new_with_effort(self->record, self->wanted);
    }
    if (dama_review_is_finished(self->draft)) {
      dama_review_free(former);
      former = self->review;
      self->review = steal_draft(self);
      if (self->library)
        store(self);
    }
  }
  g_signal_emit(self, changed_signal, 0);
  dama_review_free(former);
}

static void take_review(DamaReviewTask *self, const char *text) {
  self->review = dama_review_deserialize(text, self->record);
  self->loading = false;
  proceed(self);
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

static DamaReviewTask *create(DamaLibrary *library, DamaGameRef *ref, const DamaRecord *record) {
  DamaReviewTask *self = g_object_new(DAMA_TYPE_REVIEW_TASK, NULL);
  g_set_weak_pointer(&self->library, library);
  g_set_object(&self->ref, ref);
  self->record = record ? dama_record_copy(record) : NULL;
  return self;
}

DamaReviewTask *dama_review_task_new(DamaLibrary *library, DamaGameRef *ref,
                                     const DamaRecord *record) {
  DamaReviewTask *self = create(library, ref, record);
  self->loading = true;
  if (record)
    dama_library_load_review_async(library, ref, NULL, review_loaded, g_object_ref(self));
  else
    dama_library_load_async(library, ref, NULL, record_loaded, g_object_ref(self));
  return self;
}

DamaReviewTask *dama_review_task_new_quiet(DamaLibrary *library, DamaGameRef *ref,
                                           const DamaRecord *record) {
  DamaReviewTask *self = create(library, ref, record);
  self->draft = dama_review_new(record);
  return self;
}

void dama_review_task_follow(DamaReviewTask *self, const DamaRecord *record) {
  dama_record_free(self->record);
  self->record = dama_record_copy(record);
  dama_review_follow(self->draft, record);
}

bool dama_review_task_is_for(DamaReviewTask *self, DamaGameRef *ref, const DamaRecord *record) {
  const DamaReview *review = dama_review_task_get_review(self);
  return dama_game_ref_equal(ref, self->ref) && review && dama_review_matches(review, record);
}

void dama_review_task_want(DamaReviewTask *self, uint32_t effort) {
  self->wanted = effort;
  proceed(self);
}

bool dama_review_task_is_running(DamaReviewTask *self) {
  return self->wanted && (self->loading || (self->record && !will_do(self->review, self->wanted)));
}

const DamaReview *dama_review_task_get_review(DamaReviewTask *self) {
  return self->review ? self->review : self->draft;
}

double dama_review_task_get_progress(DamaReviewTask *self) {
  const DamaReview *review =
      dama_review_task_is_running(self) ? self->draft : dama_review_task_get_review(self);
  return review ? dama_review_progress(review) : 0;
}

DamaReviewJob *dama_review_task_take(DamaReviewTask *self) {
  DamaReviewJob *job = self->draft ? dama_review_take_job(self->draft) : NULL;
  if (job)
    g_ptr_array_add(self->jobs, job);
  return job;
}

void dama_review_task_return(DamaReviewTask *self, DamaReviewJob *job) {
  if (g_ptr_array_remove(self->jobs, job))
    dama_review_return_job(self->draft, job);
  else
    dama_review_job_free(job);
  proceed(self);
}
