#include "fixture.h"

typedef struct {
  DamaBoardModel *board;
  DamaDrill *drill;
  uint32_t right, wrong, finished;
} Drill;

static void begin(Drill *d, Fixture *f, const DamaNode *from, DamaOtherMoves others, bool past) {
  *d = (Drill){.board = dama_board_model_new()};
  d->drill = dama_drill_new(f->environment, f->reviewer, d->board);
  g_signal_connect_swapped(d->drill, "right", G_CALLBACK(script_count), &d->right);
  g_signal_connect_swapped(d->drill, "wrong", G_CALLBACK(script_count), &d->wrong);
  g_signal_connect_swapped(d->drill, "finished", G_CALLBACK(script_count), &d->finished);
  g_autoptr(GArray) history = dama_node_history(from);
  DamaPuzzle task = {.position = from->position,
                     .past = past ? g_array_set_size(history, from->ply) : NULL};
  for (const DamaNode *node = from->next; node; node = node->next)
    task.moves[task.length++] = node->move;
  dama_drill_start(d->drill, &task, others);
}

static void try_move(Drill *d, Fixture *f, const char *move) {
  dama_board_model_type(d->board, move);
  SCRIPT_AWAIT(dama_drill_get_phase(d->drill) != DAMA_DRILL_JUDGING);
  fixture_pass(f, 2000);
}

static void end(Drill *d) {
  g_assert_finalize_object(d->drill);
  g_assert_finalize_object(d->board);
}

static void test_a_line_with_a_wrong_turn(Fixture *f, const void *unused) {
  g_autoptr(DamaGame) game = script_game("1. e3-e4 a6-a5 2. h3-h4 *");
  Drill d;
  begin(&d, f, dama_game_get_root(game), DAMA_OTHER_MOVES_WRONG, false);
  try_move(&d, f, "e3-e4");
  try_move(&d, f, "g3-g4");
  g_assert_true(dama_position_equal(&dama_board_model_get_state(d.board)->position,
                                    &dama_game_get_tip(game)->parent->position));
  g_assert_cmpuint(d.finished, ==, 0);
  try_move(&d, f, "h3-h4");
  g_assert_true(d.right == 1 && d.wrong == 1 && d.finished == 1);
  end(&d);
}

static DamaGame *repetition_before_its_end(void) {
  g_autofree char *pdn = NULL;
  g_assert_true(g_file_get_contents(
      g_test_get_filename(G_TEST_DIST, "data/review/repetition.pdn", NULL), &pdn, NULL, NULL));
  DamaGame *game = script_game(pdn);
  const DamaNode *before = dama_game_get_tip(game)->parent;
  dama_game_set_live(game, true);
  dama_game_retract(game, before);
  dama_game_play(game, script_move(before, "c3-a3"), DAMA_NO_CLOCK);
  return game;
}

/* The same move keeps the win in a fresh position, and draws where it repeats one. */
static void test_the_judge_knows_the_past(Fixture *f, const void *unused) {
  g_autoptr(DamaGame) game = repetition_before_its_end();
  for (int past = 0; past <= 1; past++) {
    Drill d;
    begin(&d, f, dama_game_get_tip(game)->parent, DAMA_OTHER_MOVES_JUDGED, past);
    try_move(&d, f, "b1-a1");
    g_assert_cmpuint(d.wrong, ==, past);
    g_assert_cmpuint(d.finished, ==, !past);
    end(&d);
  }
}

static void test_freed_while_judging(Fixture *f, const void *unused) {
  g_autoptr(DamaGame) game = script_game("1. e3-e4 *");
  Drill gone, other;
  begin(&gone, f, dama_game_get_root(game), DAMA_OTHER_MOVES_JUDGED, false);
  begin(&other, f, dama_game_get_root(game), DAMA_OTHER_MOVES_JUDGED, false);
  dama_board_model_type(gone.board, "a3-a4");
  end(&gone);
  try_move(&other, f, "a3-a4");
  g_assert_cmpuint(gone.wrong + gone.finished, ==, 0);
  g_assert_cmpuint(other.wrong + other.finished, ==, 1);
  end(&other);
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  fixture_add("/drill/a-line-with-a-wrong-turn", test_a_line_with_a_wrong_turn);
  fixture_add("/drill/the-judge-knows-the-past", test_the_judge_knows_the_past);
  fixture_add("/drill/freed-while-judging", test_freed_while_judging);
  return g_test_run();
}
