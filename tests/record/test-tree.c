#include "samples.h"

static void assert_moves(const DamaRecord *record, const char *expected) {
  g_autofree char *text = dama_pdn_format(record);
  g_assert_cmpstr(g_strchomp(strstr(text, "\n\n") + 2), ==, expected);
}

static void test_edit(void) {
  g_autoptr(DamaRecord) record = read_first("1. a3-a4 (1. b3-b4 b6-b5) (1. c3-c4) h6-h5", NULL);
  DamaNode *root = dama_record_root(record);
  DamaNode *second = root->next->sibling;
  g_assert_true(dama_node_play(root, second->move) == second);
  g_assert_false(dama_node_is_main_line(second->next));

  dama_node_detach(second);
  dama_node_attach(root, second, 0);
  g_assert_true(dama_node_is_main_line(second->next));
  assert_moves(record, "1. b3-b4 (1. a3-a4 h6-h5) (1. c3-c4) 1... b6-b5 *");

  g_autoptr(DamaRecord) copy = dama_record_copy(record);
  dama_node_delete(second);
  assert_moves(record, "1. a3-a4 (1. c3-c4) 1... h6-h5 *");
  assert_moves(copy, "1. b3-b4 (1. a3-a4 h6-h5) (1. c3-c4) 1... b6-b5 *");
}

static void test_twin(void) {
  g_autoptr(DamaRecord) record = read_first("1. a3-a4 (1. b3-b4) 1-0", NULL);
  DamaNode *twin = dama_node_twin(dama_record_last(record));
  g_assert_true(dama_node_twin(dama_record_last(record)) == twin);
  assert_moves(record, "1. a3-a4 (1. b3-b4) (1. a3-a4) 1-0");
}

static void test_shapes(void) {
  g_autoptr(DamaRecord) record = read_first("1. a3-a4", NULL);
  DamaNode *node = dama_record_last(record);
  dama_node_toggle_shape(node, (DamaShape){0, 8, DAMA_SHAPE_GREEN});
  dama_node_toggle_shape(node, (DamaShape){9, 9, DAMA_SHAPE_BLUE});
  dama_node_toggle_shape(node, (DamaShape){0, 8, DAMA_SHAPE_RED});
  assert_moves(record, "1. a3-a4 {[%csl Bb2] [%cal Ra1a2]} *");
  dama_node_toggle_shape(node, (DamaShape){0, 8, DAMA_SHAPE_RED});
  dama_node_toggle_shape(node, (DamaShape){9, 9, DAMA_SHAPE_BLUE});
  g_assert_null(node->shapes);
}

/* Each variation branches from the one before, far deeper than recursion could go. */
static void test_deep_and_long(void) {
  enum { PLIES = 120 * 1000 };
  const DamaMove shuffle[] = {{0, 0, 1}, {0, 63, 62}, {0, 1, 0}, {0, 62, 63}};
  g_autoptr(DamaRecord) record = read_first("[FEN \"W:WKa1,d3:BKh8,e6\"] *", NULL);
  DamaNode *node = dama_record_root(record);
  for (uint32_t ply = 0; ply < PLIES; ply++) {
    if (ply > PLIES / 2)
      dama_node_branch(node, shuffle[ply % 4]);
    node = dama_node_branch(node, shuffle[ply % 4]);
  }
  g_autoptr(GArray) history = dama_node_history(node);
  g_assert_cmpuint(history->len, ==, PLIES + 1);

  g_autoptr(DamaRecord) copy = dama_record_copy(record);
  g_autofree char *text = dama_pdn_format(copy);
  g_autoptr(DamaRecord) loaded = dama_pdn_parse(text, NULL);
  uint32_t deepest = 0;
  for (node = dama_record_root(loaded); node; node = dama_node_walk(node))
    deepest = MAX(deepest, node->ply);
  g_assert_cmpuint(deepest, ==, PLIES);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/tree/edit", test_edit);
  g_test_add_func("/tree/twin", test_twin);
  g_test_add_func("/tree/shapes", test_shapes);
  g_test_add_func("/tree/deep-and-long", test_deep_and_long);
  return g_test_run();
}
