#include "record/annotation.h"
#include "samples.h"

static void test_marks(void) {
  g_autoptr(DamaRecord) record = read_first("1. a3-a4 $16 $2 $1 $36", NULL);
  DamaNode *node = dama_record_last(record);
  g_assert_cmpint(dama_node_mark(node), ==, DAMA_MARK_MISTAKE);
  dama_node_set_mark(node, DAMA_MARK_DUBIOUS);
  g_assert_cmpmem(node->nags, 4 * sizeof *node->nags, ((uint16_t[]){6, 16, 36, 0}), 8);
  dama_node_set_mark(node, DAMA_MARK_NONE);
  g_assert_cmpmem(node->nags, 3 * sizeof *node->nags, ((uint16_t[]){16, 36, 0}), 6);
}

/* Every sign that is shown can be typed, and means the same again. */
static void test_signs(void) {
  g_assert_cmpstr(dama_nag_sign(16), ==, "±");
  g_assert_cmpstr(dama_nag_meaning(19), ==, "Black has a winning position");
  for (uint32_t nag = 0; nag < 256; nag++) {
    const char *sign = dama_nag_sign(nag);
    g_assert_true(!sign == !dama_nag_meaning(nag));
    /* An arrow stands between moves more often than for an attack. */
    if (!sign || g_str_equal(sign, "→"))
      continue;
    g_autofree char *text = g_strdup_printf("1. a3-a4 %s h6-h5", sign);
    g_autoptr(DamaRecord) record = read_first(text, NULL);
    g_assert_cmpstr(dama_nag_sign(dama_record_root(record)->next->nags[0]), ==, sign);
  }
}

static void test_remarks(void) {
  static const char *const cases[][2] = {
      {"[%eval 0.35] good", "good"},  {"good [%eval 0.35]", "good"}, {"a [%emt 0:00:03] b", "a b"},
      {"[%eval 1] [%other x]", NULL}, {"[%50] şans", "[%50] şans"},  {"[%eval open", "[%eval open"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *remark = dama_comment_remark(cases[i][0]);
    g_assert_cmpstr(remark, ==, cases[i][1]);
  }

  /* Letter by letter, as the window saves it. */
  g_autoptr(DamaRecord) record = read_first("1. a3-a4 {old [%eval 0.35] text [%x y]}", NULL);
  DamaNode *node = dama_record_last(record);
  static const char typed[] = " see [%eval 9] and [%x] ";
  for (size_t length = 1; length <= strlen(typed); length++) {
    g_autofree char *part = g_strndup(typed, length);
    dama_node_set_remark(node, part);
    g_autofree char *shown = dama_comment_remark(node->comment);
    g_assert_cmpstr(shown, ==, part);
  }
  dama_node_set_remark(node, "");
  g_assert_cmpstr(node->comment, ==, "[%eval 0.35] [%x y]");
}

static void test_scores(void) {
  static const struct {
    const char *comment;
    DamaNotedScore score;
  } cases[] = {
      {"x [%emt 3] [%eval 0.35]", {false, 35}},
      {"[%eval -1,2]", {false, -120}},
      {"[%eval +0.07,18]", {false, 7}},
      {"[%eval −2]", {false, -200}},
      {"[%eval #3]", {true, 3}},
      {"[%eval #-12,30]", {true, -12}},
      {"[%eval -M4]", {true, -4}},
      {"[%eval L2]", {true, -2}},
  };
  DamaNotedScore score;
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_assert_true(dama_comment_score(cases[i].comment, &score));
    g_assert_cmpint(score.decided, ==, cases[i].score.decided);
    g_assert_cmpint(score.value, ==, cases[i].score.value);
  }
  static const char *const none[] = {NULL, "0.35", "[%eval ]", "[%eval nan]",
                                     "[%eval 99999999999]"};
  for (size_t i = 0; i < G_N_ELEMENTS(none); i++)
    g_assert_false(dama_comment_score(none[i], &score));
}

static void test_afterwords_survive_edits(void) {
  g_autoptr(DamaRecord) record =
      read_first("1. a3-a4 (1. b3-b4) {one} (1. c3-c4) {two} (1. d3-d4) {three}", NULL);
  DamaNode *main_move = dama_record_root(record)->next;
  dama_node_set_comment(main_move->sibling, "first");
  dama_node_detach(main_move);
  dama_node_attach(main_move->parent, main_move, 1);
  g_autofree char *text = dama_pdn_format(record);
  g_assert_nonnull(
      strstr(text, "1. b3-b4 {first one} (1. a3-a4) (1. c3-c4) {two} (1. d3-d4) {three} *"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/annotation/marks", test_marks);
  g_test_add_func("/annotation/signs", test_signs);
  g_test_add_func("/annotation/remarks", test_remarks);
  g_test_add_func("/annotation/scores", test_scores);
  g_test_add_func("/annotation/afterwords", test_afterwords_survive_edits);
  return g_test_run();
}
