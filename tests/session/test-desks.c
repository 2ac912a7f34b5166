/* Play, and the desk beside it. */
#include "fixture.h"

#include "store/sql.h"

#define OLD_GAME "[White \"Nour\"] 1. a3-a4 h6-h5 2. b3-b4 1-0"

static void start_timed(Fixture *f) {
  fixture_start(f, (DamaSetup){.mode = DAMA_MODE_TWO_PLAYERS, .base_ms = 600000}, NULL);
  fixture_play(f, "e3-e4");
  fixture_pass(f, 6000);
}

static void view_play(Fixture *f) {
  dama_session_set_view(f->session, dama_session_get_play(f->session));
}

static void test_the_live_game_stays_with_its_time(Fixture *f, const void *unused) {
  start_timed(f);
  fixture_open_game(f, OLD_GAME);
  g_assert_true(fixture_desk(f) == dama_session_get_side(f->session));
  fixture_pass(f, 900000);
  dama_desk_set_comment(fixture_desk(f), "x");

  fixture_reopen(f, false);
  g_assert_null(dama_session_get_side(f->session));
  g_assert_cmpint(fixture_stage(f), ==, DAMA_STAGE_PAUSED);
  g_assert_true(fixture_view(f)->veiled);
  g_assert_cmpint(fixture_clock(f, DAMA_BLACK), ==, 594000);
  fixture_do(f, DAMA_COMMAND_PAUSE);
  fixture_play(f, "a6-a5");
}

static void test_clocks_stop_out_of_view(Fixture *f, const void *unused) {
  start_timed(f);
  dama_session_set_view(f->session, NULL);
  g_assert_false(fixture_can(f, DAMA_COMMAND_PAUSE));
  fixture_pass(f, 900000);
  view_play(f);
  g_assert_cmpint(fixture_stage(f), ==, DAMA_STAGE_PAUSED);
  g_assert_cmpint(fixture_clock(f, DAMA_BLACK), ==, 594000);
}

static void test_a_game_that_was_left_stays_finished(Fixture *f, const void *unused) {
  start_timed(f);
  fixture_do(f, DAMA_COMMAND_RESIGN);
  g_assert_true(fixture_can(f, DAMA_COMMAND_UNDO));
  dama_session_set_view(f->session, NULL);
  view_play(f);
  g_assert_false(fixture_can(f, DAMA_COMMAND_UNDO));
}

static void test_the_game_on_play_is_not_opened_twice(Fixture *f, const void *unused) {
  start_timed(f);
  fixture_settle(f);
  g_autoptr(DamaGameRef) ref =
      dama_library_game_ref(f->library, dama_game_ref_id(dama_game_get_ref(fixture_game(f))));
  const DamaPosition start = dama_position_start(DAMA_RULES_TOURNAMENT);
  dama_session_open_at(f->session, ref, &start);
  fixture_settle(f);
  g_assert_null(dama_session_get_side(f->session));
  g_assert_cmpuint(fixture_shown(f)->ply, ==, 0);
}

static void test_an_unfinished_game_displaces_none(Fixture *f, const void *unused) {
  fixture_open_game(f, "[DamaMode \"two-players\"] 1. a3-a4 *");
  g_assert_cmpint(fixture_stage(f), ==, DAMA_STAGE_PLAYING);
  fixture_open_game(f, "[DamaMode \"two-players\"] 1. b3-b4 *");
  g_assert_cmpint(fixture_stage(f), ==, DAMA_STAGE_UNFINISHED);
  script_assert_moves(dama_desk_get_game(dama_session_get_play(f->session)), "1. a3-a4 *");

  dama_session_continue(f->session);
  g_assert_null(dama_session_get_side(f->session));
  fixture_play(f, "h6-h5");
  fixture_reopen(f, false);
  fixture_assert_moves(f, "1. b3-b4 h6-h5 *");
}

static void test_a_released_library_names_any_game(Fixture *f, const void *unused) {
  fixture_open_game(f, OLD_GAME);
  dama_library_set_current(f->library, dama_game_get_ref(fixture_game(f)));
  fixture_reopen(f, false);
  g_assert_cmpint(fixture_stage(f), ==, DAMA_STAGE_RECORDED);
  g_assert_true(dama_desk_is_live(dama_session_get_play(f->session)));
}

static void test_a_missing_game_is_reported(Fixture *f, const void *unused) {
  g_autoptr(DamaGameRef) ref = dama_library_game_ref(f->library, 99);
  dama_session_open(f->session, ref);
  fixture_settle(f);
  g_assert_cmpuint(f->failures, ==, 1);
  g_assert_null(dama_session_get_side(f->session));
}

static bool damage_games(DamaStore *store, void *unused, GError **error) {
  dama_store_begin(store, DAMA_STORE_WRITE);
  DAMA_RUN(store, "UPDATE records SET pdn = '1. a1-h8 *'");
  return dama_store_commit(store, error);
}

static void test_a_damaged_game_is_not_handed_over(Fixture *f, const void *unused) {
  start_timed(f);
  g_autoptr(DamaGameRef) ref = g_object_ref(dama_game_get_ref(fixture_game(f)));
  fixture_start(f, against_computer, NULL);
  fixture_settle(f);
  dama_library_write(f->library, damage_games, NULL, NULL);
  dama_session_hand_over(f->session, &against_computer, ref);
  fixture_settle(f);
  g_assert_cmpuint(f->failures, ==, 1);
  g_assert_true(dama_desk_is_movable(fixture_desk(f)));
}

static void test_a_record_without_moves_grows_an_analysis(Fixture *f, const void *unused) {
  fixture_open_game(f, "[White \"Nour\"] [FEN \"W:Wa3,b3:Ba6,b6\"] 1-0");
  fixture_play(f, "a3-a4 b6-b5");
  g_assert_cmpint(fixture_details(f)->mode, ==, DAMA_MODE_ANALYSIS);
  fixture_assert_moves(f, "1. a3-a4 b6-b5 *");
}

static void set_result(Fixture *f, DamaResult result) {
  dama_library_edit(f->library, dama_game_get_ref(fixture_game(f)),
                    &(DamaEdit){.sets_result = true, .result = result});
}

static void test_a_result_is_edited_only_after_the_game(Fixture *f, const void *unused) {
  fixture_start(f, two_players, NULL);
  fixture_play(f, "e3-e4");
  set_result(f, DAMA_RESULT_WHITE);
  fixture_play(f, "a6-a5");
  g_assert_cmpint(fixture_stage(f), ==, DAMA_STAGE_PLAYING);

  dama_referee_resign(dama_desk_get_referee(fixture_desk(f)), DAMA_WHITE);
  g_assert_true(fixture_can(f, DAMA_COMMAND_UNDO));
  set_result(f, DAMA_RESULT_DRAW);
  g_assert_false(fixture_can(f, DAMA_COMMAND_UNDO));
  fixture_reopen(f, true);
  g_assert_cmpint(dama_record_result(dama_game_get_record(fixture_game(f))), ==, DAMA_RESULT_DRAW);
  g_assert_cmpint(fixture_details(f)->ending, ==, DAMA_ENDING_NONE);
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  fixture_add("/desks/the-live-game-stays-with-its-time", test_the_live_game_stays_with_its_time);
  fixture_add("/desks/clocks-stop-out-of-view", test_clocks_stop_out_of_view);
  fixture_add("/desks/a-game-that-was-left-stays-finished",
              test_a_game_that_was_left_stays_finished);
  fixture_add("/desks/the-game-on-play-is-not-opened-twice",
              test_the_game_on_play_is_not_opened_twice);
  fixture_add("/desks/an-unfinished-game-displaces-none", test_an_unfinished_game_displaces_none);
  fixture_add("/desks/a-released-library-names-any-game", test_a_released_library_names_any_game);
  fixture_add("/desks/a-missing-game-is-reported", test_a_missing_game_is_reported);
  fixture_add("/desks/a-damaged-game-is-not-handed-over", test_a_damaged_game_is_not_handed_over);
  fixture_add("/desks/a-record-without-moves-grows-an-analysis",
              test_a_record_without_moves_grows_an_analysis);
  fixture_add("/desks/a-result-is-edited-only-after-the-game",
              test_a_result_is_edited_only_after_the_game);
  return g_test_run();
}
