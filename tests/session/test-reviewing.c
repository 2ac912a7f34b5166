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
  while (!fixture_view(f)->movable)
    fixture_pass(f, 1000);
  g_assert_true(dama_position_equal(&fixture_view(f)->position, &fixture_shown(f)->position));

  try_move(f, best);
  g_assert_cmpint(retry(f)->stage, ==, DAMA_RETRY_SOLVED);
  fixture_do(f, DAMA_COMMAND_NEXT_RETRY);
  g_assert_cmpint(walk(f)->page, ==, DAMA_WALK_END);
  g_assert_cmpuint(walk(f)->found, ==, 1);
  fixture_assert_moves(f, "1. d4-d5 d6xd4 0-1");
}

static void pass_until_idle(Fixture *f) {
  while (dama_explainer_is_presenting(explainer(f)))
    fixture_pass(f, 500);
}

static void assert_arrow(const Fixture *f, DamaMove move, DamaShapeColor color) {
  const GArray *shapes = fixture_view(f)->shapes;
  uint32_t count = 0;
  for (guint i = 0; i < shapes->len; i++) {
    const DamaShape *shape = &g_array_index(shapes, DamaShape, i);
    count += shape->from == move.from && shape->to == move.to && shape->color == color;
  }
  g_assert_cmpuint(count, ==, 1);
}

static void test_guided_walk(Fixture *f, const void *unused) {
  review(f);
  const DamaVerdict *verdict = dama_review_verdict(dama_guide_get_review(guide(f)), 1);
  g_assert_cmpint(walk(f)->page, ==, DAMA_WALK_SUMMARY);
  g_assert_true(walk(f)->overview.has_practice);

  fixture_do(f, DAMA_COMMAND_NEXT_STEP);
  g_assert_cmpint(retry(f)->stage, ==, DAMA_RETRY_ASKING);
  g_assert_cmpuint(fixture_view(f)->shapes->len, ==, 1);
  assert_arrow(f, verdict->played.moves[0], DAMA_SHAPE_RED);
  g_assert_false(fixture_can(f, DAMA_COMMAND_SHOW_BETTER));
  fixture_do(f, DAMA_COMMAND_RETRY_HINT);
  assert_arrow(f,
               (DamaMove){.from = verdict->best.moves[0].from, .to = verdict->best.moves[0].from},
               DAMA_SHAPE_BLUE);

  try_move(f, verdict->best.moves[0]);
  fixture_pass(f, 2000);
  g_assert_null(dama_desk_get_retry(fixture_desk(f)));
  g_assert_cmpint(walk(f)->answer, ==, DAMA_ANSWER_FOUND);
  while (!fixture_shown(f)->move.captured)
    fixture_pass(f, 500);
  pass_until_idle(f);
  g_assert_cmpuint(fixture_shown(f)->ply, ==, 1);
  assert_arrow(f, verdict->best.moves[0], DAMA_SHAPE_GREEN);
  assert_arrow(f, verdict->played.moves[1], DAMA_SHAPE_RED);

  while (walk(f)->page != DAMA_WALK_END)
    fixture_do(f, DAMA_COMMAND_NEXT_STEP);
  g_assert_cmpuint(walk(f)->found, ==, 1);
  fixture_do(f, DAMA_COMMAND_PREVIOUS_STEP);
  g_assert_null(dama_desk_get_retry(fixture_desk(f)));
  fixture_do(f, DAMA_COMMAND_CLOSE_REVIEW);
  g_assert_false(dama_explainer_is_presenting(explainer(f)));
  g_assert_cmpuint(fixture_view(f)->shapes->len, ==, 0);
  g_assert_false(dama_game_can_undo(fixture_game(f)));
  fixture_assert_moves(f, "1. d4-d5 d6xd4 0-1");
}

static void test_the_user_takes_over_a_line(Fixture *f, const void *unused) {
  review(f);
  fixture_do(f, DAMA_COMMAND_NEXT_STEP);
  fixture_do(f, DAMA_COMMAND_REVEAL);
  while (fixture_shown(f)->ply == 0)
    fixture_pass(f, 100);
  const DamaNode *shown = fixture_shown(f);
  g_assert_false(dama_node_is_main_line(shown));
  dama_desk_show(fixture_desk(f), shown);
  fixture_pass(f, 60000);
  g_assert_true(fixture_shown(f) == shown);
  g_assert_cmpuint(walk(f)->ply, ==, 1);
  fixture_do(f, DAMA_COMMAND_KEEP);
  g_assert_nonnull(dama_game_get_root(fixture_game(f))->next->sibling);
}

static void test_a_wrong_try_is_refuted(Fixture *f, const void *unused) {
  fixture_start(f, two_players, "W:Wa2,b2,c2,d4,g4:Ba7,b7,f7,d6,g6");
  fixture_play(f, "d4-d5 d6xd4");
  fixture_do(f, DAMA_COMMAND_RESIGN);
  fixture_do(f, DAMA_COMMAND_REVIEW);
  await_review(f);
  fixture_do(f, DAMA_COMMAND_RETRY);
  try_move(f, script_move(fixture_shown(f), "g4-g5"));
  g_assert_cmpint(retry(f)->stage, ==, DAMA_RETRY_WRONG);
  fixture_pass(f, 1000);
  g_assert_cmpint(dama_count(dama_position_occupied(&fixture_view(f)->position)), ==, 9);
  while (!fixture_view(f)->movable)
    fixture_pass(f, 1000);
  g_assert_true(dama_position_equal(&fixture_view(f)->position, &retry(f)->position));
}

static char *stored_review(Fixture *f) {
  fixture_reopen(f, true);
  fixture_settle(f);
  return dama_guide_is_whole(guide(f)) ? dama_review_serialize(dama_guide_get_review(guide(f)))
                                       : NULL;
}

static void test_quiet_review_is_ready_and_the_same(Fixture *f, const void *unused) {
  fixture_start(f, two_players, "W:Wa2,b2,c2,d4:Bd6,f7,g7,h7");
  fixture_play(f, "a2-a3 h7-h6");
  fixture_do(f, DAMA_COMMAND_UNDO);
  fixture_play(f, "g7-g6 d4-d5 d6xd4");
  fixture_do(f, DAMA_COMMAND_RESIGN);
  SCRIPT_AWAIT(dama_reviewer_is_resting(f->reviewer));
  g_assert_null(dama_guide_get_review(guide(f)));
  g_assert_cmpuint(fixture_details(f)->help & DAMA_HELP_LINES, ==, 0);

  fixture_do(f, DAMA_COMMAND_REVIEW);
  g_assert_cmpint(walk(f)->page, ==, DAMA_WALK_SUMMARY);
  g_assert_true(dama_reviewer_is_resting(f->reviewer));
  g_autoptr(DamaReview) fresh = dama_review_new(dama_game_get_record(fixture_game(f)));
  dama_review_run(fresh, 1);
  g_autofree char *expected = dama_review_serialize(fresh);
  g_autofree char *stored = stored_review(f);
  g_assert_cmpstr(stored, ==, expected);
}

static void test_quiet_review_is_not_stored_unasked(Fixture *f, const void *unused) {
  lose_a_man(f);
  g_assert_false(dama_reviewer_is_resting(f->reviewer));
  SCRIPT_AWAIT(dama_reviewer_is_resting(f->reviewer));
  g_assert_null(stored_review(f));
}

static void test_quiet_review_yields_to_the_opponent(Fixture *f, const void *unused) {
  f->script.held = true;
  fixture_start(f, against_computer, NULL);
  fixture_play(f, "e3-e4");
  SCRIPT_AWAIT(f->script.thinking && dama_reviewer_is_resting(f->reviewer));
  f->script.held = false;
  fixture_await_opponent(f);
  /* It had searches left, and began none while the opponent thought. */
  g_assert_false(dama_reviewer_is_resting(f->reviewer));
  SCRIPT_AWAIT(dama_reviewer_is_resting(f->reviewer));
}

static void test_deeper(Fixture *f, const void *unused) {
  fixture_open_game(f, "[FEN \"W:WKa1,Kb2:Bg7\"] 1. b2-b3 g7-g6 *");
  fixture_do(f, DAMA_COMMAND_REVIEW);
  await_review(f);
  const DamaReview *first = dama_guide_get_review(guide(f));
  fixture_do(f, DAMA_COMMAND_REVIEW_DEEPER);
  g_assert_cmpint(walk(f)->page, ==, DAMA_WALK_WAITING);
  fixture_do(f, DAMA_COMMAND_CANCEL_REVIEW);
  g_assert_cmpint(walk(f)->page, ==, DAMA_WALK_SUMMARY);
  g_assert_true(dama_guide_get_review(guide(f)) == first);

  fixture_do(f, DAMA_COMMAND_REVIEW_DEEPER);
  await_review(f);
  g_assert_false(fixture_can(f, DAMA_COMMAND_REVIEW_DEEPER));
  fixture_do(f, DAMA_COMMAND_REVIEW);
  g_assert_cmpuint(dama_review_effort(dama_guide_get_review(guide(f))), ==, DAMA_DEEPER_EFFORT);
}

static void test_older_review_opens_and_is_renewed(Fixture *f, const void *unused) {
  review(f);
  g_autoptr(GString) text = g_string_new(NULL);
  g_autofree char *current = dama_review_serialize(dama_guide_get_review(guide(f)));
  g_string_replace(g_string_assign(text, current), dama_engine_version(), "0", 1);
  dama_library_save_review(f->library, dama_game_get_ref(fixture_game(f)),
                           dama_game_get_record(fixture_game(f)), text->str, "0",
                           &(DamaStoredReviewStats){0});
  fixture_reopen(f, true);
  await_review(f);
  g_assert_true(dama_guide_is_outdated(guide(f)));
  fixture_do(f, DAMA_COMMAND_NEXT_STEP);
  g_assert_cmpint(walk(f)->page, ==, DAMA_WALK_SUMMARY);

  fixture_do(f, DAMA_COMMAND_REVIEW);
  await_review(f);
  g_assert_false(dama_guide_is_outdated(guide(f)));
  g_autofree char *stored = stored_review(f);
  g_assert_cmpstr(stored, ==, current);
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
  fixture_add("/reviewing/guided-walk", test_guided_walk);
  fixture_add("/reviewing/the-user-takes-over-a-line", test_the_user_takes_over_a_line);
  fixture_add("/reviewing/a-wrong-try-is-refuted", test_a_wrong_try_is_refuted);
  fixture_add("/reviewing/quiet-review-is-ready-and-the-same",
              test_quiet_review_is_ready_and_the_same);
  fixture_add("/reviewing/quiet-review-is-not-stored-unasked",
              test_quiet_review_is_not_stored_unasked);
  fixture_add("/reviewing/quiet-review-yields-to-the-opponent",
              test_quiet_review_yields_to_the_opponent);
  fixture_add("/reviewing/deeper", test_deeper);
  fixture_add("/reviewing/older-review-opens-and-is-renewed",
              test_older_review_opens_and_is_renewed);
  fixture_add("/reviewing/why-of-the-last-move", test_why_of_the_last_move);
  fixture_add("/reviewing/each-desk-has-its-review", test_each_desk_has_its_review);
  fixture_add("/reviewing/a-reviewed-game-stays-finished", test_a_reviewed_game_stays_finished);
  fixture_add("/reviewing/a-move-drops-the-review", test_a_move_drops_the_review);
  return g_test_run();
}
