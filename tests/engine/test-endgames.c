#include "rules/samples.h"
#include "session/endgames.h"
#include "support/scratch.h"

#define FOUR_PIECES "W:WKa1,Kc2,Ke3:BKh8"
#define FIVE_PIECES "W:WKa1,Kc2,Ke3,Kg4:BKh8"

static void show(DamaEndgames *endgames, const char *fen) {
  const DamaPosition position = sample_position(fen, DAMA_RULES_CASUAL);
  dama_endgames_set_position(endgames, &position);
}

static DamaEndgamesState settle(DamaEndgames *endgames) {
  while (!dama_endgames_is_at_rest(endgames))
    g_main_context_iteration(NULL, TRUE);
  return dama_endgames_get_state(endgames);
}

static uint64_t disk_use(DamaEndgames *endgames) {
  uint64_t bytes = 0;
  g_object_get(endgames, "disk-use", &bytes, NULL);
  return bytes;
}

static void count(int32_t *times) {
  ++*times;
}

static void test_four_pieces_unasked(void) {
  g_autoptr(DamaEndgames) endgames = dama_endgames_new(scratch_path("tables"));
  int32_t solved = 0;
  g_signal_connect_swapped(endgames, "solved", G_CALLBACK(count), &solved);
  show(endgames, "W:Wa2-h3:Ba6-h7");
  g_assert_true(dama_endgames_is_at_rest(endgames));
  /* A position that is only passed through starts nothing. */
  show(endgames, "W:Wa2,b2:Bg7,h7");
  show(endgames, FOUR_PIECES);
  g_assert_cmpint(settle(endgames), ==, DAMA_ENDGAMES_IDLE);
  g_assert_cmpint(solved, ==, 1);
  g_assert_cmpuint(disk_use(endgames), >, 0);
  show(endgames, "B:WKa2,Kc2,Ke3:BKh8");
  g_assert_true(dama_endgames_is_at_rest(endgames));

  dama_endgames_delete(endgames);
  g_assert_cmpint(settle(endgames), ==, DAMA_ENDGAMES_OFFERED);
  g_assert_cmpuint(disk_use(endgames), ==, 0);
  g_assert_cmpint(solved, ==, 1);
}

static void test_five_pieces_on_request(void) {
  g_autoptr(DamaEndgames) endgames = dama_endgames_new(scratch_path("tables"));
  show(endgames, FIVE_PIECES);
  g_assert_cmpint(settle(endgames), ==, DAMA_ENDGAMES_OFFERED);
  g_assert_cmpuint(dama_endgames_get_plan(endgames)->count, ==, 2);
  dama_endgames_solve(endgames);
  dama_endgames_set_position(endgames, NULL);
  g_assert_cmpint(dama_endgames_get_state(endgames), ==, DAMA_ENDGAMES_SOLVING);
  show(endgames, FIVE_PIECES);
  dama_endgames_cancel(endgames);
  g_assert_cmpint(settle(endgames), ==, DAMA_ENDGAMES_OFFERED);

  g_object_set(endgames, "limit-mb", 0, NULL);
  dama_endgames_solve(endgames);
  g_assert_cmpint(settle(endgames), ==, DAMA_ENDGAMES_FAILED);
  g_assert_error(dama_endgames_get_error(endgames), DAMA_TABLES_ERROR, DAMA_TABLES_ERROR_LIMIT);

  g_object_set(endgames, "limit-mb", 100, NULL);
  g_assert_cmpint(settle(endgames), ==, DAMA_ENDGAMES_OFFERED);
  /* It is dropped in the midst of its work. */
  dama_endgames_solve(endgames);
  g_assert_cmpint(dama_endgames_get_state(endgames), ==, DAMA_ENDGAMES_SOLVING);
  g_assert_null(dama_endgames_get_error(endgames));
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  g_test_add_func("/endgames/four-pieces", test_four_pieces_unasked);
  g_test_add_func("/endgames/five-pieces", test_five_pieces_on_request);
  return g_test_run();
}
