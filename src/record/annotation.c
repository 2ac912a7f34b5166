#include "record/annotation.h"

#include "base/i18n.h"

/* A word joiner, which cannot be seen, keeps typed text from being taken for a command. */
#define OPENING "[%"
#define TYPED_OPENING "[\u2060%"

enum { MAX_MEN = 10000, MAX_MOVES = 10000 };

typedef struct {
  uint16_t nag;
  const char *sign;
  const char *meaning;
} Glyph;

static const Glyph glyphs[] = {
    {DAMA_MARK_GOOD, "!", N_("Good move")},
    {DAMA_MARK_MISTAKE, "?", N_("Mistake")},
    {DAMA_MARK_BRILLIANT, "!!", N_("Brilliant move")},
    {DAMA_MARK_BLUNDER, "??", N_("Blunder")},
    {DAMA_MARK_INTERESTING, "!?", N_("Interesting move")},
    {DAMA_MARK_DUBIOUS, "?!", N_("Inaccuracy")},
    {7, "□", N_("Forced move")},
    {8, "□", N_("Forced move")},
    {10, "=", N_("Equal position")},
    {11, "=", N_("Equal position")},
    {12, "=", N_("Equal position")},
    {13, "∞", N_("Unclear position")},
    {14, "⩲", N_("White is slightly better")},
    {15, "⩱", N_("Black is slightly better")},
    {16, "±", N_("White is clearly better")},
    {17, "∓", N_("Black is clearly better")},
    {18, "+−", N_("White has a winning position")},
    {19, "−+", N_("Black has a winning position")},
    {20, "+−", N_("White has a winning position")},
    {21, "−+", N_("Black has a winning position")},
    {22, "⨀", N_("Zugzwang: any move does harm")},
    {23, "⨀", N_("Zugzwang: any move does harm")},
    {26, "○", N_("More space")},
    {27, "○", N_("More space")},
    {32, "⟳", N_("Lead in development")},
    {33, "⟳", N_("Lead in development")},
    {36, "↑", N_("With the initiative")},
    {37, "↑", N_("With the initiative")},
    {40, "→", N_("With an attack")},
    {41, "→", N_("With an attack")},
    {44, "=∞", N_("With compensation")},
    {45, "=∞", N_("With compensation")},
    {132, "⇆", N_("With counterplay")},
    {133, "⇆", N_("With counterplay")},
    {138, "⨁", N_("Short of time")},
    {139, "⨁", N_("Short of time")},
    {140, "∆", N_("With the idea")},
    {142, "⌓", N_("Better is")},
    {146, "N", N_("New move")},
};

static Glyph find_glyph(uint32_t nag) {
  for (size_t i = 0; i < G_N_ELEMENTS(glyphs); i++)
    if (glyphs[i].nag == nag)
      return glyphs[i];
  return (Glyph){0};
}

const char *dama_nag_sign(uint32_t nag) {
  return find_glyph(nag).sign;
}

const char *dama_nag_meaning(uint32_t nag) {
  const char *meaning = find_glyph(nag).meaning;
  return meaning ? _(meaning) : NULL;
}

/* The first command in `text`, or NULL. Its name begins with a letter: "[%50]" is a percentage as
 * Turkish writes it. */
static const char *find_command(const char *text, const char **end) {
  for (; text && (text = strstr(text, OPENING)); text++) {
    const char *stop = text + 2 + strcspn(text + 2, "[]");
    if (g_ascii_isalpha(text[2]) && *stop == ']') {
      *end = stop + 1;
      return text;
    }
  }
  return NULL;
}

char *dama_comment_remark(const char *comment) {
  if (!comment)
    return NULL;
  GString *remark = g_string_new(NULL);
  for (const char *command, *end; (command = find_command(comment, &end));) {
    g_string_append_len(remark, comment, command - comment);
    /* A command takes one space along. */
    const bool after_space = remark->len > 0 && g_ascii_isspace(remark->str[remark->len - 1]);
    if (after_space && !*end)
      g_string_truncate(remark, remark->len - 1);
    comment = end + ((after_space || remark->len == 0) && g_ascii_isspace(*end));
  }
  g_string_append(remark, comment);
  g_string_replace(remark, TYPED_OPENING, OPENING, 0);
  return g_string_free(remark, remark->len == 0);
}

void dama_node_set_remark(DamaNode *self, const char *remark) {
  g_autoptr(GString) comment = g_string_new(NULL);
  for (const char *command, *end = self->comment; (command = find_command(end, &end));) {
    g_string_append(comment, comment->len > 0 ? " " : "");
    g_string_append_len(comment, command, end - command);
  }
  if (remark && *remark) {
    g_string_append(comment, comment->len > 0 ? " " : "");
    for (const char *command, *end; (command = find_command(remark, &end));) {
      g_string_append_len(comment, remark, command - remark);
      g_string_append(comment, TYPED_OPENING);
      remark = command + strlen(OPENING);
    }
    g_string_append(comment, remark);
  }
  dama_node_set_comment(self, comment->str);
}

static int32_t take_sign(const char **text) {
  const size_t minus = **text == '-' ? 1 : g_str_has_prefix(*text, "−") ? strlen("−") : 0;
  *text += minus ? minus : **text == '+';
  return minus ? -1 : 1;
}

static bool read_score(const char *text, DamaNotedScore *score) {
  text += strspn(text, " \t\n");
  int32_t sign = take_sign(&text);
  const bool decided = *text && strchr("#MmWwLl", *text);
  if (decided) {
    sign *= g_ascii_toupper(*text++) == 'L' ? -1 : 1;
    sign *= take_sign(&text);
  }
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  g_snprintf(number, sizeof number, "%.*s", (int)strspn(text, "0123456789.,"), text);
  /* After a decimal point, a comma begins the depth. */
  if (!decided && !strchr(number, '.') && strchr(number, ','))
    *strchr(number, ',') = '.';
  char *end;
  const double value = g_ascii_strtod(number, &end);
  if (end == number || value > (decided ? MAX_MOVES : MAX_MEN) || (decided && value < 1))
    return false;
  *score = (DamaNotedScore){decided, sign * (int32_t)(decided ? value : value * 100 + 0.5)};
  return true;
}

bool dama_comment_score(const char *comment, DamaNotedScore *score) {
  static const char name[] = OPENING "eval ";
  for (const char *command, *end = comment; (command = find_command(end, &end));)
    if (!g_ascii_strncasecmp(command, name, strlen(name)))
      return read_score(command + strlen(name), score);
  return false;
}
