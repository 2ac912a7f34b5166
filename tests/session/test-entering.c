#include "fixture.h"
#include "record/pdn.h"

static DamaScribe *scribe(const Fixture *f) {
  return dama_desk_get_scribe(fixture_desk(f));
}

static const DamaRecord *record(const Fixture *f) {
  return dama_game_get_record(fixture_game(f));
}

static void type(Fixture *f, const char *text, const char *left) {
  g_assert_cmpstr(dama_scribe_type(scribe(f), text), ==, left);
}

static void click(Fixture *f, const char *move) {
  dama_board_model_type(fixture_board(f), move);
}

static void reopen_game(Fixture *f) {
  fixture_settle(f);
  const int64_t id = dama_game_ref_id(dama_game_get_ref(fixture_game(f)));
  fixture_reopen(f, false);
  g_autoptr(DamaGameRef) ref = dama_library_game_ref(f->library, id);
  dama_session_open(f->session, ref);
  fixture_settle(f);
}

static void test_typing(Fixture *f, const void *unused) {
  dama_session_enter_game(f->session, DAMA_RULES_TOURNAMENT);
  g_assert_true(fixture_desk(f) == dama_session_get_side(f->session));
  g_assert_false(dama_desk_is_evaluating(fixture_desk(f)));
  type(f, "1.", "");
  g_assert_false(fixture_can(f, DAMA_COMMAND_UNDO));
  type(f, "e3e4", "");
  click(f, "e6-e5");
  g_assert_cmpuint(fixture_shown(f)->ply, ==, 3);
  type(f, "2. e4xe8", "");
  g_assert_cmpuint(fixture_plies(f), ==, 3);
  type(f, "a6a5 a3a6 b3b4", "a3a6 b3b4");
  fixture_do(f, DAMA_COMMAND_UNDO);
  fixture_do(f, DAMA_COMMAND_UNDO);
  g_assert_cmpuint(fixture_plies(f), ==, 1);
  g_assert_cmpint(dama_scribe_get_pen(scribe(f)), ==, DAMA_PEN_ADD);
  type(f, "h6h5", "");

  reopen_game(f);
  g_assert_cmpuint(fixture_plies(f), ==, 2);
  g_assert_null(scribe(f));
  g_assert_cmpint(fixture_details(f)->mode, ==, DAMA_MODE_IMPORTED);
  g_assert_cmpint(fixture_shown(f)->position.rules, ==, DAMA_RULES_TOURNAMENT);
  fixture_show(f, 0);
  fixture_do(f, DAMA_COMMAND_ENTER_MOVES);
  type(f, "a3a4 1-0", "");
  fixture_do(f, DAMA_COMMAND_STOP_WRITING);
  g_assert_cmpuint(fixture_plies(f), ==, 3);
  g_assert_cmpint(fixture_stage(f), ==, DAMA_STAGE_RECORDED);
}

static void test_a_sheet_goes_on_past_a_draw(Fixture *f, const void *unused) {
  dama_session_enter_game(f->session, DAMA_RULES_CASUAL);
  for (uint32_t i = 0; i < 3; i++)
    type(f, i ? "a4b4 h5g5 b4a4 g5h5" : "a3a4 h6h5", "");
  g_assert_cmpint(dama_node_ending(fixture_shown(f), NULL), ==, DAMA_ENDING_REPETITION);
  click(f, "c3-c4");
  g_assert_cmpuint(fixture_plies(f), ==, 11);
  fixture_do(f, DAMA_COMMAND_UNDO);
  fixture_do(f, DAMA_COMMAND_STOP_WRITING);
  g_assert_cmpint(dama_record_result(record(f)), ==, DAMA_RESULT_DRAW);
}

static void test_one_correction(Fixture *f, const void *unused) {
  fixture_open_game(f, "1. a3-a4 {edge} h6-h5 2. c3-c4 1-0");
  fixture_show(f, 1);
  fixture_do(f, DAMA_COMMAND_CORRECT);
  g_assert_cmpuint(fixture_shown(f)->ply, ==, 0);
  fixture_do(f, DAMA_COMMAND_STOP_WRITING);
  g_assert_cmpuint(fixture_shown(f)->ply, ==, 1);
  fixture_do(f, DAMA_COMMAND_CORRECT);
  click(f, "b3-b4");
  g_assert_null(scribe(f));
  g_assert_cmpstr(fixture_shown(f)->comment, ==, "edge");
  g_assert_cmpuint(fixture_plies(f), ==, 3);
  /* Afterwards a move is a variation again. */
  click(f, "g6-g5");
  g_assert_false(dama_node_is_main_line(fixture_shown(f)));
  g_assert_false(fixture_can(f, DAMA_COMMAND_CORRECT));
}

static void test_the_rest_outlives_a_crash(Fixture *f, const void *unused) {
  fixture_open_game(f, "1. a3-a4 h6-h5 2. a4-b4 {across} g6-g5 1-0");
  g_autofree char *before = dama_pdn_format(record(f));
  fixture_show(f, 1);
  fixture_do(f, DAMA_COMMAND_CORRECT);
  click(f, "c3-c4");
  g_assert_cmpint(dama_scribe_get_pen(scribe(f)), ==, DAMA_PEN_MEND);
  reopen_game(f);
  g_assert_cmpint(fixture_stage(f), ==, DAMA_STAGE_WRITING);
  fixture_show(f, 0);
  click(f, "a3-a4");
  g_assert_null(scribe(f));
  g_autofree char *after = dama_pdn_format(record(f));
  g_assert_cmpstr(after, ==, before);
  fixture_do(f, DAMA_COMMAND_UNDO);
  g_assert_cmpint(dama_scribe_get_pen(scribe(f)), ==, DAMA_PEN_MEND);

  dama_scribe_draft(scribe(f), "2. c4-b");
  dama_scribe_draft(scribe(f), "2. c4-b4 g6-g5");
  g_assert_cmpuint(fixture_plies(f), ==, 2);
  dama_scribe_read_on(scribe(f), "2. c4-b4 g6-g5");
  g_assert_cmpuint(fixture_plies(f), ==, 4);
  fixture_do(f, DAMA_COMMAND_UNDO);
  fixture_do(f, DAMA_COMMAND_UNDO);
  g_assert_cmpstr(dama_record_rest(record(f)), ==, "2. a4-b4 {across} 2... g6-g5");
}

static void test_played_games_stay(Fixture *f, const void *unused) {
  fixture_start(f, two_players, NULL);
  fixture_play(f, "a3-a4 h6-h5");
  fixture_do(f, DAMA_COMMAND_RESIGN);
  for (DamaDeskCommand command = DAMA_COMMAND_ENTER_MOVES; command <= DAMA_COMMAND_REMOVE;
       command++)
    g_assert_false(fixture_can(f, command));
}

static void test_a_review_must_fit(Fixture *f, const void *unused) {
  fixture_open_game(f, "[FEN \"W:Wa2,b2,c2,d4:Bd6,f7,g7,h7\"] 1. a2-a3 h7-h6 1-0");
  DamaGuide *guide = dama_desk_get_guide(fixture_desk(f));
  fixture_do(f, DAMA_COMMAND_REVIEW);
  SCRIPT_AWAIT(dama_guide_is_whole(guide) && !dama_guide_is_running(guide));
  fixture_show(f, 1);
  fixture_do(f, DAMA_COMMAND_CORRECT);
  g_assert_false(fixture_can(f, DAMA_COMMAND_CLOSE_REVIEW));
  click(f, "b2-b3");
  g_assert_null(dama_guide_get_review(guide));
  fixture_do(f, DAMA_COMMAND_UNDO);
  g_assert_true(dama_guide_is_whole(guide));
  fixture_do(f, DAMA_COMMAND_REDO);
  reopen_game(f);
  fixture_settle(f);
  g_assert_null(dama_guide_get_review(dama_desk_get_guide(fixture_desk(f))));
}

static void act_randomly(Fixture *f, GRand *random) {
  static const DamaDeskCommand commands[] = {
      DAMA_COMMAND_CORRECT, DAMA_COMMAND_INSERT,       DAMA_COMMAND_REMOVE,
      DAMA_COMMAND_UNDO,    DAMA_COMMAND_REDO,         DAMA_COMMAND_ENTER_MOVES,
      DAMA_COMMAND_DELETE,  DAMA_COMMAND_STOP_WRITING, DAMA_COMMAND_OTHER_VARIATION};
  DAMA_LEGAL_MOVES(legal, &fixture_shown(f)->position);
  const int32_t kind = g_rand_int_range(random, 0, 12);
  if (kind < 4 && legal.count > 0)
    dama_desk_play_move(fixture_desk(f),
                        legal.moves[g_rand_int_range(random, 0, (int32_t)legal.count)]);
  else if (kind < 6)
    fixture_show(f, g_rand_int_range(random, 0, 12));
  else if (kind == 6)
    dama_desk_set_comment(fixture_desk(f), g_rand_boolean(random) ? "a note" : "another }");
  else if (kind == 7 && scribe(f))
    dama_scribe_set_rules(scribe(f), g_rand_int_range(random, 0, DAMA_RULE_SETS));
  else
    dama_desk_do(fixture_desk(f), commands[g_rand_int_range(random, 0, G_N_ELEMENTS(commands))]);
}

static void test_undo_brings_all_back(Fixture *f, const void *unused) {
  g_autoptr(GRand) random = g_rand_new_with_seed(15);
  uint32_t rests = 0;
  fixture_open_game(f, "1. a3-a4 {one} h6-h5 (1... g6-g5 2. a4-b4) 2. a4-b4! h5-g5 3. e3-e4 e6-e5 "
                       "4. e4xe6xe8 {two} a6-a5");
  g_autofree char *before = dama_pdn_format(record(f));
  for (uint32_t round = 0; round < 20; round++) {
    for (uint32_t i = 0; i < 50; i++) {
      act_randomly(f, random);
      rests += dama_record_rest(record(f)) != NULL;
      g_assert_true(dama_position_equal(&fixture_view(f)->position, &fixture_shown(f)->position));
    }
    while (fixture_can(f, DAMA_COMMAND_UNDO))
      fixture_do(f, DAMA_COMMAND_UNDO);
    g_autofree char *after = dama_pdn_format(record(f));
    g_assert_cmpstr(after, ==, before);
  }
  g_assert_cmpuint(rests, >, 100);
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  fixture_add("/entering/typing", test_typing);
  fixture_add("/entering/a-sheet-goes-on-past-a-draw", test_a_sheet_goes_on_past_a_draw);
  fixture_add("/entering/one-correction", test_one_correction);
  fixture_add("/entering/the-rest-outlives-a-crash", test_the_rest_outlives_a_crash);
  fixture_add("/entering/played-games-stay", test_played_games_stay);
  fixture_add("/entering/a-review-must-fit", test_a_review_must_fit);
  fixture_add("/entering/undo-brings-all-back", test_undo_brings_all_back);
  return g_test_run();
}
