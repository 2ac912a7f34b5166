#include "review/review.h"
#include "short-game.h"

static DamaReview *reviewed(const DamaRecord *record, uint32_t threads) {
  DamaReview *review = dama_review_new(record);
  dama_review_run(review, threads);
  return review;
}

static void test_repeatable(const void *review) {
  g_autoptr(DamaRecord) record = short_game();
  g_autoptr(DamaReview) alone = reviewed(record, 1);
  g_autofree char *first = dama_review_serialize(review);
  g_autofree char *second = dama_review_serialize(alone);
  g_assert_cmpstr(first, ==, second);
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
  g_test_add_data_func("/review/summary", review, test_summary);
  g_test_add_func("/review/forced-moves-do-not-count", test_forced_moves_do_not_count);
  g_test_add_data_func("/review/stored", review, test_stored);
  g_test_add_data_func("/review/annotate", review, test_annotate);
  return g_test_run();
}
