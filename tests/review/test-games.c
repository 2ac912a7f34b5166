/* Whole games that a review can get wrong. Each file's Event tag says what is right. */
#include "record/pdn.h"
#include "review/overview.h"

static DamaReview *review_text(const char *text) {
  g_autoptr(DamaRecord) record = dama_pdn_parse(text, NULL);
  DamaReview *review = dama_review_new(record);
  dama_review_run(review, 2);
  for (uint32_t ply = 1; ply <= dama_review_plies(review); ply++) {
    double before;
    double after;
    g_assert_true(dama_review_chance(review, ply - 1, &before));
    g_assert_true(dama_review_chance(review, ply, &after));
    const DamaPosition *position = &dama_review_positions(review)[ply - 1];
    const double fall = 100 * (position->turn == DAMA_WHITE ? before - after : after - before);
    const DamaVerdict *verdict = dama_review_verdict(review, ply);
    g_assert_cmpfloat_with_epsilon(fall, dama_verdict_loss(verdict, position->rules), 1e-9);
    if (verdict->judgement == DAMA_JUDGEMENT_FORCED)
      g_assert_cmpfloat(before, ==, after);
  }
  return review;
}

static char *read_data(const char *name) {
  char *text = NULL;
  g_assert_true(
      g_file_get_contents(g_test_get_filename(G_TEST_DIST, "data", name, NULL), &text, NULL, NULL));
  return text;
}

static DamaReview *review_file(const char *name) {
  g_autofree char *text = read_data(name);
  return review_text(text);
}

static void assert_sentence(const DamaReview *review, uint32_t ply, const char *beginning) {
  g_autofree char *sentence = dama_verdict_sentence(dama_review_verdict(review, ply),
                                                    &dama_review_positions(review)[ply - 1]);
  g_assert_nonnull(sentence);
  g_autofree char *cut = g_strndup(sentence, strlen(beginning));
  g_assert_cmpstr(cut, ==, beginning);
}

static void assert_course(const DamaReview *review, const char *expected) {
  const DamaOverview overview = dama_overview_of(review, NULL);
  g_autofree char *course = dama_overview_course(&overview, review);
  g_assert_cmpstr(course, ==, expected);
}

static void test_blunder_is_last_move(void) {
  g_autoptr(DamaReview) review = review_file("review/blunder-is-last-move.pdn");
  assert_sentence(review, 2, "This move loses 2 men and lets the opponent crown.");
  const DamaLine *proof = dama_verdict_proof(dama_review_verdict(review, 2));
  char move[DAMA_MOVE_TEXT_SIZE];
  g_assert_cmpuint(proof->length, ==, 2);
  g_assert_cmpstr(dama_move_format(&dama_review_positions(review)[2], proof->moves[1], move), ==,
                  "e4xe6xe8");
}

static void test_combination_to_crown(void) {
  g_autoptr(DamaReview) review = review_file("review/combination-to-crown.pdn");
  assert_sentence(review, 12, "This move allows b3-b4, a combination that crowns a man.");
  g_assert_cmpint(dama_review_verdict(review, 12)->judgement, ==, DAMA_JUDGEMENT_BLUNDER);
  g_assert_cmpint(dama_review_verdict(review, 13)->judgement, ==, DAMA_JUDGEMENT_COMBINATION);

  assert_course(review, "White stood better from move 6 to the end.");
  const DamaOverview white = dama_overview_of(review, &(DamaSide){DAMA_WHITE});
  const DamaOverview black = dama_overview_of(review, &(DamaSide){DAMA_BLACK});
  g_assert_true(white.moment_count == 1 && white.moments[0] == 12);
  g_assert_true(white.find == 13 && !white.has_practice);
  g_assert_true(black.find == 0 && black.has_practice && black.practice_ply == 12);
  g_assert_cmpint(black.practice, ==, DAMA_MISTAKE_ALLOWS_COMBINATION);
}

static void test_forced_move_in_graph(void) {
  g_autoptr(DamaReview) review = review_file("review/forced-move-in-graph.pdn");
  g_assert_cmpint(dama_review_verdict(review, 2)->judgement, ==, DAMA_JUDGEMENT_FORCED);
  g_assert_cmpuint(dama_review_move_number(review, 1), ==, 1);
  g_assert_cmpuint(dama_review_move_number(review, 2), ==, 2);
}

static void test_repetition(void) {
  g_autoptr(DamaReview) review = review_file("review/repetition.pdn");
  assert_sentence(review, 8, "This move turns a win into a draw by repetition.");
  assert_course(review, "White stood better from move 1 to move 5. Then it was even.");

  /* The same move is refused as a try, but only because of what went before. */
  g_autoptr(DamaJudge) judge = dama_judge_new(1);
  const DamaPosition *history = dama_review_positions(review);
  const DamaLine *best = &dama_review_verdict(review, 8)->best;
  const DamaMove move = dama_review_move(review, 8);
  DamaVerdict tried;
  g_assert_true(dama_judge_try(judge, history, 8, move, best->moves, 1, NULL, &tried));
  g_assert_cmpint(tried.judgement, ==, DAMA_JUDGEMENT_BLUNDER);
  g_assert_cmpint(tried.kind, ==, DAMA_MISTAKE_REPETITION);
  g_assert_true(dama_judge_try(judge, history + 7, 1, move, best->moves, 1, NULL, &tried));
  g_assert_false(dama_judgement_is_bad(tried.judgement));
}

static void test_shutout(void) {
  g_autoptr(DamaReview) review = review_file("review/shutout.pdn");
  assert_sentence(review, 9, "This move loses 1 man.");
  assert_sentence(review, 21, "This move loses 2 men and lets the opponent crown.");
  g_assert_cmpfloat(dama_review_summary(review, DAMA_WHITE).accuracy, <, 55);
  g_assert_cmpint(dama_overview_of(review, &(DamaSide){DAMA_WHITE}).practice, ==,
                  DAMA_MISTAKE_LOSES_MAN);
}

/* Every sixth; bench-review has them all. */
static void test_long_combinations(void) {
  g_autofree char *table = read_data("long-shots.tsv");
  g_auto(GStrv) rows = g_strsplit(g_strchomp(table), "\n", -1);
  g_assert_cmpuint(g_strv_length(rows), ==, 34);
  for (uint32_t row = 2; row < 34; row += 6) {
    g_auto(GStrv) fields = g_strsplit(rows[row], "\t", -1);
    g_autofree char *game = g_strdup_printf("[Rules \"tournament\"] [FEN \"%s\"] %s %s *",
                                            fields[0], fields[1], fields[4]);
    g_autoptr(DamaReview) review = review_text(game);
    g_assert_cmpint(dama_review_verdict(review, 1)->judgement, ==, DAMA_JUDGEMENT_BLUNDER);
    g_assert_cmpint(dama_review_verdict(review, 1)->kind, ==, DAMA_MISTAKE_ALLOWS_COMBINATION);
    for (uint32_t ply = 2; ply < dama_review_plies(review); ply += 2)
      g_assert_false(dama_judgement_is_bad(dama_review_verdict(review, ply)->judgement));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/games/blunder-is-last-move", test_blunder_is_last_move);
  g_test_add_func("/games/combination-to-crown", test_combination_to_crown);
  g_test_add_func("/games/forced-move-in-graph", test_forced_move_in_graph);
  g_test_add_func("/games/repetition", test_repetition);
  g_test_add_func("/games/shutout", test_shutout);
  g_test_add_func("/games/long-combinations", test_long_combinations);
  return g_test_run();
}
