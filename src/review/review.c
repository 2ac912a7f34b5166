#include "review/review-private.h"

#include "base/threads.h"
#include "review/explain.h"
#include "review/grade.h"
#include "review/study.h"

#include <math.h>

struct DamaReview {
  uint32_t plies;
  DamaPosition *positions;
  DamaMove *moves;       /* that of `ply` is at `ply - 1` */
  DamaVerdict *verdicts; /* likewise */
  uint32_t first_number;
  DamaReviewOrigin origin;
  DamaStudy *study; /* NULL if it was stored */
};

static void read_game(DamaReview *self, const DamaRecord *record) {
  const DamaNode *node = dama_record_last(record);
  g_free(self->positions);
  g_free(self->moves);
  g_free(self->verdicts);
  self->plies = node->ply;
  self->positions = (DamaPosition *)g_array_free(dama_node_history(node), FALSE);
  self->moves = g_new(DamaMove, self->plies);
  self->verdicts = g_new0(DamaVerdict, self->plies);
  for (; node->parent; node = node->parent) {
    self->moves[node->ply - 1] = node->move;
    self->first_number = node->number;
  }
}

DamaReview *dama_review_new_stored(const DamaRecord *record, DamaReviewOrigin origin) {
  DamaReview *self = g_new0(DamaReview, 1);
  self->origin = origin;
  read_game(self, record);
  return self;
}

DamaReview *dama_review_new_with_effort(const DamaRecord *record, uint32_t effort) {
  DamaReview *self = g_new0(DamaReview, 1);
  self->origin.effort = effort;
  dama_review_follow(self, record);
  return self;
}

DamaReview *dama_review_new(const DamaRecord *record) {
  return dama_review_new_with_effort(record, 1);
}

void dama_review_free(DamaReview *self) {
  if (!self)
    return;
  dama_study_free(self->study);
  g_free(self->positions);
  g_free(self->moves);
  g_free(self->verdicts);
  g_free(self->origin.engine);
  g_free(self);
}

static void conclude(DamaReview *self) {
  for (uint32_t ply = 1; ply <= self->plies; ply++) {
    self->verdicts[ply - 1] = dama_study_verdict(self->study, ply);
    dama_verdict_explain(&self->verdicts[ply - 1], self->positions, ply);
  }
}

void dama_review_follow(DamaReview *self, const DamaRecord *record) {
  if (!self->study) {
    self->study = dama_study_new(self->origin.effort);
    g_free(self->origin.engine);
    self->origin.engine = g_strdup(dama_engine_version());
    self->origin.form = DAMA_REVIEW_FORM;
  }
  read_game(self, record);
  dama_study_follow(self->study, self->positions, self->moves, self->plies);
  if (dama_review_is_finished(self))
    conclude(self);
}

uint32_t dama_review_plies(const DamaReview *self) {
  return self->plies;
}

bool dama_review_matches(const DamaReview *self, const DamaRecord *record) {
  uint32_t count = 0;
  for (const DamaNode *node = dama_record_root(record); node; node = node->next, count++)
    if (count > self->plies || !dama_position_equal(&node->position, &self->positions[count]))
      return false;
  return count == self->plies + 1;
}

const DamaPosition *dama_review_positions(const DamaReview *self) {
  return self->positions;
}

static uint32_t index_of(const DamaReview *self, uint32_t ply) {
  g_assert(ply >= 1 && ply <= self->plies);
  return ply - 1;
}

DamaMove dama_review_move(const DamaReview *self, uint32_t ply) {
  return self->moves[index_of(self, ply)];
}

uint32_t dama_review_move_number(const DamaReview *self, uint32_t ply) {
  return self->first_number + (index_of(self, ply) + (self->positions->turn == DAMA_BLACK)) / 2;
}

const DamaVerdict *dama_review_verdict(const DamaReview *self, uint32_t ply) {
  return &self->verdicts[index_of(self, ply)];
}

void dama_review_set_verdict(DamaReview *self, uint32_t ply, const DamaVerdict *verdict) {
  self->verdicts[index_of(self, ply)] = *verdict;
}

const DamaReviewOrigin *dama_review_origin(const DamaReview *self) {
  return &self->origin;
}

const char *dama_review_engine_version(const DamaReview *self) {
  return self->origin.engine;
}

uint32_t dama_review_effort(const DamaReview *self) {
  return self->origin.effort;
}

bool dama_review_is_outdated(const DamaReview *self) {
  return self->origin.form < DAMA_REVIEW_FORM ||
         strcmp(self->origin.engine, dama_engine_version()) != 0;
}

bool dama_review_is_finished(const DamaReview *self) {
  return !self->study || dama_study_is_finished(self->study);
}

double dama_review_progress(const DamaReview *self) {
  return self->study ? dama_study_progress(self->study) : 1;
}

DamaReviewJob *dama_review_take_job(DamaReview *self) {
  return self->study ? dama_study_take_job(self->study) : NULL;
}

void dama_review_return_job(DamaReview *self, DamaReviewJob *job) {
  const bool was_finished = dama_review_is_finished(self);
  dama_study_return_job(self->study, job);
  if (!was_finished && dama_review_is_finished(self))
    conclude(self);
}

/* Each job holds the game up to its move, so a very long game is taken in parts. */
enum { MOST_JOBS = 256 };

/* Jobs that can all begin at once. */
typedef struct {
  GPtrArray *jobs;
  atomic_uint taken;
  DamaJudge *judges[DAMA_MAX_THREADS];
} Batch;

static void run_share(uint32_t thread, void *data) {
  Batch *batch = data;
  if (!batch->judges[thread])
    batch->judges[thread] = dama_judge_new(1);
  for (uint32_t i; (i = atomic_fetch_add(&batch->taken, 1)) < batch->jobs->len;)
    dama_review_job_run(batch->jobs->pdata[i], batch->judges[thread], NULL);
}

void dama_review_run(DamaReview *self, uint32_t threads) {
  Batch batch = {0};
  while (!dama_review_is_finished(self)) {
    g_autoptr(GPtrArray) jobs = g_ptr_array_new();
    for (DamaReviewJob *job; jobs->len < MOST_JOBS && (job = dama_review_take_job(self));)
      g_ptr_array_add(jobs, job);
    g_assert(jobs->len > 0);
    batch.jobs = jobs;
    atomic_store(&batch.taken, 0);
    dama_parallel(CLAMP(threads, 1, MIN(jobs->len, DAMA_MAX_THREADS)), run_share, &batch);
    for (guint i = 0; i < jobs->len; i++)
      dama_review_return_job(self, jobs->pdata[i]);
  }
  for (size_t i = 0; i < DAMA_MAX_THREADS; i++)
    dama_judge_free(batch.judges[i]);
}

static bool is_forced(const DamaReview *self, uint32_t ply) {
  return dama_review_verdict(self, ply)->judgement == DAMA_JUDGEMENT_FORCED;
}

/* For the side to move in position `*ply`, which it moves back past forced moves. Reviews of form 1
 * valued those on their own. */
static int32_t final_score(const DamaReview *self, uint32_t *ply) {
  while (*ply > 0 && is_forced(self, *ply))
    --*ply;
  return *ply > 0 ? -dama_review_verdict(self, *ply)->played.score
                  : dama_review_verdict(self, 1)->best.score;
}

bool dama_review_chance(const DamaReview *self, uint32_t ply, double *chance) {
  int32_t score = 0;
  if (self->plies == 0 || ply > self->plies)
    return false;
  if (dama_review_is_finished(self))
    score = final_score(self, &ply);
  else if (!dama_study_estimate(self->study, ply, &score))
    return false;
  const DamaPosition *position = &self->positions[ply];
  *chance = dama_winning_chance(position->turn == DAMA_WHITE ? score : -score, position->rules);
  return true;
}

/* A side that is behind has few chances left to lose, so its moves also lose so many points for
 * each man of their score, down to the floor. From the last score on, it is lost. */
enum { POINTS_PER_MAN = 20, SCORE_FLOOR = -1500, LOST_SCORE = -150 };

static double move_accuracy(const DamaVerdict *verdict, DamaRules rules) {
  const int32_t behind =
      CLAMP(verdict->best.score, SCORE_FLOOR, 0) - CLAMP(verdict->played.score, SCORE_FLOOR, 0);
  /* One search may have proven a loss that the other has not reached yet, through no fault of the
   * move. */
  const bool unequal =
      verdict->played.proof == DAMA_PROOF_LOSS && !dama_judgement_is_bad(verdict->judgement);
  const double most = unequal ? DAMA_INACCURACY_LOSS : 100;
  const double loss =
      MAX(dama_verdict_loss(verdict, rules), MIN(behind * POINTS_PER_MAN / 100.0, most));
  /* The curve that lichess fitted: 100 for no loss, 64 for a loss of 10 points. */
  return CLAMP(103.1668 * exp(-0.04354 * loss) - 3.1668, 0, 100);
}

typedef struct {
  double sum;
  double inverse_sum;
  uint32_t count;
} Mean;

static void mean_add(Mean *mean, double accuracy) {
  mean->sum += accuracy;
  mean->inverse_sum += 1 / MAX(accuracy, 10);
  mean->count++;
}

/* The harmonic mean keeps many easy moves from hiding one blunder. */
static double mean_of(const Mean *mean) {
  return mean->count ? MIN((mean->sum / mean->count + mean->count / mean->inverse_sum) / 2, 100)
                     : 100;
}

DamaReviewSummary dama_review_summary(const DamaReview *self, DamaSide side) {
  DamaReviewSummary summary = {.accuracy = -1};
  Mean all = {0};
  Mean open = {0};
  for (uint32_t ply = 1; ply <= self->plies; ply++) {
    const DamaPosition *before = &self->positions[ply - 1];
    const DamaVerdict *verdict = dama_review_verdict(self, ply);
    if (before->turn != side)
      continue;
    summary.judgements[verdict->judgement]++;
    if (verdict->judgement <= DAMA_JUDGEMENT_FORCED)
      continue;
    if (dama_judgement_is_bad(verdict->judgement))
      summary.kinds[verdict->kind]++;
    const double accuracy = move_accuracy(verdict, before->rules);
    mean_add(&all, accuracy);
    if (verdict->best.score > LOST_SCORE)
      mean_add(&open, accuracy);
  }
  /* Moves in a lost position can lower the accuracy, but never raise it. */
  if (all.count > 0)
    summary.accuracy = MIN(mean_of(&all), mean_of(&open));
  return summary;
}

uint32_t dama_review_key_moment(const DamaReview *self, uint32_t ply, bool forward) {
  const int64_t step = forward ? 1 : -1;
  for (int64_t at = MIN(ply, self->plies + 1) + step; at >= 1 && at <= self->plies; at += step)
    if (dama_judgement_is_marked(dama_review_verdict(self, (uint32_t)at)->judgement))
      return (uint32_t)at;
  return 0;
}
