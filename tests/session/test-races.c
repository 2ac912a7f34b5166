#include "fixture.h"

static void catch_computer_thinking(Fixture *f, int64_t base_ms) {
  DamaSetup setup = against_computer;
  setup.base_ms = base_ms;
  fixture_start(f, setup, NULL);
  f->script.held = true;
  fixture_play(f, "e3-e4");
  SCRIPT_AWAIT(f->script.thinking);
}

/* Leaves the reply on its way to the main loop, which has not run since. */
static void release_computer(Fixture *f) {
  f->script.held = false;
  while (f->script.thinking)
    g_usleep(100);
  g_usleep(5000);
}

static void test_undo_while_the_engine_thinks(Fixture *f, const void *unused) {
  catch_computer_thinking(f, 0);
  fixture_do(f, DAMA_COMMAND_UNDO);
  release_computer(f);
  fixture_pass(f, 5000);
  fixture_assert_moves(f, "*");
  g_assert_true(fixture_view(f)->movable);
}

static void test_undo_as_the_reply_arrives(Fixture *f, const void *unused) {
  catch_computer_thinking(f, 0);
  release_computer(f);
  fixture_do(f, DAMA_COMMAND_UNDO);
  fixture_pass(f, 5000);
  fixture_assert_moves(f, "*");
}

static void test_undo_while_the_reply_waits(Fixture *f, const void *unused) {
  fixture_play(f, "e3-e4");
  fixture_await_opponent(f);
  fixture_do(f, DAMA_COMMAND_UNDO);
  fixture_pass(f, 5000);
  fixture_assert_moves(f, "*");
}

static void test_new_game_as_the_reply_arrives(Fixture *f, const void *unused) {
  catch_computer_thinking(f, 0);
  release_computer(f);
  fixture_start(f, two_players, NULL);
  fixture_pass(f, 5000);
  fixture_assert_moves(f, "*");
}

static void test_flag_falls_as_the_reply_arrives(Fixture *f, const void *unused) {
  catch_computer_thinking(f, 1000);
  release_computer(f);
  fixture_pass(f, 1000);
  fixture_pass(f, 5000);
  fixture_assert_ended(f, DAMA_ENDING_TIME, DAMA_RESULT_WHITE);
  g_assert_cmpuint(fixture_plies(f), ==, 1);
  g_assert_cmpuint(f->endings, ==, 1);
}

static void test_waiting_to_be_seen_costs_no_time(Fixture *f, const void *unused) {
  catch_computer_thinking(f, 100);
  release_computer(f);
  fixture_reply(f);
  g_assert_cmpuint(fixture_plies(f), ==, 2);
  g_assert_cmpint(fixture_clock(f, DAMA_BLACK), >=, 90);
}

static void test_move_after_the_flag_before_the_alarm(Fixture *f, const void *unused) {
  DamaSetup setup = two_players;
  setup.base_ms = 1000;
  fixture_start(f, setup, NULL);
  fixture_play(f, "e3-e4");
  f->script.now_ms += 1000;
  dama_board_model_type(fixture_board(f), "a6-a5");
  fixture_assert_ended(f, DAMA_ENDING_TIME, DAMA_RESULT_WHITE);
  g_assert_cmpuint(fixture_plies(f), ==, 1);
}

static void test_pause_while_the_engine_thinks(Fixture *f, const void *unused) {
  catch_computer_thinking(f, 0);
  fixture_do(f, DAMA_COMMAND_PAUSE);
  release_computer(f);
  fixture_await_opponent(f);
  fixture_pass(f, 5000);
  g_assert_cmpuint(fixture_plies(f), ==, 1);
  fixture_do(f, DAMA_COMMAND_PAUSE);
  g_assert_cmpint(f->script.searches, ==, 1);
  g_assert_cmpuint(fixture_plies(f), ==, 2);
}

static void test_closing_while_the_engine_thinks(Fixture *f, const void *unused) {
  catch_computer_thinking(f, 0);
  fixture_reopen(f, true);
  f->script.held = false;
  fixture_reply(f);
  g_assert_cmpuint(fixture_plies(f), ==, 2);
}

static void test_closing_during_saves(Fixture *f, const void *unused) {
  fixture_start(f, two_players, NULL);
  fixture_play(f, "a3-a4 h6-h5 b3-b4 g6-g5 a2-a3 h7-h6");
  fixture_reopen(f, true);
  fixture_assert_moves(f, "1. a3-a4 h6-h5 2. b3-b4 g6-g5 3. a2-a3 h7-h6 *");
}

static void test_new_game_before_the_last_one_has_loaded(Fixture *f, const void *unused) {
  fixture_play(f, "e3-e4");
  fixture_close(f);
  fixture_open(f);
  fixture_start(f, two_players, NULL);
  fixture_play(f, "a3-a4");
  fixture_settle(f);
  fixture_assert_moves(f, "1. a3-a4 *");
}

static void test_edit_in_the_list_survives_the_next_move(Fixture *f, const void *unused) {
  fixture_start(f, two_players, NULL);
  fixture_play(f, "e3-e4");
  const DamaEdit edit = {.white = "Çağ", .star = DAMA_STAR_SET};
  dama_library_edit(f->library, dama_game_get_ref(fixture_game(f)), &edit);
  fixture_play(f, "a6-a5");
  fixture_reopen(f, false);
  g_assert_true(fixture_details(f)->starred);
  g_assert_cmpstr(dama_record_tag(dama_game_get_record(fixture_game(f)), "White"), ==, "Çağ");
}

static void test_deleted_game_leaves_the_board(Fixture *f, const void *unused) {
  catch_computer_thinking(f, 0);
  dama_library_flush(f->library);
  const int64_t id = dama_game_ref_id(dama_game_get_ref(fixture_game(f)));
  g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof id);
  g_array_append_val(ids, id);
  dama_library_set_deleted_async(f->library, ids, true, NULL, NULL, NULL);
  fixture_settle(f);
  fixture_assert_moves(f, "*");
  fixture_reopen(f, true);
  fixture_assert_moves(f, "*");
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  fixture_add("/races/undo-while-the-engine-thinks", test_undo_while_the_engine_thinks);
  fixture_add("/races/undo-as-the-reply-arrives", test_undo_as_the_reply_arrives);
  fixture_add("/races/undo-while-the-reply-waits", test_undo_while_the_reply_waits);
  fixture_add("/races/new-game-as-the-reply-arrives", test_new_game_as_the_reply_arrives);
  fixture_add("/races/flag-falls-as-the-reply-arrives", test_flag_falls_as_the_reply_arrives);
  fixture_add("/races/waiting-to-be-seen-costs-no-time", test_waiting_to_be_seen_costs_no_time);
  fixture_add("/races/move-after-the-flag-before-the-alarm",
              test_move_after_the_flag_before_the_alarm);
  fixture_add("/races/pause-while-the-engine-thinks", test_pause_while_the_engine_thinks);
  fixture_add("/races/closing-while-the-engine-thinks", test_closing_while_the_engine_thinks);
  fixture_add("/races/closing-during-saves", test_closing_during_saves);
  fixture_add("/races/new-game-before-the-last-one-has-loaded",
              test_new_game_before_the_last_one_has_loaded);
  fixture_add("/races/edit-in-the-list-survives-the-next-move",
              test_edit_in_the_list_survives_the_next_move);
  fixture_add("/races/deleted-game-leaves-the-board", test_deleted_game_leaves_the_board);
  return g_test_run();
}
