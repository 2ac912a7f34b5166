#include "fixture.h"

static void finish_a_game(Fixture *f) {
  fixture_start(f, two_players, NULL);
  fixture_play(f, "e3-e4 a6-a5");
  fixture_do(f, DAMA_COMMAND_RESIGN);
}

static void test_variations_leave_the_game_alone(Fixture *f, const void *unused) {
  finish_a_game(f);
  fixture_show(f, 1);
  fixture_play(f, "b6-b5 h3-h4");
  fixture_do(f, DAMA_COMMAND_PREVIOUS);
  fixture_play(f, "g3-g4");
  fixture_assert_moves(f, "1. e3-e4 a6-a5 (1... b6-b5 2. h3-h4 (2. g3-g4)) 0-1");
  fixture_do(f, DAMA_COMMAND_PROMOTE);
  g_assert_false(fixture_can(f, DAMA_COMMAND_PROMOTE));
  fixture_reopen(f, false);
  fixture_assert_moves(f, "1. e3-e4 a6-a5 (1... b6-b5 2. g3-g4 (2. h3-h4)) 0-1");
  g_assert_false(fixture_can(f, DAMA_COMMAND_DELETE));
}

static void test_play_beyond_the_end(Fixture *f, const void *unused) {
  finish_a_game(f);
  fixture_play(f, "h3-h4");
  fixture_show(f, 2);
  fixture_play(f, "h3-h4 b6-b5");
  fixture_reopen(f, false);
  fixture_assert_moves(f, "1. e3-e4 a6-a5 (1... a6-a5 2. h3-h4 b6-b5) 0-1");
}

static void test_delete_undo_and_redo(Fixture *f, const void *unused) {
  finish_a_game(f);
  fixture_show(f, 0);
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
  dama_desk_set_mark(fixture_desk(f), 1);
  dama_desk_set_mark(fixture_desk(f), 4);
  dama_board_model_draw(fixture_board(f), (DamaShape){0, 9, DAMA_SHAPE_RED});
  dama_desk_set_comment(fixture_desk(f), "I");
  dama_desk_set_comment(fixture_desk(f), "Işık }");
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
  fixture_show(f, 0);
  fixture_play(f, "b3-b4");
  fixture_do(f, DAMA_COMMAND_PROMOTE);
  g_autoptr(DamaGameRef) ref = g_object_ref(dama_game_get_ref(fixture_game(f)));
  dama_session_close_side(f->session);
  dama_session_open(f->session, ref);
  fixture_settle(f);
  fixture_assert_moves(f, "1. b3-b4 (1. a3-a4) *");
}

static void test_replay(Fixture *f, const void *unused) {
  finish_a_game(f);
  fixture_do(f, DAMA_COMMAND_REPLAY);
  for (uint32_t ply = 0; ply < 2; ply++) {
    g_assert_cmpuint(fixture_shown(f)->ply, ==, ply);
    g_assert_true(dama_analysis_is_replaying(dama_desk_get_analysis(fixture_desk(f))));
    fixture_pass(f, 1000);
  }
  g_assert_cmpuint(fixture_shown(f)->ply, ==, 2);
  g_assert_false(dama_analysis_is_replaying(dama_desk_get_analysis(fixture_desk(f))));
}

static const DamaThought *analyse(Fixture *f, const char *fen, bool threat) {
  DamaPosition position;
  g_assert_true(dama_fen_parse(fen, DAMA_RULES_TOURNAMENT, &position, NULL));
  f->script.real_engine = true;
  fixture_reopen(f, true);
  dama_session_open_position(f->session, &position);
  DamaEvaluation *evaluation = dama_desk_get_evaluation(fixture_desk(f));
  g_object_set(evaluation, "threat", threat, NULL);
  g_object_set(f->environment, "show-evaluation", TRUE, "analysis-lines", 2, NULL);
  SCRIPT_AWAIT(dama_evaluation_get_thought(evaluation) &&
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

static void test_evaluation_follows_the_history(Fixture *f, const void *unused) {
  g_object_set(f->environment, "show-evaluation", TRUE, NULL);
  fixture_open_game(f, "[FEN \"W:WKa1,Kb1:BKg8,Kh8\"] 1. a1-a2 h8-h7 "
                       "2. a2-a1 (2. a2-a3 h7-h6 3. a3-a2 h6-h7 4. a2-a1 h7-h8) h7-h8 "
                       "3. a1-a2 h8-h7 4. a2-a1 h7-h8 *");
  DamaEvaluation *evaluation = dama_desk_get_evaluation(fixture_desk(f));
  g_assert_cmpuint(dama_evaluation_get_thought(evaluation)->result.lines[0].length, ==, 0);
  /* The same position after as many moves, but only for the second time. */
  const DamaNode *end = dama_record_node_at(dama_game_get_record(fixture_game(f)), 3)->sibling;
  while (end->next)
    end = end->next;
  dama_desk_show(fixture_desk(f), end);
  SCRIPT_AWAIT(dama_evaluation_get_thought(evaluation));
  g_assert_cmpuint(dama_evaluation_get_thought(evaluation)->result.lines[0].length, >, 0);
}

static void preview_two_moves(DamaEvaluation *evaluation) {
  DAMA_LEGAL_MOVES(legal, dama_evaluation_get_position(evaluation));
  dama_evaluation_preview(evaluation, &legal.moves[0]);
  dama_evaluation_preview(evaluation, &legal.moves[1]);
}

/* The rows of the panel do this as they are filled. */
static void test_previews_from_within_a_change(Fixture *f, const void *unused) {
  DamaEvaluation *evaluation = dama_desk_get_evaluation(fixture_desk(f));
  g_signal_connect(evaluation, "changed", G_CALLBACK(preview_two_moves), NULL);
  dama_evaluation_renew(evaluation);
  DAMA_LEGAL_MOVES(legal, &fixture_shown(f)->position);
  g_assert_cmpuint(fixture_view(f)->suggestion.landings[0], ==, legal.moves[1].to);
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  fixture_add("/annotating/variations-leave-the-game-alone", test_variations_leave_the_game_alone);
  fixture_add("/annotating/play-beyond-the-end", test_play_beyond_the_end);
  fixture_add("/annotating/delete-undo-and-redo", test_delete_undo_and_redo);
  fixture_add("/annotating/comments-marks-and-shapes", test_comments_marks_and_shapes);
  fixture_add("/annotating/own-analysis-has-a-free-main-line",
              test_own_analysis_has_a_free_main_line);
  fixture_add("/annotating/replay", test_replay);
  fixture_add("/annotating/solved-ending-gives-every-move", test_solved_ending_gives_every_move);
  fixture_add("/annotating/threat", test_threat);
  fixture_add("/annotating/evaluation-follows-the-history", test_evaluation_follows_the_history);
  fixture_add("/annotating/previews-from-within-a-change", test_previews_from_within_a_change);
  return g_test_run();
}
