#include "samples.h"

#define MOVES "1. e3-e4 e6-e5 2. e4xe6xe8 d6-d5"

/* What a text holds, in short: for each game its White and plies, or "!", the line and the cause.
 */
static char *outline(const void *data, size_t size, const char *encoding) {
  g_autoptr(GBytes) bytes = g_bytes_new(data, size);
  g_autoptr(DamaPdnReader) reader = dama_pdn_reader_new(bytes, encoding, NULL);
  GString *out = g_string_new(NULL);
  g_autoptr(GError) error = NULL;
  for (DamaRecord *record; dama_pdn_reader_next(reader, &record, &error); g_clear_error(&error)) {
    if (record) {
      const char *white = dama_record_tag(record, "White");
      g_string_append_printf(out, "%s%u;", white ? white : "", dama_record_last(record)->ply);
    } else {
      g_string_append_printf(out, "!%u %s;", dama_pdn_reader_line(reader), error->message);
    }
    dama_record_free(record);
  }
  if (dama_pdn_reader_guessed_encoding(reader))
    g_string_append(out, "guessed");
  return g_string_free(out, FALSE);
}

static void assert_outline(const void *data, size_t size, const char *encoding,
                           const char *pattern) {
  g_autofree char *found = outline(data, size, encoding);
  if (!g_pattern_match_simple(pattern, found)) {
    g_test_message("“%.200s” gave “%s”, not “%s”", (const char *)data, found, pattern);
    g_test_fail();
  }
}

static void assert_outlines(const char *const cases[][2], size_t count) {
  for (size_t i = 0; i < count; i++)
    assert_outline(cases[i][0], strlen(cases[i][0]), NULL, cases[i][1]);
}

static void test_spellings(void) {
  static const char *const forms[] = {
      "e3-e4 e6-e5 e4xe8 d6-d5",
      "1 e3 e4 e6 e5 2 e4 e8 d6 d5",
      "1- e3-e4, e6-e5\n2- e4:e6:e8(K), d6-d5",
      "1: e3->e4; e6->e5;\n2: e4 x e6 x e8=D; d6→d5",
      "1.e3—e4 1…e6−e5 2.e4хe5хe7D 2. ... d6-\nd5",
      "| 1 | e3-e4 | e6-e5 |\n| 2 | e4*e8 | d6-d5 |",
      "١. \u200ee3-e4\u00a0e6-e5 ٢. e4xe8* d6-d5",
      "1. e3-e4\n1. e6-e5\n2. e4-e6-e8+\n2. d6-d5\r\n\x1a",
      "1. e3-e4 e6-e5 2. e4xe6xe8 d6-d5.",
      "1;e3-e4;e6-e5\n2;e4xe8;d6-d5\n",
  };
  g_autoptr(DamaRecord) clean = read_first(MOVES, NULL);
  g_autofree char *expected = dama_pdn_format(clean);
  for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(DamaRecord) record = read_first(forms[i], &error);
    g_assert_no_error(error);
    g_autofree char *text = dama_pdn_format(record);
    g_assert_cmpstr(text, ==, expected);
  }
}

static void test_layouts(void) {
  static const char *const cases[][2] = {
      {"[white Ali]\n" MOVES, "Ali4;"},
      {"[ White 'Ali' ][Black \"B\"]" MOVES, "Ali4;"},
      {"[White \"A \"the\" B\"]\n" MOVES, "A \"the\" B4;"},
      {"[White \"“A”]x\"]\n" MOVES, "“A”]x4;"},
      {"[White \"Ali”]\n" MOVES, "Ali4;"},
      {"[White \"C:\\new\\\"]\n" MOVES, "C:\\new\\4;"},
      {"[White \"?\"]\n" MOVES, "4;"},
      {"[My games]\n2026-03-14\n1. Round\n\n[White \"A\"]\n" MOVES, "A4;"},
      {"Game 1: " MOVES " 1-0 (resigned)\nGame 2: 1. a3-a4 ½–½\nThe end", "4;1;"},
      {MOVES "\n\nSecond game\n" MOVES "\n" MOVES "\nWhite wins", "4;4;4;"},
      {"[White \"A\"]\n\n[White \"B\"]\n" MOVES "\n[White \"C\"] 1-0", "A0;B4;C0;"},
      {"[Event \"E\"]\n\n[White \"A\"]\n\n" MOVES, "A4;"},
      {MOVES " *\n\xef\xbb\xbf[White \"B\"]\r" MOVES " * {last}\n\n{The end}", "4;B4;"},
      {"1. e3-e4 ; good, e3-e4\ne6-e5 (bold) % 2. a3-a4", "2;"},
      {"1. e3-e4 {see\n[White \"X\"]\n} e6-e5", "2;"},
  };
  assert_outlines(cases, G_N_ELEMENTS(cases));
}

static void test_faults(void) {
  static const char *const cases[][2] = {
      {"", "!1 No game*;"},
      {"Dear Ali,\nsee you at 8.", "!1 No game*;"},
      {"{\\rtf1 1. e3-e4}", "!1 *plain text*;"},
      {"1. e3-e9", "!1 “e3-e9” is not a move;"},
      {"1. e3-e4 e6-e5\n2. e4x", "!2 “e4x” is not a move;"},
      {"1. e3-e4 e6-e5\ne4xe6x", "!2 “e4xe6x” is not a move;"},
      {"1. e3-e4 oops e6-e5 *\n" MOVES, "!1 “oops” is not a move;4;"},
      {"[White \"A\"]\nnonsense\n", "!2 “nonsense” is not a move;"},
      {"[White \"A\"]\n1. foo bar *", "!2 “foo” is not a move;"},
      {MOVES " *\n[Whi", "4;!2 A tag is incomplete*;"},
      {"[White \"A\n" MOVES " *\n" MOVES, "!1 A tag is incomplete*;4;"},
      {"1. e3-e4 {open\n\n[White \"B\"]\n1. a3-a4 {fine} *", "!1 A comment is not*;B1;"},
      {"1. e3-e4\n(1. a3-a4 *\n[White \"B\"]\n" MOVES, "!2 *brackets*;B4;"},
      {"1. e3-e4) *", "!1 *brackets*;"},
      {"[White \"A\"] (1. a3-a4) *", "!1 *must follow a move;"},
      {"1. e3-e4\n(1. e3-e5) *", "!2 Illegal move 1. e3-e5*;"},
      {"1. e3-e4 e3-e4", "!1 Illegal move 1... e3-e4*no piece on e3;"},
      {"[FEN \"B:Wa2:Bh7\"]\n12... h7-h8", "!2 Illegal move 12... h7-h8*;"},
      {"1. c3-d4 d6-e5", "!1 *Russian*;"},
      {"1. 32-28 19-23", "!1 *international*;"},
      {"[GameType \"21\"] 1. 11-15", "!1 *English draughts*;"},
      {"\n[FEN \"W:Wa9:Bh7\"] *", "!2 FEN: “a9”*;"},
      {"[Rules \"tournament\"][FEN \"W:Wa2,d6:Bh5,h6,d7,Kb8\"] d6xd8xa8", "!1 Illegal*(d6xd8);"},
      {"[FEN \"W:Wa2,d6:Bh5,h6,d7,Kb8\"] d6xd8xa8 h5-h8", "!1 Illegal move 1... h5-h8*;"},
      {"[FEN \"W:WKd2,a2:Bf2,d4,e5,e6,h7\"] d2xf1 h7-h6 (e5-e4)", "!1 Ambiguous*xd5x*xd6x*;"},
      {"[FEN \"W:WKd2,a2:Bf2,d4,e5,e6,h7\"] d2xf1 h7-h6 (h7-g7) a2-a3 e6-d6", "4;"},
      {"[FEN \"W:WKd2,a2:Bf2,d4,e5,e6,h7\"] d2xf1 h7-h1", "!1 Illegal move 1... h7-h1*;"},
  };
  assert_outlines(cases, G_N_ELEMENTS(cases));
}

static void test_results(void) {
  static const char *const cases[][2] = {
      {"a3-a4 2-0", "1-0"},
      {"a3-a4 0 : 2", "0-1"},
      {"a3-a4 1-1", "1/2-1/2"},
      {"a3-a4 0,5-0,5", "1/2-1/2"},
      {"a3-a4 0-0", "*"},
      {"a3-a4 * 1-0", "1-0"},
      {"[Result \"*\"] a3-a4 0-1", "0-1"},
      {"[Result \"½–½\"] a3-a4 *", "1/2-1/2"},
      {"a3-a4 (b3-b4 1-0) *", "*"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(DamaRecord) record = read_first(cases[i][0], NULL);
    g_assert_cmpstr(dama_result_text(dama_record_result(record)), ==, cases[i][1]);
  }
}

/* The file is many times the reader's buffer, so that everything falls on its edge somewhere. */
static void test_encodings(void) {
  static const char *const cases[][4] = {
      {"UTF-8", "لاعب", NULL, ""},
      {"UTF-16LE", "لاعب😀", NULL, ""},
      {"UTF-16BE", "Işık", NULL, ""},
      {"UTF-16", "Işık", "CP1256", ""},
      {"UTF-32", "Işık", NULL, ""},
      {"UTF-32BE", "Işık", NULL, ""},
      {"CP1254", "Işık", NULL, "guessed"},
      {"CP1256", "لاعب", "Windows-1256", ""},
      {"CP1253", "Νίκος", "Windows-1253", ""},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) expected = g_string_new(NULL);
    for (int game = 0; game < 3000; game++) {
      g_string_append_printf(text, "[White \"%s\"]\r\n%*s" MOVES "\r\n", cases[i][1], game % 7, "");
      g_string_append_printf(expected, "%s4;", cases[i][1]);
    }
    g_string_append(text, "oops a3-a9");
    g_string_truncate(expected, expected->len - strlen(cases[i][1]) - 2);
    g_string_append_printf(expected, "!6001 “oops” is not a move;%s", cases[i][3]);
    gsize size;
    g_autofree char *data = g_convert(text->str, -1, cases[i][0], "UTF-8", NULL, &size, NULL);
    g_autofree char *found = outline(data, size, cases[i][2]);
    g_assert_cmpstr(found, ==, expected->str);
  }
  static const char mixed[] = "[White \"Işık\"] *\n[White \"I\xfe\xfdk\"] *\0\0\0";
  assert_outline(mixed, sizeof mixed, NULL, "Işık0;Işık0;guessed");
  /* A byte that Windows-1254 lacks, half a surrogate pair, a cut-off character, and CR CR LF. */
  static const char lacking[] = "[White \"\xfe\x81\xfd\x9e\"] *";
  assert_outline(lacking, strlen(lacking), NULL, "ş\ufffdı\ufffd0;guessed");
  static const gunichar2 broken[] = u"\ufeff[White \"a\xd800ş\"] *\n[White \"b\"] *\n%\xd83d";
  assert_outline(broken, sizeof broken - 3, NULL, "a\ufffdş0;b0;");
  assert_outlines((const char *const[][2]){{"1. e3-e4\r\r\ne6-e5\r\r\n2. e4x", "!3 *"}}, 1);
  static const char binary[] = "PK\3\4\0\0\0\0\x08\0 1. a3-a4 ................................";
  assert_outline(binary, sizeof binary, NULL, "!1 *plain text*;");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/reading/spellings", test_spellings);
  g_test_add_func("/reading/layouts", test_layouts);
  g_test_add_func("/reading/faults", test_faults);
  g_test_add_func("/reading/results", test_results);
  g_test_add_func("/reading/encodings", test_encodings);
  return g_test_run();
}
