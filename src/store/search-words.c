#include "store/search-words.h"

#include "base/fold.h"

#include <stdbool.h>

enum { MAX_QUERY_WORDS = 64 };

static void end_word(GString *out) {
  if (out->len > 0 && out->str[out->len - 1] != ' ')
    g_string_append_c(out, ' ');
}

void dama_search_words(const char *text, GString *out) {
  if (!text)
    return;
  g_autoptr(GString) folded = g_string_new(NULL);
  dama_text_fold(text, folded);
  for (const char *at = folded->str; *at; at = g_utf8_next_char(at)) {
    const gunichar character = g_utf8_get_char(at);
    if (g_unichar_isalnum(character))
      g_string_append_unichar(out, character);
    else
      end_word(out);
  }
  end_word(out);
}

static bool is_blank(const char *text) {
  while (g_ascii_isspace(*text))
    text++;
  return !*text;
}

char *dama_search_query(const char *text) {
  if (!text || is_blank(text))
    return NULL;
  g_autoptr(GString) folded = g_string_new(NULL);
  dama_search_words(text, folded);
  /* Punctuation alone is the empty phrase, which matches nothing. */
  if (folded->len == 0)
    return g_strdup("\"\"");

  /* Folded words hold no quotation mark, so nothing typed can become FTS5 syntax. */
  GString *query = g_string_new(NULL);
  g_auto(GStrv) words = g_strsplit(folded->str, " ", MAX_QUERY_WORDS + 1);
  for (size_t i = 0; words[i + 1]; i++)
    g_string_append_printf(query, "\"%s\"* ", words[i]);
  return g_string_free(query, FALSE);
}
