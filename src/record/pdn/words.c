#include "record/pdn/words.h"

enum { MAX_TAG_NAME_BYTES = 255, MAX_NUMBER_DIGITS = 7 };

static const char *const dashes[] = {"->", "--", "-", "–", "—", "−", "‐", "‑", "‒", "→", ">", NULL};
/* With the Cyrillic and Greek letters that look the same. */
static const char *const crosses[] = {"x", "X", ":", "×", "✕", "х", "Х", "χ", "Χ", "*", NULL};
static const char *const double_quotes[] = {"\"", "“", "”", "„", "«", "»", NULL};
static const char *const single_quotes[] = {"'", "‘", "’", NULL};

/* Loops that the compiler can see through beat calls to strncmp() here. */
static const char *skip(const char *text, const char *word) {
  for (; *word; text++, word++)
    if (*text != *word)
      return NULL;
  return text;
}

static const char *skip_any(const char *text, const char *const *words) {
  const char *end = NULL;
  for (; *words && !end; words++)
    end = skip(text, *words);
  return end;
}

const char *dama_skip_blanks(const char *text) {
  for (;;) {
    const uint8_t byte = (uint8_t)*text;
    if (byte < 0x80) {
      if (byte > ' ' || byte == '\n' || byte == 0)
        return text;
      text++;
    } else {
      const gunichar c = g_utf8_get_char(text);
      if (!g_unichar_isspace(c) && g_unichar_type(c) != G_UNICODE_FORMAT)
        return text;
      text = g_utf8_next_char(text);
    }
  }
}

/* A line may be broken inside a move. */
static const char *skip_gap(const char *text) {
  text = dama_skip_blanks(text);
  return *text == '\n' ? dama_skip_blanks(text + 1) : text;
}

static bool is_square(const char *text) {
  const int file = *text | 0x20;
  return file >= 'a' && file <= 'h' && text[1] >= '1' && text[1] <= '8' &&
         !g_ascii_isdigit(text[2]);
}

/* King, or dama. */
static bool is_crown(char c) {
  return c == 'K' || c == 'D' || c == 'k' || c == 'd';
}

static const char *scan_joint(const char *text, char *joint) {
  const char *end = skip_any(text, crosses);
  *joint = end ? 'x' : '-';
  return end ? end : skip_any(text, dashes);
}

/* From the end of one square of a move to the start of the next. */
static const char *scan_link(const char *text, bool first, char *joint) {
  if ((*text == '-' || *text == 'x') && is_square(text + 1)) {
    *joint = *text;
    return text + 1;
  }
  /* The usual end of a move, which spares trying every spelling of a joint. */
  if (!first && (*text == ' ' || *text == '\n') && text[1] >= '0' && text[1] <= 'h' &&
      text[1] != 'X' && text[1] != ':' && text[1] != '>')
    return NULL;
  const char *next = skip_gap(text);
  const char *end = *next == '*' && next > text ? NULL : scan_joint(next, joint);
  if (end) {
    next = *next == '*' ? end : skip_gap(end);
    return is_square(next) ? next : NULL;
  }
  *joint = '-';
  next = first ? dama_skip_blanks(text) : text;
  return is_square(next) ? next : NULL;
}

static const char *skip_crown_mark(const char *text) {
  if (*text == '=' && (is_crown(text[1]) || text[1] == 'Q'))
    return text + 2;
  const char *next = text + (*text == ' ');
  if (*next == '(' && is_crown(next[1]) && next[2] == ')')
    return next + 3;
  if (is_crown(*text) || *text == '#' || (*text == '+' && !strchr("-=/", text[1] ? text[1] : ' ')))
    return text + 1;
  return text;
}

const char *dama_scan_move(const char *text, char move[DAMA_WORD_MOVE_SIZE]) {
  if (is_crown(*text) && is_square(text + 1))
    text++;
  if (!is_square(text))
    return NULL;
  size_t length = 0;
  for (;;) {
    move[length++] = (char)(text[0] | 0x20);
    move[length++] = text[1];
    text += 2;
    const char *next = scan_link(text, length == 2, &move[length]);
    if (!next)
      break;
    if (++length + 3 > DAMA_WORD_MOVE_SIZE)
      return NULL;
    text = next;
  }
  move[length] = '\0';
  if (length == 2)
    return NULL;
  if (*text == ' ' && text[1] != '(')
    return text;
  text = skip_crown_mark(text);
  /* "a4xa6x" and "c3-c4-c9" are damaged; "c3-c42." has lost a space, and cannot get here. */
  const bool goes_on =
      g_ascii_isalnum(*text) || (*text == '-' && !strchr("+/", text[1] | !text[1]));
  return goes_on ? NULL : text;
}

static const char *scan_square_number(const char *text) {
  const size_t digits = strspn(text, "0123456789");
  return digits == 1 || digits == 2 ? text + digits : NULL;
}

const char *dama_scan_numbered_move(const char *text) {
  const char *end = scan_square_number(text);
  size_t joints = 0;
  for (char joint = 'x'; end && *end != '.' && joint == 'x'; joints++) {
    const char *next = scan_joint(skip_gap(end), &joint);
    next = next && next[-1] != '*' ? scan_square_number(skip_gap(next)) : NULL;
    if (!next)
      break;
    end = next;
  }
  return joints > 0 && *end != '-' ? end : NULL;
}

static const char *skip_dots(const char *text) {
  for (const char *end; (end = *text == '.' ? text + 1 : skip(text, "…"));)
    text = end;
  return text;
}

const char *dama_scan_move_number(const char *text, uint32_t *number) {
  *number = 0;
  size_t digits = 0;
  for (; digits < MAX_NUMBER_DIGITS; digits++) {
    const int digit = *text & 0x80 ? g_unichar_digit_value(g_utf8_get_char(text))
                                   : (g_ascii_isdigit(*text) ? *text - '0' : -1);
    if (digit < 0)
      break;
    *number = *number * 10 + digit;
    text = g_utf8_next_char(text);
  }
  const char *end = skip_dots(text);
  if (end > text)
    return digits > 0 && *end == ')' ? end + 1 : end;
  if (digits == 0 || g_ascii_isdigit(*text))
    return NULL;
  if (*text == ')' || *text == ':')
    return text + 1;
  end = skip_any(dama_skip_blanks(text), dashes);
  if (end)
    return end;
  return g_ascii_isalpha(*text) && !is_square(text) ? NULL : text;
}

/* One side's score, in half points. */
static const char *scan_score(const char *text, int32_t *halves) {
  static const char *const half[] = {"1/2", "½", "1⁄2", "0.5", "0,5", NULL};
  const char *end = skip_any(text, half);
  *halves = end ? 1 : 2 * (*text - '0');
  return end ? end : *text >= '0' && *text <= '2' ? text + 1 : NULL;
}

const char *dama_scan_result(const char *text, DamaResult *result) {
  *result = DAMA_RESULT_NONE;
  if (*text == '*')
    return text + 1;
  int32_t white;
  int32_t black = 1;
  const char *first = scan_score(text, &white);
  if (!first || *first == '.')
    return NULL;
  const char *end = skip_gap(first);
  end = *end == ':' ? end + 1 : skip_any(end, dashes);
  end = end ? scan_score(skip_gap(end), &black) : white == 1 ? first : NULL;
  if (!end || g_ascii_isalnum(*end) || (white && black && (white != black || white > 2)))
    return NULL;
  if (white || black)
    *result = !black ? DAMA_RESULT_WHITE : !white ? DAMA_RESULT_BLACK : DAMA_RESULT_DRAW;
  return end;
}

const char *dama_scan_nag(const char *text, uint32_t *nag) {
  static const struct {
    const char *sign;
    uint32_t nag;
  } signs[] = {
      {"!!", 3},   {"??", 4},   {"!?", 5},  {"?!", 6},  {"!", 1},   {"?", 2},
      {"‼", 3},    {"⁇", 4},    {"⁉", 5},   {"⁈", 6},   {"؟؟", 4},  {"؟", 2},
      {"+/-", 16}, {"-/+", 17}, {"+-", 18}, {"-+", 19}, {"+=", 14}, {"=+", 15},
      {"+/=", 14}, {"=/+", 15}, {"=", 10},  {"∞", 13},  {"±", 16},  {"∓", 17},
  };
  if (*text == '$') {
    const size_t digits = strspn(++text, "0123456789");
    *nag = digits <= 5 ? (uint32_t)g_ascii_strtoull(text, NULL, 10) : UINT32_MAX;
    return digits > 0 && *nag <= UINT16_MAX ? text + digits : NULL;
  }
  const size_t enclosed = *text == '(' ? strspn(text + 1, "!?") : 0;
  if (enclosed > 0 && text[enclosed + 1] == ')')
    return dama_scan_nag(text + 1, nag) ? text + enclosed + 2 : NULL;
  for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
    const char *end = skip(text, signs[i].sign);
    if (end) {
      *nag = signs[i].nag;
      return end + strspn(end, *nag <= 6 ? "!?" : "");
    }
  }
  return NULL;
}

static bool is_name_character(const char *text) {
  if (*text & 0x80)
    return g_unichar_isalnum(g_utf8_get_char(text));
  return g_ascii_isalnum(*text) || *text == '_' || *text == '-';
}

/* Only these are known for tags without their quotes; "[My games]" is a title. */
static bool is_common_tag(const char *name, size_t length) {
  static const char *const names[] = {"Event", "Site",   "Date",     "Round", "White",
                                      "Black", "Result", "GameType", "Rules", "FEN"};
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
    if (strlen(names[i]) == length && !g_ascii_strncasecmp(name, names[i], length))
      return true;
  return false;
}

const char *dama_scan_tag_name(const char *text, const char **name, size_t *length) {
  if (*text != '[')
    return NULL;
  const char *end = *name = dama_skip_blanks(text + 1);
  while (is_name_character(end) && end - *name <= MAX_TAG_NAME_BYTES)
    end = g_utf8_next_char(end);
  *length = end - *name;
  if (*length == 0 || *length > MAX_TAG_NAME_BYTES)
    return NULL;
  end = dama_skip_blanks(end + (*end == ':' || *end == '='));
  if (skip_any(skip_gap(end), double_quotes) || skip_any(end, single_quotes))
    return skip_gap(end);
  return is_common_tag(*name, *length) ? end : NULL;
}

/* A quote closes the value only before the bracket or the end of the line, so people need not
 * escape those inside. */
static const char *scan_tag_end(const char *text, const char *const *quotes) {
  if (!quotes)
    return *text == ']' ? text + 1 : NULL;
  const char *end = skip_any(text, quotes);
  if (!end)
    return NULL;
  if (*skip_gap(end) == ']')
    return skip_gap(end) + 1;
  end = dama_skip_blanks(end);
  return *end == '\n' ? end : NULL;
}

const char *dama_scan_tag_value(const char *text, bool has_lines, GString *value) {
  static const char *const plain_quote[] = {"\"", NULL};
  const char *const *quotes = skip_any(text, double_quotes)   ? double_quotes
                              : skip_any(text, single_quotes) ? single_quotes
                                                              : NULL;
  const char *start = quotes ? skip_any(text, quotes) : text;
  /* After a plain quote, a curly one closes only if no plain one does. */
  for (const char *const *closers = *text == '"' ? plain_quote : quotes;; closers = quotes) {
    const size_t before = value->len;
    for (const char *p = start; *p && *p != '\n'; p++) {
      const char *end = scan_tag_end(p, closers);
      if (end)
        return end;
      /* The backslash that ends "C:\games\" escapes nothing. */
      const bool last = *p == '\\' && p[1] == '"' && p[2] == ']' && (p[3] == '\n' || !p[3]);
      const bool escapes =
          *p == '\\' && !last && (p[1] == '"' || p[1] == '\\' || (has_lines && p[1] == 'n'));
      p += escapes;
      g_string_append_c(value, escapes && *p == 'n' ? '\n' : *p);
    }
    g_string_truncate(value, before);
    if (closers == quotes)
      return NULL;
  }
}

bool dama_looks_like_move(const char *text) {
  if (is_crown(*text) && is_square(text + 1))
    text++;
  if (!g_ascii_isalpha(*text) || !g_ascii_isdigit(text[1]))
    return false;
  char joint;
  const char *next = text + 2 + g_ascii_isdigit(text[2]);
  const char *end = scan_joint(dama_skip_blanks(next), &joint);
  next = dama_skip_blanks(end ? end : next);
  return (is_square(text) && (!*next || *next == '\n')) ||
         (g_ascii_isalpha(*next) && (!next[1] || g_ascii_isdigit(next[1]))) ||
         (end && g_ascii_isdigit(*next));
}
