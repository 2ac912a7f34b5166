/* Reviews games between middle levels on two threads, and judges each mistake and blunder again
 * with twenty times the search. Usage: bench-review [GAMES [EFFORT]]; an effort of 0 skips that. */
#include "base/threads.h"
#include "engine/levels.h"
#include "review/judge.h"
#include "review/review.h"

#include <stdio.h>
#include <time.h>

enum { THREADS = 2, MAX_PLIES = 140, LOW_LEVEL = 4 };

typedef struct {
  uint32_t plies;
  double seconds;
  double processor_seconds;
  double slowest; /* seconds for 100 plies */
  uint32_t judgements[DAMA_JUDGEMENTS];
} Totals;

static DamaRecord *play_game(DamaEngine *engine, uint32_t number) {
  const DamaPosition start = dama_position_start(number % 2);
  DamaRecord *record = dama_record_new(&start);
  dama_engine_clear(engine);
  for (DamaNode *node = dama_record_root(record); node->ply < MAX_PLIES;) {
    g_autoptr(GArray) history = dama_node_history(node);
    const DamaSearchRequest request = {
        &g_array_index(history, DamaPosition, 0), history->len,
        .strength = dama_level_strength(LOW_LEVEL + (number / 2 + node->ply) % 2),
        .seed = number * MAX_PLIES + node->ply};
    if (dama_outcome(request.history, request.history_count, NULL) != DAMA_OUTCOME_NONE)
      break;
    DamaSearchResult result;
    dama_engine_search(engine, &request, NULL, NULL, NULL, &result);
    node = dama_node_play(node, result.lines[0].moves[0]);
  }
  return record;
}

static void time_review(DamaReview *review, Totals *totals) {
  const int64_t begun = g_get_monotonic_time();
  const clock_t processor = clock();
  dama_review_run(review, THREADS, 1);
  const double seconds = (double)(g_get_monotonic_time() - begun) / G_USEC_PER_SEC;
  totals->processor_seconds += (double)(clock() - processor) / CLOCKS_PER_SEC;
  totals->seconds += seconds;
  for (uint32_t ply = 1; ply <= dama_review_plies(review); ply++)
    totals->judgements[dama_review_verdict(review, ply)->judgement]++;
  totals->plies += dama_review_plies(review);
  totals->slowest = MAX(totals->slowest, seconds * 100 / dama_review_plies(review));
}

typedef struct {
  DamaJudge *judges[THREADS];
  const DamaReview *review;
  atomic_uint taken;
  atomic_uint mistakes;
  atomic_uint upheld;
} Appeal;

static void judge_again(uint32_t thread, void *data) {
  Appeal *appeal = data;
  const DamaReview *review = appeal->review;
  const DamaPosition *positions = dama_review_positions(review);
  for (uint32_t ply; (ply = ++appeal->taken) <= dama_review_plies(review);) {
    const DamaVerdict *verdict = dama_review_verdict(review, ply);
    if (verdict->judgement < DAMA_JUDGEMENT_MISTAKE)
      continue;
    DamaVerdict deep;
    dama_judge_move(appeal->judges[thread], positions, ply, dama_review_move(review, ply), NULL,
                    &deep);
    appeal->mistakes++;
    appeal->upheld += deep.judgement >= DAMA_JUDGEMENT_MISTAKE;
    fprintf(stderr, "ply %u: a loss of %.1f, and then of %.1f\n", ply,
            dama_verdict_loss(verdict, positions->rules),
            dama_verdict_loss(&deep, positions->rules));
  }
}

int main(int argc, char **argv) {
  const uint32_t games = argc > 1 ? g_ascii_strtoull(argv[1], NULL, 10) : 30;
  const uint32_t effort = argc > 2 ? g_ascii_strtoull(argv[2], NULL, 10) : 20;
  g_autoptr(DamaEngine) engine = dama_engine_new(&(DamaEngineOptions){0});
  g_autoptr(DamaJudge) first = dama_judge_new(MAX(effort, 1));
  g_autoptr(DamaJudge) second = dama_judge_new(MAX(effort, 1));
  Appeal appeal = {{first, second}};
  Totals totals = {0};
  for (uint32_t number = 0; number < games; number++) {
    g_autoptr(DamaRecord) record = play_game(engine, number);
    g_autoptr(DamaReview) review = dama_review_new(record);
    time_review(review, &totals);
    appeal.review = review;
    appeal.taken = 0;
    if (effort > 0)
      dama_parallel(THREADS, judge_again, &appeal);
  }

  printf("engine %s, %u games, %u plies\n", dama_engine_version(), games, totals.plies);
  printf("100 plies: %.2f s on %d threads (slowest game %.2f s), %.2f processor seconds\n",
         totals.seconds * 100 / totals.plies, THREADS, totals.slowest,
         totals.processor_seconds * 100 / totals.plies);
  for (DamaJudgement judgement = DAMA_JUDGEMENT_FORCED; judgement < DAMA_JUDGEMENTS; judgement++)
    printf("%s: %u\n", dama_judgement_id(judgement), totals.judgements[judgement]);
  if (effort > 0)
    printf("still a mistake or blunder at %u times the search: %u of %u (%.1f%%)\n", effort,
           appeal.upheld, appeal.mistakes, 100.0 * appeal.upheld / appeal.mistakes);
  return 0;
}
