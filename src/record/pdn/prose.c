/* Decides what free text is: a title, a remark, the margin of a chat, or a fault. Text that may
 * hide a move is never taken for a comment. */
#include "base/i18n.h"
#include "record/pdn/dress.h"
#include "record/pdn/syntax-private.h"
#include "record/pdn/terms.h"
#include "record/pdn/words.h"

/* A title may mention a few moves; more are a game that was not recognised. */
enum { MAX_MENTIONED_MOVES = 3, QUOTED_CHARACTERS = 40, LOOK_AHEAD_BYTES = 900 };

static bool has_move(const DamaSyntax *self, const char *text, const char *end) {
  return dama_has_move(text, end, !self->named_squares);
}

static bool begins_first_move(const char *text) {
  uint32_t number;
  text = dama_skip_ornaments(text);
  return dama_scan_move_number(text, &number) && number == 1 && dama_begins_moves(text);
}

static bool first_move_is_below(const char *text) {
  for (const char *at = text; *at && at - text < LOOK_AHEAD_BYTES; at++)
    if (*at == '\n' && begins_first_move(at + 1))
      return true;
  return false;
}

/* Without a time, "Ali: a3-a4" looks like "Better: a3-a4" and "Opening: a3-a4". So a game must
 * begin with a sender to have any. */
static bool is_sender(const DamaSyntax *self, const char *moves) {
  if (begins_first_move(moves))
    return true;
  if (self->moves > 0 && !self->terminated)
    return self->has_sender;
  return !first_move_is_below(moves);
}

static const char *skip_margin(DamaSyntax *self, const char *text) {
  DamaMargin margin;
  if (!dama_scan_margin(text, &margin))
    return NULL;
  const char *rest = dama_skip_ornaments(margin.end);
  const bool moves = dama_begins_moves(rest) && *rest != '{' && !dama_is_lone_square(rest);
  if (!margin.stamp_end && !(moves && is_sender(self, rest)))
    return NULL;
  /* Talk is kept with the name of who said it. */
  if (!moves && *rest && *rest != '\n' && *rest != '{' && !dama_is_tag(rest))
    return margin.name ? margin.stamp_end : NULL;
  if (margin.name) {
    g_string_truncate(self->sender, 0);
    g_string_append_len(self->sender, margin.name, (gssize)margin.name_length);
  }
  return margin.end;
}

/* "White:" or "Move" before a move or its number. */
static const char *skip_caption(const char *text) {
  const char *end = dama_scan_caption(text);
  return end && dama_begins_moves(end) && *end != '{' && !dama_is_lone_square(end) ? end : NULL;
}

/* A star is also the result of an unfinished game. */
static const char *skip_ornaments(DamaSyntax *self, const char *text) {
  const bool closes = self->ornate && !self->spaced && self->breaks == 0;
  const bool bullet = *text == '*' && self->breaks > 0 && dama_begins_moves(text + 1) &&
                      *dama_skip_blanks(text + 1) != '{' &&
                      (self->moves == 0 || !begins_first_move(text + 1));
  const char *end = dama_skip_ornaments(text + (*text == '*' && (closes || bullet)));
  if (end == text)
    return NULL;
  DamaResult result;
  const bool begins_prose = self->breaks > 0 && *end && !strchr("\n()", *end) &&
                            !dama_begins_moves(end) && !dama_scan_result(end, &result) &&
                            !dama_is_tag(end) && !skip_caption(end);
  if (begins_prose)
    return NULL;
  self->ornate |= strcspn(text, "*_`\"|") < (size_t)(end - text);
  return end;
}

const char *dama_prose_skip_dress(DamaSyntax *self, const char *text) {
  const char *end = skip_caption(text);
  if (!end && self->breaks > 0 && !dama_begins_moves(text))
    end = skip_margin(self, text);
  return end ? end : skip_ornaments(self, text);
}

/* Before the moves, a line is free text unless it begins as they do. Below tags, a number alone
 * shows that moves were meant. */
bool dama_prose_is_heading(const DamaSyntax *self, const char *text) {
  DamaResult result;
  uint32_t number;
  if (self->number > 0 || self->open->len > 0 || dama_begins_moves(text) ||
      dama_scan_setup(text, NULL, NULL))
    return false;
  if (self->game.tags->len == 0)
    return true;
  return !dama_scan_result(text, &result) && !dama_scan_move_number(text, &number) &&
         !strchr("($/", *text);
}

/* Letters and digits in one word, as a mistyped move has them. */
static bool is_garbled(const char *text) {
  bool letter = false;
  bool digit = false;
  for (const char *end = dama_line_end(text); text<end && * text> ' ';
       text = g_utf8_next_char(text)) {
    letter |= g_unichar_isalpha(g_utf8_get_char(text));
    digit |= g_unichar_isdigit(g_utf8_get_char(text));
  }
  return letter && digit;
}

bool dama_prose_begins_with_number(const DamaSyntax *self, const char *text) {
  uint32_t number;
  const char *rest = dama_scan_move_number(text, &number);
  if (self->moves == 0 || self->open->len > 0 || !rest || number == 0)
    return false;
  const char *word = dama_skip_ornaments(rest);
  const bool in_turn =
      number - self->last_number <= 1 && self->breaks < 2 && strchr(".)", rest[-1]);
  const bool has_words = g_unichar_isalpha(g_utf8_get_char(word)) && !in_turn && !is_garbled(word);
  return (has_words || dama_scan_stamp(text)) && !has_move(self, text, dama_line_end(text));
}

static void clear(DamaProse *prose) {
  *prose = (DamaProse){g_string_truncate(prose->text, 0)};
}

static void refuse_moves(DamaSyntax *self) {
  const char *line = self->prose.text->str + MIN(self->prose.moves_offset, self->prose.text->len);
  const char *end = line;
  for (size_t i = 0; i < QUOTED_CHARACTERS && *end && *end != '\n'; i++)
    end = g_utf8_next_char(end);
  dama_fault_set(self->fault, DAMA_PDN_ERROR_SYNTAX, self->prose.moves_line,
                 _("Moves and words are mixed in “%.*s”: remove the words, or put a remark "
                   "between “{” and “}”"),
                 (int)(end - line), line);
  clear(&self->prose);
}

static void count_moves(DamaSyntax *self, const char *text, const char *end) {
  DamaProse *prose = &self->prose;
  char move[DAMA_WORD_MOVE_SIZE];
  while (text < end) {
    const char *position = dama_scan_position(text);
    const char *next = position ? position : dama_scan_move(text, move);
    prose->has_position |= position != NULL;
    if (next && !position && prose->moves++ == 0) {
      prose->moves_line = dama_syntax_line(self);
      prose->moves_offset = prose->text->len;
    }
    text = next ? next : g_utf8_next_char(text);
  }
}

/* Holds the text up to the end of its line, or to a tag or a first move within it. */
const char *dama_prose_read_heading(DamaSyntax *self, const char *text) {
  DamaProse *prose = &self->prose;
  const char *end = text;
  bool at_moves = false;
  while (!at_moves) {
    const char *position = dama_scan_position(end);
    end = position ? position : g_utf8_next_char(end);
    at_moves = !*end || *end == '\n' || dama_is_tag(end) ||
               (position && dama_begins_moves(dama_skip_blanks(end))) ||
               (end[-1] == ' ' && end[0] == '1' && end[1] == '.' && dama_begins_moves(end));
  }
  if (prose->text->len > 0)
    g_string_append_c(prose->text, '\n');
  else
    prose->line = dama_syntax_line(self);
  count_moves(self, text, end);
  if (prose->text->len < DAMA_PDN_MAX_COMMENT_BYTES)
    g_string_append_len(prose->text, text, end - text);
  else
    g_string_truncate(prose->text, prose->text->len - 1);
  return end;
}

void dama_prose_keep(DamaSyntax *self, DamaTokenKind kind) {
  GString *text = self->prose.text;
  if (text->len == 0)
    return;
  dama_syntax_add_text(self, kind, text->str, text->len);
  if (!self->fault->error)
    dama_pdn_token(&self->game, self->game.tokens->len - 1)->line = self->prose.line;
  clear(&self->prose);
}

/* What closes bold type or a cell is no part of a remark. */
static void keep_trimmed(DamaSyntax *self, DamaTokenKind kind) {
  GString *text = self->prose.text;
  while (self->ornate && text->len > 1 && strchr(" \t*_`\"|,;", text->str[text->len - 1]))
    g_string_truncate(text, text->len - 1);
  dama_prose_keep(self, kind);
}

/* After a move on its line. Words in the place of a numbered move, and those of "b3-b4 was better"
 * below the game, are in doubt unless they tell how it ended. */
static bool is_doubtful(const DamaSyntax *self, const char *text) {
  const bool doubt = self->number > 0 || (self->lone_move && self->last_number > 0);
  DamaResult result;
  return self->moves == 0 || is_garbled(text) ||
         (doubt && !self->has_sender && !dama_read_ending(text, dama_line_end(text), &result));
}

/* In a variation, the closing bracket ends it. */
static const char *read_remark_in_variation(DamaSyntax *self, const char *text) {
  const char *end = text + strcspn(text, "(){}\n");
  if (end == text || end > dama_line_end(text) || has_move(self, text, end) || is_garbled(text))
    return dama_syntax_refuse_word(self, text, dama_syntax_line(self));
  dama_syntax_add_text(self, DAMA_TOKEN_COMMENT, text, end - text);
  return end;
}

const char *dama_prose_read_remark(DamaSyntax *self, const char *text) {
  /* A game that is refused only has to be left behind. */
  if (self->fault->error && self->breaks == 0)
    return g_utf8_next_char(text) + strcspn(g_utf8_next_char(text), " \t\n{()");
  const char *end = self->named_squares ? dama_scan_aside(text) : NULL;
  if (end && (self->breaks == 0 || dama_begins_moves(end))) {
    dama_syntax_add_text(self, DAMA_TOKEN_COMMENT, text, end - text);
    return end;
  }
  if (self->open->len > 0)
    return read_remark_in_variation(self, text);
  const bool position = self->breaks > 0 && dama_find_position(text, NULL);
  const bool hides_move = !position && has_move(self, text, dama_line_end(text));
  if (self->breaks == 0 ? hides_move || is_doubtful(self, text) : hides_move && is_garbled(text))
    return dama_syntax_refuse_word(self, text, dama_syntax_line(self));

  /* A line right below moves is about them. After an empty line it may be a title. */
  const bool attached = self->breaks < 2 && self->prose.text->len == 0 && !position &&
                        (self->breaks == 0 || !dama_begins_heading(text));
  end = dama_prose_read_heading(self, text);
  if (self->prose.moves > 0)
    refuse_moves(self);
  else if (hides_move)
    dama_syntax_refuse_word(self, text, dama_syntax_line(self));
  else if (attached)
    keep_trimmed(self, DAMA_TOKEN_PROSE);
  return end;
}

const char *dama_prose_read_epilogue(DamaSyntax *self, const char *text) {
  if (*text == '.' && self->breaks == 0)
    return text + 1;
  const bool first = self->prose.text->len == 0;
  const char *end = dama_prose_read_heading(self, text);
  if (first && self->breaks == 0 && self->prose.moves <= MAX_MENTIONED_MOVES)
    keep_trimmed(self, DAMA_TOKEN_ASIDE);
  else if (first)
    self->prose.attached = self->breaks == 1 && !dama_begins_heading(text);
  self->prose.attached &= self->prose.moves <= MAX_MENTIONED_MOVES && !self->prose.has_position;
  return end;
}

const char *dama_prose_read_bracketed(DamaSyntax *self, const char *text) {
  const bool round = *text == '(';
  const char *inside = text + 1;
  const char *stop = inside + strcspn(inside, round ? "(){}\n" : "[]{}\n");
  if (*stop != (round ? ')' : ']') || stop > dama_line_end(text) || has_move(self, inside, stop))
    return NULL;
  const bool plain = self->number == 0 && self->open->len == 0 && self->moves > 0 &&
                     (!self->after_variation || g_ascii_isdigit(*inside));
  const char *start = *inside == '%' && !round ? text : inside;
  dama_syntax_add_text(self, plain ? DAMA_TOKEN_PROSE : DAMA_TOKEN_COMMENT, start,
                       stop - start + (start == text));
  return stop + 1;
}

/* A title above the tags belongs to the file, unless it holds moves or a position. */
void dama_prose_before_tag(DamaSyntax *self) {
  if (self->prose.moves > MAX_MENTIONED_MOVES) {
    refuse_moves(self);
    self->finished = self->game.tags->len == 0;
  } else if (self->game.tags->len > 0 || self->prose.moves > 0 || self->prose.has_position) {
    dama_prose_keep(self, DAMA_TOKEN_ASIDE);
  }
  clear(&self->prose);
}

void dama_prose_before_move(DamaSyntax *self) {
  /* Only the number 1 shows that the moves in a heading are not the game's first. */
  const bool is_first = self->number == 1 || self->prose.has_position;
  if (self->prose.moves > (is_first ? MAX_MENTIONED_MOVES : 0))
    refuse_moves(self);
  dama_prose_keep(self, DAMA_TOKEN_PROSE);
  if (self->sender->len > 0 && self->open->len == 0) {
    dama_syntax_add_text(self, DAMA_TOKEN_SENDER, self->sender->str, self->sender->len);
    g_string_truncate(self->sender, 0);
    self->has_sender = true;
  }
}

void dama_prose_at_end(DamaSyntax *self) {
  DamaProse *prose = &self->prose;
  const bool has_tags = self->game.tags->len > 0;
  if (self->moves == 0 && has_tags && prose->text->len > 0 && !self->terminated) {
    /* Tags with nothing but unreadable text below them are no empty game. */
    dama_syntax_refuse_word(self, prose->text->str, prose->line);
    clear(prose);
  } else if (self->finished) {
    return;
  } else if (self->moves == 0 && !has_tags && prose->moves > 0) {
    refuse_moves(self);
  } else if (prose->moves <= MAX_MENTIONED_MOVES) {
    dama_prose_keep(self, DAMA_TOKEN_ASIDE);
  }
}
