#include "base/i18n.h"
#include "record/node-private.h"
#include "record/pdn/dress.h"
#include "record/pdn/syntax-private.h"
#include "record/pdn/words.h"

/* No word is longer than WORD_BYTES. */
enum { WORD_BYTES = 1024, QUOTED_CHARACTERS = 24, MAX_EPILOGUE_BYTES = 64 * 1024 };

DamaSyntax *dama_syntax_new(DamaSource *source, bool own) {
  DamaSyntax *self = g_new0(DamaSyntax, 1);
  self->source = source;
  self->game.tags = g_array_sized_new(FALSE, FALSE, sizeof(DamaTagToken), 16);
  self->game.tokens = g_array_sized_new(FALSE, FALSE, sizeof(DamaToken), 128);
  self->game.strings = g_string_sized_new(1024);
  self->game.own = own;
  self->open = g_array_new(FALSE, FALSE, sizeof(guint));
  self->prose.text = g_string_new(NULL);
  self->sender = g_string_new(NULL);
  self->title = g_string_new(NULL);
  self->breaks = 2;
  return self;
}

void dama_syntax_free(DamaSyntax *self) {
  g_array_unref(self->game.tags);
  g_array_unref(self->game.tokens);
  g_string_free(self->game.strings, TRUE);
  g_array_unref(self->open);
  g_string_free(self->prose.text, TRUE);
  g_string_free(self->sender, TRUE);
  g_string_free(self->title, TRUE);
  g_free(self);
}

static bool exceeds(const DamaSyntax *self, uint64_t amount, uint64_t limit) {
  return amount > limit && !self->game.own;
}

static void add_token(DamaSyntax *self, DamaTokenKind kind, uint32_t value) {
  DamaToken token = {kind, dama_syntax_line(self), value};
  token.number = dama_token_is_move(&token) ? self->number : 0;
  if (!self->fault->error)
    g_array_append_val(self->game.tokens, token);
}

/* What stands around a comment decides which move it goes with. */
void dama_syntax_add_text(DamaSyntax *self, DamaTokenKind kind, const char *text, size_t length) {
  if (kind == DAMA_TOKEN_COMMENT && self->number > 0 && !self->terminated)
    kind = DAMA_TOKEN_PREFACE;
  else if (kind == DAMA_TOKEN_COMMENT && self->after_variation)
    kind = DAMA_TOKEN_AFTERWORD;
  add_token(self, kind, dama_pdn_add_string(&self->game, text, length));
}

/* White space, and the ">" with which mail quotes a line. */
static const char *skip_space(DamaSyntax *self) {
  for (;;) {
    const char *start = dama_source_peek(self->source, WORD_BYTES);
    if (*start > ' ' && *start != '>')
      return start;
    const char *end = dama_skip_blanks(start);
    for (; *end == '\n' || (*end == '>' && self->breaks > 0); end = dama_skip_blanks(end + 1)) {
      self->quoted = *end == '>';
      self->breaks = MIN(self->breaks + !self->quoted, 2);
    }
    if (end == start)
      return start;
    self->spaced = true;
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

static void skip_to_next_tag(DamaSyntax *self) {
  for (const char *end; *(end = skip_to(self, "\n"));) {
    dama_source_advance(self->source, end + 1);
    if (dama_is_tag(dama_source_peek(self->source, WORD_BYTES)))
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
  self->bad_tag = true;
  dama_fault_set(self->fault, DAMA_PDN_ERROR_SYNTAX, dama_syntax_line(self),
                 _("A tag is incomplete; write it like [White \"Name\"]"));
  skip_to(self, "\n");
}

static void read_tag(DamaSyntax *self) {
  static const char rest[] = "[" DAMA_TAG_REST " ";
  const int32_t limit = strncmp(dama_source_peek(self->source, WORD_BYTES), rest, strlen(rest)) == 0
                            ? DAMA_PDN_MAX_REST_BYTES
                            : DAMA_PDN_MAX_TAG_BYTES;
  /* Escapes can double a value. */
  const size_t window = self->game.own ? G_MAXINT32 : 2 * limit + WORD_BYTES;
  const char *text = dama_source_peek(self->source, window);
  const char *name;
  size_t length;
  const char *end = dama_scan_tag_name(text, &name, &length);
  if (self->moves > 0 || (self->breaks > 1 && has_tag(self, name, length))) {
    self->finished = true;
    return;
  }
  dama_prose_before_tag(self);
  if (self->finished)
    return;
  if (self->game.tags->len == 0)
    self->game.line = dama_syntax_line(self);

  DamaTagToken tag = {dama_syntax_line(self), dama_pdn_add_string(&self->game, name, length)};
  tag.value = self->game.strings->len;
  const bool has_lines = dama_tag_has_lines(dama_pdn_string(&self->game, tag.name));
  end = dama_scan_tag_value(end, has_lines, self->game.strings);
  const size_t size = end ? self->game.strings->len - tag.value : strcspn(text, "\n");
  g_string_append_c(self->game.strings, '\0');

  if (exceeds(self, size, limit))
    dama_fault_set(self->fault, DAMA_PDN_ERROR_LIMIT, tag.line,
                   _("A tag is too long: the limit is %d bytes"), limit);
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

static void add_comment(DamaSyntax *self, const char *text, const char *end) {
  g_autoptr(GString) unquoted = self->quoted ? g_string_new(NULL) : NULL;
  for (const char *at = text; unquoted && at < end;) {
    g_string_append_c(unquoted, *at);
    at += *at == '\n' ? 1 + strspn(at + 1, "> ") : 1;
  }
  dama_syntax_add_text(self, DAMA_TOKEN_COMMENT, unquoted ? unquoted->str : text,
                       unquoted ? unquoted->len : (size_t)(end - text));
}

/* Comments do not nest, so one that was left open would swallow the games after it. It is taken to
 * be open if tags begin a line in it, and no closing brace comes before the next opening one. */
static void read_comment(DamaSyntax *self) {
  const size_t window = self->game.own ? G_MAXINT32 : DAMA_PDN_MAX_COMMENT_BYTES + WORD_BYTES;
  const char *start = dama_source_peek(self->source, window) + 1;
  const char *next_game = NULL;
  const char *end = start;
  for (;; end++) {
    end += strcspn(end, "{}\n");
    if (!*end || *end == '}' || (*end == '{' && next_game) || (size_t)(end - start) > window)
      break;
    if (*end == '\n' && !next_game && dama_is_tag(end + 1))
      next_game = end;
  }
  const bool too_long = exceeds(self, end - start, DAMA_PDN_MAX_COMMENT_BYTES);
  if (*end == '}' && !too_long) {
    add_comment(self, start, end);
    dama_source_advance(self->source, end + 1);
  } else if (too_long && !next_game) {
    dama_fault_long_comment(self->fault, dama_syntax_line(self));
    self->finished = self->overrun = true;
  } else {
    dama_fault_set(self->fault, DAMA_PDN_ERROR_SYNTAX, dama_syntax_line(self),
                   _("A comment is not closed with “}”"));
    dama_source_advance(self->source, next_game ? next_game : end);
    self->finished = true;
  }
}

const char *dama_syntax_refuse_word(DamaSyntax *self, const char *text, uint32_t line) {
  const char *end = g_utf8_next_char(text);
  for (size_t i = 1; i < QUOTED_CHARACTERS && !strchr(" \t\n{}()[", *end); i++)
    end = g_utf8_next_char(end);
  dama_fault_set(self->fault, DAMA_PDN_ERROR_SYNTAX, line, _("“%.*s” is not a move"),
                 (int)(end - text), text);
  return end;
}

static void add_move(DamaSyntax *self, DamaTokenKind kind, const char *text, size_t length) {
  if (self->moves == 0 && self->game.tags->len == 0)
    self->game.line = dama_syntax_line(self);
  dama_prose_before_move(self);
  if (exceeds(self, ++self->moves, DAMA_PDN_MAX_MOVES))
    dama_fault_set(self->fault, DAMA_PDN_ERROR_LIMIT, dama_syntax_line(self),
                   _("The game has too many moves: the limit is %d"), DAMA_PDN_MAX_MOVES);
  dama_syntax_add_text(self, kind, text, length);
  self->named_squares |= kind == DAMA_TOKEN_MOVE;
  self->lone_move = self->breaks > 0 && self->number == 0;
  self->number = 0;
  self->after_variation = false;
}

/* Games without tags or results are told apart by their numbers. */
static bool begins_next_game(const DamaSyntax *self, uint32_t number) {
  if (self->open->len > 0 || self->moves == 0 || self->breaks == 0)
    return false;
  if (self->prose.has_position && (number == 1 || number - self->last_number > 1))
    return true;
  return number == 1 && self->moves > 1 && (self->last_number > 1 || self->breaks > 1);
}

static const char *read_number(DamaSyntax *self, const char *text) {
  uint32_t number;
  const char *end = dama_scan_move_number(text, &number);
  if (!end || number == 0)
    return end;
  if (begins_next_game(self, number)) {
    self->finished = true;
    return text;
  }
  if (self->open->len == 0)
    self->last_number = number;
  else if (end[-1] == ')' && !dama_begins_moves(end))
    end--;
  self->number = number;
  return end;
}

static const char *read_open(DamaSyntax *self, const char *text) {
  if (exceeds(self, self->open->len + 1, DAMA_PDN_MAX_NESTING)) {
    dama_fault_set(self->fault, DAMA_PDN_ERROR_LIMIT, dama_syntax_line(self),
                   _("Variations are nested too deeply: the limit is %d"), DAMA_PDN_MAX_NESTING);
    self->finished = self->overrun = true;
  }
  dama_prose_keep(self, DAMA_TOKEN_PROSE);
  g_array_append_val(self->open, self->game.tokens->len);
  add_token(self, DAMA_TOKEN_OPEN, 0);
  self->number = 0;
  self->after_variation = false;
  return text + 1;
}

static void refuse_brackets(DamaSyntax *self, uint32_t at) {
  dama_fault_set(self->fault, DAMA_PDN_ERROR_SYNTAX, at,
                 _("The round brackets of a variation do not match"));
}

static guint innermost_bracket(const DamaSyntax *self) {
  return g_array_index(self->open, guint, self->open->len - 1);
}

static const char *read_close(DamaSyntax *self, const char *text) {
  if (self->open->len == 0) {
    refuse_brackets(self, dama_syntax_line(self));
    return text + 1;
  }
  const guint partner = innermost_bracket(self);
  g_array_set_size(self->open, self->open->len - 1);
  if (!self->fault->error)
    dama_pdn_token(&self->game, partner)->value = self->game.tokens->len - partner;
  add_token(self, DAMA_TOKEN_CLOSE, 0);
  self->number = 0;
  self->after_variation = true;
  return text + 1;
}

static bool leaves_the_rules(const char *text) {
  uint32_t number;
  const char *end = dama_scan_move_number(text, &number);
  const char *move = end ? dama_skip_blanks(end) : text;
  return dama_scan_null_move(text) || dama_scan_null_move(move) ||
         dama_scan_setup(text, NULL, NULL) ||
         (end && dama_skip_any(move, (const char *const[]){"- ", "– ", NULL}));
}

/* A variation that passes or sets up another position has no place in a tree of legal moves. From
 * there on it is kept as it is written. */
static void read_free_variation(DamaSyntax *self) {
  const char *text = dama_source_peek(self->source, DAMA_PDN_MAX_COMMENT_BYTES + WORD_BYTES);
  const char *end = text;
  uint32_t depth = 1;
  for (bool in_comment = false; *end && !(*end == '\n' && dama_is_tag(end + 1)); end++) {
    in_comment = *end == '{' || (in_comment && *end != '}');
    depth += in_comment ? 0 : (*end == '(') - (*end == ')');
    if (depth == 0)
      break;
  }
  const bool whole = innermost_bracket(self) + 1 == self->game.tokens->len;
  g_autofree char *kept =
      g_strdup_printf("%s%.*s%s", whole ? "(" : "", (int)(end - text), text, whole ? ")" : "");
  add_comment(self, kept, kept + strlen(kept));
  dama_source_advance(self->source, end);
}

/* A semicolon starts a comment, as in chess, unless it only parts moves. */
static const char *read_semicolon(DamaSyntax *self, const char *text) {
  const char *next = dama_skip_ornaments(text + 1);
  DamaResult result;
  if (!*next || *next == '\n' || *next == ';' || dama_begins_moves(next) ||
      dama_scan_result(next, &result))
    return text + 1;
  next = dama_skip_blanks(text + 1);
  const char *end = next + strcspn(next, "\n");
  /* Right after a word, and with moves to come, it parts cells or clauses. */
  if (!self->spaced && dama_has_move(next, dama_line_end(next), false))
    return text + 1;
  add_comment(self, next, end);
  return end;
}

static const char *read_setup(DamaSyntax *self, const char *text) {
  const char *fen;
  size_t length;
  const char *end = dama_scan_setup(text, &fen, &length);
  if (end)
    dama_syntax_add_text(self, DAMA_TOKEN_SETUP, fen, length);
  self->has_setup |= end != NULL;
  return end;
}

static bool is_game(const DamaSyntax *self) {
  return self->moves > 0 || self->game.tags->len > 0 || self->has_setup || self->fault->error;
}

static const char *read_result(DamaSyntax *self, const char *text) {
  DamaResult result;
  const char *end = dama_scan_result(text, &result);
  if (!end || self->open->len > 0 || !is_game(self))
    return end;
  if (self->moves > 0)
    dama_prose_keep(self, DAMA_TOKEN_PROSE);
  else
    dama_prose_at_end(self);
  if (*text != '*' && !self->game.result) {
    self->game.result = dama_pdn_add_string(&self->game, text, end - text);
    self->result_line = dama_syntax_line(self);
  }
  self->terminated = true;
  return end;
}

static const char *read_sign(DamaSyntax *self, const char *text) {
  uint32_t nag;
  const char *end = dama_scan_nag(text, &nag);
  if (end) {
    add_token(self, DAMA_TOKEN_NAG, nag);
    return end;
  }
  switch (*text) {
  case '(':
    /* People put remarks in round brackets too. */
    end = dama_prose_read_bracketed(self, text);
    return end ? end : read_open(self, text);
  case '[':
    return dama_prose_read_bracketed(self, text);
  case ')':
    return read_close(self, text);
  case ';':
    return read_semicolon(self, text);
  default:
    return read_setup(self, text);
  }
}

static const char *read_move(DamaSyntax *self, const char *text) {
  char move[DAMA_WORD_MOVE_SIZE];
  const char *end = dama_scan_move(text, move);
  if (!end)
    return NULL;
  add_move(self, DAMA_TOKEN_MOVE, move, strlen(move));
  /* A star right after a move says that it was forced. */
  return end + (*end == '*');
}

/* The end of the word at `text`, or NULL if it is none of PDN's. */
static const char *read_word(DamaSyntax *self, const char *text) {
  const char *end = read_move(self, text);
  if (end || (end = read_result(self, text)))
    return end;
  if (self->named_squares && g_ascii_isdigit(*text) && dama_scan_aside(text))
    return NULL;
  if (dama_prose_begins_with_number(self, text))
    return NULL;
  if ((end = dama_scan_numbered_move(text))) {
    add_move(self, DAMA_TOKEN_NUMBERED_MOVE, text, end - text);
    return end;
  }
  end = read_number(self, text);
  return end ? end : read_sign(self, text);
}

static bool is_broken_tag(const DamaSyntax *self, const char *text) {
  const char *end = dama_line_end(text);
  return *text == '[' && !dama_scan_stamp(text) &&
         ((self->game.tags->len > 0 && self->moves == 0) || !memchr(text, ']', end - text) ||
          memchr(text, '"', end - text));
}

/* In a table of two columns, the result stands above the end of the first. */
static bool goes_on(const DamaSyntax *self, const char *text) {
  uint32_t number;
  return self->moves > 0 && self->prose.text->len == 0 && dama_scan_move_number(text, &number) &&
         number > 1 && dama_begins_moves(text);
}

/* Comments, remarks and a second result may follow the result. */
static void read_epilogue(DamaSyntax *self, const char *text) {
  if (self->prose.attached && self->breaks > 1)
    dama_prose_keep(self, DAMA_TOKEN_ASIDE);
  const char *end = self->breaks == 0 ? read_result(self, text) : NULL;
  if (end) {
    dama_source_advance(self->source, end);
  } else if (*text == '{' && self->breaks < 2 && self->prose.text->len == 0) {
    read_comment(self);
  } else if (goes_on(self, text)) {
    self->terminated = false;
    self->game.early_result_line = self->result_line;
    dama_source_advance(self->source, read_number(self, text));
  } else if (*text == '%' || dama_is_tag(text) || is_broken_tag(self, text) ||
             dama_begins_moves(text) || dama_scan_setup(text, NULL, NULL) ||
             self->prose.text->len > MAX_EPILOGUE_BYTES) {
    self->finished = true;
  } else {
    dama_source_advance(self->source, dama_prose_read_epilogue(self, text));
  }
}

/* Turkish writes "%60" for a percentage. */
static bool is_line_comment(const DamaSyntax *self, const char *text) {
  return *text == '%' && (self->breaks > 0 || !g_ascii_isdigit(text[1]));
}

static void read_item(DamaSyntax *self, const char *text) {
  const char *end = NULL;
  if (self->terminated)
    read_epilogue(self, text);
  else if (is_line_comment(self, text))
    skip_to(self, "\n");
  else if (*text == '{')
    read_comment(self);
  else if (dama_is_tag(text))
    read_tag(self);
  else if (self->moves == 0 && is_broken_tag(self, text))
    refuse_tag(self);
  else if (self->moves == 0 && dama_prose_is_heading(self, text))
    end = dama_prose_read_heading(self, text);
  else if (!(end = read_word(self, text)))
    end = dama_prose_read_remark(self, text);
  if (end)
    dama_source_advance(self->source, end);
}

/* Nearly all of a file is moves and their numbers, "12. a3-a4", which need none of the questions
 * that are asked of other text. */
static const char *read_plain_word(DamaSyntax *self, const char *text) {
  if (self->moves == 0 || self->terminated)
    return NULL;
  const char *dot = text;
  while (g_ascii_isdigit(*dot))
    dot++;
  if (dot == text)
    return read_move(self, text);
  return dot[0] == '.' && dot[1] == ' ' && g_ascii_islower(dot[2]) && g_ascii_isdigit(dot[3])
             ? read_number(self, text)
             : NULL;
}

static void read_next(DamaSyntax *self, const char *text) {
  const char *end = read_plain_word(self, text);
  if (end) {
    dama_source_advance(self->source, end);
  } else if (self->open->len > 0 && leaves_the_rules(text)) {
    read_free_variation(self);
  } else if (!(*text == '[' && dama_is_tag(text) && dama_skip_ornaments(text) == text) &&
             (end = dama_prose_skip_dress(self, text)) && end > text) {
    dama_source_advance(self->source, end);
    return;
  } else {
    read_item(self, text);
  }
  if (!self->finished)
    self->breaks = 0;
  self->spaced = false;
}

static void mark_sound(DamaSyntax *self) {
  dama_source_mark(self->source);
  self->sound_tokens = self->game.tokens->len;
  if (self->title->len > 0)
    g_string_truncate(self->title, 0);
}

char *dama_syntax_dup_unread(const DamaSyntax *self, guint *tokens) {
  *tokens = self->sound_tokens;
  g_autofree char *text =
      self->bad_tag || self->overrun ? NULL : dama_source_dup_marked(self->source);
  return text ? g_strjoin("\n", self->title->str, text, NULL) : NULL;
}

static void begin_game(DamaSyntax *self) {
  if (self->overrun)
    skip_to_next_tag(self);
  g_array_set_size(self->game.tags, 0);
  g_array_set_size(self->game.tokens, 0);
  g_array_set_size(self->open, 0);
  g_string_truncate(self->game.strings, 0);
  dama_pdn_add_string(&self->game, "", 0);
  self->game.result = self->game.early_result_line = 0;
  self->game.line = dama_syntax_line(self);
  self->overrun = false;
  self->moves = self->number = self->last_number = self->result_line = 0;
  self->named_squares = self->has_sender = self->has_setup = self->lone_move = false;
  self->after_variation = self->terminated = self->finished = self->bad_tag = false;
  mark_sound(self);
  g_string_assign(self->title, self->prose.text->str);
}

const DamaPdnGame *dama_syntax_next(DamaSyntax *self, DamaFault *fault) {
  self->fault = fault;
  begin_game(self);
  const uint64_t start = dama_source_offset(self->source);
  for (const char *text; !self->finished && *(text = skip_space(self));) {
    read_next(self, text);
    if (!fault->error && self->number == 0 && self->prose.text->len == 0)
      mark_sound(self);
    if (exceeds(self, dama_source_offset(self->source) - start, DAMA_PDN_MAX_GAME_BYTES)) {
      dama_fault_set(fault, DAMA_PDN_ERROR_LIMIT, dama_syntax_line(self),
                     _("The game is too long: the limit is %d bytes"), DAMA_PDN_MAX_GAME_BYTES);
      self->finished = self->overrun = true;
    }
  }
  if (self->open->len > 0 && !fault->error)
    refuse_brackets(self, dama_pdn_token(&self->game, innermost_bracket(self))->line);
  dama_prose_at_end(self);
  return is_game(self) ? &self->game : NULL;
}
