#include "review/overview.h"
#include "short-game.h"

static DamaReview *reviewed(const DamaRecord *record, uint32_t threads) {
  DamaReview *review = dama_review_new(record);
  dama_review_run(review, threads);
  return review;
}

static void assert_same(const DamaReview *review, const DamaReview *expected) {
  g_autofree char *text = dama_review_serialize(review);
  g_autofree char *wanted = dama_review_serialize(expected);
  g_assert_cmpstr(text, ==, wanted);
}

static void test_repeatable(const void *review) {
  g_autoptr(DamaRecord) record = short_game();
  g_autoptr(DamaReview) alone = reviewed(record, 1);
  assert_same(alone, review);
}

/* The game grows move by move, with a detour, while jobs are out, stopped or late. */
static void test_follows_a_game(const void *whole) {
  g_autoptr(DamaJudge) judge = dama_judge_new(1);
  g_autoptr(DamaRecord) record = dama_record_new(dama_review_positions(whole));
  g_autoptr(DamaReview) review = dama_review_new(record);
  const atomic_bool stopped = true;
  for (uint32_t ply = 1; ply <= dama_review_plies(whole); ply++) {
    DamaNode *last = dama_record_last(record);
    DAMA_LEGAL_MOVES(legal, &last->position);
    DamaNode *detour = dama_node_play(last, legal.moves[0]);
    dama_review_follow(review, record);
    DamaReviewJob *late = dama_review_take_job(review);
    dama_review_job_run(late, judge, NULL);

    dama_node_delete(detour);
    dama_node_play(last, dama_review_move(whole, ply));
    dama_review_follow(review, record);
    dama_review_return_job(review, late);
    DamaReviewJob *job = dama_review_take_job(review);
    dama_review_job_run(job, judge, &stopped);
    dama_review_return_job(review, job);
    g_assert_false(dama_review_is_finished(review));
    g_assert_cmpint(dama_review_verdict(review, 1)->judgement, ==, DAMA_JUDGEMENT_PENDING);
    if (ply % 3 == 1)
      dama_review_run(review, 2);
  }
  assert_same(review, whole);

  /* Nothing is searched twice. */
  dama_review_follow(review, record);
  g_assert_null(dama_review_take_job(review));
  assert_same(review, whole);
}

static void test_deeper(void) {
  g_autoptr(DamaRecord) record = dama_pdn_parse("e3-e4", NULL);
  g_autoptr(DamaReview) review = dama_review_new_with_effort(record, 2);
  dama_review_run(review, 2);
  g_autofree char *text = dama_review_serialize(review);
  g_autoptr(DamaReview) loaded = dama_review_deserialize(text, record);
  g_assert_cmpuint(dama_review_effort(loaded), ==, 2);
  g_assert_false(dama_review_is_outdated(loaded));
}

/* As version 1.0 stored it, with a score of its own for the forced move. */
static void test_first_form(void) {
  const char *text = "dama-review 1 3\ncasual W:Wa2,b2,b3:Bb5,h7\n"
                     "blunder\t2\t0 2 0 0 0\t-401 0 0 b3-b4 b5xb3xb1\t1 0 0 a2-a3\n"
                     "forced\t0\t0 0 0 0 0\t192 0 0 b5xb3xb1\t192 0 0 b5xb3xb1";
  g_autoptr(DamaRecord) record =
      dama_pdn_parse("[Rules \"casual\"] [FEN \"W:Wa2,b2,b3:Bb5,h7\"] b3-b4 b5xb3xb1", NULL);
  g_autoptr(DamaReview) review = dama_review_deserialize(text, record);
  g_assert_true(dama_review_is_outdated(review));
  g_assert_cmpstr(dama_review_engine_version(review), ==, "3");
  g_autofree char *again = dama_review_serialize(review);
  g_assert_cmpstr(again, ==, text);

  double before;
  double after;
  g_assert_true(dama_review_chance(review, 1, &before) && dama_review_chance(review, 2, &after));
  g_assert_cmpfloat(before, ==, after);
  g_assert_cmpuint(dama_overview_of(review, NULL).moments[0], ==, 1);
}

/* White's accuracy after a blunder and so many perfect moves. */
static double accuracy_after_blunder(uint32_t moves) {
  static const char *const cycle[] = {"h7-g7", "b3-a3", "g7-h7", "a3-b3"};
  g_autoptr(GString) game = g_string_new("[Rules \"casual\"] [FEN \"W:Wa3,h2:Ba7,h7\"] a3-b3");
  g_autoptr(GString) text = g_string_new("dama-review 2 1 4\ncasual W:Wh2,a3:Ba7,h7\n"
                                         "blunder\t6\t0 0 0 0 0 0\t-400 0 0 a3-b3\t0 0 0 a3-a4");
  for (uint32_t i = 0; i < 2 * moves; i++) {
    const int32_t score = i % 2 ? -400 : 400;
    g_string_append_printf(game, " %s", cycle[i % 4]);
    g_string_append_printf(text, "\nbest\t0\t0 0 0 0 0 0\t%d 0 0 %s\t%d 0 0 %s", score,
                           cycle[i % 4], score, cycle[i % 4]);
  }
  g_autoptr(DamaRecord) record = dama_pdn_parse(game->str, NULL);
  g_autoptr(DamaReview) review = dama_review_deserialize(text->str, record);
  return dama_review_summary(review, DAMA_WHITE).accuracy;
}

static void test_playing_on_earns_nothing(void) {
  g_assert_cmpfloat(accuracy_after_blunder(20), ==, accuracy_after_blunder(0));
  g_assert_cmpfloat(accuracy_after_blunder(20), <, 20);
}

static void test_summary(const void *review) {
  g_assert_cmpint(dama_review_verdict(review, 6)->judgement, ==, DAMA_JUDGEMENT_BLUNDER);
  g_assert_cmpint(dama_review_verdict(review, 7)->judgement, ==, DAMA_JUDGEMENT_FORCED);
  g_assert_cmpuint(dama_review_key_moment(review, 5, true), ==, 6);
  g_assert_cmpuint(dama_review_key_moment(review, 6, true), ==, 0);
  g_assert_cmpuint(dama_review_key_moment(review, 7, false), ==, 6);

  double before;
  double after;
  g_assert_true(dama_review_chance(review, 5, &before) && dama_review_chance(review, 6, &after));
  g_assert_cmpfloat(after - before, >, 0.15);
  const DamaReviewSummary black = dama_review_summary(review, DAMA_BLACK);
  g_assert_cmpuint(black.judgements[DAMA_JUDGEMENT_BLUNDER], ==, 1);
  g_assert_cmpfloat(black.accuracy, <, 75);
}

static void test_forced_moves_do_not_count(void) {
  g_autoptr(DamaRecord) record = dama_pdn_parse("[FEN \"W:Wa2,e4:Be5,h7,g7\"] e4xe6", NULL);
  g_autoptr(DamaReview) review = reviewed(record, 2);
  g_assert_cmpint(dama_review_verdict(review, 1)->judgement, ==, DAMA_JUDGEMENT_FORCED);
  g_assert_cmpfloat(dama_review_summary(review, DAMA_WHITE).accuracy, <, 0);
}

static void test_stored(const void *review) {
  g_autoptr(DamaRecord) record = short_game();
  g_autofree char *text = dama_review_serialize(review);
  DamaNode *root = dama_record_root(record);
  dama_node_branch(root, root->next->move);
  g_autoptr(DamaReview) loaded = dama_review_deserialize(text, record);
  g_autofree char *again = dama_review_serialize(loaded);
  g_assert_cmpstr(again, ==, text);
  g_assert_cmpstr(dama_review_engine_version(loaded), ==, dama_engine_version());

  /* Damage gives nothing, or a review that is safe to show. */
  for (size_t i = 0; text[i]; i++) {
    g_autofree char *damaged = g_strdup(text);
    damaged[i] = "9\t -"[i % 5];
    g_autoptr(DamaReview) read = dama_review_deserialize(damaged, record);
    if (!read)
      continue;
    g_autoptr(DamaRecord) copy = short_game();
    const DamaOverview overview = dama_overview_of(read, NULL);
    g_autofree char *course = dama_overview_course(&overview, read);
    g_assert_nonnull(course);
    dama_review_annotate(read, copy);
    g_assert_true(dama_review_matches(read, copy));
  }

  dama_node_delete(dama_record_last(record));
  g_assert_null(dama_review_deserialize(text, record));
  g_autoptr(GString) other = g_string_new(SHORT_GAME);
  g_string_replace(other, "a6-a5", "b6-b5", 1);
  g_autoptr(DamaRecord) changed = dama_pdn_parse(other->str, NULL);
  g_assert_false(dama_review_matches(review, changed));
  g_assert_null(dama_review_deserialize(text, changed));
}

static void test_annotate(const void *review) {
  g_autoptr(DamaRecord) record = short_game();
  DamaNode *blunder = dama_record_last(record)->parent;
  dama_node_set_comment(blunder, "Mine.");
  dama_review_annotate(review, record);
  g_assert_cmpuint(blunder->nags[0], ==, 4);
  g_assert_true(g_str_has_prefix(blunder->comment, "Mine. This "));
  const DamaMove best = dama_review_verdict(review, 6)->best.moves[0];
  g_assert_nonnull(dama_node_play(blunder->parent, best)->next);

  g_autofree char *once = dama_pdn_format(record);
  g_autoptr(DamaRecord) again = dama_pdn_parse(once, NULL);
  dama_review_annotate(review, again);
  g_autofree char *twice = dama_pdn_format(again);
  g_assert_cmpstr(twice, ==, once);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_autoptr(DamaRecord) record = short_game();
  g_autoptr(DamaReview) review = reviewed(record, 3);
  g_test_add_data_func("/review/repeatable", review, test_repeatable);
  g_test_add_data_func("/review/follows-a-game", review, test_follows_a_game);
  g_test_add_func("/review/deeper", test_deeper);
  g_test_add_func("/review/first-form", test_first_form);
  g_test_add_func("/review/playing-on-earns-nothing", test_playing_on_earns_nothing);
  g_test_add_data_func("/review/summary", review, test_summary);
  g_test_add_func("/review/forced-moves-do-not-count", test_forced_moves_do_not_count);
  g_test_add_data_func("/review/stored", review, test_stored);
  g_test_add_data_func("/review/annotate", review, test_annotate);
  return g_test_run();
}
