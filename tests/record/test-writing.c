#include "samples.h"

static void test_form(void) {
  g_autoptr(DamaRecord) record = read_first(
      "[zeta \"\"] [Black \"B\"] [date \"14 Mart 2026\"] [Alpha \"a\\\\b \\\"c\\\"\"] [SetUp \"1\"]"
      "[FEN \"b:wa2,b2:bh7,g7\"] {Start [%cal Ga2a3]} h7-h6 $2 +- {a [%clk 4:58.5] b} {[%eval 1]}"
      "({Or} g7-g6 (g7-f7) a2-a3!?) 2. {Now} a2-a3 (a2-a3 h6-h5) 2-0",
      NULL);
  g_autofree char *text = dama_pdn_format(record);
  g_assert_cmpstr(text, ==,
                  "[Date \"2026.03.14\"]\n[Black \"B\"]\n[Result \"1-0\"]\n"
                  "[GameType \"30,W,8,8,A0,0\"]\n[Rules \"tournament\"]\n"
                  "[FEN \"B:Wa2,b2:Bg7,h7\"]\n[Alpha \"a\\\\b \\\"c\\\"\"]\n[zeta \"\"]\n\n"
                  "{[%cal Ga2a3] Start} 1... h7-h6? $18 {[%clk 0:04:58.500] a b [%eval 1]} ({Or}\n"
                  "1... g7-g6 2. a2-a3!?) (1... g7-f7) 2. {Now} a2-a3 (2. a2-a3 h6-h5) 1-0\n\n");
}

/* Made of all that could be mistaken for syntax. */
static char *awkward_text(GRand *random) {
  static const char *const bits[] = {
      "}",
      "{",
      "&#125;",
      "&#38;",
      "&",
      "[%clk 0:01:00]",
      "[%cal Ga1a2]",
      "\n[White \"X\"]\n",
      "\"",
      "\\",
      "\\n",
      "]",
      "\"]",
      "”]",
      "\n% x",
      "(",
      ")",
      "1-0",
      "\3\3\3\3\3\3\3\3",
      "*",
      ";",
      "ış",
      "لاعب",
      " ",
      "\n\n1. a3-a4",
  };
  GString *text = g_string_new(NULL);
  for (int i = g_rand_int_range(random, 0, 5); i >= 0; i--)
    g_string_append(text, bits[g_rand_int_range(random, 0, G_N_ELEMENTS(bits))]);
  char *stripped = g_strstrip(g_string_free(text, FALSE));
  if (!*stripped)
    g_clear_pointer(&stripped, g_free);
  return stripped;
}

static bool one_in(GRand *random, int32_t count) {
  return g_rand_int_range(random, 0, count) == 0;
}

static void decorate(DamaNode *node, GRand *random) {
  if (one_in(random, 6))
    node->comment = awkward_text(random);
  if (node->parent && one_in(random, 20))
    node->preface = awkward_text(random);
  if (node->parent && node->parent->next != node && one_in(random, 3))
    node->afterword = awkward_text(random);
  if (one_in(random, 6))
    node->clock_ms = g_rand_int_range(random, 0, 9000000);
  for (size_t i = 0; i < 3 && one_in(random, 4); i++)
    node->nags[i] = g_rand_int_range(random, 1, 9) + 10 * i;
  if (one_in(random, 10))
    dama_node_toggle_shape(node, (DamaShape){g_rand_int(random) % 64, g_rand_int(random) % 64,
                                             g_rand_int(random) % 4});
}

static DamaRecord *random_game(GRand *random) {
  DamaPosition start = dama_position_start(g_rand_int_range(random, 0, DAMA_RULE_SETS));
  start.turn = g_rand_boolean(random);
  DamaRecord *record = dama_record_new(&start);
  dama_record_root(record)->number += one_in(random, 4) ? g_rand_int_range(random, 1, 99) : 0;

  dama_record_set_result(record, g_rand_int_range(random, 0, 4));
  static const char *const names[] = {"White", "Notes", "Yıl", "Date"};
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *value = awkward_text(random);
    dama_record_set_tag(record, names[i], value);
  }
  play_randomly(dama_record_root(record), random, g_rand_int_range(random, 0, 120));
  for (DamaNode *node = dama_record_root(record); node; node = dama_node_walk(node)) {
    while (node->next && one_in(random, 12))
      play_randomly(node, random, g_rand_int_range(random, 1, 9));
    decorate(node, random);
  }
  return record;
}

static void assert_same_tree(const DamaNode *a, const DamaNode *b) {
  for (; a && b; a = dama_node_walk(a), b = dama_node_walk(b)) {
    g_assert_true(dama_position_equal(&a->position, &b->position));
    g_assert_cmpuint(a->ply, ==, b->ply);
    g_assert_cmpstr(a->comment, ==, b->comment);
    g_assert_cmpstr(a->preface, ==, b->preface);
    g_assert_cmpstr(a->afterword, ==, b->afterword);
    g_assert_true(a->number == b->number || !a->parent);
    g_assert_cmpint(a->clock_ms, ==, b->clock_ms);
    g_assert_cmpmem(a->nags, sizeof a->nags, b->nags, sizeof b->nags);
    g_assert_true(!a->shapes == !b->shapes);
  }
  g_assert_true(!a && !b);
}

static void test_round_trip(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  g_autoptr(GPtrArray) games = g_ptr_array_new_with_free_func((GDestroyNotify)dama_record_free);
  g_autoptr(GString) first = g_string_new(NULL);
  for (int i = 0; i < 400; i++) {
    g_ptr_array_add(games, random_game(random));
    dama_pdn_write(games->pdata[i], first);
  }

  g_autoptr(GBytes) bytes = g_bytes_new(first->str, first->len);
  g_autoptr(DamaPdnReader) reader = dama_pdn_reader_new(bytes, NULL, NULL);
  for (guint i = 0; i < games->len; i++) {
    g_autoptr(DamaRecord) record = NULL;
    g_autoptr(GError) error = NULL;
    g_assert_true(dama_pdn_reader_next(reader, &record, &error));
    g_assert_no_error(error);
    g_autofree char *expected = dama_pdn_format(games->pdata[i]);
    g_autofree char *text = dama_pdn_format(record);
    g_assert_cmpstr(text, ==, expected);
    assert_same_tree(dama_record_root(games->pdata[i]), dama_record_root(record));
  }
  g_assert_cmpfloat(dama_pdn_reader_progress(reader), >, 0.99);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/writing/form", test_form);
  g_test_add_func("/writing/round-trip", test_round_trip);
  return g_test_run();
}
