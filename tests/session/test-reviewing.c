#include "fixture.h"

/* White's first move gives a man away for nothing. */
static void lose_a_man(Fixture *f) {
  fixture_start(f, two_players, "W:Wa2,b2,c2,d4:Bd6,f7,g7,h7");
  fixture_play(f, "d4-d5 d6xd4");
  fixture_do(f, DAMA_COMMAND_RESIGN);
}

static DamaGuide *guide(const Fixture *f) {
  return dama_desk_get_guide(fixture_desk(f));
}

static DamaExplainer *explainer(const Fixture *f) {
  return dama_walk_get_explainer(dama_desk_get_walk(fixture_desk(f)));
}

static const DamaWalkState *walk(const Fixture *f) {
  return dama_walk_get_state(dama_desk_get_walk(fixture_desk(f)));
}

static const DamaRetryState *retry(const Fixture *f) {
  return dama_retry_get_state(dama_desk_get_retry(fixture_desk(f)));
}

static void await_review(Fixture *f) {
  SCRIPT_AWAIT(dama_guide_is_whole(guide(f)) && !dama_guide_is_running(guide(f)));
}

static void review(Fixture *f) {
  lose_a_man(f);
  fixture_do(f, DAMA_COMMAND_REVIEW);
  await_review(f);
}

static void try_move(Fixture *f, DamaMove move) {
  char text[DAMA_MOVE_TEXT_SIZE];
  dama_board_model_type(fixture_board(f), dama_move_format(&retry(f)->position, move, text));
  SCRIPT_AWAIT(retry(f)->stage != DAMA_RETRY_JUDGING);
}

static void test_mistake_is_explained_and_kept(Fixture *f, const void *unused) {
  review(f);
  fixture_reopen(f, false);
  await_review(f);
  fixture_do(f, DAMA_COMMAND_NEXT_MOMENT);
  g_assert_cmpuint(dama_explainer_get_ply(explainer(f)), ==, 1);

  const DamaMove best = dama_review_verdict(dama_guide_get_review(guide(f)), 1)->best.moves[0];
  fixture_do(f, DAMA_COMMAND_SHOW_BETTER);
  g_assert_true(dama_move_equal(fixture_shown(f)->move, best));
  g_assert_false(dama_node_is_main_line(fixture_shown(f)));
  g_assert_cmpuint(dama_explainer_get_ply(explainer(f)), ==, 1);

  fixture_do(f, DAMA_COMMAND_SHOW_SEQUEL);
  fixture_pass(f, 1000);
  g_assert_cmpint(dama_count(fixture_shown(f)->move.captured), ==, 1);
  fixture_assert_moves(f, "1. d4-d5 d6xd4 0-1");
}

static void test_retry(Fixture *f, const void *unused) {
  review(f);
  const DamaMove best = dama_review_verdict(dama_guide_get_review(guide(f)), 1)->best.moves[0];
  fixture_do(f, DAMA_COMMAND_RETRY);
  g_assert_cmpuint(fixture_shown(f)->ply, ==, 0);
  try_move(f, fixture_shown(f)->next->move);
  g_assert_cmpint(retry(f)->stage, ==, DAMA_RETRY_WRONG);
  fixture_pass(f, 1000);
  g_assert_true(dama_position_equal(&fixture_view(f)->position, &fixture_shown(f)->position));

  try_move(f, best);
  g_assert_cmpint(retry(f)->stage, ==, DAMA_RETRY_SOLVED);
  fixture_do(f, DAMA_COMMAND_NEXT_RETRY);
  g_assert_cmpint(walk(f)->page, ==, DAMA_WALK_END);
  g_assert_cmpuint(walk(f)->found, ==, 1);
  fixture_assert_moves(f, "1. d4-d5 d6xd4 0-1");
}

static void test_why_of_the_last_move(Fixture *f, const void *unused) {
  static const char *const names[] = {"blunder-is-last-move.pdn", "combination-to-crown.pdn"};
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *pdn = NULL;
    g_assert_true(g_file_get_contents(
        g_test_get_filename(G_TEST_DIST, "data/review", names[i], NULL), &pdn, NULL, NULL));
    fixture_open_game(f, pdn);
    fixture_do(f, DAMA_COMMAND_REVIEW);
    await_review(f);
    if (!fixture_can(f, DAMA_COMMAND_SHOW_SEQUEL))
      fixture_do(f, DAMA_COMMAND_PREVIOUS_MOMENT);
    const uint32_t ply = dama_explainer_get_ply(explainer(f));
    const uint32_t length = dama_explainer_get_verdict(explainer(f))->played.length;
    for (int round = 0; round < 2; round++) {
      fixture_do(f, DAMA_COMMAND_SHOW_SEQUEL);
      while (dama_analysis_is_replaying(dama_desk_get_analysis(fixture_desk(f))))
        fixture_pass(f, 1000);
      g_assert_cmpuint(fixture_shown(f)->ply, ==, ply - 1 + length);
      g_assert_cmpuint(dama_explainer_get_ply(explainer(f)), ==, ply);
    }
    g_assert_false(dama_game_can_undo(fixture_game(f)));
  }
}

static void test_each_desk_has_its_review(Fixture *f, const void *unused) {
  review(f);
  DamaGuide *on_play = guide(f);
  fixture_open_game(f, "1. a3-a4 *");
  g_assert_null(dama_guide_get_review(guide(f)));
  fixture_do(f, DAMA_COMMAND_REVIEW);
  await_review(f);
  g_assert_cmpuint(dama_review_plies(dama_guide_get_review(guide(f))), ==, 1);
  g_assert_cmpuint(dama_review_plies(dama_guide_get_review(on_play)), ==, 2);
}

static void test_a_reviewed_game_stays_finished(Fixture *f, const void *unused) {
  review(f);
  g_assert_false(fixture_can(f, DAMA_COMMAND_UNDO));
}

static void test_a_move_drops_the_review(Fixture *f, const void *unused) {
  fixture_start(f, two_players, NULL);
  fixture_play(f, "e3-e4");
  fixture_do(f, DAMA_COMMAND_REVIEW);
  g_assert_cmpuint(fixture_details(f)->help, ==, DAMA_HELP_LINES);
  fixture_play(f, "a6-a5");
  g_assert_null(dama_guide_get_review(guide(f)));
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  fixture_add("/reviewing/mistake-is-explained-and-kept", test_mistake_is_explained_and_kept);
  fixture_add("/reviewing/retry", test_retry);
  fixture_add("/reviewing/why-of-the-last-move", test_why_of_the_last_move);
  fixture_add("/reviewing/each-desk-has-its-review", test_each_desk_has_its_review);
  fixture_add("/reviewing/a-reviewed-game-stays-finished", test_a_reviewed_game_stays_finished);
  fixture_add("/reviewing/a-move-drops-the-review", test_a_move_drops_the_review);
  return g_test_run();
}
