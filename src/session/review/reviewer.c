/* The main thread deals out single moves to two lanes, so that another game, a try or a hold takes
 * over at once and wastes little. */
#include "session/review/reviewer.h"

#include "base/threads.h"
#include "review/judge.h"
#include "session/review/review-task.h"

enum { LANES = 2 };

typedef struct Lane Lane;

/* One move to judge, for a task or else for a try. */
typedef struct {
  Lane *lane;
  GArray *history;
  DamaMove move;
  atomic_bool stop;
  DamaVerdict verdict;
  bool judged;

  DamaReviewTask *task;
  uint32_t ply;
  DamaTryFunc func;
  GObject *owner;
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
  Job *waiting_try;
  DamaReviewTask *shown;
  GPtrArray *leftovers; /* of tasks that were closed while they ran */

  DamaReviewTask *queue_head;
  GQueue queue; /* of DamaGameRef, after the head */
  uint32_t queue_done;
};

G_DEFINE_FINAL_TYPE(DamaReviewer, dama_reviewer, G_TYPE_OBJECT)

static void update(DamaReviewer *self, DamaReviewTask *changed);

static void job_free(Job *job) {
  g_array_unref(job->history);
  g_clear_object(&job->task);
  g_clear_object(&job->owner);
  g_free(job);
}

static void run_job(void *data) {
  Job *job = data;
  Lane *lane = job->lane;
  if (!lane->judge)
    lane->judge = dama_judge_new(1);
  job->judged = dama_judge_move(lane->judge, &g_array_index(job->history, DamaPosition, 0),
                                job->history->len, job->move, &job->stop, &job->verdict);
}

static void job_done(void *data) {
  Job *job = data;
  DamaReviewer *self = job->lane->reviewer;
  job->lane->job = NULL;
  const bool stands = job->judged && !atomic_load(&job->stop);
  if (job->task)
    dama_review_task_return(job->task, job->ply, stands ? &job->verdict : NULL);
  else if (stands)
    job->func(job->owner, &job->verdict);
  update(self, stands ? job->task : NULL);
  job_free(job);
}

static Job *job_from(DamaReviewTask *task) {
  const uint32_t ply = task ? dama_review_task_take(task) : 0;
  if (ply == 0)
    return NULL;
  const DamaReview *review = dama_review_task_get_review(task);
  Job *job = g_new0(Job, 1);
  job->history = g_array_new(FALSE, FALSE, sizeof(DamaPosition));
  g_array_append_vals(job->history, dama_review_positions(review), ply);
  job->move = dama_review_move(review, ply);
  job->task = g_object_ref(task);
  job->ply = ply;
  return job;
}

static Job *next_job(DamaReviewer *self) {
  if (self->waiting_try || self->held)
    return g_steal_pointer(&self->waiting_try);
  Job *job = job_from(self->shown);
  for (guint i = 0; !job && i < self->leftovers->len; i++)
    job = job_from(self->leftovers->pdata[i]);
  return job ? job : job_from(self->queue_head);
}

static void fill_lanes(DamaReviewer *self) {
  for (Lane *lane = self->lanes; lane < self->lanes + LANES; lane++) {
    if (lane->job || !(lane->job = next_job(self)))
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

static DamaReviewTask *new_task(DamaReviewer *self, DamaGameRef *entry, const DamaRecord *record) {
  DamaReviewTask *task = dama_review_task_new(self->library, entry, record);
  g_signal_connect_object(task, "loaded", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  return task;
}

static void begin_queue_head(DamaReviewer *self) {
  g_autoptr(DamaGameRef) entry = g_queue_pop_head(&self->queue);
  self->queue_head = entry ? new_task(self, entry, NULL) : NULL;
  if (entry)
    dama_review_task_set_wanted(self->queue_head, true);
}

static void advance_queue(DamaReviewer *self) {
  uint32_t finished = 0;
  if (!dama_review_task_is_running(self->queue_head)) {
    g_object_unref(self->queue_head);
    self->queue_done++;
    begin_queue_head(self);
  }
  if (!self->queue_head) {
    finished = self->queue_done;
    self->queue_done = 0;
  }
  g_signal_emit_by_name(self, "queue-changed");
  if (finished > 0)
    g_signal_emit_by_name(self, "queue-finished", finished);
}

/* After anything has happened; `changed` is the task that it happened to, or NULL. */
static void update(DamaReviewer *self, DamaReviewTask *changed) {
  if (!self->library)
    return;
  fill_lanes(self);
  if (!changed)
    return;
  if (changed == self->shown)
    g_signal_emit_by_name(self, "changed");
  else if (changed == self->queue_head)
    advance_queue(self);
  else if (!dama_review_task_is_running(changed))
    g_ptr_array_remove(self->leftovers, changed);
}

static void dispose(GObject *object) {
  DamaReviewer *self = DAMA_REVIEWER(object);
  /* Without it, the last replies start nothing new. */
  g_autoptr(DamaLibrary) library = g_steal_pointer(&self->library);
  stop_reviews(self);
  stop_jobs_of(self, NULL);
  for (Lane *lane = self->lanes; lane < self->lanes + LANES; lane++) {
    g_clear_pointer(&lane->worker, dama_worker_free);
    g_clear_pointer(&lane->judge, dama_judge_free);
  }
  g_clear_pointer(&self->waiting_try, job_free);
  g_clear_object(&self->shown);
  g_clear_pointer(&self->leftovers, g_ptr_array_unref);
  g_clear_object(&self->queue_head);
  g_queue_clear_full(&self->queue, g_object_unref);
  G_OBJECT_CLASS(dama_reviewer_parent_class)->dispose(object);
}

static void dama_reviewer_class_init(DamaReviewerClass *class) {
  G_OBJECT_CLASS(class)->dispose = dispose;
  g_signal_new("changed", DAMA_TYPE_REVIEWER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               0);
  g_signal_new("queue-changed", DAMA_TYPE_REVIEWER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 0);
  g_signal_new("queue-finished", DAMA_TYPE_REVIEWER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void dama_reviewer_init(DamaReviewer *self) {
  for (size_t i = 0; i < LANES; i++)
    self->lanes[i].reviewer = self;
  self->leftovers = g_ptr_array_new_with_free_func(g_object_unref);
}

DamaReviewer *dama_reviewer_new(DamaLibrary *library) {
  DamaReviewer *self = g_object_new(DAMA_TYPE_REVIEWER, NULL);
  self->library = g_object_ref(library);
  return self;
}

static void put_away_shown(DamaReviewer *self) {
  if (dama_reviewer_is_running(self))
    g_ptr_array_add(self->leftovers, g_steal_pointer(&self->shown));
  g_clear_object(&self->shown);
}

static void show(DamaReviewer *self, DamaGameRef *entry, const DamaRecord *record) {
  if (self->shown && dama_review_task_is_for(self->shown, entry, record))
    return;
  put_away_shown(self);
  for (guint i = 0; !self->shown && i < self->leftovers->len; i++)
    if (dama_review_task_is_for(self->leftovers->pdata[i], entry, record))
      self->shown = g_ptr_array_steal_index(self->leftovers, i);
  if (!self->shown)
    self->shown = new_task(self, entry, record);
}

void dama_reviewer_start(DamaReviewer *self, DamaGameRef *entry, const DamaRecord *record) {
  show(self, entry, record);
  dama_review_task_set_wanted(self->shown, true);
  update(self, self->shown);
}

void dama_reviewer_open(DamaReviewer *self, DamaGameRef *entry, const DamaRecord *record) {
  show(self, entry, record);
  update(self, self->shown);
}

void dama_reviewer_cancel(DamaReviewer *self) {
  if (!self->shown)
    return;
  dama_review_task_set_wanted(self->shown, false);
  stop_jobs_of(self, self->shown);
  update(self, self->shown);
}

void dama_reviewer_close(DamaReviewer *self) {
  if (!self->shown)
    return;
  put_away_shown(self);
  g_signal_emit_by_name(self, "changed");
}

const DamaReview *dama_reviewer_get_review(DamaReviewer *self) {
  return self->shown ? dama_review_task_get_review(self->shown) : NULL;
}

bool dama_reviewer_is_running(DamaReviewer *self) {
  return self->shown && dama_review_task_is_running(self->shown);
}

static double progress_of(DamaReviewTask *task) {
  const DamaReview *review = task ? dama_review_task_get_review(task) : NULL;
  if (!review)
    return 0;
  const uint32_t plies = dama_review_plies(review);
  return plies > 0 ? (double)dama_review_done(review) / plies : 1;
}

double dama_reviewer_get_progress(DamaReviewer *self) {
  return progress_of(self->shown);
}

void dama_reviewer_enqueue(DamaReviewer *self, DamaGameRef *entry) {
  g_queue_push_tail(&self->queue, g_object_ref(entry));
  if (!self->queue_head)
    begin_queue_head(self);
  g_signal_emit_by_name(self, "queue-changed");
}

void dama_reviewer_cancel_queue(DamaReviewer *self) {
  if (!self->queue_head)
    return;
  stop_jobs_of(self, self->queue_head);
  g_clear_object(&self->queue_head);
  g_queue_clear_full(&self->queue, g_object_unref);
  self->queue_done = 0;
  g_signal_emit_by_name(self, "queue-changed");
}

double dama_reviewer_get_queue_progress(DamaReviewer *self, uint32_t *done, uint32_t *total) {
  *done = self->queue_done;
  *total = self->queue_head ? self->queue_done + 1 + self->queue.length : 0;
  return *total > 0 ? (*done + progress_of(self->queue_head)) / *total : 0;
}

void dama_reviewer_set_held(DamaReviewer *self, bool held) {
  self->held = held;
  if (held)
    stop_reviews(self);
  update(self, NULL);
}

void dama_reviewer_try(DamaReviewer *self, const DamaNode *node, DamaMove move, DamaTryFunc judged,
                       GObject *owner) {
  Job *job = g_new0(Job, 1);
  job->history = dama_node_history(node);
  job->move = move;
  job->func = judged;
  job->owner = g_object_ref(owner);
  g_clear_pointer(&self->waiting_try, job_free);
  self->waiting_try = job;
  stop_jobs_of(self, NULL);
  stop_reviews(self);
  update(self, NULL);
}
