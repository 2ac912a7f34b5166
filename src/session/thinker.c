#include "session/thinker.h"

#include "base/threads.h"
#include "engine/tables/tables.h"

enum { HASH_MB = 4 };

typedef struct Question Question;

struct DamaThinker {
  DamaWorker *worker;
  DamaSearchFunc search;
  void *search_data;
  char *tables_dir;
  Question *latest;   /* the main thread's */
  DamaEngine *engine; /* the worker's */
  DamaPower power;    /* of that engine */
};

/* `stop` doubles as the mark of a stale question. */
struct Question {
  DamaThinker *thinker;
  DamaSearchRequest request;
  DamaPower power;
  DamaPosition *history;
  DamaMove *only;
  DamaThoughtFunc func;
  void *data;
  atomic_bool stop;
  DamaThought answer;
};

typedef struct {
  const Question *question;
  DamaThought thought;
} Progress;

static void deliver_progress(void *data) {
  g_autofree Progress *progress = data;
  if (!progress->question->stop)
    progress->question->func(&progress->thought, progress->question->data);
}

static void post_progress(const DamaSearchResult *so_far, void *data) {
  const Question *question = data;
  const Progress progress = {.question = question, .thought.result = *so_far};
  dama_worker_post(question->thinker->worker, deliver_progress,
                   g_memdup2(&progress, sizeof progress));
}

static void think(void *data) {
  Question *question = data;
  DamaThinker *self = question->thinker;
  const DamaSearchRequest *request = &question->request;
  if (question->stop)
    return;
  if (self->search) {
    self->search(request, &question->stop, &question->answer.result, self->search_data);
    return;
  }
  if (!self->engine || !dama_power_equal(self->power, question->power)) {
    self->power = question->power;
    g_clear_pointer(&self->engine, dama_engine_free);
    self->engine = dama_engine_new(
        &(DamaEngineOptions){.threads = self->power.threads,
                             .hash_mb = self->power.hash_mb ? self->power.hash_mb : HASH_MB,
                             .tables_dir = self->tables_dir});
  }

  const bool analysis = !request->strength.plays;
  dama_engine_search(self->engine, request, &question->stop, analysis ? post_progress : NULL,
                     question, &question->answer.result);
  if (analysis && !question->stop)
    question->answer.solved =
        dama_engine_solve_moves(self->engine, &request->history[request->history_count - 1]);
}

static void deliver_answer(void *data) {
  Question *question = data;
  if (!question->stop) {
    question->thinker->latest = NULL;
    question->answer.final = true;
    question->func(&question->answer, question->data);
  }
  g_clear_pointer(&question->answer.solved, g_array_unref);
  g_free(question->history);
  g_free(question->only);
  g_free(question);
}

DamaThinker *dama_thinker_new(DamaSearchFunc search, void *search_data) {
  DamaThinker *self = g_new0(DamaThinker, 1);
  self->tables_dir = dama_tables_default_dir();
  self->search = search;
  self->search_data = search_data;
  return self;
}

void dama_thinker_free(DamaThinker *self) {
  dama_thinker_cancel(self);
  g_clear_pointer(&self->worker, dama_worker_free);
  g_clear_pointer(&self->engine, dama_engine_free);
  g_free(self->tables_dir);
  g_free(self);
}

void dama_thinker_ask(DamaThinker *self, const DamaQuestion *asked) {
  const DamaSearchRequest *request = &asked->request;
  dama_thinker_cancel(self);
  if (!self->worker)
    self->worker = dama_worker_new();
  Question *question = g_new0(Question, 1);
  question->thinker = self;
  question->history = g_memdup2(request->history, request->history_count * sizeof(DamaPosition));
  question->only = g_memdup2(request->only, request->only_count * sizeof(DamaMove));
  question->request = *request;
  question->request.history = question->history;
  question->request.only = question->only;
  question->power = asked->power;
  question->func = asked->func;
  question->data = asked->data;
  self->latest = question;
  dama_worker_push(self->worker, DAMA_JOB_URGENT, think, deliver_answer, question);
}

void dama_thinker_cancel(DamaThinker *self) {
  if (self->latest)
    self->latest->stop = true;
  self->latest = NULL;
}

bool dama_thinker_is_busy(const DamaThinker *self) {
  return self->latest != NULL;
}
