#include "fixture.h"

/* White's first move gives a man away for nothing. */
static void lose_a_man(Fixture *f) {
  fixture_start(f, two_players, "W:Wa2,b2,c2,d4:Bd6,f7,g7,h7");
  fixture_play(f, "d4-d5 d6xd4");
  fixture_do(f, DAMA_COMMAND_RESIGN);
}

static void await_review(Fixture *f) {
  FIXTURE_AWAIT(dama_session_get_review(f->session) && !dama_reviewer_is_running(f->reviewer));
}

static void review(Fixture *f) {
  lose_a_man(f);
  fixture_do(f, DAMA_COMMAND_REVIEW);
  await_review(f);
}

static void try_move(Fixture *f, DamaMove move) {
  dama_session_play_move(f->session, move);
  FIXTURE_AWAIT(fixture_state(f)->retry != DAMA_RETRY_JUDGING);
}

static void test_mistake_is_explained_and_kept(Fixture *f, const void *unused) {
  review(f);
  fixture_reopen(f, false);
  await_review(f);
  fixture_do(f, DAMA_COMMAND_NEXT_MOMENT);
  g_assert_cmpuint(dama_session_get_explained(f->session), ==, 1);

  const DamaMove best = dama_review_verdict(dama_session_get_review(f->session), 1)->best.moves[0];
  fixture_do(f, DAMA_COMMAND_SHOW_BETTER);
  g_assert_true(dama_move_equal(fixture_shown(f)->move, best));
  g_assert_false(dama_node_is_main_line(fixture_shown(f)));
  g_assert_cmpuint(dama_session_get_explained(f->session), ==, 1);

  fixture_do(f, DAMA_COMMAND_SHOW_SEQUEL);
  fixture_pass(f, 1000);
  g_assert_cmpint(dama_count(fixture_shown(f)->move.captured), ==, 1);
  g_assert_cmpuint(fixture_plies(f), ==, 2);
}

static void test_retry(Fixture *f, const void *unused) {
  review(f);
  const DamaMove best = dama_review_verdict(dama_session_get_review(f->session), 1)->best.moves[0];
  fixture_do(f, DAMA_COMMAND_RETRY);
  g_assert_cmpuint(fixture_shown(f)->ply, ==, 0);
  try_move(f, fixture_shown(f)->next->move);
  g_assert_cmpint(fixture_state(f)->retry, ==, DAMA_RETRY_WRONG);
  fixture_pass(f, 1000);
  g_assert_true(dama_position_equal(&fixture_view(f)->position, &fixture_shown(f)->position));

  try_move(f, best);
  g_assert_cmpint(fixture_state(f)->retry, ==, DAMA_RETRY_SOLVED);
  fixture_do(f, DAMA_COMMAND_NEXT_RETRY);
  g_assert_cmpint(fixture_state(f)->retry, ==, DAMA_RETRY_DONE);
  g_assert_cmpuint(fixture_state(f)->retry_found, ==, 1);
  fixture_assert_moves(f, "1. d4-d5 d6xd4 0-1");
}

static void test_review_of_a_game_that_is_still_loading(Fixture *f, const void *unused) {
  lose_a_man(f);
  g_autoptr(DamaGameRef) entry = g_object_ref(dama_session_get_entry(f->session));
  fixture_start(f, two_players, NULL);
  dama_session_open(f->session, entry);
  fixture_do(f, DAMA_COMMAND_REVIEW);
  await_review(f);
  g_assert_cmpuint(dama_review_done(dama_session_get_review(f->session)), ==, 2);
}

static void test_take_back_drops_the_review(Fixture *f, const void *unused) {
  review(f);
  fixture_do(f, DAMA_COMMAND_UNDO);
  g_assert_null(dama_session_get_review(f->session));
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  fixture_add("/review/mistake-is-explained-and-kept", test_mistake_is_explained_and_kept);
  fixture_add("/review/retry", test_retry);
  fixture_add("/review/review-of-a-game-that-is-still-loading",
              test_review_of_a_game_that_is_still_loading);
  fixture_add("/review/take-back-drops-the-review", test_take_back_drops_the_review);
  return g_test_run();
}
