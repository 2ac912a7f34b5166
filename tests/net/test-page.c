#include "net/page.h"

#include <stdint.h>

static char *html_for(const DamaPage *page, const char *accept_language) {
  g_autoptr(GBytes) bytes = dama_page_html(page, accept_language);
  return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

/* What stands between two marks. */
static char *part_of(const char *html, const char *start, const char *end) {
  const char *found = strstr(html, start);
  g_assert_nonnull(found);
  found += strlen(start);
  return g_strndup(found, (gsize)(strstr(found, end) - found));
}

/* The process itself has no locale and no translations. */
static void test_language(void) {
  static const char english[] = "lang=\"en\" dir=\"ltr\"";
  static const struct {
    const char *header, *attributes, *word;
  } cases[] = {
      {NULL, english, "A game of"},
      {"", english, "A game of"},
      {"de-DE,de;q=0.9,*;q=0.1", english, "A game of"},
      {"en-GB,tr;q=0.8", english, "A game of"},
      {"tr;q=0,fr", english, "A game of"},
      {"\"><b>,;q=x,\xff", english, "A game of"},
      {"TR-tr,en;q=0.5", "lang=\"tr\" dir=\"ltr\"", "Berabere"},
      {"en;q=0.3,fr,el-CY;q=0.7", "lang=\"el\" dir=\"ltr\"", "Ισοπαλία"},
      {"ar-KW", "lang=\"ar\" dir=\"rtl\"", "تعادل"},
  };
  g_autoptr(DamaPage) page = dama_page_new();
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *html = html_for(page, cases[i].header);
    g_autofree char *attributes = part_of(html, "<html ", ">");
    g_assert_cmpstr(attributes, ==, cases[i].attributes);
    g_assert_nonnull(strstr(html, cases[i].word));
  }
}

/* xgettext can lose its way in a script, and the build is told which files to read. */
static void test_every_string_is_translated(void) {
  g_autoptr(DamaPage) page = dama_page_new();
  g_autofree char *html = html_for(page, "el");
  g_autofree char *words = part_of(html, "application/json\">", "</script>");
  g_autoptr(GRegex) call = g_regex_new("\\b(?:_|ngettext)\\((\"[^\"]+\")", 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  uint32_t count = 0;
  for (g_regex_match(call, html, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL), count++) {
    g_autofree char *text = g_match_info_fetch(match, 1);
    if (!strstr(words, text))
      g_test_fail_printf("%s is not among the page's words", text);
  }
  g_assert_cmpuint(count, >, 80);
}

static void assert_allowed(const char *policy, const char *html, const char *tag) {
  g_autofree char *start = g_strdup_printf("<%s>", tag);
  g_autofree char *end = g_strdup_printf("</%s>", tag);
  g_autofree char *directive = g_strdup_printf("%s-src 'sha256-", tag);
  g_autofree char *source = part_of(html, start, end);
  g_autofree char *stated = part_of(policy, directive, "';");
  g_autofree char *actual = g_compute_checksum_for_string(G_CHECKSUM_SHA256, source, -1);
  gsize length;
  g_autofree guchar *digest = g_base64_decode(stated, &length);
  g_autoptr(GString) hex = g_string_new(NULL);
  for (gsize i = 0; i < length; i++)
    g_string_append_printf(hex, "%02x", digest[i]);
  g_assert_cmpstr(hex->str, ==, actual);
}

static void test_policy_and_size(void) {
  static const char *const languages[] = {"en", "tr", "ar", "el"};
  g_autoptr(DamaPage) page = dama_page_new();
  const char *policy = dama_page_policy(page);
  g_assert_true(g_str_has_prefix(policy, "default-src 'none';"));
  g_assert_null(strstr(policy, "unsafe"));
  for (size_t i = 0; i < G_N_ELEMENTS(languages); i++) {
    g_autofree char *html = html_for(page, languages[i]);
    g_test_message("%s: %zu bytes", languages[i], strlen(html));
    g_assert_cmpuint(strlen(html), <, 100000);
    g_assert_true(g_utf8_validate(html, -1, NULL));
    assert_allowed(policy, html, "script");
    assert_allowed(policy, html, "style");
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/page/language", test_language);
  g_test_add_func("/page/every-string-is-translated", test_every_string_is_translated);
  g_test_add_func("/page/policy-and-size", test_policy_and_size);
  return g_test_run();
}
