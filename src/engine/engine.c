#include "engine/engine.h"

#include "base/threads.h"
#include "engine/builtin.h"
#include "engine/exact.h"
#include "engine/glance.h"
#include "engine/levels.h"
#include "engine/tuning.h"

#include <math.h>

enum {
  DEFAULT_HASH_MB = 16,
  LEVEL_HASH_BYTES = 256 * 1024,
  TOP_LEVEL_MS = 500,
  TABLE_REACH = 16, /* with more pieces than this, a search has no use for the files */
  TABLE_BYTES = 128 << 20,
};

struct DamaEngine {
  uint32_t threads;
  const DamaWeights *weights;
  DamaMoveSearchFunc *search_move;
  DamaHash hash;
  DamaHash level_hash; /* of one size everywhere, so that a level plays the same everywhere */
  DamaTableFiles *table_files[DAMA_RULE_SETS];
  DamaSearcher *searchers[DAMA_MAX_THREADS]; /* made when first needed */
};

typedef struct {
  DamaEngine *engine;
  DamaSearch search;
  DamaProgressFunc progress;
  void *data;
  DamaSearchResult *result;
} Job;

DamaEngine *dama_engine_new(const DamaEngineOptions *options) {
  DamaEngine *self = g_new0(DamaEngine, 1);
  self->threads = CLAMP(options->threads, 1, DAMA_MAX_THREADS);
  self->weights = dama_builtin_weights;
  self->search_move = dama_isa_fast_available() ? dama_search_move_fast : dama_search_move_portable;
  self->hash = dama_hash_new((size_t)(options->hash_mb ? options->hash_mb : DEFAULT_HASH_MB) << 20);
  self->level_hash = dama_hash_new(LEVEL_HASH_BYTES);
  for (size_t rules = 0; options->tables_dir && rules < DAMA_RULE_SETS; rules++)
    self->table_files[rules] = dama_table_files_new(options->tables_dir, rules, TABLE_BYTES);
  return self;
}

void dama_engine_free(DamaEngine *self) {
  if (!self)
    return;
  for (size_t rules = 0; rules < DAMA_RULE_SETS; rules++)
    g_clear_pointer(&self->table_files[rules], dama_table_files_free);
  for (uint32_t i = 0; i < self->threads; i++)
    g_aligned_free(self->searchers[i]);
  dama_hash_free(&self->hash);
  dama_hash_free(&self->level_hash);
  g_free(self);
}

void dama_engine_set_weights(DamaEngine *self, const DamaWeights *weights) {
  self->weights = weights;
  dama_engine_clear(self);
}

void dama_engine_use_portable_code(DamaEngine *self) {
  self->search_move = dama_search_move_portable;
}

static void clear_histories(DamaEngine *self) {
  for (uint32_t i = 0; i < self->threads; i++)
    if (self->searchers[i])
      memset(&self->searchers[i]->history, 0, sizeof(DamaHistory));
}

void dama_engine_clear(DamaEngine *self) {
  dama_hash_clear(&self->hash);
  clear_histories(self);
}

void dama_engine_prepare(DamaEngine *self) {
  dama_hash_prepare(&self->hash);
}

static DamaTables open_tables(DamaEngine *self, const DamaPosition *position, int32_t reach) {
  const DamaRules rules = position->rules;
  const int32_t pieces = dama_count(dama_position_occupied(position));
  DamaTableFiles *files = self->table_files[rules];
  const bool useful = files && pieces > 3 && pieces <= reach && dama_table_files_refresh(files);
  return (DamaTables){rules, dama_three_piece_tables[rules], useful ? files : NULL};
}

bool dama_engine_probe(DamaEngine *self, const DamaPosition *position, DamaLine *value) {
  const DamaTables tables = open_tables(self, position, DAMA_MOST_TABLE_PIECES);
  int32_t score = 0;
  if (!dama_exact_score(&tables, position, &score))
    return false;
  value->length = 0;
  dama_line_set_score(value, score);
  if (!score)
    value->proof = DAMA_PROOF_DRAW;
  return true;
}

GArray *dama_engine_solve_moves(DamaEngine *self, const DamaPosition *position) {
  const DamaTables tables = open_tables(self, position, DAMA_MOST_TABLE_PIECES);
  return dama_exact_moves(&tables, position);
}

static bool is_wanted(const DamaSearchRequest *request, DamaMove move) {
  for (size_t i = 0; i < request->only_count; i++)
    if (dama_move_equal(request->only[i], move))
      return true;
  return request->only_count == 0;
}

static DamaRootMove *list_root_moves(DamaSearch *search) {
  const DamaSearchRequest *request = search->request;
  DAMA_LEGAL_MOVES(legal, search->position);
  DamaRootMove *moves = g_new0(DamaRootMove, legal.count);
  for (size_t i = 0; i < legal.count; i++) {
    if (!is_wanted(request, legal.moves[i]))
      continue;
    DamaRootMove *move = &moves[search->root_count];
    move->place = search->root_count++;
    move->move = move->line.moves[0] = dama_move_orient(legal.moves[i], search->position->turn);
    move->line.length = 1;
    if (request->strength.plays)
      move->bias = dama_care_bias(&search->care, request, move->move);
  }
  search->root_moves = moves;
  return moves;
}

static uint64_t tighter(uint64_t a, uint64_t b) {
  return a && b ? MIN(a, b) : MAX(a, b);
}

/* Leaves the search nothing that differs between machines or depends on earlier searches. */
static void weaken(DamaEngine *self, DamaSearch *search) {
  const DamaCare *care = &search->care;
  search->limits.nodes = tighter(search->limits.nodes, care->nodes);
  search->tables =
      (DamaTables){search->rules, care->ignores_tables ? NULL : search->tables.three, NULL};
  search->hash = &self->level_hash;
  dama_hash_clear(search->hash);
  clear_histories(self);
}

static void extend_lines(const DamaSearch *search, DamaSearchResult *result) {
  for (uint32_t i = 0; i < result->line_count; i++)
    dama_exact_extend(&search->tables, search->position, &result->lines[i]);
}

static void report(const DamaSearchResult *so_far, void *data) {
  Job *job = data;
  extend_lines(&job->search, job->result);
  job->progress(so_far, job->data);
}

static void run_thread(uint32_t index, void *data) {
  Job *job = data;
  DamaSearcher **searcher = &job->engine->searchers[index];
  if (!*searcher) {
    /* The stacks are left untouched, so that only the part in use takes memory. */
    *searcher = g_aligned_alloc(1, sizeof(DamaSearcher), alignof(DamaSearcher));
    memset(*searcher, 0, offsetof(DamaSearcher, frames));
  }
  dama_searcher_run(*searcher, &job->search, job->progress ? report : NULL, job,
                    index == 0 ? job->result : NULL);
}

static void run_threads(Job *job, uint32_t count) {
  DamaSearch *search = &job->search;
  g_autofree DamaClaims *claims = count > 1 ? g_new0(DamaClaims, 1) : NULL;
  search->claims = claims;
  search->ceilings = count > 1 ? g_new0(_Atomic DamaCeiling, search->root_count) : NULL;
  dama_hash_begin(search->hash);
  dama_parallel(count, run_thread, job);
  job->result->nodes = atomic_load(&search->nodes);
  g_free(search->ceilings);
}

void dama_engine_search(DamaEngine *self, const DamaSearchRequest *request, const atomic_bool *stop,
                        DamaProgressFunc progress, void *data, DamaSearchResult *result) {
  g_assert(request->history_count > 0);
  const DamaPosition *position = &request->history[request->history_count - 1];
  const bool weakened = !dama_strength_is_full(request->strength);
  DamaLimits limits = request->limits;
  if (request->strength.plays && !weakened && !limits.move_ms && !limits.clock_ms &&
      !limits.nodes && !limits.depth)
    limits.move_ms = TOP_LEVEL_MS;
  Job job = {self,
             {.request = request,
              .position = position,
              .rules = position->rules,
              .limits = limits,
              .timing = dama_timing_new(&limits),
              .weights = self->weights,
              .tables = open_tables(self, position, TABLE_REACH),
              .hash = &self->hash,
              .search_move = self->search_move,
              .stop = stop},
             progress,
             data,
             result};
  DamaSearch *search = &job.search;
  search->care = dama_care_choose(request);
  if (weakened)
    weaken(self, search);
  g_autofree DamaRootMove *moves = list_root_moves(search);
  *result = (DamaSearchResult){0};
  if (!moves || search->root_count == 0)
    return;

  DamaLine over;
  if (dama_exact_result(search, result)) {
    /* A game that is already decided can still have legal moves. */
    if (dama_outcome(position, 1, NULL) && dama_engine_probe(self, position, &over))
      for (uint32_t i = 0; i < result->line_count; i++) {
        dama_line_set_score(&result->lines[i], over.score);
        result->lines[i].proof = over.proof;
      }
    if (progress)
      report(result, &job);
  } else if (dama_choose_at_once(search, result)) {
    if (progress)
      report(result, &job);
  } else {
    run_threads(&job, weakened ? 1 : self->threads);
  }
  extend_lines(search, result);
  result->elapsed_ms = dama_timing_elapsed_ms(&search->timing);
}

double dama_winning_chance(int32_t score, DamaRules rules) {
  if (ABS(score) > DAMA_SCORE_PROVEN)
    return score > 0;
  /* Fitted to self-play by `dama-train --curve`, for each way of crowning. */
  static const double scales[] = {68, 68};
  return 1 / (1 + exp(-score / scales[dama_rules_traits(rules)->crowns_at_once]));
}

const char *dama_engine_version(void) {
  return "4";
}
