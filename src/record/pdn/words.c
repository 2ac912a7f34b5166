#include "record/pdn/words.h"

enum { MAX_TAG_NAME_BYTES = 255, MAX_NUMBER_DIGITS = 7, LINE_BYTES = 400, PLAIN_BYTES = 32 };

static const char *const dashes[] = {
    "-->", "->", "--", "-",  "–>", "—>", "–", "—", "−", "‐",       "‑", "‒", "―", "－", "ـ",
    "→",   "⟶",  "⇒",  "=>", "⇨",  "➔",  "➜", "➝", "➞", "➡\ufe0f", "➡", "►", "▶", ">",  NULL};
/* With the Cyrillic and Greek letters that look the same. */
static const char *const crosses[] = {"x",  "X", ":", "×", "✕", "✖\ufe0f", "✖", "⨯",
                                      "ｘ", "х", "Х", "χ", "Χ", "*",       NULL};
static const char *const double_quotes[] = {"\"", "“", "”", "„", "«", "»", NULL};
static const char *const single_quotes[] = {"'", "‘", "’", NULL};

/* Loops that the compiler can see through beat calls to strncmp() here. */
static const char *skip(const char *text, const char *word) {
  for (; *word; text++, word++)
    if (*text != *word)
      return NULL;
  return text;
}

const char *dama_skip_any(const char *text, const char *const *words) {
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

const char *dama_line_end(const char *text) {
  const size_t length = strnlen(text, LINE_BYTES);
  const char *end = memchr(text, '\n', length);
  if (end)
    return end;
  for (end = text + length; ((uint8_t)*end & 0xc0) == 0x80;)
    end++;
  return end;
}

/* A line may be broken inside a move, also in a quotation. */
static const char *skip_gap(const char *text) {
  text = dama_skip_blanks(text);
  if (*text != '\n')
    return text;
  do
    text = dama_skip_blanks(text + 1);
  while (*text == '>');
  return text;
}

/* The file that a letter outside ASCII names, or 0: Greek and Arabic count them in their own
 * alphabets, Cyrillic has look-alikes, and chats have bold and wide letters. The capital eta is
 * left out, since it is the seventh letter and looks like the eighth. */
static char foreign_file(gunichar letter) {
  static const char *const letters[] = {"αΑаАاأإ", "βΒب", "γΓсСج", "δΔد",
                                        "εΕеЕه",   "ζΖو", "ηز",    "θΘح"};
  for (size_t file = 0; file < G_N_ELEMENTS(letters); file++)
    if (g_utf8_strchr(letters[file], -1, letter))
      return (char)('a' + file);
  gunichar plain;
  const bool styled = g_unichar_fully_decompose(letter, TRUE, &plain, 1) == 1 && plain < 0x80;
  const char file = (char)(styled ? plain | 0x20 : 0);
  return (char)(file >= 'a' && file <= 'h' ? file : 0);
}

/* Invisible marks, and the stroke that lengthens an Arabic letter. */
static const char *skip_unseen(const char *text) {
  while (*text & 0x80 &&
         (skip(text, "ـ") || g_unichar_type(g_utf8_get_char(text)) == G_UNICODE_FORMAT))
    text = g_utf8_next_char(text);
  return text;
}

static const char *scan_any_square(const char *text, char square[2]) {
  square[0] = (char)(*text & 0x80 ? foreign_file(g_utf8_get_char(text)) : *text | 0x20);
  if (square[0] < 'a' || square[0] > 'h')
    return NULL;
  uint32_t rank;
  uint32_t more;
  const char *end = dama_scan_digit(skip_unseen(g_utf8_next_char(text)), &rank);
  square[1] = (char)('0' + rank);
  return end && rank >= 1 && rank <= 8 && !dama_scan_digit(end, &more) ? end : NULL;
}

static inline const char *scan_square(const char *text, char square[2]) {
  if (*text & 0x80 || (*text && (text[1] & 0x80 || (text[1] && text[2] & 0x80))))
    return scan_any_square(text, square);
  square[0] = (char)(*text | 0x20);
  if (square[0] < 'a' || square[0] > 'h')
    return NULL;
  square[1] = text[1];
  return text[1] >= '1' && text[1] <= '8' && !g_ascii_isdigit(text[2]) ? text + 2 : NULL;
}

static bool is_square(const char *text) {
  char square[2];
  return scan_square(text, square);
}

/* King, or dama. */
static bool is_crown(char c) {
  return c == 'K' || c == 'D' || c == 'k' || c == 'd';
}

const char *dama_scan_dash(const char *text) {
  return dama_skip_any(text, dashes);
}

static const char *scan_joint(const char *text, char *joint) {
  const char *end = dama_skip_any(text, crosses);
  *joint = end ? 'x' : '-';
  return end ? end : dama_scan_dash(text);
}

/* Whether a square is joined to another, with no space between them. */
static bool is_whole_move(const char *text) {
  char square[2];
  char joint;
  const char *end = scan_square(text, square);
  const char *next = end ? scan_joint(end, &joint) : NULL;
  return end && is_square(next ? next : end);
}

/* From the end of one square of a move to the start of the next. */
static const char *scan_link(const char *text, bool first, char *joint) {
  if ((*text == '-' || *text == 'x') && is_square(text + 1)) {
    *joint = *text;
    return text + 1;
  }
  /* The usual end of a move, which spares trying every spelling of a joint. */
  if (!first && (*text == ' ' || *text == '\n') && text[1] >= '0' && text[1] <= 'h' &&
      text[1] != 'X' && text[1] != ':' && text[1] != '>' && text[1] != '=')
    return NULL;
  const char *next = skip_gap(text);
  const char *end = *next == '*' && next > text ? NULL : scan_joint(next, joint);
  if (end) {
    const bool spaced = next > text && *joint == '-' && !first;
    next = *next == '*' ? end : skip_gap(end);
    /* In "a3-a4 - h6-h5" the dash parts two moves. */
    return is_square(next) && !(spaced && is_whole_move(next)) ? next : NULL;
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
  uint32_t nag;
  if (is_crown(*text) || *text == '#' || (*text == '+' && !dama_scan_nag(text, &nag)))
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
    text = scan_square(text, &move[length]);
    length += 2;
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
  uint32_t digit;
  for (const char *next; digits < MAX_NUMBER_DIGITS && (next = dama_scan_digit(text, &digit));
       digits++) {
    *number = *number * 10 + digit;
    text = next;
  }
  const char *end = skip_dots(text);
  if (end > text)
    return digits > 0 && *end == ')' ? end + 1 : end;
  if (digits == 0 || dama_scan_digit(text, &digit))
    return NULL;
  if (*text == ')' || *text == ':')
    return text + 1;
  /* A digit on a keycap, as emoji have them. */
  if ((end = skip(text, "\ufe0f\u20e3")))
    return end;
  end = dama_scan_dash(dama_skip_blanks(text));
  if (end)
    return end;
  return g_ascii_isalpha(*text) && !is_square(text) ? NULL : text;
}

/* One side's score, in half points. */
static const char *scan_score(const char *text, int32_t *halves) {
  static const char *const half[] = {"1/2", "½",   "1⁄2", "0.5", "0,5", "١/٢",
                                     "۱/۲", "٠٫٥", "٠.٥", "٠,٥", NULL};
  const char *end = dama_skip_any(text, half);
  uint32_t points = 0;
  *halves = 1;
  if (end)
    return end;
  end = dama_scan_digit(text, &points);
  if (!end || points > 2)
    return NULL;
  *halves = 2 * (int32_t)points;
  return end;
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
  end = *end == ':' ? end + 1 : dama_skip_any(end, dashes);
  end = end ? scan_score(skip_gap(end), &black) : white == 1 ? first : NULL;
  uint32_t digit;
  if (!end || g_ascii_isalpha(*end) || dama_scan_digit(end, &digit) ||
      (white && black && (white != black || white > 2)))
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
      {"!!", 3},   {"??", 4},   {"!?", 5},   {"?!", 6},  {"!", 1},   {"?", 2},   {"‼", 3},
      {"⁇", 4},    {"⁉", 5},    {"⁈", 6},    {"؟؟", 4},  {"!؟", 5},  {"؟!", 6},  {"؟", 2},
      {"+/-", 16}, {"-/+", 17}, {"+-", 18},  {"-+", 19}, {"+=", 14}, {"=+", 15}, {"+/=", 14},
      {"=/+", 15}, {"=∞", 44},  {"=/∞", 44}, {"=", 10},  {"∞", 13},  {"±", 16},  {"∓", 17},
      {"+−", 18},  {"−+", 19},  {"+–", 18},  {"–+", 19}, {"+—", 18}, {"—+", 19}, {"+/−", 16},
      {"−/+", 17}, {"+/–", 16}, {"–/+", 17}, {"⩲", 14},  {"⩱", 15},  {"≈", 10},  {"□", 7},
      {"◻", 7},    {"☐", 7},    {"⨀", 22},   {"⊙", 22},  {"○", 26},  {"⟳", 32},  {"↑", 36},
      {"⯹", 44}, {"⇆", 132},  {"⇄", 132},  {"⨁", 138}, {"⊕", 138}, {"∆", 140}, {"△", 140},
      {"⌓", 142},
  };
  if (*text == '$') {
    const size_t digits = strspn(++text, "0123456789");
    *nag = digits <= 5 ? (uint32_t)g_ascii_strtoull(text, NULL, 10) : UINT32_MAX;
    return digits > 0 && *nag <= UINT16_MAX ? text + digits : NULL;
  }
  if (*text == 'N' && (!text[1] || strchr(" \n)", text[1]))) {
    *nag = 146;
    return text + 1;
  }
  const size_t enclosed = *text == '(' ? strspn(text + 1, "!?") : 0;
  if (enclosed > 0 && text[enclosed + 1] == ')')
    return dama_scan_nag(text + 1, nag) ? text + enclosed + 2 : NULL;
  for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
    const char *end = skip(text, signs[i].sign);
    if (end) {
      *nag = signs[i].nag;
      return end + strspn(end, dama_nag_is_mark(*nag) ? "!?" : "");
    }
  }
  return NULL;
}

const char *dama_scan_null_move(const char *text) {
  static const char *const spellings[] = {"--",   "––",   "——",   "—",    "Z0",
                                          "z0",   "0000", "@@@@", "null", "Null",
                                          "pass", "Pass", "pas",  "Pas",  NULL};
  const char *end = dama_skip_any(text, spellings);
  return end && (!*end || strchr(" \t\n){!?", *end)) ? end : NULL;
}

static bool is_side(char c) {
  return c == 'W' || c == 'B' || c == 'w' || c == 'b';
}

/* It goes on for as long as a space stands next to a separator, or before a piece. */
const char *dama_scan_position(const char *text) {
  const char *colon = is_side(*text) ? text + 1 + (text[1] == ' ') : "";
  const char *side = *colon == ':' ? colon + 1 + (colon[1] == ' ') : "";
  if (!is_side(*side))
    return NULL;
  const char *end = side + 1;
  bool sure = is_square(end + (is_crown(*end) && is_square(end + 1)));
  for (; *end; end++) {
    const char *next = end + (*end == ' ');
    const bool listed = strchr(",:", end[-1]) || is_side(end[-1]) ||
                        (*next && strchr(",:", *next)) ||
                        (is_square(next + is_crown(*next)) && !is_whole_move(next));
    if (*end == ' ' ? !listed || end[1] == ' ' : !g_ascii_isalnum(*end) && !strchr(",:-", *end))
      break;
    if (*end == ' ' && next[0] == '1' && next[1] == '.')
      break;
    sure |= *end == ':' && is_side(end[1 + (end[1] == ' ')]);
    if (end - text > DAMA_FEN_MAX_INPUT)
      break;
  }
  return sure ? end + (*end == '.') : NULL;
}

const char *dama_find_position(const char *text, const char **end) {
  for (const char *line_end = dama_line_end(text); text < line_end; text++) {
    const char *found = dama_scan_position(text);
    if (found && end)
      *end = found;
    if (found)
      return text;
  }
  return NULL;
}

const char *dama_scan_setup(const char *text, const char **fen, size_t *length) {
  const char *name = *text == '/' ? dama_skip_blanks(text + 1) : "";
  const char *end = !g_ascii_strncasecmp(name, "FEN", 3) ? strpbrk(name, "/\n") : NULL;
  if (!end || *end != '/')
    return NULL;
  if (fen) {
    *fen = name + 3;
    while (*fen < end && !g_ascii_isalpha(**fen))
      ++*fen;
    for (*length = end - *fen; *length > 0 && !g_ascii_isalnum((*fen)[*length - 1]);)
      --*length;
  }
  return end + 1;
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
  if (dama_skip_any(skip_gap(end), double_quotes) || dama_skip_any(end, single_quotes))
    return skip_gap(end);
  return is_common_tag(*name, *length) ? end : NULL;
}

bool dama_is_tag(const char *text) {
  const char *name;
  size_t length;
  return dama_scan_tag_name(text, &name, &length);
}

/* A quote closes the value only before the bracket or the end of the line, so people need not
 * escape those inside. */
static const char *scan_tag_end(const char *text, const char *const *quotes) {
  if (!quotes)
    return *text == ']' ? text + 1 : NULL;
  const char *end = dama_skip_any(text, quotes);
  if (!end)
    return NULL;
  if (*skip_gap(end) == ']')
    return skip_gap(end) + 1;
  end = dama_skip_blanks(end);
  return *end == '\n' ? end : NULL;
}

const char *dama_scan_tag_value(const char *text, bool has_lines, GString *value) {
  static const char *const plain_quote[] = {"\"", NULL};
  const char *const *quotes = dama_skip_any(text, double_quotes)   ? double_quotes
                              : dama_skip_any(text, single_quotes) ? single_quotes
                                                                   : NULL;
  const char *start = quotes ? dama_skip_any(text, quotes) : text;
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

/* The next few characters, with the digits and files of other scripts in ASCII. */
static const char *make_plain(const char *text, char plain[PLAIN_BYTES]) {
  size_t length = 0;
  for (; *text && length + 5 < PLAIN_BYTES; text = g_utf8_next_char(text)) {
    uint32_t digit;
    const gunichar c = g_utf8_get_char(text);
    const bool numbered = c >= 0x80 && dama_scan_digit(g_utf8_next_char(text), &digit);
    const bool file = numbered && g_unichar_isalpha(c);
    const gunichar simple = file                            ? (foreign_file(c) ? 'a' : 'z')
                            : dama_scan_digit(text, &digit) ? '0' + digit
                                                            : c;
    length += g_unichar_to_utf8(simple, plain + length);
  }
  plain[length] = '\0';
  return plain;
}

bool dama_looks_like_move(const char *text) {
  uint32_t digit;
  if (!*text || (!is_crown(*text) && !dama_scan_digit(g_utf8_next_char(text), &digit)))
    return false;
  char plain[PLAIN_BYTES] = "";
  text = make_plain(text, plain);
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
         ((end || is_square(text)) && g_ascii_isdigit(*next));
}

bool dama_is_lone_square(const char *text) {
  char square[2];
  const char *end = scan_square(text + (is_crown(*text) && is_square(text + 1)), square);
  end = end ? dama_skip_blanks(end) : NULL;
  return end && (!*end || strchr("\n,", *end));
}

bool dama_has_move(const char *text, const char *end, bool numbered) {
  char move[DAMA_WORD_MOVE_SIZE];
  for (bool in_word = false; text < end; text = g_utf8_next_char(text)) {
    if (dama_scan_move(text, move) || (!in_word && dama_looks_like_move(text)) ||
        (numbered && g_ascii_isdigit(*text) && dama_scan_numbered_move(text)))
      return true;
    in_word = g_unichar_isalpha(g_utf8_get_char(text));
  }
  return false;
}
