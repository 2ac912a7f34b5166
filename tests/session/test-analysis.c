#include "fixture.h"

static void finish_a_game(Fixture *f) {
  fixture_start(f, two_players, NULL);
  fixture_play(f, "e3-e4 a6-a5");
  fixture_do(f, DAMA_COMMAND_RESIGN);
}

static void show(Fixture *f, uint32_t ply) {
  dama_session_show(f->session, dama_session_main_node(f->session, ply));
}

static void test_variations_leave_the_game_alone(Fixture *f, const void *unused) {
  finish_a_game(f);
  show(f, 1);
  fixture_play(f, "b6-b5 h3-h4");
  fixture_do(f, DAMA_COMMAND_PREVIOUS);
  fixture_play(f, "g3-g4");
  fixture_assert_moves(f, "1. e3-e4 a6-a5 (1... b6-b5 2. h3-h4 (2. g3-g4)) 0-1");
  fixture_do(f, DAMA_COMMAND_PROMOTE);
  g_assert_false(dama_session_can(f->session, DAMA_COMMAND_PROMOTE));
  fixture_reopen(f, false);
  fixture_assert_moves(f, "1. e3-e4 a6-a5 (1... b6-b5 2. g3-g4 (2. h3-h4)) 0-1");
  g_assert_false(dama_session_can(f->session, DAMA_COMMAND_DELETE));
}

static void test_play_beyond_the_end(Fixture *f, const void *unused) {
  finish_a_game(f);
  fixture_play(f, "h3-h4");
  show(f, 2);
  fixture_play(f, "h3-h4 b6-b5");
  fixture_reopen(f, false);
  fixture_assert_moves(f, "1. e3-e4 a6-a5 (1... a6-a5 2. h3-h4 b6-b5) 0-1");
}

static void test_delete_undo_and_redo(Fixture *f, const void *unused) {
  finish_a_game(f);
  show(f, 0);
  fixture_play(f, "a3-a4 h6-h5");
  fixture_do(f, DAMA_COMMAND_PREVIOUS);
  fixture_do(f, DAMA_COMMAND_DELETE);
  fixture_assert_moves(f, "1. e3-e4 a6-a5 0-1");
  fixture_do(f, DAMA_COMMAND_UNDO);
  fixture_assert_moves(f, "1. e3-e4 (1. a3-a4 h6-h5) 1... a6-a5 0-1");
  g_assert_cmpuint(fixture_shown(f)->move.from, ==, dama_square_parse("a3"));
  fixture_do(f, DAMA_COMMAND_REDO);
  fixture_reopen(f, false);
  fixture_assert_moves(f, "1. e3-e4 a6-a5 0-1");
}

static void test_comments_marks_and_shapes(Fixture *f, const void *unused) {
  finish_a_game(f);
  dama_session_set_mark(f->session, 1);
  dama_session_set_mark(f->session, 4);
  dama_board_model_draw(dama_session_get_board(f->session), (DamaShape){0, 9, DAMA_SHAPE_RED});
  dama_session_set_comment(f->session, "I");
  dama_session_set_comment(f->session, "Işık }");
  fixture_do(f, DAMA_COMMAND_UNDO);
  g_assert_null(fixture_shown(f)->comment);
  fixture_do(f, DAMA_COMMAND_REDO);

  fixture_reopen(f, false);
  g_assert_cmpstr(fixture_shown(f)->comment, ==, "Işık }");
  g_assert_cmpuint(fixture_shown(f)->nags[0], ==, 4);
  g_assert_cmpuint(fixture_shown(f)->nags[1], ==, 0);
  g_assert_cmpuint(fixture_view(f)->shapes->len, ==, 1);
}

static void test_own_analysis_has_a_free_main_line(Fixture *f, const void *unused) {
  const DamaPosition start = dama_position_start(DAMA_RULES_TOURNAMENT);
  dama_session_open_position(f->session, &start);
  fixture_play(f, "a3-a4");
  show(f, 0);
  fixture_play(f, "b3-b4");
  fixture_do(f, DAMA_COMMAND_PROMOTE);
  fixture_reopen(f, false);
  fixture_assert_moves(f, "1. b3-b4 (1. a3-a4) *");
}

static void test_replay(Fixture *f, const void *unused) {
  finish_a_game(f);
  fixture_do(f, DAMA_COMMAND_REPLAY);
  for (uint32_t ply = 0; ply < 2; ply++) {
    g_assert_cmpuint(fixture_shown(f)->ply, ==, ply);
    g_assert_true(fixture_state(f)->replaying);
    fixture_pass(f, 1000);
  }
  g_assert_cmpuint(fixture_shown(f)->ply, ==, 2);
  g_assert_false(fixture_state(f)->replaying);
}

static const DamaThought *analyse(Fixture *f, const char *fen, bool threat) {
  DamaPosition position;
  g_assert_true(dama_fen_parse(fen, DAMA_RULES_TOURNAMENT, &position, NULL));
  f->real_engine = true;
  fixture_reopen(f, true);
  dama_session_open_position(f->session, &position);
  if (threat)
    fixture_do(f, DAMA_COMMAND_THREAT);
  dama_session_set_options(f->session, (DamaSessionOptions){.evaluate = true, .lines = 2});
  DamaEvaluation *evaluation = dama_session_get_evaluation(f->session);
  FIXTURE_AWAIT(dama_evaluation_get_thought(evaluation) &&
                dama_evaluation_get_thought(evaluation)->final);
  return dama_evaluation_get_thought(evaluation);
}

static void test_solved_ending_gives_every_move(Fixture *f, const void *unused) {
  const DamaThought *thought = analyse(f, "W:Wh2,Kg7:Ba8", false);
  DAMA_LEGAL_MOVES(legal, &fixture_shown(f)->position);
  g_assert_cmpuint(thought->solved->len, ==, legal.count);
  g_assert_cmpint(g_array_index(thought->solved, DamaLine, 0).proof, ==, DAMA_PROOF_WIN);
  g_assert_cmpuint(g_array_index(thought->solved, DamaLine, 0).plies, ==, 17);
}

static void test_threat(Fixture *f, const void *unused) {
  analyse(f, "W:Wa2,b2,e3:BKe7,g7,h7", true);
  g_assert_cmpuint(fixture_view(f)->threat.victims[0], ==, dama_square_parse("e3"));
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  fixture_add("/analysis/variations-leave-the-game-alone", test_variations_leave_the_game_alone);
  fixture_add("/analysis/play-beyond-the-end", test_play_beyond_the_end);
  fixture_add("/analysis/delete-undo-and-redo", test_delete_undo_and_redo);
  fixture_add("/analysis/comments-marks-and-shapes", test_comments_marks_and_shapes);
  fixture_add("/analysis/own-analysis-has-a-free-main-line",
              test_own_analysis_has_a_free_main_line);
  fixture_add("/analysis/replay", test_replay);
  fixture_add("/analysis/solved-ending-gives-every-move", test_solved_ending_gives_every_move);
  fixture_add("/analysis/threat", test_threat);
  return g_test_run();
}
