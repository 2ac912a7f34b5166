#include "session/learn/puzzle-maker.h"

#include "base/threads.h"
#include "session/signals.h"

enum { STEPS = 1000 };

typedef struct {
  DamaPuzzleMaker *maker; /* for the main thread, and only while `stop` is not set */
  DamaWorker *worker;
  DamaJudge *judge;
  DamaPuzzle given;
  atomic_bool stop;
  atomic_int progress;
  DamaPuzzleCheck check;
} Job;

struct _DamaPuzzleMaker {
  GObject parent;
  DamaBoardModel *board;
  DamaWorker *worker;
  DamaJudge *judge; /* the worker's */
  DamaPuzzle given; /* it may end with a reply */
  Job *job;         /* under way, or NULL */
  DamaPuzzleCheck *check;
};

G_DEFINE_FINAL_TYPE(DamaPuzzleMaker, dama_puzzle_maker, G_TYPE_OBJECT)

static guint changed_signal;

static void on_progress(void *data) {
  const Job *job = data;
  if (!atomic_load(&job->stop))
    g_signal_emit(job->maker, changed_signal, 0);
}

static void tell_progress(double fraction, void *data) {
  Job *job = data;
  atomic_store(&job->progress, (int)(fraction * STEPS));
  dama_worker_post(job->worker, on_progress, job);
}

static void run(void *data) {
  Job *job = data;
  if (!atomic_load(&job->stop))
    dama_puzzle_check(job->judge, &job->given, &job->stop, tell_progress, job, &job->check);
}

static void on_checked(void *data) {
  g_autofree Job *job = data;
  if (atomic_load(&job->stop))
    return;
  DamaPuzzleMaker *self = job->maker;
  self->job = NULL;
  self->check = g_memdup2(&job->check, sizeof job->check);
  if (self->given.length == 0)
    dama_board_model_set_suggestion(self->board, self->check->puzzle.moves);
  g_signal_emit(self, changed_signal, 0);
}

static void drop_check(DamaPuzzleMaker *self) {
  if (self->job)
    atomic_store(&self->job->stop, true);
  self->job = NULL;
  g_clear_pointer(&self->check, g_free);
}

static void show_line(DamaPuzzleMaker *self, bool animate) {
  const DamaPuzzle *given = &self->given;
  DamaPosition history[DAMA_PUZZLE_MAX_PLIES + 1] = {given->position};
  for (uint32_t ply = 0; ply < given->length; ply++)
    history[ply + 1] = dama_play(&history[ply], given->moves[ply]);
  if (given->length > 0)
    dama_board_model_show_move(self->board, &history[given->length - 1],
                               given->moves[given->length - 1], animate);
  else
    dama_board_model_show(self->board, &given->position);
  dama_board_model_set_suggestion(self->board, NULL);
  dama_board_model_set_movable(self->board, given->length < DAMA_PUZZLE_MAX_PLIES &&
                                                dama_outcome(history, given->length + 1, NULL) ==
                                                    DAMA_OUTCOME_NONE);
}

static void begin_check(DamaPuzzleMaker *self) {
  drop_check(self);
  self->job = g_new0(Job, 1);
  self->job->maker = self;
  self->job->worker = self->worker;
  self->job->judge = self->judge;
  self->job->given = self->given;
  if (self->given.length > 0)
    self->job->given.length = dama_solution_length(self->given.length);
  dama_worker_push(self->worker, DAMA_JOB_URGENT, run, on_checked, self->job);
  g_signal_emit(self, changed_signal, 0);
}

void dama_puzzle_maker_check(DamaPuzzleMaker *self, uint32_t plies) {
  self->given.length = MIN(plies, self->given.length);
  show_line(self, false);
  begin_check(self);
}

static void on_move(DamaPuzzleMaker *self, const DamaMove *move) {
  self->given.moves[self->given.length++] = *move;
  show_line(self, true);
  begin_check(self);
}

void dama_puzzle_maker_stop(DamaPuzzleMaker *self) {
  drop_check(self);
  g_signal_emit(self, changed_signal, 0);
}

DamaBoardModel *dama_puzzle_maker_get_board(DamaPuzzleMaker *self) {
  return self->board;
}

uint32_t dama_puzzle_maker_count_given(DamaPuzzleMaker *self) {
  return self->given.length;
}

bool dama_puzzle_maker_is_checking(DamaPuzzleMaker *self) {
  return self->job != NULL;
}

double dama_puzzle_maker_get_progress(DamaPuzzleMaker *self) {
  return self->job ? (double)atomic_load(&self->job->progress) / STEPS : 0;
}

const DamaPuzzleCheck *dama_puzzle_maker_get_check(DamaPuzzleMaker *self) {
  return self->check;
}

DamaRecord *dama_puzzle_maker_dup_record(DamaPuzzleMaker *self, const char *note) {
  const DamaPuzzle *puzzle =
      self->given.length == 0 && self->check ? &self->check->puzzle : &self->given;
  return dama_own_puzzle_new(&puzzle->position, puzzle->moves, puzzle->length, note);
}

static void finalize(GObject *object) {
  DamaPuzzleMaker *self = DAMA_PUZZLE_MAKER(object);
  drop_check(self);
  dama_worker_free(self->worker);
  dama_judge_free(self->judge);
  g_object_unref(self->board);
  G_OBJECT_CLASS(dama_puzzle_maker_parent_class)->finalize(object);
}

static void dama_puzzle_maker_class_init(DamaPuzzleMakerClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
  changed_signal = dama_signal_new(klass, "changed", G_TYPE_NONE);
}

static void dama_puzzle_maker_init(DamaPuzzleMaker *self) {
  self->board = dama_board_model_new();
  self->worker = dama_worker_new();
  self->judge = dama_judge_new(1);
  g_signal_connect_object(self->board, "move-entered", G_CALLBACK(on_move), self,
                          G_CONNECT_SWAPPED);
}

DamaPuzzleMaker *dama_puzzle_maker_new(const DamaNode *start, bool follow) {
  DamaPuzzleMaker *self = g_object_new(DAMA_TYPE_PUZZLE_MAKER, NULL);
  self->given = (DamaPuzzle){dama_position_hash(&start->position), start->position};
  if (follow && dama_node_line_end(start)->ply - start->ply <= DAMA_PUZZLE_MAX_PLIES)
    for (const DamaNode *node = start->next; node; node = node->next)
      self->given.moves[self->given.length++] = node->move;
  dama_board_model_set_bottom(self->board, start->position.turn);
  dama_puzzle_maker_check(self, self->given.length);
  return self;
}
