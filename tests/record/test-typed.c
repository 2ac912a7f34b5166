/* Games as people paste them. The cases are in typed-cases.txt, which says how they are written. */
#include "samples.h"

/* All that a text gives, on one line: its games as they are written, without the tags that every
 * game has, and its errors. */
static char *reading_of(const char *text) {
  g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
  g_autoptr(DamaPdnReader) reader = dama_pdn_reader_new(bytes, NULL, NULL);
  g_autoptr(GString) out = g_string_new(NULL);
  g_autoptr(GError) error = NULL;
  for (DamaRecord *record; dama_pdn_reader_next(reader, &record, &error); g_clear_error(&error)) {
    if (!record) {
      g_string_append_printf(out, "!%u %s ", dama_pdn_reader_line(reader), error->message);
      continue;
    }
    g_autofree char *written = dama_pdn_format(record);
    g_autoptr(DamaRecord) again = read_first(written, NULL);
    g_autofree char *rewritten = dama_pdn_format(again);
    g_assert_cmpstr(rewritten, ==, written);
    g_string_append(out, written);
    dama_record_free(record);
  }
  g_autoptr(GRegex) usual =
      g_regex_new("^\\[(Result|GameType|Rules) .*\n", G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GRegex) breaks = g_regex_new("\n+", 0, 0, NULL);
  g_autofree char *shorter = g_regex_replace_literal(usual, out->str, -1, 0, "", 0, NULL);
  return g_strstrip(g_regex_replace_literal(breaks, shorter, -1, 0, " ", 0, NULL));
}

static void assert_reading(const char *text, const char *expected) {
  g_autofree char *found = reading_of(text);
  if (*expected == '!' ? !g_str_has_prefix(found, expected) : !g_str_equal(found, expected)) {
    g_test_message("%s\n    gave %s\n     not %s", text, found, expected);
    g_test_fail();
  }
}

static void test_cases(void) {
  g_autofree char *table = NULL;
  g_assert_true(g_file_get_contents(
      g_test_get_filename(G_TEST_DIST, "record", "typed-cases.txt", NULL), &table, NULL, NULL));
  g_auto(GStrv) lines = g_strsplit(table, "\n", -1);
  g_autoptr(GString) expected = g_string_new(NULL);
  uint32_t count = 0;
  for (char **line = lines; *line; line++) {
    if (g_str_has_prefix(*line, "= ")) {
      g_string_assign(expected, *line + 2);
      g_string_replace(expected, "MOVES", "1. e3-e4 e6-e5 2. e4xe6xe8 d6-d5", 0);
    } else if (g_str_has_prefix(*line, "  ")) {
      g_autoptr(GString) text = g_string_new(*line + 2);
      g_string_replace(text, "MOVES", "1. e3-e4 e6-e5 2. e4xe6xe8 d6-d5", 0);
      g_string_replace(text, "⏎", "\n", 0);
      g_string_replace(text, "⇥", "\t", 0);
      g_string_replace(text, "‹RLM›", "\u200f", 0);
      assert_reading(text->str, expected->str);
      /* Each reads the same when a mail quotes it, with other line ends. */
      g_string_replace(text, "\n", "\r\n> ", 0);
      assert_reading(g_string_prepend(text, "> ")->str, expected->str);
      count++;
    }
  }
  g_test_message("%u cases", count);
  g_assert_cmpuint(count, >, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/typed/cases", test_cases);
  return g_test_run();
}
