#include "fixture.h"

static const char two_kings_each[] = "W:WKa1,Kb1:BKg8,Kh8";

/* The ending is announced once, and is still there after a crash. */
static void assert_final(Fixture *f, DamaEnding ending, DamaResult result) {
  g_assert_cmpuint(f->endings, ==, 1);
  fixture_assert_ended(f, ending, result);
  fixture_reopen(f, false);
  fixture_assert_ended(f, ending, result);
}

static void test_no_pieces(Fixture *f, const void *unused) {
  fixture_start(f, two_players, "W:Wa2,d4:Bd5");
  fixture_play(f, "d4xd6");
  assert_final(f, DAMA_ENDING_NO_PIECES, DAMA_RESULT_WHITE);
}

static void test_one_each(Fixture *f, const void *unused) {
  fixture_start(f, two_players, "W:Wd4:Bd5,h7");
  fixture_play(f, "d4xd6");
  assert_final(f, DAMA_ENDING_ONE_EACH, DAMA_RESULT_DRAW);
}

static void test_blocked(Fixture *f, const void *unused) {
  fixture_start(f, two_players, "W:WKa1,Kb2,a3,Kc5:Ba2");
  fixture_play(f, "c5-c2");
  assert_final(f, DAMA_ENDING_BLOCKED, DAMA_RESULT_WHITE);
}

static void test_repetition(Fixture *f, const void *unused) {
  fixture_start(f, two_players, two_kings_each);
  fixture_play(f, "a1-a2 h8-h7 a2-a1 h7-h8 a1-a2 h8-h7 a2-a1");
  g_assert_true(dama_desk_is_live(fixture_desk(f)));
  fixture_play(f, "h7-h8");
  assert_final(f, DAMA_ENDING_REPETITION, DAMA_RESULT_DRAW);
}

static void test_time(Fixture *f, const void *unused) {
  DamaSetup setup = two_players;
  setup.base_ms = 1000;
  fixture_start(f, setup, NULL);
  fixture_play(f, "e3-e4");
  fixture_pass(f, 999);
  g_assert_true(dama_desk_is_live(fixture_desk(f)));
  fixture_pass(f, 1);
  g_assert_false(fixture_can(f, DAMA_COMMAND_UNDO));
  dama_board_model_type(fixture_board(f), "h6-h5");
  g_assert_null(fixture_shown(f)->sibling);
  g_assert_cmpuint(fixture_shown(f)->ply, ==, 1);
  g_assert_cmpint(fixture_clock(f, DAMA_BLACK), ==, 0);
  assert_final(f, DAMA_ENDING_TIME, DAMA_RESULT_WHITE);
}

static void test_resignation_on_the_computers_turn(Fixture *f, const void *unused) {
  fixture_play(f, "e3-e4");
  fixture_do(f, DAMA_COMMAND_RESIGN);
  assert_final(f, DAMA_ENDING_RESIGNATION, DAMA_RESULT_BLACK);
}

static void test_resignation_can_be_undone(Fixture *f, const void *unused) {
  fixture_play(f, "e3-e4");
  fixture_do(f, DAMA_COMMAND_RESIGN);
  fixture_do(f, DAMA_COMMAND_UNDO);
  fixture_reply(f);
  g_assert_true(dama_desk_is_live(fixture_desk(f)));
  g_assert_cmpuint(fixture_plies(f), ==, 2);
}

static void test_agreement_between_players(Fixture *f, const void *unused) {
  fixture_start(f, two_players, NULL);
  fixture_play(f, "e3-e4");
  fixture_do(f, DAMA_COMMAND_OFFER_DRAW);
  fixture_play(f, "a6-a5");
  g_assert_cmpint(fixture_stage(f), ==, DAMA_STAGE_OFFERED);
  fixture_play(f, "h3-h4");
  g_assert_cmpint(fixture_stage(f), ==, DAMA_STAGE_PLAYING);
  fixture_do(f, DAMA_COMMAND_OFFER_DRAW);
  fixture_do(f, DAMA_COMMAND_ACCEPT_DRAW);
  assert_final(f, DAMA_ENDING_AGREEMENT, DAMA_RESULT_DRAW);
}

static void test_computer_judges_an_offer(Fixture *f, const void *unused) {
  fixture_play(f, "e3-e4");
  fixture_reply(f);
  f->script.score = -300; /* for the player, who is to move */
  fixture_do(f, DAMA_COMMAND_OFFER_DRAW);
  fixture_await_opponent(f);
  g_assert_true(dama_desk_is_live(fixture_desk(f)));
  g_assert_cmpuint(f->notices, ==, 1);

  g_assert_false(fixture_can(f, DAMA_COMMAND_OFFER_DRAW));
  fixture_play(f, "h3-h4");
  fixture_reply(f);
  f->script.score = 300;
  fixture_do(f, DAMA_COMMAND_OFFER_DRAW);
  fixture_await_opponent(f);
  assert_final(f, DAMA_ENDING_AGREEMENT, DAMA_RESULT_DRAW);
}

static void test_computer_offers_once(Fixture *f, const void *unused) {
  f->script.proof = DAMA_PROOF_DRAW;
  fixture_start(f, against_computer, "W:Wa2,b2:Bg7,h7");
  fixture_play(f, "a2-a3");
  fixture_reply(f);
  g_assert_cmpint(fixture_stage(f), ==, DAMA_STAGE_OFFERED);
  fixture_do(f, DAMA_COMMAND_DECLINE_DRAW);
  fixture_play(f, "a3-a4");
  fixture_reply(f);
  g_assert_cmpint(fixture_stage(f), ==, DAMA_STAGE_PLAYING);
}

static void test_real_engine_sees_a_dead_ending(Fixture *f, const void *unused) {
  f->script.real_engine = true;
  fixture_reopen(f, true);
  fixture_start(f, (DamaSetup){.mode = DAMA_MODE_WATCH, .levels = {6, 6}}, "W:WKa1,Kc2:BKh8");
  while (dama_desk_is_live(fixture_desk(f)))
    fixture_reply(f);
  g_assert_cmpuint(fixture_plies(f), <, 4);
  assert_final(f, DAMA_ENDING_AGREEMENT, DAMA_RESULT_DRAW);
}

static void test_redo_of_a_resignation_beside_a_trial(Fixture *f, const void *unused) {
  fixture_start(f, against_computer, NULL);
  fixture_play(f, "e3-e4");
  dama_analysis_demonstrate(dama_desk_get_analysis(fixture_desk(f)), fixture_shown(f),
                            &(DamaMove){.from = dama_square(0, 5), .to = dama_square(0, 4)}, 1);
  fixture_show(f, 1);
  fixture_do(f, DAMA_COMMAND_RESIGN);
  fixture_do(f, DAMA_COMMAND_UNDO);
  fixture_do(f, DAMA_COMMAND_REDO);
  fixture_assert_ended(f, DAMA_ENDING_RESIGNATION, DAMA_RESULT_BLACK);
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  fixture_add("/endings/no-pieces", test_no_pieces);
  fixture_add("/endings/one-each", test_one_each);
  fixture_add("/endings/redo-beside-a-trial", test_redo_of_a_resignation_beside_a_trial);
  fixture_add("/endings/blocked", test_blocked);
  fixture_add("/endings/repetition", test_repetition);
  fixture_add("/endings/time", test_time);
  fixture_add("/endings/resignation-on-the-computers-turn", test_resignation_on_the_computers_turn);
  fixture_add("/endings/resignation-can-be-undone", test_resignation_can_be_undone);
  fixture_add("/endings/agreement-between-players", test_agreement_between_players);
  fixture_add("/endings/computer-judges-an-offer", test_computer_judges_an_offer);
  fixture_add("/endings/computer-offers-once", test_computer_offers_once);
  fixture_add("/endings/real-engine-sees-a-dead-ending", test_real_engine_sees_a_dead_ending);
  return g_test_run();
}
