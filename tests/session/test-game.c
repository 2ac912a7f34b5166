#include "script.h"

#define LIVE "[DamaMode \"two-players\"] "

static const DamaNode *at(DamaGame *game, uint32_t ply) {
  return dama_record_node_at(dama_game_get_record(game), ply);
}

static const DamaNode *add(DamaGame *game, const DamaNode *from, const char *text) {
  const DamaMove move = script_move(from, text);
  return dama_game_add_line(game, from, &move, 1);
}

static void play(DamaGame *game, const char *text) {
  dama_game_play(game, script_move(dama_game_get_tip(game), text), DAMA_NO_CLOCK);
}

static DamaGame *live_game(const char *pdn) {
  DamaGame *game = script_game(pdn);
  dama_game_set_live(game, true);
  return game;
}

static void test_every_edit_is_undone_and_redone(void) {
  g_autoptr(DamaGame) game = script_game("1. e3-e4 a6-a5 1-0");
  const DamaNode *first = add(game, at(game, 0), "a3-a4");
  const DamaNode *second = add(game, at(game, 0), "b3-b4");
  dama_game_set_comment(game, second, "x");
  dama_game_set_comment(game, second, "xy");
  dama_game_set_mark(game, second, DAMA_MARK_GOOD);
  dama_game_promote(game, second);
  dama_game_delete(game, first);
  script_assert_moves(game, "1. e3-e4 (1. b3-b4! {xy}) 1... a6-a5 1-0");

  g_assert_true(dama_game_undo(game) == first);
  script_assert_moves(game, "1. e3-e4 (1. b3-b4! {xy}) (1. a3-a4) 1... a6-a5 1-0");
  uint32_t steps = 1;
  for (; dama_game_can_undo(game); steps++)
    dama_game_undo(game);
  g_assert_cmpuint(steps, ==, 6);
  script_assert_moves(game, "1. e3-e4 a6-a5 1-0");
  while (dama_game_can_redo(game))
    dama_game_redo(game);
  script_assert_moves(game, "1. e3-e4 (1. b3-b4! {xy}) 1... a6-a5 1-0");
  g_assert_true(at(game, 1)->sibling == second);
}

static void test_undo_leaves_the_tags_alone(void) {
  g_autoptr(DamaGame) game = script_game("1. e3-e4 *");
  dama_game_set_comment(game, at(game, 1), "x");
  dama_game_apply(game, &(DamaEdit){.white = "Çağ"});
  dama_game_undo(game);
  g_assert_cmpstr(dama_record_tag(dama_game_get_record(game), "White"), ==, "Çağ");
}

static void test_a_comment_keeps_its_commands(void) {
  g_autoptr(DamaGame) game = script_game("1. e3-e4 {[%eval 0.35] good} *");
  dama_game_set_comment(game, at(game, 1), "good");
  g_assert_false(dama_game_can_undo(game));
  dama_game_set_comment(game, at(game, 1), "fine");
  g_assert_nonnull(strstr(at(game, 1)->comment, "[%eval 0.35]"));
}

static void test_no_undo_reaches_across_play(void) {
  g_autoptr(DamaGame) game = script_game(LIVE "1. e3-e4 *");
  add(game, at(game, 0), "a3-a4");
  dama_game_set_live(game, true);
  play(game, "a6-a5");
  dama_game_set_comment(game, at(game, 2), "x");
  dama_game_set_live(game, false);
  g_assert_false(dama_game_can_undo(game));
  script_assert_moves(game, "1. e3-e4 (1. a3-a4) 1... a6-a5 {x} *");
}

static void test_retracted_moves_return_whole(void) {
  g_autoptr(DamaGame) game = live_game(LIVE "1. e3-e4! a6-a5 {x} (1... b6-b5) 2. h3-h4 *");
  dama_game_retract(game, at(game, 2));
  dama_game_retract(game, at(game, 0));
  script_assert_moves(game, "*");
  dama_game_restore(game, 1);
  script_assert_moves(game, "1. e3-e4! *");
  dama_game_restore(game, 3);
  script_assert_moves(game, "1. e3-e4! a6-a5 {x} (1... b6-b5) 2. h3-h4 *");
}

static void test_playing_on_keeps_annotations(void) {
  static const char *const cases[][3] = {
      {LIVE "1. e3-e4 a6-a5 *", "b3-b4", "1. b3-b4 *"},
      {LIVE "1. e3-e4! a6-a5 *", "e3-e4", "1. e3-e4! *"},
      {LIVE "1. e3-e4! a6-a5 *", "b3-b4", "1. b3-b4 (1. e3-e4! a6-a5) *"},
      {LIVE "1. e3-e4 a6-a5 {x} *", "e3-e4", "1. e3-e4 (1. e3-e4 a6-a5 {x}) *"},
      {LIVE "1. e3-e4 (1. a3-a4 h6-h5) *", "b3-b4", "1. b3-b4 (1. a3-a4 h6-h5) *"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(DamaGame) game = live_game(cases[i][0]);
    dama_game_retract(game, at(game, 0));
    play(game, cases[i][1]);
    script_assert_moves(game, cases[i][2]);
  }
}

static void test_leaving_keeps_annotations(void) {
  g_autoptr(DamaGame) game = live_game(LIVE "1. e3-e4 a6-a5 {x} *");
  dama_game_retract(game, at(game, 1));
  dama_game_set_live(game, false);
  script_assert_moves(game, "1. e3-e4 (1. e3-e4 a6-a5 {x}) *");
}

static void test_a_batch_is_one_change(void) {
  g_autoptr(DamaGame) game = live_game(LIVE "*");
  uint32_t changes = 0;
  g_signal_connect_swapped(game, "changed", G_CALLBACK(script_count), &changes);
  dama_game_begin(game);
  play(game, "e3-e4");
  play(game, "a6-a5");
  g_assert_cmpuint(changes, ==, 0);
  dama_game_commit(game);
  dama_game_set_state(game, dama_game_get_details(game), DAMA_RESULT_NONE);
  g_assert_cmpuint(changes, ==, 1);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/game/every-edit-is-undone-and-redone", test_every_edit_is_undone_and_redone);
  g_test_add_func("/game/undo-leaves-the-tags-alone", test_undo_leaves_the_tags_alone);
  g_test_add_func("/game/a-comment-keeps-its-commands", test_a_comment_keeps_its_commands);
  g_test_add_func("/game/no-undo-reaches-across-play", test_no_undo_reaches_across_play);
  g_test_add_func("/game/retracted-moves-return-whole", test_retracted_moves_return_whole);
  g_test_add_func("/game/playing-on-keeps-annotations", test_playing_on_keeps_annotations);
  g_test_add_func("/game/leaving-keeps-annotations", test_leaving_keeps_annotations);
  g_test_add_func("/game/a-batch-is-one-change", test_a_batch_is_one_change);
  return g_test_run();
}
