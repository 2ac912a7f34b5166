/* The main thread deals out single searches to two lanes, so that another game, a try or a hold
 * takes over at once and wastes little. */
#include "session/review/reviewer.h"

#include "base/threads.h"
#include "review/judge.h"
#include "session/signals.h"

enum { LANES = 2 };

typedef struct Lane Lane;

/* One search for a task, or else one try to judge. */
typedef struct {
  Lane *lane;
  GArray *history;
  DamaMove move;
  DamaMove *solution;
  size_t solution_length;
  atomic_bool stop;
  DamaVerdict verdict;
  bool judged;

  DamaReviewTask *task;
  DamaReviewJob *search;
  GTask *call;
} Job;

struct Lane {
  DamaReviewer *reviewer;
  DamaWorker *worker; /* made when first needed */
  DamaJudge *judge;   /* the worker's own */
  Job *job;
};

struct _DamaReviewer {
  GObject parent_instance;
  DamaLibrary *library;
  Lane lanes[LANES];
  bool held;
  GQueue tries;       /* of Job */
  GPtrArray *running; /* of DamaReviewTask, the latest first */

  DamaReviewTask *queue_head;
  GQueue queue; /* of DamaGameRef, after the head */
  uint32_t queue_done;

  DamaReviewTask *prepared;
  DamaGameRef *prepared_ref;
};

G_DEFINE_FINAL_TYPE(DamaReviewer, dama_reviewer, G_TYPE_OBJECT)

typedef enum { QUEUE_CHANGED, QUEUE_FINISHED, SIGNALS } Signal;
static guint signals[SIGNALS];

static void fill_lanes(DamaReviewer *self);

static void finish_job(void *data) {
  g_autofree Job *job = data;
  const DamaVerdict *verdict = job->judged && !atomic_load(&job->stop) ? &job->verdict : NULL;
  if (job->task)
    dama_review_task_return(job->task, job->search);
  else
    g_task_return_pointer(job->call, g_memdup2(verdict, sizeof *verdict), g_free);
  g_clear_pointer(&job->history, g_array_unref);
  g_free(job->solution);
  g_clear_object(&job->task);
  g_clear_object(&job->call);
}

static void run_job(void *data) {
  Job *job = data;
  Lane *lane = job->lane;
  if (!lane->judge)
    lane->judge = dama_judge_new(1);
  if (job->search)
    dama_review_job_run(job->search, lane->judge, &job->stop);
  else
    job->judged = dama_judge_try(lane->judge, &g_array_index(job->history, DamaPosition, 0),
                                 job->history->len, job->move, job->solution, job->solution_length,
                                 &job->stop, &job->verdict);
}

static void job_done(void *data) {
  Job *job = data;
  DamaReviewer *self = job->lane->reviewer;
  job->lane->job = NULL;
  finish_job(job);
  fill_lanes(self);
}

static Job *job_from(DamaReviewTask *task) {
  DamaReviewJob *search = task ? dama_review_task_take(task) : NULL;
  if (!search)
    return NULL;
  Job *job = g_new0(Job, 1);
  job->task = g_object_ref(task);
  job->search = search;
  return job;
}

static Job *next_job(DamaReviewer *self, const Lane *lane) {
  if (self->tries.length > 0 || self->held)
    return g_queue_pop_head(&self->tries);
  Job *job = NULL;
  for (guint i = 0; !job && i < self->running->len; i++)
    job = job_from(self->running->pdata[i]);
  if (!job)
    job = job_from(self->queue_head);
  /* The other core is left to the window and the hints. */
  return job || lane != self->lanes ? job : job_from(self->prepared);
}

static void fill_lanes(DamaReviewer *self) {
  if (!self->library)
    return;
  for (Lane *lane = self->lanes; lane < self->lanes + LANES; lane++) {
    if (lane->job || !(lane->job = next_job(self, lane)))
      continue;
    if (!lane->worker)
      lane->worker = dama_worker_new();
    lane->job->lane = lane;
    dama_worker_push(lane->worker, DAMA_JOB_URGENT, run_job, job_done, lane->job);
  }
}

/* A NULL `task` stops the tries. */
static void stop_jobs_of(DamaReviewer *self, const DamaReviewTask *task) {
  for (Lane *lane = self->lanes; lane < self->lanes + LANES; lane++)
    if (lane->job && lane->job->task == task)
      atomic_store(&lane->job->stop, true);
}

static void stop_reviews(DamaReviewer *self) {
  for (Lane *lane = self->lanes; lane < self->lanes + LANES; lane++)
    if (lane->job && lane->job->task)
      atomic_store(&lane->job->stop, true);
}

static void advance_queue(DamaReviewer *self);

static void begin_queue_head(DamaReviewer *self) {
  g_autoptr(DamaGameRef) ref = g_queue_pop_head(&self->queue);
  if (!ref)
    return;
  self->queue_head = dama_review_task_new(self->library, ref, NULL);
  dama_review_task_want(self->queue_head, 1);
  g_signal_connect_swapped(self->queue_head, "changed", G_CALLBACK(advance_queue), self);
}

static void drop_queue_head(DamaReviewer *self) {
  stop_jobs_of(self, self->queue_head);
  g_signal_handlers_disconnect_by_data(self->queue_head, self);
  g_clear_object(&self->queue_head);
}

static void advance_queue(DamaReviewer *self) {
  uint32_t finished = 0;
  if (!dama_review_task_is_running(self->queue_head)) {
    drop_queue_head(self);
    self->queue_done++;
    begin_queue_head(self);
  }
  if (!self->queue_head) {
    finished = self->queue_done;
    self->queue_done = 0;
  }
  fill_lanes(self);
  g_signal_emit(self, signals[QUEUE_CHANGED], 0);
  if (finished > 0)
    g_signal_emit(self, signals[QUEUE_FINISHED], 0, finished);
}

static void on_task_changed(DamaReviewer *self, DamaReviewTask *task) {
  if (!dama_review_task_is_running(task)) {
    stop_jobs_of(self, task);
    g_signal_handlers_disconnect_by_data(task, self);
    g_ptr_array_remove(self->running, task);
  }
  fill_lanes(self);
}

static void dispose(GObject *object) {
  DamaReviewer *self = DAMA_REVIEWER(object);
  /* Without it, the last replies start nothing new. */
  g_autoptr(DamaLibrary) library = g_steal_pointer(&self->library);
  dama_reviewer_cancel_all(self);
  stop_jobs_of(self, NULL);
  for (Lane *lane = self->lanes; lane < self->lanes + LANES; lane++) {
    g_clear_pointer(&lane->worker, dama_worker_free);
    g_clear_pointer(&lane->judge, dama_judge_free);
  }
  g_queue_clear_full(&self->tries, finish_job);
  G_OBJECT_CLASS(dama_reviewer_parent_class)->dispose(object);
}

static void finalize(GObject *object) {
  g_ptr_array_unref(DAMA_REVIEWER(object)->running);
  G_OBJECT_CLASS(dama_reviewer_parent_class)->finalize(object);
}

static void dama_reviewer_class_init(DamaReviewerClass *class) {
  G_OBJECT_CLASS(class)->dispose = dispose;
  G_OBJECT_CLASS(class)->finalize = finalize;
  signals[QUEUE_CHANGED] = dama_signal_new(class, "queue-changed", G_TYPE_NONE);
  signals[QUEUE_FINISHED] = dama_signal_new(class, "queue-finished", G_TYPE_UINT);
}

static void dama_reviewer_init(DamaReviewer *self) {
  for (size_t i = 0; i < LANES; i++)
    self->lanes[i].reviewer = self;
  self->running = g_ptr_array_new_with_free_func(g_object_unref);
}

DamaReviewer *dama_reviewer_new(DamaLibrary *library) {
  DamaReviewer *self = g_object_new(DAMA_TYPE_REVIEWER, NULL);
  self->library = g_object_ref(library);
  return self;
}

DamaReviewTask *dama_reviewer_open(DamaReviewer *self, DamaGameRef *ref, const DamaRecord *record) {
  for (guint i = 0; i < self->running->len; i++)
    if (dama_review_task_is_for(self->running->pdata[i], ref, record))
      return g_object_ref(self->running->pdata[i]);
  return dama_review_task_new(self->library, ref, record);
}

void dama_reviewer_start(DamaReviewer *self, DamaReviewTask *task, uint32_t effort) {
  if (g_ptr_array_find(self->running, task, NULL))
    return;
  g_ptr_array_insert(self->running, 0, g_object_ref(task));
  g_signal_connect_swapped(task, "changed", G_CALLBACK(on_task_changed), self);
  dama_review_task_want(task, effort);
}

void dama_reviewer_unprepare(DamaReviewer *self, DamaGameRef *ref) {
  if (!self->prepared || !dama_game_ref_equal(ref, self->prepared_ref))
    return;
  stop_jobs_of(self, self->prepared);
  g_clear_object(&self->prepared);
  g_clear_object(&self->prepared_ref);
}

void dama_reviewer_prepare(DamaReviewer *self, DamaGameRef *ref, const DamaRecord *record) {
  if (self->prepared && dama_game_ref_equal(ref, self->prepared_ref)) {
    dama_review_task_follow(self->prepared, record);
  } else {
    dama_reviewer_unprepare(self, self->prepared_ref);
    self->prepared = dama_review_task_new_quiet(self->library, ref, record);
    self->prepared_ref = g_object_ref(ref);
  }
  fill_lanes(self);
}

DamaReviewTask *dama_reviewer_start_prepared(DamaReviewer *self, DamaGameRef *ref,
                                             const DamaRecord *record) {
  if (!self->prepared || !dama_review_task_is_for(self->prepared, ref, record))
    return NULL;
  DamaReviewTask *task = g_steal_pointer(&self->prepared);
  g_clear_object(&self->prepared_ref);
  dama_reviewer_start(self, task, 1);
  return task;
}

bool dama_reviewer_is_resting(DamaReviewer *self) {
  for (const Lane *lane = self->lanes; lane < self->lanes + LANES; lane++)
    if (lane->job)
      return false;
  return true;
}

void dama_reviewer_cancel(DamaReviewer *self, DamaReviewTask *task) {
  if (g_ptr_array_find(self->running, task, NULL))
    dama_review_task_want(task, 0);
}

void dama_reviewer_cancel_all(DamaReviewer *self) {
  dama_reviewer_unprepare(self, self->prepared_ref);
  dama_reviewer_cancel_queue(self);
  while (self->running->len > 0)
    dama_reviewer_cancel(self, self->running->pdata[self->running->len - 1]);
}

void dama_reviewer_enqueue(DamaReviewer *self, DamaGameRef *ref) {
  g_queue_push_tail(&self->queue, g_object_ref(ref));
  if (!self->queue_head)
    begin_queue_head(self);
  g_signal_emit(self, signals[QUEUE_CHANGED], 0);
}

void dama_reviewer_cancel_queue(DamaReviewer *self) {
  if (!self->queue_head)
    return;
  drop_queue_head(self);
  g_queue_clear_full(&self->queue, g_object_unref);
  self->queue_done = 0;
  g_signal_emit(self, signals[QUEUE_CHANGED], 0);
}

double dama_reviewer_get_queue_progress(DamaReviewer *self, uint32_t *done, uint32_t *total) {
  *done = self->queue_done;
  *total = self->queue_head ? self->queue_done + 1 + self->queue.length : 0;
  return *total > 0 ? (*done + dama_review_task_get_progress(self->queue_head)) / *total : 0;
}

void dama_reviewer_set_held(DamaReviewer *self, bool held) {
  self->held = held;
  if (held)
    stop_reviews(self);
  fill_lanes(self);
}

void dama_reviewer_judge_async(DamaReviewer *self, const GArray *history, DamaMove move,
                               const DamaMove *solution, size_t solution_length,
                               GCancellable *cancellable, GAsyncReadyCallback callback,
                               void *data) {
  Job *job = g_new0(Job, 1);
  job->history = g_array_copy((GArray *)history);
  job->move = move;
  job->solution = g_memdup2(solution, solution_length * sizeof *solution);
  job->solution_length = solution_length;
  job->call = g_task_new(NULL, cancellable, callback, data);
  g_queue_push_tail(&self->tries, job);
  stop_reviews(self);
  fill_lanes(self);
}

DamaVerdict *dama_reviewer_judge_finish(GAsyncResult *result) {
  return g_task_propagate_pointer(G_TASK(result), NULL);
}
