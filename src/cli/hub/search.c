#include "cli/hub/search.h"

#include "base/threads.h"
#include "cli/hub/text.h"

#include <inttypes.h>
#include <stdio.h>

/* The depths before this many nodes pass too quickly to be read. Nodes, not time, so that a search
 * to a fixed depth prints the same lines on any machine. */
enum { FIRST_REPORTED_NODES = 10000 };

struct DamaHubSearch {
  DamaWorker *worker;
  DamaEngine *engine;
  DamaPosition *history;
  DamaSearchRequest request;
  DamaLimits after_ponder;
  DamaSearchResult result;
  uint32_t said_depth; /* with said_nodes, the last info line of this search */
  uint64_t said_nodes;
  atomic_bool stop;
  bool pondering;
  bool holds_answer;
};

void dama_hub_say(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *line = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  puts(line);
  fflush(stdout);
}

static void say_info(DamaHubSearch *self, const DamaSearchResult *result) {
  self->said_depth = result->depth;
  self->said_nodes = result->nodes;
  const DamaLine *line = &result->lines[0];
  g_autoptr(GString) moves = g_string_new(NULL);
  for (uint32_t i = 0; i < line->length; i++) {
    g_string_append(moves, i ? " " : "");
    dama_hub_move_append(moves, line->moves[i]);
  }
  const int64_t ms = result->elapsed_ms;
  const uint64_t nps_tenths = result->nodes / 100 / MAX(ms, 1); /* of a million */
  dama_hub_say("info depth=%u score=%s%d.%02d nodes=%" PRIu64 " time=%" PRId64 ".%03" PRId64
               " nps=%" PRIu64 ".%" PRIu64 " pv=\"%s\"",
               result->depth, line->score < 0 ? "-" : "", ABS(line->score) / 100,
               ABS(line->score) % 100, result->nodes, ms / 1000, ms % 1000, nps_tenths / 10,
               nps_tenths % 10, moves->str);
}

static void say_done(DamaHubSearch *self) {
  const DamaSearchResult *result = &self->result;
  static const char *const keys[] = {" move=", " ponder="};
  g_autoptr(GString) out = g_string_new("done");
  for (size_t i = 0; i < MIN(result->lines[0].length, G_N_ELEMENTS(keys)); i++) {
    g_string_append(out, keys[i]);
    dama_hub_move_append(out, result->lines[0].moves[i]);
  }
  const bool said = self->said_depth == result->depth && self->said_nodes == result->nodes;
  if (result->line_count && !said)
    say_info(self, result);
  dama_hub_say("%s", out->str);
}

static void report(const DamaSearchResult *so_far, void *data) {
  if (so_far->depth == 1 || so_far->nodes >= FIRST_REPORTED_NODES || so_far->lines[0].proof)
    say_info(data, so_far);
}

static void run(void *data) {
  DamaHubSearch *self = data;
  dama_engine_search(self->engine, &self->request, &self->stop, report, self, &self->result);
  if (!self->holds_answer)
    say_done(self);
}

static void launch(DamaHubSearch *self, DamaLimits limits) {
  self->request.limits = limits;
  self->said_depth = UINT32_MAX;
  self->holds_answer = !limits.depth && !limits.nodes && !limits.move_ms && !limits.clock_ms;
  atomic_store(&self->stop, false);
  dama_worker_push(self->worker, DAMA_JOB_URGENT, run, NULL, self);
}

static void interrupt(DamaHubSearch *self) {
  atomic_store(&self->stop, true);
  dama_worker_drain(self->worker);
  self->pondering = false;
}

DamaHubSearch *dama_hub_search_new(void) {
  DamaHubSearch *self = g_new0(DamaHubSearch, 1);
  self->worker = dama_worker_new();
  return self;
}

void dama_hub_search_free(DamaHubSearch *self) {
  dama_hub_search_stop(self);
  dama_worker_free(self->worker);
  g_free(self->history);
  g_free(self);
}

void dama_hub_search_start(DamaHubSearch *self, DamaEngine *engine,
                           const DamaSearchRequest *request, bool ponder) {
  dama_hub_search_finish(self);
  g_free(self->history);
  self->engine = engine;
  self->history = g_memdup2(request->history, request->history_count * sizeof *self->history);
  self->request = *request;
  self->request.history = self->history;
  self->after_ponder = request->limits;
  self->pondering = ponder;
  launch(self, ponder ? (DamaLimits){0} : request->limits);
}

void dama_hub_search_stop(DamaHubSearch *self) {
  interrupt(self);
  if (self->holds_answer)
    say_done(self);
  self->holds_answer = false;
}

/* The new search finds what the old one learned in the transposition table. */
void dama_hub_search_ponder_hit(DamaHubSearch *self) {
  if (!self->pondering)
    return;
  interrupt(self);
  launch(self, self->after_ponder);
}

void dama_hub_search_finish(DamaHubSearch *self) {
  if (self->holds_answer)
    dama_hub_search_stop(self);
  else
    dama_worker_drain(self->worker);
}
