/* The only way that data passes between threads, besides C11 atomics. It is built on pthreads
 * because ThreadSanitizer cannot see GLib's locks and queues. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef void (*DamaJobFunc)(void *data);

typedef enum { DAMA_JOB_URGENT, DAMA_JOB_BACKGROUND } DamaJobPriority;

/* One thread with a queue of jobs. It belongs to the thread that made it, its owner, whose
 * thread-default main context receives the replies. */
typedef struct DamaWorker DamaWorker;

DamaWorker *dama_worker_new(void);

/* Drains the worker first. Not to be called from one of its own replies. */
void dama_worker_free(DamaWorker *self);

/* Calls `run` on the worker's thread and then `done` (which may be NULL) on the owner's. Jobs of
 * one priority run in order, and urgent ones first. `data` belongs to the worker's thread in
 * between. Any thread may push, so long work can queue its own next slice. */
void dama_worker_push(DamaWorker *self, DamaJobPriority priority, DamaJobFunc run, DamaJobFunc done,
                      void *data);

/* From a running job: calls `reply` on the owner's thread, before that job's `done`. */
void dama_worker_post(DamaWorker *self, DamaJobFunc reply, void *data);

/* Blocks until every job has run and every reply is delivered. For shutdown and tests. */
void dama_worker_drain(DamaWorker *self);

typedef void (*DamaParallelFunc)(uint32_t index, void *data);

/* Calls `func` with each index below `count`, each on its own thread (0 on the caller's), and
 * returns when all have. */
void dama_parallel(uint32_t count, DamaParallelFunc func, void *data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaWorker, dama_worker_free)
