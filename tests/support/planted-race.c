/* A data race on purpose, through the module that carries all data between threads. If
 * ThreadSanitizer did not report it, its silence on the real tests would mean nothing. */
#include "base/threads.h"

#include <stdatomic.h>
#include <stdbool.h>

typedef struct {
  atomic_bool written;
  int value;
} Shared;

static void write_value(void *data) {
  Shared *shared = data;
  shared->value = 1;
  atomic_store_explicit(&shared->written, true, memory_order_relaxed);
}

int main(void) {
  Shared shared = {0};
  g_autoptr(DamaWorker) worker = dama_worker_new();
  dama_worker_push(worker, DAMA_JOB_URGENT, write_value, NULL, &shared);
  /* A relaxed load orders the two accesses in time, but does not synchronise them. */
  while (!atomic_load_explicit(&shared.written, memory_order_relaxed))
    g_usleep(1000);
  g_print("%d\n", shared.value);
  return 0;
}
