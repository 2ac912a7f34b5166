#include "script.h"
#include "session/board/analysis.h"

typedef struct {
  Script script;
  DamaGame *game;
  DamaAnalysis *analysis;
} Cursor;

static void set_up(Cursor *c, const void *unused) {
  g_autoptr(DamaEnvironment) environment = script_environment(&c->script);
  c->game = script_game("1. e3-e4 a6-a5 1-0");
  c->analysis = dama_analysis_new(environment, c->game);
}

static void tear_down(Cursor *c, const void *unused) {
  g_assert_finalize_object(c->analysis);
  g_assert_finalize_object(c->game);
}

static const DamaNode *at(const Cursor *c, uint32_t ply) {
  return dama_record_node_at(dama_game_get_record(c->game), ply);
}

static const DamaNode *shown(const Cursor *c) {
  return dama_analysis_get_shown(c->analysis);
}

static void play(Cursor *c, const char *text) {
  dama_analysis_play(c->analysis, script_move(shown(c), text));
}

/* Shows the line to its end, and checks that it goes one move at a time. */
static void demonstrate(Cursor *c, const DamaNode *from, const char *line) {
  g_auto(GStrv) words = g_strsplit(line, " ", -1);
  const uint32_t first_ply = from->ply + 1;
  DamaMove moves[8];
  DamaNode walker = *from;
  uint32_t count = 0;
  for (; words[count]; count++) {
    moves[count] = script_move(&walker, words[count]);
    walker.position = dama_play(&walker.position, moves[count]);
  }
  dama_analysis_demonstrate(c->analysis, from, moves, count);
  for (uint32_t i = 0; i < count; i++) {
    g_assert_cmpuint(shown(c)->ply, ==, first_ply + i);
    g_assert_true(dama_move_equal(shown(c)->move, moves[i]));
    script_pass(&c->script, 1000);
  }
  g_assert_false(dama_analysis_is_replaying(c->analysis));
}

static void test_a_shown_line_is_not_stored(Cursor *c, const void *unused) {
  demonstrate(c, at(c, 0), "e3-e4 b6-b5 h3-h4");
  g_assert_true(dama_analysis_get_trial(c->analysis)->parent == at(c, 1));
  demonstrate(c, shown(c)->parent, "g3-g4 h6-h5");
  dama_analysis_show(c->analysis, at(c, 0));
  g_assert_null(dama_analysis_get_trial(c->analysis));
  script_assert_moves(c->game, "1. e3-e4 a6-a5 1-0");
}

static void test_a_line_can_be_kept(Cursor *c, const void *unused) {
  demonstrate(c, at(c, 1), "b6-b5 h3-h4");
  dama_analysis_show(c->analysis, shown(c)->parent);
  dama_analysis_keep(c->analysis);
  script_assert_moves(c->game, "1. e3-e4 a6-a5 (1... b6-b5 2. h3-h4) 1-0");
  g_assert_true(shown(c) == at(c, 2)->sibling);
}

static void test_a_move_by_hand_keeps_its_line(Cursor *c, const void *unused) {
  demonstrate(c, at(c, 1), "b6-b5");
  play(c, "g3-g4");
  script_assert_moves(c->game, "1. e3-e4 a6-a5 (1... b6-b5 2. g3-g4) 1-0");
  g_assert_false(dama_analysis_is_trying(c->analysis));
}

static void test_a_line_through_the_last_move(Cursor *c, const void *unused) {
  demonstrate(c, at(c, 1), "a6-a5 h3-h4 b6-b5");
  dama_analysis_keep(c->analysis);
  script_assert_moves(c->game, "1. e3-e4 a6-a5 (1... a6-a5 2. h3-h4 b6-b5) 1-0");
  demonstrate(c, at(c, 1), "a6-a5 h3-h4 c6-c5");
}

static void test_the_cursor_leaves_what_is_removed(Cursor *c, const void *unused) {
  dama_analysis_show(c->analysis, at(c, 1));
  play(c, "b6-b5");
  demonstrate(c, shown(c), "h3-h4 c6-c5");
  dama_game_undo(c->game);
  g_assert_true(shown(c) == at(c, 1));
  g_assert_null(dama_analysis_get_trial(c->analysis));
}

static void test_two_cursors_share_a_game(Cursor *c, const void *unused) {
  g_autoptr(DamaEnvironment) environment = script_environment(&c->script);
  g_autoptr(DamaAnalysis) other = dama_analysis_new(environment, c->game);
  dama_analysis_show(c->analysis, at(c, 0));
  dama_game_set_live(c->game, true);
  play(c, "a3-a4");
  dama_game_play(c->game, script_move(at(c, 2), "h3-h4"), DAMA_NO_CLOCK);
  g_assert_true(dama_analysis_get_shown(other) == at(c, 3));
  g_assert_true(dama_analysis_is_trying(c->analysis));
  g_assert_null(at(c, 1)->sibling);
}

static void add(const char *path, void (*test)(Cursor *, const void *)) {
  g_test_add(path, Cursor, NULL, set_up, test, tear_down);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  add("/analysis/a-shown-line-is-not-stored", test_a_shown_line_is_not_stored);
  add("/analysis/a-line-can-be-kept", test_a_line_can_be_kept);
  add("/analysis/a-move-by-hand-keeps-its-line", test_a_move_by_hand_keeps_its_line);
  add("/analysis/a-line-through-the-last-move", test_a_line_through_the_last_move);
  add("/analysis/the-cursor-leaves-what-is-removed", test_the_cursor_leaves_what_is_removed);
  add("/analysis/two-cursors-share-a-game", test_two_cursors_share_a_game);
  return g_test_run();
}
