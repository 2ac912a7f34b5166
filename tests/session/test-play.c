#include "fixture.h"

#include "session/game/clocks.h"

static DamaSetup timed(DamaSetup setup) {
  setup.base_ms = 60000;
  setup.increment_ms = 2000;
  return setup;
}

static void test_reply_waits_to_be_seen(Fixture *f, const void *unused) {
  fixture_play(f, "e3-e4");
  fixture_await_opponent(f);
  fixture_pass(f, 400);
  g_assert_cmpuint(fixture_plies(f), ==, 1);
  g_assert_false(fixture_view(f)->movable);
  fixture_pass(f, 2000);
  g_assert_cmpuint(fixture_plies(f), ==, 2);
  g_assert_true(fixture_view(f)->movable);
}

static void test_whole_games_with_the_real_engine(Fixture *f, const void *unused) {
  f->script.real_engine = true;
  fixture_reopen(f, true);
  for (DamaRules rules = DAMA_RULES_CASUAL; rules < DAMA_RULE_SETS; rules++) {
    fixture_start(f, (DamaSetup){.mode = DAMA_MODE_WATCH, .levels = {1, 2}, .rules = rules}, NULL);
    while (dama_desk_is_live(fixture_desk(f)))
      fixture_reply(f);
    const uint32_t plies = fixture_plies(f);
    const DamaResult result = dama_record_result(dama_game_get_record(fixture_game(f)));
    g_assert_cmpuint(plies, >, 20);
    g_assert_cmpint(result, !=, DAMA_RESULT_NONE);

    fixture_reopen(f, false);
    g_assert_cmpuint(fixture_plies(f), ==, plies);
    g_assert_cmpint(fixture_shown(f)->position.rules, ==, rules);
    g_assert_cmpint(dama_record_result(dama_game_get_record(fixture_game(f))), ==, result);
  }
}

static void test_undo_returns_to_own_turn(Fixture *f, const void *unused) {
  DamaSetup setup = against_computer;
  setup.own_side = DAMA_BLACK;
  fixture_start(f, setup, NULL);
  g_assert_cmpint(fixture_view(f)->bottom, ==, DAMA_BLACK);
  fixture_reply(f);
  g_assert_false(fixture_can(f, DAMA_COMMAND_UNDO));
  fixture_play(f, "h6-h5");
  fixture_reply(f);
  const DamaPosition reached = fixture_shown(f)->position;

  fixture_do(f, DAMA_COMMAND_UNDO);
  g_assert_cmpuint(fixture_plies(f), ==, 1);
  g_assert_cmpuint(fixture_details(f)->help, ==, DAMA_HELP_TAKE_BACK);
  fixture_do(f, DAMA_COMMAND_REDO);
  g_assert_true(dama_position_equal(&fixture_shown(f)->position, &reached));

  fixture_do(f, DAMA_COMMAND_UNDO);
  fixture_play(f, "g6-g5");
  g_assert_false(fixture_can(f, DAMA_COMMAND_REDO));
}

static void test_looking_back_leaves_the_game_alone(Fixture *f, const void *unused) {
  fixture_play(f, "e3-e4");
  fixture_do(f, DAMA_COMMAND_PREVIOUS);
  fixture_reply(f);
  g_assert_cmpuint(fixture_shown(f)->ply, ==, 0);
  g_assert_cmpuint(fixture_plies(f), ==, 2);
  fixture_do(f, DAMA_COMMAND_LAST);
  g_assert_true(fixture_view(f)->movable);
}

static void test_moves_are_tried_beside_the_game(Fixture *f, const void *unused) {
  fixture_play(f, "e3-e4");
  fixture_do(f, DAMA_COMMAND_PREVIOUS);
  fixture_play(f, "a3-a4 h6-h5 b3-b4");
  g_assert_cmpint(fixture_stage(f), ==, DAMA_STAGE_TRYING);
  fixture_reply(f);
  fixture_do(f, DAMA_COMMAND_UNDO);
  g_assert_cmpuint(fixture_shown(f)->move.from, ==, dama_square_parse("h6"));
  fixture_do(f, DAMA_COMMAND_LAST);
  g_assert_cmpint(fixture_stage(f), ==, DAMA_STAGE_PLAYING);
  fixture_reopen(f, false);
  g_assert_cmpuint(fixture_plies(f), ==, 2);
  g_assert_null(dama_game_get_root(fixture_game(f))->next->sibling);
  g_assert_cmpuint(fixture_details(f)->help, ==, DAMA_HELP_TRIAL);
}

static void test_undo_and_redo_keep_an_arrow(Fixture *f, const void *unused) {
  fixture_start(f, two_players, NULL);
  fixture_play(f, "e3-e4");
  dama_board_model_draw(fixture_board(f), (DamaShape){0, 9, DAMA_SHAPE_RED});
  dama_desk_set_mark(fixture_desk(f), DAMA_MARK_GOOD);
  fixture_do(f, DAMA_COMMAND_UNDO);
  g_assert_cmpuint(fixture_plies(f), ==, 0);
  fixture_do(f, DAMA_COMMAND_REDO);
  g_assert_cmpuint(fixture_view(f)->shapes->len, ==, 1);
  g_assert_cmpint(dama_node_mark(fixture_shown(f)), ==, DAMA_MARK_GOOD);
}

static void test_clocks(Fixture *f, const void *unused) {
  fixture_start(f, timed(two_players), NULL);
  fixture_pass(f, 90000); /* the first move starts them */
  fixture_play(f, "e3-e4");
  fixture_pass(f, 5000);
  g_assert_cmpint(fixture_clock(f, DAMA_WHITE), ==, 62000);
  g_assert_cmpint(fixture_clock(f, DAMA_BLACK), ==, 55000);

  fixture_do(f, DAMA_COMMAND_PAUSE);
  g_assert_true(fixture_view(f)->veiled);
  fixture_pass(f, 90000);
  fixture_do(f, DAMA_COMMAND_PAUSE);
  fixture_play(f, "a6-a5");
  g_assert_cmpint(fixture_shown(f)->clock_ms, ==, 57000);
  fixture_do(f, DAMA_COMMAND_UNDO);
  g_assert_cmpint(fixture_clock(f, DAMA_BLACK), ==, 60000);
}

static void test_clocks_stand_still_while_closed(Fixture *f, const void *unused) {
  fixture_start(f, timed(two_players), NULL);
  fixture_play(f, "e3-e4");
  fixture_pass(f, 5000);
  fixture_reopen(f, true);
  fixture_pass(f, 90000);
  g_assert_cmpint(fixture_stage(f), ==, DAMA_STAGE_PAUSED);
  g_assert_cmpint(fixture_clock(f, DAMA_BLACK), ==, 55000);

  fixture_do(f, DAMA_COMMAND_PAUSE);
  fixture_play(f, "a6-a5");
  fixture_pass(f, 1000);
  g_assert_cmpint(fixture_clock(f, DAMA_WHITE), ==, 61000);
  fixture_reopen(f, false);
  g_assert_cmpint(fixture_clock(f, DAMA_WHITE), ==, 62000);
  g_assert_cmpint(fixture_clock(f, DAMA_BLACK), ==, 57000);
}

static void test_clock_text(Fixture *f, const void *unused) {
  static const struct {
    int64_t ms;
    const char *text;
  } cases[] = {{0, "0:00.0"},  {1, "0:00.1"},   {9900, "0:09.9"},
               {9901, "0:10"}, {59001, "1:00"}, {3900000, "1:05:00"}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = dama_clock_format(cases[i].ms);
    g_assert_cmpstr(text, ==, cases[i].text);
  }
}

static void test_touch_move_outlasts_a_restart(Fixture *f, const void *unused) {
  DamaSetup setup = two_players;
  setup.touch_move = true;
  fixture_start(f, setup, NULL);
  dama_board_model_pick(fixture_board(f), dama_square_parse("c3"));
  fixture_reopen(f, false);
  dama_board_model_type(fixture_board(f), "e3-e4");
  g_assert_cmpuint(fixture_plies(f), ==, 0);
  fixture_play(f, "c3-c4 a6-a5");
  g_assert_false(fixture_can(f, DAMA_COMMAND_UNDO));
}

static void test_automatic_capture(Fixture *f, const void *unused) {
  g_object_set(f->environment, "auto-capture", TRUE, NULL);
  fixture_start(f, two_players, "W:Wa2,b2,d4:Bd6,g7,h7");
  fixture_play(f, "d4-d5");
  fixture_pass(f, 2000);
  fixture_assert_moves(f, "1. d4-d5 d6xd4 *");
  fixture_do(f, DAMA_COMMAND_UNDO);
  fixture_pass(f, 2000);
  fixture_assert_moves(f, "1. d4-d5 *");
}

static void test_help_is_recorded(Fixture *f, const void *unused) {
  g_object_set(f->environment, "show-evaluation", TRUE, NULL);
  DamaEvaluation *evaluation = dama_desk_get_evaluation(fixture_desk(f));
  fixture_do(f, DAMA_COMMAND_HINT);
  SCRIPT_AWAIT(f->notices > 0);
  g_assert_cmpuint(fixture_view(f)->suggestion.length, ==, 1);
  g_assert_cmpuint(f->notices, ==, 1);
  fixture_play(f, "e3-e4");
  g_assert_cmpuint(fixture_view(f)->suggestion.length, ==, 0);
  dama_evaluation_set_unfolded(evaluation, true);
  fixture_reopen(f, false);
  g_assert_cmpuint(fixture_details(f)->help, ==,
                   DAMA_HELP_HINT | DAMA_HELP_LINES | DAMA_HELP_EVALUATION);
}

static void test_rematch_keeps_the_handicap_with_its_player(Fixture *f, const void *unused) {
  DamaSetup setup = against_computer;
  setup.handicap = -3;
  setup.names[DAMA_WHITE] = " Işık ";
  fixture_start(f, setup, NULL);
  g_assert_cmpint(dama_count(fixture_shown(f)->position.pieces[DAMA_BLACK]), ==, 13);
  fixture_play(f, "e3-e4");
  fixture_do(f, DAMA_COMMAND_RESIGN);
  fixture_start(f, dama_setup_rematch(dama_game_get_record(fixture_game(f))), NULL);
  g_assert_cmpint(fixture_details(f)->own_side, ==, DAMA_BLACK);
  g_assert_cmpint(dama_count(fixture_shown(f)->position.pieces[DAMA_WHITE]), ==, 13);
  g_assert_cmpstr(dama_record_tag(dama_game_get_record(fixture_game(f)), "Black"), ==, "Işık");
}

static void test_a_new_game_keeps_the_old_one(Fixture *f, const void *unused) {
  fixture_start(f, two_players, NULL);
  fixture_play(f, "e3-e4 a6-a5");
  g_autoptr(DamaGameRef) old = g_object_ref(dama_game_get_ref(fixture_game(f)));
  fixture_start(f, two_players, NULL);
  fixture_play(f, "b3-b4");
  dama_session_open(f->session, old);
  fixture_settle(f);
  dama_session_continue(f->session);
  fixture_play(f, "h3-h4");
  fixture_assert_moves(f, "1. e3-e4 a6-a5 2. h3-h4 *");
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  fixture_add("/play/reply-waits-to-be-seen", test_reply_waits_to_be_seen);
  fixture_add("/play/whole-games-with-the-real-engine", test_whole_games_with_the_real_engine);
  fixture_add("/play/undo-returns-to-own-turn", test_undo_returns_to_own_turn);
  fixture_add("/play/looking-back-leaves-the-game-alone", test_looking_back_leaves_the_game_alone);
  fixture_add("/play/moves-are-tried-beside-the-game", test_moves_are_tried_beside_the_game);
  fixture_add("/play/undo-and-redo-keep-an-arrow", test_undo_and_redo_keep_an_arrow);
  fixture_add("/play/clocks", test_clocks);
  fixture_add("/play/clocks-stand-still-while-closed", test_clocks_stand_still_while_closed);
  fixture_add("/play/clock-text", test_clock_text);
  fixture_add("/play/touch-move-outlasts-a-restart", test_touch_move_outlasts_a_restart);
  fixture_add("/play/automatic-capture", test_automatic_capture);
  fixture_add("/play/help-is-recorded", test_help_is_recorded);
  fixture_add("/play/rematch-keeps-the-handicap-with-its-player",
              test_rematch_keeps_the_handicap_with_its_player);
  fixture_add("/play/a-new-game-keeps-the-old-one", test_a_new_game_keeps_the_old_one);
  return g_test_run();
}
