#include "base/threads.h"

#include <errno.h>
#include <glib-unix.h>
#include <pthread.h>
#include <stdbool.h>
#include <sys/eventfd.h>

typedef struct Job {
  DamaJobFunc run;
  DamaJobFunc done;
  void *data;
  struct Job *next;
} Job;

typedef struct {
  Job *first;
  Job *last;
} Queue;

struct DamaWorker {
  pthread_t thread;
  int wakeup;
  GSource *source;

  pthread_mutex_t lock; /* guards all that follows */
  pthread_cond_t changed;
  Queue jobs[DAMA_JOB_BACKGROUND + 1];
  Queue replies;
  uint32_t unfinished;
  bool closing;
};

static void queue_push(Queue *queue, Job job) {
  Job *copy = g_memdup2(&job, sizeof job);
  *(queue->first ? &queue->last->next : &queue->first) = copy;
  queue->last = copy;
}

static bool queue_pop(Queue *queue, Job *job) {
  g_autofree Job *first = queue->first;
  if (!first)
    return false;
  *job = *first;
  queue->first = first->next;
  return true;
}

static void start_thread(pthread_t *thread, void *(*func)(void *), void *data) {
  const int failure = pthread_create(thread, NULL, func, data);
  if (failure)
    g_error("cannot start a thread: %s", g_strerror(failure));
}

static void *work(void *data) {
  DamaWorker *self = data;
  pthread_mutex_lock(&self->lock);
  while (!self->closing) {
    Job job;
    if (!queue_pop(&self->jobs[DAMA_JOB_URGENT], &job) &&
        !queue_pop(&self->jobs[DAMA_JOB_BACKGROUND], &job)) {
      pthread_cond_wait(&self->changed, &self->lock);
      continue;
    }
    pthread_mutex_unlock(&self->lock);
    job.run(job.data);
    if (job.done)
      dama_worker_post(self, job.done, job.data);
    pthread_mutex_lock(&self->lock);
    self->unfinished--;
    pthread_cond_broadcast(&self->changed);
  }
  pthread_mutex_unlock(&self->lock);
  return NULL;
}

static bool deliver_one(DamaWorker *self) {
  Job reply;
  pthread_mutex_lock(&self->lock);
  const bool found = queue_pop(&self->replies, &reply);
  pthread_mutex_unlock(&self->lock);
  if (found)
    reply.done(reply.data);
  return found;
}

/* The descriptor counts the replies, so each turn of the main loop takes one and stays short. */
static gboolean on_wakeup(int fd, GIOCondition condition, void *data) {
  eventfd_t count;
  eventfd_read(fd, &count);
  deliver_one(data);
  return G_SOURCE_CONTINUE;
}

DamaWorker *dama_worker_new(void) {
  DamaWorker *self = g_new0(DamaWorker, 1);
  self->wakeup = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK | EFD_SEMAPHORE);
  if (self->wakeup < 0)
    g_error("cannot make an event descriptor: %s", g_strerror(errno));
  self->source = g_unix_fd_source_new(self->wakeup, G_IO_IN);
  g_source_set_callback(self->source, G_SOURCE_FUNC(on_wakeup), self, NULL);
  g_source_attach(self->source, g_main_context_get_thread_default());
  pthread_mutex_init(&self->lock, NULL);
  pthread_cond_init(&self->changed, NULL);
  start_thread(&self->thread, work, self);
  return self;
}

void dama_worker_free(DamaWorker *self) {
  dama_worker_drain(self);
  pthread_mutex_lock(&self->lock);
  self->closing = true;
  pthread_cond_broadcast(&self->changed);
  pthread_mutex_unlock(&self->lock);
  pthread_join(self->thread, NULL);

  g_source_destroy(self->source);
  g_source_unref(self->source);
  close(self->wakeup);
  pthread_cond_destroy(&self->changed);
  pthread_mutex_destroy(&self->lock);
  g_free(self);
}

void dama_worker_push(DamaWorker *self, DamaJobPriority priority, DamaJobFunc run, DamaJobFunc done,
                      void *data) {
  pthread_mutex_lock(&self->lock);
  queue_push(&self->jobs[priority], (Job){.run = run, .done = done, .data = data});
  self->unfinished++;
  pthread_cond_broadcast(&self->changed);
  pthread_mutex_unlock(&self->lock);
}

void dama_worker_post(DamaWorker *self, DamaJobFunc reply, void *data) {
  pthread_mutex_lock(&self->lock);
  queue_push(&self->replies, (Job){.done = reply, .data = data});
  pthread_cond_broadcast(&self->changed);
  pthread_mutex_unlock(&self->lock);
  eventfd_write(self->wakeup, 1);
}

void dama_worker_drain(DamaWorker *self) {
  do {
    pthread_mutex_lock(&self->lock);
    while (self->unfinished > 0 && !self->replies.first)
      pthread_cond_wait(&self->changed, &self->lock);
    pthread_mutex_unlock(&self->lock);
  } while (deliver_one(self));
}

typedef struct {
  pthread_t thread;
  DamaParallelFunc func;
  uint32_t index;
  void *data;
} Branch;

static void *run_branch(void *data) {
  const Branch *branch = data;
  branch->func(branch->index, branch->data);
  return NULL;
}

void dama_parallel(uint32_t count, DamaParallelFunc func, void *data) {
  g_assert(count > 0);
  g_autofree Branch *branches = g_new(Branch, count);
  for (uint32_t i = 1; i < count; i++) {
    branches[i] = (Branch){.func = func, .index = i, .data = data};
    start_thread(&branches[i].thread, run_branch, &branches[i]);
  }
  func(0, data);
  for (uint32_t i = 1; i < count; i++)
    pthread_join(branches[i].thread, NULL);
}
