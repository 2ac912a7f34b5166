#include "base/fold.h"

enum { TATWEEL = 0x640 };

/* Letters that people type for one another, though Unicode does not relate them. */
static gunichar plain_letter(gunichar letter) {
  switch (letter) {
  case 0x131: /* dotless i */
    return 'i';
  case 0xf8: /* o with stroke */
    return 'o';
  case 0x111: /* d with stroke */
    return 'd';
  case 0x142: /* l with stroke */
    return 'l';
  case 0x671: /* alef wasla */
    return 0x627;
  case 0x629: /* teh marbuta */
    return 0x647;
  case 0x649: /* alef maksura */
  case 0x6cc: /* Farsi yeh */
    return 0x64a;
  case 0x6a9: /* keheh */
    return 0x643;
  default:
    return g_unichar_isdigit(letter) ? (gunichar)('0' + g_unichar_digit_value(letter)) : letter;
  }
}

static void append_folded(gunichar character, GString *out) {
  if (character == TATWEEL || g_unichar_ismark(character) ||
      g_unichar_type(character) == G_UNICODE_FORMAT)
    return;
  char bytes[6];
  g_autofree char *folded = g_utf8_casefold(bytes, g_unichar_to_utf8(character, bytes));
  for (const char *at = folded; *at; at = g_utf8_next_char(at))
    g_string_append_unichar(out, plain_letter(g_utf8_get_char(at)));
}

/* A character at a time: g_utf8_normalize() takes quadratic time over a long run of marks. */
void dama_text_fold(const char *text, GString *out) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
    if (!(*at & 0x80)) {
      g_string_append_c(out, g_ascii_tolower(*at));
      continue;
    }
    gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
    const size_t count =
        g_unichar_fully_decompose(g_utf8_get_char(at), TRUE, parts, G_N_ELEMENTS(parts));
    for (size_t i = 0; i < count; i++)
      append_folded(parts[i], out);
  }
}
