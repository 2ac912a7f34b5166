#include "review/review-private.h"

#include "base/threads.h"
#include "review/judge.h"

#include <math.h>

typedef struct {
  DamaMove move;
  DamaVerdict verdict;
} Step;

struct DamaReview {
  uint32_t plies;
  uint32_t done;
  DamaPosition *positions;
  Step *steps; /* the move of `ply` is at `ply - 1` */
  char *engine_version;
};

DamaReview *dama_review_new(const DamaRecord *record) {
  const DamaNode *node = dama_record_last(record);
  DamaReview *self = g_new0(DamaReview, 1);
  self->plies = node->ply;
  self->positions = (DamaPosition *)g_array_free(dama_node_history(node), FALSE);
  self->steps = g_new0(Step, self->plies);
  self->engine_version = g_strdup(dama_engine_version());
  for (; node->parent; node = node->parent)
    self->steps[node->ply - 1].move = node->move;
  return self;
}

void dama_review_free(DamaReview *self) {
  if (!self)
    return;
  g_free(self->positions);
  g_free(self->steps);
  g_free(self->engine_version);
  g_free(self);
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

static Step *step_at(const DamaReview *self, uint32_t ply) {
  g_assert(ply >= 1 && ply <= self->plies);
  return &self->steps[ply - 1];
}

DamaMove dama_review_move(const DamaReview *self, uint32_t ply) {
  return step_at(self, ply)->move;
}

const DamaVerdict *dama_review_verdict(const DamaReview *self, uint32_t ply) {
  return &step_at(self, ply)->verdict;
}

static bool is_pending(const DamaReview *self, uint32_t ply) {
  return step_at(self, ply)->verdict.judgement == DAMA_JUDGEMENT_PENDING;
}

void dama_review_set_verdict(DamaReview *self, uint32_t ply, const DamaVerdict *verdict) {
  self->done += is_pending(self, ply);
  step_at(self, ply)->verdict = *verdict;
}

uint32_t dama_review_done(const DamaReview *self) {
  return self->done;
}

const char *dama_review_engine_version(const DamaReview *self) {
  return self->engine_version;
}

void dama_review_set_engine_version(DamaReview *self, const char *version) {
  g_free(self->engine_version);
  self->engine_version = g_strdup(version);
}

typedef struct {
  DamaReview *review;
  uint32_t effort;
  atomic_uint taken;
} Run;

static void run_share(uint32_t index, void *data) {
  Run *run = data;
  DamaReview *self = run->review;
  g_autoptr(DamaJudge) judge = dama_judge_new(run->effort);
  for (uint32_t ply; (ply = atomic_fetch_add(&run->taken, 1) + 1) <= self->plies;) {
    Step *step = step_at(self, ply);
    if (is_pending(self, ply))
      dama_judge_move(judge, self->positions, ply, step->move, NULL, &step->verdict);
  }
}

void dama_review_run(DamaReview *self, uint32_t threads, uint32_t effort) {
  Run run = {self, effort};
  if (self->done < self->plies)
    dama_parallel(CLAMP(threads, 1, self->plies), run_share, &run);
  self->done = self->plies;
}

bool dama_review_chance(const DamaReview *self, uint32_t ply, double *chance) {
  /* The line of the move that led here, so that the graph falls exactly where a move is blamed. */
  const uint32_t source = MAX(ply, 1);
  if (source > self->plies || is_pending(self, source))
    return false;
  const DamaVerdict *verdict = dama_review_verdict(self, source);
  const DamaPosition *before = &self->positions[source - 1];
  const int32_t score = ply == 0 ? verdict->best.score : verdict->played.score;
  *chance = dama_winning_chance(before->turn == DAMA_WHITE ? score : -score, before->rules);
  return true;
}

/* The curve that lichess fitted: 100 for no loss, 64 for a loss of 10 points. */
static double move_accuracy(double loss) {
  return CLAMP(103.1668 * exp(-0.04354 * loss) - 3.1668, 0, 100);
}

DamaReviewSummary dama_review_summary(const DamaReview *self, DamaSide side) {
  DamaReviewSummary summary = {.accuracy = -1};
  double sum = 0;
  double inverse_sum = 0;
  uint32_t judged = 0;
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
    const double accuracy = move_accuracy(dama_verdict_loss(verdict, before->rules));
    sum += accuracy;
    inverse_sum += 1 / MAX(accuracy, 10);
    judged++;
  }
  /* The harmonic mean keeps many easy moves from hiding one blunder. */
  if (judged > 0)
    summary.accuracy = MIN((sum / judged + judged / inverse_sum) / 2, 100);
  return summary;
}

uint32_t dama_review_key_moment(const DamaReview *self, uint32_t ply, bool forward) {
  const int64_t step = forward ? 1 : -1;
  for (int64_t at = MIN(ply, self->plies + 1) + step; at >= 1 && at <= self->plies; at += step)
    if (dama_judgement_is_marked(dama_review_verdict(self, (uint32_t)at)->judgement))
      return (uint32_t)at;
  return 0;
}
