#include "session/library/lanes.h"

struct DamaLanes {
  char *path;
  DamaNewsFunc hear;
  void *data;
  DamaWorker *workers[DAMA_LANES];
  DamaWriter *writer;
  DamaStore *reader; /* its lane's */
  bool closed;       /* the main thread's */

  _Atomic uint32_t pushed;
  _Atomic uint32_t writes_queued; /* urgent ones */
  atomic_bool closing;
};

typedef struct {
  DamaLanes *lanes;
  DamaCall call;
  uint32_t epoch; /* in which it read */
  GError *error;
} Job;

typedef struct {
  DamaLanes *lanes;
  DamaNews news;
} Letter;

static void deliver(void *data) {
  g_autofree Letter *letter = data;
  letter->lanes->hear(&letter->news, letter->lanes->data);
  g_clear_error(&letter->news.error);
  g_free(letter->news.aside);
  g_free(letter->news.backup);
}

static void post(const DamaNews *news, void *data) {
  DamaLanes *self = data;
  const Letter letter = {self,
                         {news->kind, news->error ? g_error_copy(news->error) : NULL,
                          g_strdup(news->aside), g_strdup(news->backup)}};
  dama_worker_post(self->workers[DAMA_LANE_WRITER], deliver, g_memdup2(&letter, sizeof letter));
}

static void push(Job *job, DamaLane lane, DamaJobPriority priority, DamaJobFunc run,
                 DamaJobFunc done) {
  DamaLanes *self = job->lanes;
  dama_worker_push(self->workers[lane], priority, run, done, job);
  self->pushed++;
}

static gboolean release_task(void *task) {
  return G_SOURCE_REMOVE;
}

static void finish(void *data) {
  g_autofree Job *job = data;
  DamaCall *call = &job->call;
  if (call->reply)
    call->reply(call->state, job->error);
  if (call->task && job->error)
    g_task_return_error(call->task, g_steal_pointer(&job->error));
  else if (call->task)
    g_task_return_pointer(call->task, call->state, g_steal_pointer(&call->free_state));
  if (call->free_state)
    call->free_state(call->state);
  g_clear_error(&job->error);
  /* The task may hold the library's last reference, and a worker cannot go in its own reply. */
  if (call->task)
    g_idle_add_full(G_PRIORITY_DEFAULT, release_task, call->task, g_object_unref);
}

static bool is_cancelled(Job *job) {
  return job->call.task &&
         g_cancellable_set_error_if_cancelled(g_task_get_cancellable(job->call.task), &job->error);
}

static void run_on_writer(void *data) {
  Job *job = data;
  DamaLanes *self = job->lanes;
  if (job->call.keep) {
    job->call.keep(self->writer, job->call.state);
    /* In trouble, each try can take long; with more writes waiting, the last tries for all. */
    if (!dama_writer_is_in_trouble(self->writer) || self->writes_queued == 1)
      dama_writer_catch_up(self->writer, NULL);
  } else if (!is_cancelled(job)) {
    job->call.write(self->writer, job->call.state, &job->error);
  } else if (dama_writer_is_in_trouble(self->writer)) {
    dama_writer_catch_up(self->writer, NULL);
  }
  self->writes_queued -= job->call.priority == DAMA_JOB_URGENT;
}

static DamaStore *open_for_reading(const DamaLanes *self, GError **error) {
  DamaStore *store = dama_store_open(self->path, DAMA_STORE_READ, error);
  /* Only the writer knows whether the log still belongs to the file. */
  if (store)
    dama_store_leave_untouched(store);
  return store;
}

static void read_with_kept_store(DamaLanes *self, Job *job) {
  if (self->reader && (!dama_store_is_live(self->reader) || !dama_store_is_in_place(self->reader)))
    g_clear_pointer(&self->reader, dama_store_free);
  if (!self->reader)
    self->reader = open_for_reading(self, &job->error);
  if (self->reader && !job->call.read(self->reader, job->call.state, &job->error))
    g_clear_pointer(&self->reader, dama_store_free);
}

static void read_with_own_store(DamaLanes *self, Job *job) {
  g_autoptr(DamaStore) store = open_for_reading(self, &job->error);
  if (!store)
    return;
  if (job->call.lane == DAMA_LANE_BACKUPS)
    dama_store_set_cancel_flag(store, &self->closing);
  job->call.read(store, job->call.state, &job->error);
}

static void examine(void *data) {
  const Job *job = data;
  dama_writer_examine(job->lanes->writer, job->epoch, job->error);
  if (job->call.lane == DAMA_LANE_READER &&
      g_error_matches(job->error, DAMA_STORE_ERROR, DAMA_STORE_ERROR_UNAVAILABLE))
    post(&(DamaNews){DAMA_NEWS_UNREAD}, job->lanes);
}

static void run_read(void *data) {
  Job *job = data;
  DamaLanes *self = job->lanes;
  job->epoch = dama_writer_epoch(self->writer);
  if (is_cancelled(job)) {
    dama_worker_post(self->workers[job->call.lane], finish, job);
    return;
  }
  if (job->call.lane == DAMA_LANE_READER)
    read_with_kept_store(self, job);
  else
    read_with_own_store(self, job);
  if (job->error)
    push(job, DAMA_LANE_WRITER, DAMA_JOB_URGENT, examine, finish);
  else
    dama_worker_post(self->workers[job->call.lane], finish, job);
}

static void push_read(void *data) {
  Job *job = data;
  push(job, job->call.lane, job->call.priority, run_read, NULL);
}

static void run_work(void *data) {
  const Job *job = data;
  job->call.work(job->call.state);
}

void dama_lanes_submit(DamaLanes *self, DamaCall call) {
  Job *job = g_memdup2(&(Job){self, call}, sizeof(Job));
  if (self->closed) {
    job->error = g_error_new_literal(G_IO_ERROR, G_IO_ERROR_CANCELLED, "the library is closed");
    finish(job);
  } else if (call.work) {
    push(job, call.lane, call.priority, run_work, finish);
  } else if (!call.read) {
    self->writes_queued += call.priority == DAMA_JOB_URGENT;
    push(job, DAMA_LANE_WRITER, call.priority, run_on_writer, finish);
  } else if (self->writes_queued > 0) {
    push(job, DAMA_LANE_WRITER, DAMA_JOB_URGENT, push_read, NULL);
  } else {
    push_read(job);
  }
}

static void run_catch_up(void *data) {
  DamaLanes *self = data;
  dama_writer_catch_up(self->writer, NULL);
  self->writes_queued--;
}

static void push_catch_up(DamaLanes *self) {
  if (self->closed)
    return;
  self->writes_queued++;
  dama_worker_push(self->workers[DAMA_LANE_WRITER], DAMA_JOB_URGENT, run_catch_up, NULL, self);
}

void dama_lanes_catch_up(DamaLanes *self) {
  if (self->writes_queued == 0)
    push_catch_up(self);
}

DamaLanes *dama_lanes_new(const char *path, const char *rescue_folder, DamaNewsFunc hear,
                          void *data) {
  DamaLanes *self = g_new0(DamaLanes, 1);
  self->path = g_strdup(path);
  self->hear = hear;
  self->data = data;
  self->writer = dama_writer_new(path, rescue_folder, post, self);
  for (DamaLane lane = 0; lane < DAMA_LANES; lane++)
    self->workers[lane] = dama_worker_new();
  dama_lanes_catch_up(self);
  return self;
}

const DamaWriter *dama_lanes_get_writer(const DamaLanes *self) {
  return self->writer;
}

/* A job on one lane, or its reply, may push to another. */
static void drain(DamaLanes *self, DamaLane last) {
  push_catch_up(self);
  uint32_t pushed = 0;
  do {
    pushed = self->pushed;
    for (DamaLane lane = 0; lane <= last; lane++)
      dama_worker_drain(self->workers[lane]);
  } while (pushed != self->pushed);
}

void dama_lanes_flush(DamaLanes *self) {
  drain(self, DAMA_LANE_FILES);
}

void dama_lanes_close(DamaLanes *self) {
  if (atomic_exchange(&self->closing, true))
    return;
  drain(self, DAMA_LANE_BACKUPS);
  self->closed = true;
  g_clear_pointer(&self->reader, dama_store_free);
  dama_writer_close(self->writer);
}

bool dama_lanes_are_closing(const DamaLanes *self) {
  return self->closing;
}

void dama_lanes_free(DamaLanes *self) {
  dama_lanes_close(self);
  for (DamaLane lane = 0; lane < DAMA_LANES; lane++)
    dama_worker_free(self->workers[lane]);
  dama_writer_free(self->writer);
  g_free(self->path);
  g_free(self);
}
