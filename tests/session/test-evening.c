#include "fixture.h"

#define BEFORE_BLUNDER "W:Wa2,b2,g2,h2,d3:Ba7,b7,d5,d6,h7"

static const DamaSetup practice = {.mode = DAMA_MODE_COMPUTER, .levels = {1, 1}, .practice = true};

static DamaSetup pair(const char *white, const char *black) {
  return (DamaSetup){.mode = DAMA_MODE_TWO_PLAYERS, .names = {white, black}};
}

static bool is_evaluating(const Fixture *f) {
  return dama_desk_is_evaluating(fixture_desk(f));
}

static void test_a_rated_game_hides_the_evaluation(Fixture *f, const void *unused) {
  g_object_set(f->environment, "show-evaluation", TRUE, NULL);
  fixture_play(f, "e3-e4");
  fixture_reply(f);
  g_assert_false(is_evaluating(f));
  g_assert_null(dama_evaluation_get_thought(dama_desk_get_evaluation(fixture_desk(f))));
  fixture_do(f, DAMA_COMMAND_RESIGN);
  g_assert_true(is_evaluating(f));
  SCRIPT_AWAIT(dama_evaluation_get_thought(dama_desk_get_evaluation(fixture_desk(f))));
  g_assert_cmpuint(fixture_view(f)->suggestion.length, ==, 0);
  g_assert_cmpuint(fixture_details(f)->help, ==, 0);
}

static void test_showing_it_counts_as_help(Fixture *f, const void *unused) {
  fixture_start(f, two_players, NULL);
  fixture_play(f, "e3-e4");
  dama_desk_reveal_evaluation(fixture_desk(f), true);
  g_assert_true(is_evaluating(f));
  fixture_reopen(f, false);
  g_assert_cmpuint(fixture_details(f)->help, ==, DAMA_HELP_EVALUATION);

  dama_evaluation_set_unfolded(dama_desk_get_evaluation(fixture_desk(f)), true);
  g_assert_true(is_evaluating(f));
  fixture_start(f, two_players, NULL);
  g_assert_false(is_evaluating(f));
  g_assert_cmpuint(fixture_details(f)->help, ==, 0);
}

static void test_practice_stays_practice(Fixture *f, const void *unused) {
  g_object_set(f->environment, "show-evaluation", TRUE, NULL);
  fixture_start(f, practice, NULL);
  g_assert_true(is_evaluating(f));
  fixture_play(f, "e3-e4");
  fixture_reopen(f, false);
  g_assert_cmpuint(fixture_details(f)->help, ==, DAMA_HELP_PRACTICE);
  g_assert_true(dama_setup_rematch(dama_game_get_record(fixture_game(f))).practice);
}

static void blunder(Fixture *f) {
  fixture_play(f, "d3-d4");
  SCRIPT_AWAIT(fixture_stage(f) == DAMA_STAGE_WARNED);
  fixture_await_opponent(f);
  fixture_pass(f, 120000);
  g_assert_cmpuint(fixture_plies(f), ==, 1);
}

static void test_the_coach_warns(Fixture *f, const void *unused) {
  DamaSetup timed = practice;
  timed.base_ms = 60000;
  g_object_set(f->environment, "coach", TRUE, NULL);
  fixture_start(f, timed, BEFORE_BLUNDER);
  blunder(f);
  g_assert_cmpuint(fixture_view(f)->suggestion.from, ==, dama_square_parse("d5"));
  fixture_do(f, DAMA_COMMAND_UNDO);
  g_assert_cmpint(fixture_stage(f), ==, DAMA_STAGE_PLAYING);
  g_assert_cmpuint(fixture_plies(f), ==, 0);

  blunder(f);
  fixture_do(f, DAMA_COMMAND_PLAY_ON);
  fixture_pass(f, 5000);
  g_assert_cmpuint(fixture_plies(f), ==, 2);
  g_assert_null(dama_desk_get_advice(fixture_desk(f)));
}

static void test_the_coach_praises(Fixture *f, const void *unused) {
  g_object_set(f->environment, "coach", TRUE, NULL);
  DamaSetup setup = practice;
  setup.own_side = DAMA_BLACK;
  fixture_start(f, setup, "B:Wa2-g2,a3,b3,d3,f3,h3,c4,d4,h5:Ba5,b5,e5,f5,g5,b6,d6,a7-h7");
  fixture_play(f, "f5-f4");
  SCRIPT_AWAIT(dama_desk_get_advice(fixture_desk(f)));
  fixture_reply(f);
  g_assert_cmpint(dama_desk_get_advice(fixture_desk(f))->kind, ==, DAMA_ADVICE_PRAISE);
  fixture_do(f, DAMA_COMMAND_UNDO);
  g_assert_null(dama_desk_get_advice(fixture_desk(f)));
}

static void test_the_coach_keeps_out_of_rated_games(Fixture *f, const void *unused) {
  g_object_set(f->environment, "coach", TRUE, NULL);
  fixture_start(f, against_computer, BEFORE_BLUNDER);
  fixture_play(f, "d3-d4");
  fixture_reply(f);
  g_assert_cmpuint(fixture_plies(f), ==, 2);
}

static void test_a_game_is_left_while_the_coach_thinks(Fixture *f, const void *unused) {
  g_object_set(f->environment, "coach", TRUE, NULL);
  fixture_start(f, practice, BEFORE_BLUNDER);
  fixture_play(f, "d3-d4");
  fixture_start(f, practice, BEFORE_BLUNDER);
  blunder(f);
}

static void lose(Fixture *f, DamaSide side) {
  fixture_play(f, "e3-e4");
  dama_desk_say(fixture_desk(f), side, DAMA_COMMAND_RESIGN);
}

static void assert_score(const Fixture *f, uint32_t white, uint32_t black) {
  const DamaScore score = dama_record_score(dama_game_get_record(fixture_game(f)));
  g_assert_cmpuint(score.wins[DAMA_WHITE], ==, white);
  g_assert_cmpuint(score.wins[DAMA_BLACK], ==, black);
}

static void test_the_score_follows_the_names(Fixture *f, const void *unused) {
  fixture_start(f, pair("Ayşe", "Nour"), NULL);
  lose(f, DAMA_BLACK);
  fixture_reopen(f, true);
  fixture_start(f, dama_setup_rematch(dama_game_get_record(fixture_game(f))), NULL);
  assert_score(f, 0, 1);
  lose(f, DAMA_WHITE);
  fixture_start(f, pair("Ayşe", "Eleni"), NULL);
  assert_score(f, 0, 0);
  lose(f, DAMA_WHITE);
  fixture_start(f, pair("Ayşe ", "Nour"), NULL);
  assert_score(f, 2, 0);
}

static void test_the_score_without_names(Fixture *f, const void *unused) {
  fixture_start(f, two_players, NULL);
  lose(f, DAMA_BLACK);
  fixture_start(f, dama_setup_rematch(dama_game_get_record(fixture_game(f))), NULL);
  assert_score(f, 0, 1);
  fixture_start(f, two_players, NULL);
  assert_score(f, 0, 0);
}

static void test_another_evening_starts_level(Fixture *f, const void *unused) {
  fixture_open_game(f, "[Date \"2020.01.01\"] [Time \"20:00:00\"] [White \"A\"] [Black \"B\"] "
                       "[DamaMode \"two-players\"] [DamaScore \"3 x\"] 1. e3-e4 1-0");
  assert_score(f, 4, 0);
  fixture_start(f, dama_setup_rematch(dama_game_get_record(fixture_game(f))), NULL);
  assert_score(f, 0, 0);
}

static void test_draw_offers_are_limited(Fixture *f, const void *unused) {
  static const char *const moves[] = {"a3-a4 h6-h5", "b3-b4 g6-g5"};
  DamaSetup setup = two_players;
  setup.draw_limit = 2;
  fixture_start(f, setup, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
    fixture_play(f, moves[i]);
    dama_desk_say(fixture_desk(f), DAMA_BLACK, DAMA_COMMAND_OFFER_DRAW);
    fixture_do(f, DAMA_COMMAND_DECLINE_DRAW);
  }
  fixture_reopen(f, false);
  g_assert_false(dama_desk_can_say(fixture_desk(f), DAMA_BLACK, DAMA_COMMAND_OFFER_DRAW));
  g_assert_true(dama_desk_can_say(fixture_desk(f), DAMA_WHITE, DAMA_COMMAND_OFFER_DRAW));
}

static void test_the_board_turns_after_the_move(Fixture *f, const void *unused) {
  g_object_set(f->environment, "turn-board", TRUE, NULL);
  fixture_play(f, "e3-e4");
  fixture_pass(f, 600);
  g_assert_cmpint(fixture_view(f)->bottom, ==, DAMA_WHITE); /* never to the computer */

  fixture_start(f, two_players, NULL);
  fixture_play(f, "e3-e4");
  g_assert_cmpint(fixture_view(f)->bottom, ==, DAMA_WHITE);
  fixture_pass(f, 600);
  g_assert_cmpint(fixture_view(f)->bottom, ==, DAMA_BLACK);
  fixture_do(f, DAMA_COMMAND_UNDO);
  fixture_pass(f, 600);
  g_assert_cmpint(fixture_view(f)->bottom, ==, DAMA_WHITE);
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  fixture_add("/evening/a-rated-game-hides-the-evaluation", test_a_rated_game_hides_the_evaluation);
  fixture_add("/evening/showing-it-counts-as-help", test_showing_it_counts_as_help);
  fixture_add("/evening/practice-stays-practice", test_practice_stays_practice);
  fixture_add("/evening/the-coach-warns", test_the_coach_warns);
  fixture_add("/evening/the-coach-praises", test_the_coach_praises);
  fixture_add("/evening/the-coach-keeps-out-of-rated-games",
              test_the_coach_keeps_out_of_rated_games);
  fixture_add("/evening/a-game-is-left-while-the-coach-thinks",
              test_a_game_is_left_while_the_coach_thinks);
  fixture_add("/evening/the-score-follows-the-names", test_the_score_follows_the_names);
  fixture_add("/evening/the-score-without-names", test_the_score_without_names);
  fixture_add("/evening/another-evening-starts-level", test_another_evening_starts_level);
  fixture_add("/evening/draw-offers-are-limited", test_draw_offers_are_limited);
  fixture_add("/evening/the-board-turns-after-the-move", test_the_board_turns_after_the_move);
  return g_test_run();
}
