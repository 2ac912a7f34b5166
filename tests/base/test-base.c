#include "base/json.h"
#include "base/threads.h"

#include <math.h>
#include <stdatomic.h>

static void test_json(void) {
  g_autoptr(GString) out = g_string_new(NULL);
  dama_json_begin_object(out, NULL);
  dama_json_string(out, "name", "a\"b\\\n[");
  dama_json_begin_array(out, "values");
  dama_json_int(out, NULL, -3);
  dama_json_double(out, NULL, 0.5);
  dama_json_double(out, NULL, NAN);
  dama_json_end_array(out);
  dama_json_end_object(out);
  g_assert_cmpstr(out->str, ==,
                  "{\"name\": \"a\\\"b\\\\\\u000a[\", \"values\": [-3, 0.500, null]}");
}

typedef struct {
  atomic_bool released;
  GString *order;
} Log;

static void block(void *data) {
  Log *log = data;
  while (!log->released)
    g_usleep(100);
}

static void log_urgent(void *data) {
  g_string_append(((Log *)data)->order, "u");
}

static void log_background(void *data) {
  g_string_append(((Log *)data)->order, "b");
}

static void test_urgent_jobs_go_first(void) {
  g_autoptr(GString) order = g_string_new(NULL);
  Log log = {.order = order};
  g_autoptr(DamaWorker) worker = dama_worker_new();
  dama_worker_push(worker, DAMA_JOB_URGENT, block, NULL, &log);
  dama_worker_push(worker, DAMA_JOB_BACKGROUND, block, log_background, &log);
  dama_worker_push(worker, DAMA_JOB_URGENT, block, log_urgent, &log);
  log.released = true;
  while (order->len < 2)
    g_main_context_iteration(NULL, TRUE);
  g_assert_cmpstr(order->str, ==, "ub");

  dama_worker_push(worker, DAMA_JOB_URGENT, log_urgent, log_background, &log);
  dama_worker_drain(worker);
  g_assert_cmpstr(order->str, ==, "ubub");
}

static void set_bit(uint32_t index, void *data) {
  atomic_fetch_or((atomic_uint *)data, 1U << index);
}

static void test_parallel(void) {
  atomic_uint bits = 0;
  dama_parallel(3, set_bit, &bits);
  g_assert_cmpuint(bits, ==, 7);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/base/json", test_json);
  g_test_add_func("/base/worker", test_urgent_jobs_go_first);
  g_test_add_func("/base/parallel", test_parallel);
  return g_test_run();
}
