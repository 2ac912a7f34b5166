#include "record/pdn/syntax.h"

#include "base/i18n.h"
#include "record/details.h"
#include "record/pdn/words.h"

/* No word is longer than WORD_BYTES, and no more than LINE_BYTES of a line decide what it is. */
enum { WORD_BYTES = 1024, LINE_BYTES = 400, QUOTED_CHARACTERS = 24 };

struct DamaSyntax {
  DamaSource *source;
  DamaPdnGame game;
  DamaFault *fault;
  GArray *open;   /* of guint: the tokens of the brackets still open */
  GString *prose; /* lines of free text, held until it is known what they belong to */
  uint32_t prose_line;
  uint32_t breaks; /* line ends since the last word */
  bool overrun;    /* the last game was left unfinished */

  /* Of the game being read. */
  uint32_t moves;
  uint32_t last_number;
  bool after_number;
  bool terminated;
  bool finished;
};

bool dama_fault_set(DamaFault *self, DamaPdnError code, uint32_t line, const char *format, ...) {
  if (self->error)
    return false;
  va_list arguments;
  va_start(arguments, format);
  self->error = g_error_new_valist(DAMA_PDN_ERROR, (int)code, format, arguments);
  va_end(arguments);
  self->line = line;
  return false;
}

bool dama_fault_long_comment(DamaFault *self, uint32_t line) {
  return dama_fault_set(self, DAMA_PDN_ERROR_LIMIT, line,
                        _("A comment is too long: the limit is %d bytes"),
                        DAMA_PDN_MAX_COMMENT_BYTES);
}

DamaSyntax *dama_syntax_new(DamaSource *source, bool unlimited) {
  DamaSyntax *self = g_new0(DamaSyntax, 1);
  self->source = source;
  self->game.tags = g_array_sized_new(FALSE, FALSE, sizeof(DamaTagToken), 16);
  self->game.tokens = g_array_sized_new(FALSE, FALSE, sizeof(DamaToken), 128);
  self->game.strings = g_string_sized_new(1024);
  self->game.unlimited = unlimited;
  self->open = g_array_new(FALSE, FALSE, sizeof(guint));
  self->prose = g_string_new(NULL);
  self->breaks = 2;
  return self;
}

void dama_syntax_free(DamaSyntax *self) {
  g_array_unref(self->game.tags);
  g_array_unref(self->game.tokens);
  g_string_free(self->game.strings, TRUE);
  g_array_unref(self->open);
  g_string_free(self->prose, TRUE);
  g_free(self);
}

static uint32_t line(const DamaSyntax *self) {
  return dama_source_line(self->source);
}

static bool exceeds(const DamaSyntax *self, uint64_t amount, uint64_t limit) {
  return amount > limit && !self->game.unlimited;
}

static uint32_t add_string(DamaSyntax *self, const char *text, size_t length) {
  const uint32_t offset = self->game.strings->len;
  g_string_append_len(self->game.strings, text, (gssize)length);
  g_string_append_c(self->game.strings, '\0');
  return offset;
}

static void add_token(DamaSyntax *self, DamaTokenKind kind, uint32_t value) {
  const DamaToken token = {kind, line(self), value};
  if (!self->fault->error)
    g_array_append_val(self->game.tokens, token);
}

static void add_comment(DamaSyntax *self, const char *text, size_t length) {
  const bool preface = self->after_number && !self->terminated;
  add_token(self, preface ? DAMA_TOKEN_PREFACE : DAMA_TOKEN_COMMENT,
            add_string(self, text, length));
}

static const char *skip_space(DamaSyntax *self) {
  for (;;) {
    const char *start = dama_source_peek(self->source, WORD_BYTES);
    if (*start > ' ')
      return start;
    const char *end = dama_skip_blanks(start);
    for (; *end == '\n'; end = dama_skip_blanks(end + 1))
      self->breaks = MIN(self->breaks + 1, 2);
    if (end == start)
      return start;
    dama_source_advance(self->source, end);
  }
}

/* Drops text of any length, up to one of `stops` or the end. */
static const char *skip_to(DamaSyntax *self, const char *stops) {
  for (;;) {
    const char *start = dama_source_peek(self->source, WORD_BYTES);
    const size_t length = strcspn(start, stops);
    if (length == 0)
      return start;
    dama_source_advance(self->source, start + length);
  }
}

static bool is_tag(const char *text) {
  const char *name;
  size_t length;
  return dama_scan_tag_name(text, &name, &length);
}

static void skip_to_next_tag(DamaSyntax *self) {
  for (const char *end; *(end = skip_to(self, "\n"));) {
    dama_source_advance(self->source, end + 1);
    if (is_tag(dama_source_peek(self->source, WORD_BYTES)))
      return;
  }
}

static bool has_tag(const DamaSyntax *self, const char *name, size_t length) {
  for (guint i = 0; i < self->game.tags->len; i++) {
    const char *known =
        dama_pdn_string(&self->game, g_array_index(self->game.tags, DamaTagToken, i).name);
    if (!g_ascii_strncasecmp(known, name, length) && !known[length])
      return true;
  }
  return false;
}

static void refuse_tag(DamaSyntax *self) {
  dama_fault_set(self->fault, DAMA_PDN_ERROR_SYNTAX, line(self),
                 _("A tag is incomplete; write it like [White \"Name\"]"));
  skip_to(self, "\n");
}

static void read_tag(DamaSyntax *self) {
  /* Escapes can double a value. */
  const size_t window = self->game.unlimited ? G_MAXINT32 : 2 * DAMA_PDN_MAX_TAG_BYTES + WORD_BYTES;
  const char *text = dama_source_peek(self->source, window);
  const char *name;
  size_t length;
  const char *end = dama_scan_tag_name(text, &name, &length);
  if (self->moves > 0 || (self->breaks > 1 && has_tag(self, name, length))) {
    self->finished = true;
    return;
  }
  if (self->game.tags->len == 0)
    self->game.line = line(self);
  g_string_truncate(self->prose, 0);

  DamaTagToken tag = {line(self), add_string(self, name, length), self->game.strings->len};
  const bool notes = !g_ascii_strcasecmp(dama_pdn_string(&self->game, tag.name), DAMA_TAG_NOTES);
  end = dama_scan_tag_value(end, notes, self->game.strings);
  const size_t size = end ? self->game.strings->len - tag.value : strcspn(text, "\n");
  g_string_append_c(self->game.strings, '\0');

  if (exceeds(self, size, DAMA_PDN_MAX_TAG_BYTES))
    dama_fault_set(self->fault, DAMA_PDN_ERROR_LIMIT, tag.line,
                   _("A tag is too long: the limit is %d bytes"), DAMA_PDN_MAX_TAG_BYTES);
  if (exceeds(self, self->game.tags->len + 1, DAMA_PDN_MAX_TAGS))
    dama_fault_set(self->fault, DAMA_PDN_ERROR_LIMIT, tag.line,
                   _("The game has too many tags: the limit is %d"), DAMA_PDN_MAX_TAGS);
  else
    g_array_append_val(self->game.tags, tag);
  if (end)
    dama_source_advance(self->source, end);
  else
    refuse_tag(self);
}

/* Comments do not nest, so one that was left open would swallow the games after it. It is taken to
 * be open if tags begin a line in it, and no closing brace comes before the next opening one. */
static void read_comment(DamaSyntax *self) {
  const size_t window = self->game.unlimited ? G_MAXINT32 : DAMA_PDN_MAX_COMMENT_BYTES + WORD_BYTES;
  const char *start = dama_source_peek(self->source, window) + 1;
  const char *next_game = NULL;
  const char *end = start;
  for (;; end++) {
    end += strcspn(end, "{}\n");
    if (!*end || *end == '}' || (*end == '{' && next_game) || (size_t)(end - start) > window)
      break;
    if (*end == '\n' && !next_game && is_tag(end + 1))
      next_game = end;
  }
  const bool too_long = exceeds(self, end - start, DAMA_PDN_MAX_COMMENT_BYTES);
  if (*end == '}' && !too_long) {
    add_comment(self, start, end - start);
    dama_source_advance(self->source, end + 1);
  } else if (too_long && !next_game) {
    dama_fault_long_comment(self->fault, line(self));
    self->finished = self->overrun = true;
  } else {
    dama_fault_set(self->fault, DAMA_PDN_ERROR_SYNTAX, line(self),
                   _("A comment is not closed with “}”"));
    dama_source_advance(self->source, next_game ? next_game : end);
    self->finished = true;
  }
}

/* The end of the line, or a character's start LINE_BYTES into it. */
static const char *line_end(const char *text) {
  const char *end = text;
  while (*end && *end != '\n' && end - text < LINE_BYTES)
    end = g_utf8_next_char(end);
  return end;
}

static bool has_move(const char *text, const char *end) {
  for (; text < end; text = g_utf8_next_char(text))
    if (dama_looks_like_move(text) || (g_ascii_isdigit(*text) && dama_scan_numbered_move(text)))
      return true;
  return false;
}

/* Whether moves begin here, with or without a number. */
static bool begins_moves(const char *text) {
  uint32_t number;
  char move[DAMA_WORD_MOVE_SIZE];
  text = dama_skip_blanks(text + (*text == '|'));
  for (const char *end; !dama_scan_numbered_move(text);) {
    end = dama_scan_move_number(text, &number);
    if (!end)
      return dama_scan_move(text, move) || dama_looks_like_move(text) || *text == '{';
    text = dama_skip_blanks(end);
    text += strspn(text, ",;|");
    text = dama_skip_blanks(text);
    /* Dates begin like that too. */
    if (number > 0 && g_ascii_isdigit(*text) && (end[-1] != '.' || !dama_scan_numbered_move(text)))
      return false;
  }
  return true;
}

/* Free text, such as a title, up to the end of its line or to a first move within it. */
static void read_prose(DamaSyntax *self, const char *text) {
  const char *end = text;
  do
    end = g_utf8_next_char(end);
  while (*end && *end != '\n' && (*end != '[' || !is_tag(end)) &&
         !(end[-1] == ' ' && end[0] == '1' && end[1] == '.' && begins_moves(end)));
  if (self->prose->len > 0)
    g_string_append_c(self->prose, '\n');
  else
    self->prose_line = line(self);
  if (self->prose->len < DAMA_PDN_MAX_COMMENT_BYTES)
    g_string_append_len(self->prose, text, end - text);
  dama_source_advance(self->source, end);
}

static void keep_prose(DamaSyntax *self) {
  if (self->prose->len == 0)
    return;
  add_token(self, DAMA_TOKEN_COMMENT, add_string(self, self->prose->str, self->prose->len));
  g_string_truncate(self->prose, 0);
}

static void refuse_word(DamaSyntax *self, const char *text, uint32_t at) {
  const char *end = g_utf8_next_char(text);
  for (size_t i = 1; i < QUOTED_CHARACTERS && !strchr(" \t\n{}()[", *end); i++)
    end = g_utf8_next_char(end);
  dama_fault_set(self->fault, DAMA_PDN_ERROR_SYNTAX, at, _("“%.*s” is not a move"),
                 (int)(end - text), text);
  if (text != self->prose->str)
    dama_source_advance(self->source, end);
}

static void add_move(DamaSyntax *self, DamaTokenKind kind, const char *text, size_t length) {
  if (self->moves == 0) {
    self->game.first_number = self->last_number;
    if (self->game.tags->len == 0)
      self->game.line = line(self);
  }
  keep_prose(self);
  if (exceeds(self, ++self->moves, DAMA_PDN_MAX_MOVES))
    dama_fault_set(self->fault, DAMA_PDN_ERROR_LIMIT, line(self),
                   _("The game has too many moves: the limit is %d"), DAMA_PDN_MAX_MOVES);
  add_token(self, kind, add_string(self, text, length));
  self->after_number = false;
}

static const char *read_number(DamaSyntax *self, const char *text) {
  uint32_t number;
  const char *end = dama_scan_move_number(text, &number);
  if (!end || number == 0)
    return end;
  /* Games without tags or results are told apart by their numbers. */
  if (number == 1 && self->open->len == 0 && self->moves > 1 && self->breaks > 0 &&
      (self->last_number > 1 || self->breaks > 1)) {
    self->finished = true;
    return text;
  }
  if (self->open->len == 0)
    self->last_number = number;
  else if (end[-1] == ')' && *dama_skip_blanks(end) != '{' && !begins_moves(dama_skip_blanks(end)))
    end--;
  self->after_number = true;
  return end;
}

static const char *read_open(DamaSyntax *self, const char *text) {
  /* People put remarks in round brackets too. */
  const char *stop = text + 1 + strcspn(text + 1, "(){}\n");
  if (*stop == ')' && stop - text < LINE_BYTES && !has_move(text, stop)) {
    add_comment(self, text + 1, stop - text - 1);
    return stop + 1;
  }
  if (exceeds(self, self->open->len + 1, DAMA_PDN_MAX_NESTING)) {
    dama_fault_set(self->fault, DAMA_PDN_ERROR_LIMIT, line(self),
                   _("Variations are nested too deeply: the limit is %d"), DAMA_PDN_MAX_NESTING);
    self->finished = self->overrun = true;
  }
  keep_prose(self);
  g_array_append_val(self->open, self->game.tokens->len);
  add_token(self, DAMA_TOKEN_OPEN, 0);
  self->after_number = false;
  return text + 1;
}

static void refuse_brackets(DamaSyntax *self, uint32_t at) {
  dama_fault_set(self->fault, DAMA_PDN_ERROR_SYNTAX, at,
                 _("The round brackets of a variation do not match"));
}

static const char *read_close(DamaSyntax *self, const char *text) {
  if (self->open->len == 0) {
    refuse_brackets(self, line(self));
    return text + 1;
  }
  keep_prose(self);
  const guint partner = g_array_index(self->open, guint, self->open->len - 1);
  g_array_set_size(self->open, self->open->len - 1);
  if (!self->fault->error)
    g_array_index(self->game.tokens, DamaToken, partner).value = self->game.tokens->len;
  add_token(self, DAMA_TOKEN_CLOSE, 0);
  self->after_number = false;
  return text + 1;
}

/* A semicolon starts a comment, as in chess, unless it only parts moves. */
static const char *read_semicolon(DamaSyntax *self, const char *text) {
  const char *next = dama_skip_blanks(text + 1);
  DamaResult result;
  if (!*next || *next == '\n' || *next == ';' || begins_moves(next) ||
      dama_scan_result(next, &result))
    return text + 1;
  const char *end = next + strcspn(next, "\n");
  add_comment(self, next, end - next);
  return end;
}

static const char *read_setup(DamaSyntax *self, const char *text) {
  const char *end = g_str_has_prefix(text, "/FEN") ? strpbrk(text + 1, "/\n") : NULL;
  if (!end || *end != '/')
    return NULL;
  add_token(self, DAMA_TOKEN_SETUP, 0);
  return end + 1;
}

static bool is_game(const DamaSyntax *self) {
  return self->moves > 0 || self->game.tags->len > 0 || self->fault->error;
}

static const char *read_result(DamaSyntax *self, const char *text) {
  DamaResult result;
  const char *end = dama_scan_result(text, &result);
  if (!end || self->open->len > 0 || !is_game(self))
    return end;
  if (self->moves > 0)
    keep_prose(self);
  if (self->game.result == DAMA_RESULT_NONE)
    self->game.result = result;
  self->terminated = true;
  return end;
}

/* The end of the word at `text`, or NULL if it is none of PDN's. */
static const char *read_word(DamaSyntax *self, const char *text) {
  char move[DAMA_WORD_MOVE_SIZE];
  const char *end = dama_scan_move(text, move);
  if (end) {
    add_move(self, DAMA_TOKEN_MOVE, move, strlen(move));
    /* A star right after a move says that it was forced. */
    return end + (*end == '*');
  }
  if ((end = read_result(self, text)))
    return end;
  if ((end = dama_scan_numbered_move(text))) {
    add_move(self, DAMA_TOKEN_NUMBERED_MOVE, text, end - text);
    return end;
  }
  if ((end = read_number(self, text)))
    return end;
  uint32_t nag;
  if ((end = dama_scan_nag(text, &nag))) {
    add_token(self, DAMA_TOKEN_NAG, nag);
    return end;
  }
  switch (*text) {
  case '(':
    return read_open(self, text);
  case ')':
    return read_close(self, text);
  case ';':
    return read_semicolon(self, text);
  case '/':
    return read_setup(self, text);
  case ',':
  case '|':
    return text + 1;
  default:
    return NULL;
  }
}

/* Before the moves, a line is free text unless it begins as they do. Below tags, a number alone
 * shows that moves were meant. */
static bool is_heading(const DamaSyntax *self, const char *text) {
  DamaResult result;
  uint32_t number;
  if (self->after_number || self->open->len > 0 || begins_moves(text))
    return false;
  if (self->game.tags->len == 0)
    return true;
  return !dama_scan_result(text, &result) && !dama_scan_move_number(text, &number) &&
         !strchr("($/", *text);
}

static void read_unknown(DamaSyntax *self, const char *text) {
  if (self->breaks == 0 || has_move(text, line_end(text))) {
    refuse_word(self, text, line(self));
    return;
  }
  /* A line of text right below moves is about them. After an empty line it may be a title. */
  const bool attached = self->breaks == 1 && self->prose->len == 0;
  read_prose(self, text);
  if (attached)
    keep_prose(self);
}

/* Comments and a second result may follow the result, up to an empty line. */
static void read_epilogue(DamaSyntax *self, const char *text) {
  const char *end = self->breaks == 0 ? read_result(self, text) : NULL;
  if (end)
    dama_source_advance(self->source, end);
  else if (*text == '{' && self->breaks < 2)
    read_comment(self);
  else
    self->finished = true;
}

static bool is_broken_tag(const DamaSyntax *self, const char *text) {
  const char *end = line_end(text);
  return *text == '[' && self->moves == 0 &&
         (self->game.tags->len > 0 || !memchr(text, ']', end - text) ||
          memchr(text, '"', end - text));
}

static void read_item(DamaSyntax *self, const char *text) {
  const char *end;
  if (self->terminated)
    read_epilogue(self, text);
  else if (*text == '%')
    skip_to(self, "\n");
  else if (*text == '{')
    read_comment(self);
  else if (*text == '[' && is_tag(text))
    read_tag(self);
  else if (*text == '[' && is_broken_tag(self, text))
    refuse_tag(self);
  else if (self->moves == 0 && is_heading(self, text))
    read_prose(self, text);
  else if ((end = read_word(self, text)))
    dama_source_advance(self->source, end);
  else
    read_unknown(self, text);
}

static void begin_game(DamaSyntax *self) {
  if (self->overrun)
    skip_to_next_tag(self);
  g_array_set_size(self->game.tags, 0);
  g_array_set_size(self->game.tokens, 0);
  g_array_set_size(self->open, 0);
  g_string_truncate(self->game.strings, 0);
  self->game.result = DAMA_RESULT_NONE;
  self->game.first_number = self->last_number = self->moves = 0;
  self->overrun = self->after_number = self->terminated = self->finished = false;
}

static void end_game(DamaSyntax *self) {
  if (self->open->len > 0 && !self->fault->error) {
    const guint open = g_array_index(self->open, guint, self->open->len - 1);
    refuse_brackets(self, g_array_index(self->game.tokens, DamaToken, open).line);
  }
  /* Tags with nothing but unreadable text below them are no empty game. */
  if (self->moves == 0 && self->game.tags->len > 0 && self->prose->len > 0) {
    refuse_word(self, self->prose->str, self->prose_line);
    g_string_truncate(self->prose, 0);
  }
}

const DamaPdnGame *dama_syntax_next(DamaSyntax *self, DamaFault *fault) {
  self->fault = fault;
  begin_game(self);
  const uint64_t start = dama_source_offset(self->source);
  for (const char *text; !self->finished && *(text = skip_space(self));) {
    read_item(self, text);
    if (!self->finished)
      self->breaks = 0;
    if (exceeds(self, dama_source_offset(self->source) - start, DAMA_PDN_MAX_GAME_BYTES)) {
      dama_fault_set(fault, DAMA_PDN_ERROR_LIMIT, line(self),
                     _("The game is too long: the limit is %d bytes"), DAMA_PDN_MAX_GAME_BYTES);
      self->finished = self->overrun = true;
    }
  }
  end_game(self);
  return is_game(self) ? &self->game : NULL;
}
