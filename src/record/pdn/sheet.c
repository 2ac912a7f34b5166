#include "record/pdn/sheet.h"

#include "record/pdn/comment.h"
#include "record/pdn/dress.h"
#include "record/pdn/words.h"

#define FOLD "⟦"
#define END_FOLD "⟧"

/* A greater leap is rather a wrong number. */
enum { MAX_GAP_MOVES = 99 };
enum { MAX_FOLD_DEPTH = 8 };

typedef struct {
  DamaSheet *sheet;
  DamaSheetOrigin origin;
  GArray *open;         /* of guint: the tokens of the brackets still open */
  const char *numbered; /* where the number that waits for its move begins, or NULL */
  uint32_t number;
  bool after_variation;
  bool unclosed; /* no closing brace is left in the text */
  guint result;  /* one past the token of a result that no move has followed, or 0 */
  /* The line end or bracket after the last words, so that a long line is searched only once. */
  const char *words_end;
} Scanner;

static void add(Scanner *self, DamaTokenKind kind, uint32_t value, const char *word,
                const char *end) {
  DamaSheet *sheet = self->sheet;
  DamaToken token = {kind, 0, value};
  const bool move = dama_token_is_move(&token);
  const char *start =
      self->numbered && (move || kind == DAMA_TOKEN_PREFACE) ? self->numbered : word;
  const DamaSheetPlace place = {start - sheet->text, word - sheet->text, end - sheet->text};
  token.number = move ? self->number : 0;
  g_array_append_val(sheet->game.tokens, token);
  g_array_append_val(sheet->places, place);
  if (move || kind == DAMA_TOKEN_OPEN || kind == DAMA_TOKEN_CLOSE) {
    self->numbered = NULL;
    self->number = self->result = 0;
    self->after_variation = kind == DAMA_TOKEN_CLOSE;
  }
}

static uint32_t keep(Scanner *self, const char *start, const char *end) {
  return dama_pdn_add_string(&self->sheet->game, start, end - start);
}

static const char *add_bad_word(Scanner *self, const char *word, const char *end) {
  add(self, DAMA_TOKEN_BAD_WORD, keep(self, word, end), word, end);
  return end;
}

static const char *add_comment(Scanner *self, uint32_t text, const char *word, const char *end) {
  const DamaTokenKind kind = self->after_variation ? DAMA_TOKEN_AFTERWORD : DAMA_TOKEN_COMMENT;
  add(self, self->number > 0 ? DAMA_TOKEN_PREFACE : kind, text, word, end);
  return end;
}

static const char *scan_bracket(Scanner *self, const char *text) {
  DamaPdnGame *game = &self->sheet->game;
  if (*text == '(' && self->open->len < DAMA_PDN_MAX_NESTING) {
    g_array_append_val(self->open, game->tokens->len);
    add(self, DAMA_TOKEN_OPEN, 0, text, text + 1);
  } else if (*text == ')' && self->open->len > 0) {
    const guint partner = g_array_index(self->open, guint, self->open->len - 1);
    g_array_set_size(self->open, self->open->len - 1);
    dama_pdn_token(game, partner)->value = game->tokens->len - partner;
    add(self, DAMA_TOKEN_CLOSE, 0, text, text + 1);
  } else {
    add_bad_word(self, text, text + 1);
  }
  return text + 1;
}

/* It counts as a bad word until it is known that no move follows. */
static const char *scan_result(Scanner *self, const char *text) {
  DamaResult result;
  const bool bracketed = *text == '(';
  const char *end = dama_scan_result(text + bracketed, &result);
  if (end && bracketed)
    end = *end == ')' ? end + 1 : NULL;
  if (!end || result == DAMA_RESULT_NONE || self->open->len > 0)
    return end;
  add_bad_word(self, text, end);
  self->result = self->sheet->game.tokens->len;
  self->sheet->result = result;
  return end;
}

static const char *scan_number(Scanner *self, const char *text) {
  uint32_t number;
  const char *end = dama_scan_numbered_move(text) ? NULL : dama_scan_move_number(text, &number);
  if (!end || number == 0)
    return end;
  self->numbered = self->numbered ? self->numbered : text;
  self->number = number;
  return end - (self->open->len > 0 && end[-1] == ')' && !dama_begins_moves(end));
}

static bool has_digit(const char *text, const char *end) {
  while (text < end && !g_ascii_isdigit(*text))
    text++;
  return text < end;
}

static const char *scan_words(Scanner *self, const char *text) {
  const char *second = g_utf8_next_char(text);
  const char *word_end = second + strcspn(second, " \t\n{}()");
  if (self->words_end < second)
    self->words_end = second + strcspn(second, "\n{}()");
  const char *end = self->words_end;
  const bool remark = self->origin == DAMA_SHEET_WRITTEN && self->number == 0 &&
                      !has_digit(text, word_end) && end <= dama_line_end(text) &&
                      !dama_has_move(text, end, true);
  return remark ? add_comment(self, keep(self, text, end), text, end)
                : add_bad_word(self, text, word_end);
}

static const char *scan_comment(Scanner *self, const char *text) {
  const char *end = self->unclosed ? NULL : strchr(text, '}');
  self->unclosed = !end;
  return end ? add_comment(self, keep(self, text + 1, end), text, end + 1)
             : add_bad_word(self, text, text + 1);
}

/* It starts a comment, unless it only parts moves. */
static const char *scan_semicolon(Scanner *self, const char *text) {
  const char *start = text + 1;
  if (!*start || *start == '\n' || dama_begins_moves(start))
    return start;
  const char *end = start + strcspn(start, "\n");
  return add_comment(self, keep(self, start, end), text, end);
}

static const char *scan_item(Scanner *self, const char *text) {
  char move[DAMA_WORD_MOVE_SIZE];
  uint32_t nag;
  DamaMargin margin;
  const bool begins_line = text == self->sheet->text || text[-1] == '\n';
  const char *end = dama_scan_move(text, move);
  if (end)
    add(self, DAMA_TOKEN_MOVE, keep(self, move, move + strlen(move)), text, end);
  else if (g_str_has_prefix(text, DAMA_SHEET_GAP) && (end = dama_scan_null_move(text)))
    add_bad_word(self, text, end);
  else if ((end = dama_scan_nag(text, &nag)))
    add(self, DAMA_TOKEN_NAG, nag, text, end);
  else if (*text == '{')
    end = scan_comment(self, text);
  else if (*text == ';')
    end = scan_semicolon(self, text);
  else if ((*text == '(' || *text == ')') && !(end = scan_result(self, text)))
    end = scan_bracket(self, text);
  else if (begins_line && dama_scan_margin(text, &margin) && margin.stamp_end)
    end = margin.end;
  if (end || (end = scan_result(self, text)))
    return end;
  if ((end = dama_scan_aside(text)))
    return add_comment(self, keep(self, text, end), text, end);
  if ((end = scan_number(self, text)) || (end = dama_skip_ornaments(text)) > text)
    return end;
  return scan_words(self, text);
}

DamaSheet dama_sheet_scan(const char *text, DamaSheetOrigin origin) {
  DamaSheet sheet = {.text = text,
                     .game = {.tags = g_array_new(FALSE, FALSE, sizeof(DamaTagToken)),
                              .tokens = g_array_new(FALSE, FALSE, sizeof(DamaToken)),
                              .strings = g_string_new(NULL),
                              .own = true},
                     .places = g_array_new(FALSE, FALSE, sizeof(DamaSheetPlace))};
  dama_pdn_add_string(&sheet.game, "", 0);
  g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(guint));
  Scanner self = {&sheet, origin, open, .words_end = text};
  while (*(text = dama_skip_blanks(text)))
    text = *text == '\n' ? text + 1 : scan_item(&self, text);

  for (guint i = 0; i < open->len; i++)
    *dama_pdn_token(&sheet.game, g_array_index(open, guint, i)) =
        (DamaToken){DAMA_TOKEN_BAD_WORD, 0, dama_pdn_add_string(&sheet.game, "(", 1)};
  if (self.result)
    *dama_pdn_token(&sheet.game, self.result - 1) = (DamaToken){DAMA_TOKEN_COMMENT};
  else
    sheet.result = DAMA_RESULT_NONE;
  return sheet;
}

void dama_sheet_clear(DamaSheet *self) {
  dama_pdn_game_clear(&self->game);
  g_string_free(self->game.strings, TRUE);
  g_array_unref(self->places);
}

DamaSheetPlace dama_sheet_place(const DamaSheet *self, guint index) {
  if (index < self->places->len)
    return g_array_index(self->places, DamaSheetPlace, index);
  const uint32_t end = strlen(self->text);
  return (DamaSheetPlace){end, end, end};
}

guint dama_sheet_find_move(const DamaSheet *self, guint index) {
  while (index < self->game.tokens->len && !dama_token_is_move(dama_pdn_token(&self->game, index)))
    index = dama_pdn_step(&self->game, index);
  return index;
}

/* The first number after token `index` on the main line, or 0. */
static uint32_t next_number(const DamaSheet *self, guint index) {
  while ((index = dama_sheet_find_move(self, index + 1)) < self->game.tokens->len)
    if (dama_pdn_token(&self->game, index)->number > 0)
      return dama_pdn_token(&self->game, index)->number;
  return 0;
}

char *dama_sheet_mark_gaps(const char *text, const DamaNode *node) {
  g_auto(DamaSheet) sheet = dama_sheet_scan(text, DAMA_SHEET_WRITTEN);
  GString *out = g_string_new(NULL);
  uint32_t copied = 0;
  uint32_t last = node ? node->number : 0;
  /* Since `last` was written. */
  uint32_t plies = node && node->position.turn == DAMA_BLACK ? 1 : 2;
  for (guint i = 0; (i = dama_sheet_find_move(&sheet, i)) < sheet.game.tokens->len; i++, plies++) {
    const uint32_t number = dama_pdn_token(&sheet.game, i)->number;
    if (number <= last)
      continue;
    const uint32_t next = next_number(&sheet, i);
    if (next > 0 && next < number)
      continue;
    const uint32_t first_missing = last + (plies + 1) / 2;
    if ((node || last > 0) && number > first_missing && number - first_missing <= MAX_GAP_MOVES) {
      const uint32_t start = dama_sheet_place(&sheet, i).start;
      g_string_append_len(out, text + copied, start - copied);
      g_string_append(out, plies % 2 ? " " DAMA_SHEET_GAP " " : " ");
      for (uint32_t missing = first_missing; missing < number; missing++)
        g_string_append_printf(out, "%u. %s %s ", missing, DAMA_SHEET_GAP, DAMA_SHEET_GAP);
      copied = start;
    }
    last = number;
    plies = 0;
  }
  return g_string_free(g_string_append(out, text + copied), FALSE);
}

void dama_sheet_fold(GString *comment, const char *start, const char *end) {
  g_autofree char *moves = g_strstrip(g_strndup(start, end - start));
  g_string_append_printf(comment, "%s" FOLD "%s" END_FOLD, comment->len > 0 ? " " : "",
                         g_strdelimit(moves, "\n", ' '));
}

/* The sign that closes the fold at `text`, within its comment; or NULL. */
static const char *find_fold_end(const char *text) {
  for (uint32_t depth = 0; *text && *text != '}' && depth < MAX_FOLD_DEPTH; text++) {
    depth += g_str_has_prefix(text, FOLD);
    if (g_str_has_prefix(text, END_FOLD) && --depth == 0)
      return text;
  }
  return NULL;
}

/* A whole variation goes where its comment is. The end of one is the first thing in the comment
 * after its bracket. Anything else between such signs is somebody's own text. */
static bool unfold_one(GString *out, const char *moves) {
  if (*moves == '(' && g_str_has_suffix(moves, ")")) {
    g_string_append_printf(out, "} %s {", moves);
    return true;
  }
  if (!g_str_has_suffix(out->str, ") {"))
    return false;
  g_string_truncate(out, out->len - strlen(") {"));
  g_string_append_printf(out, " %s) {", moves);
  return true;
}

char *dama_sheet_unfold(const char *pdn) {
  GString *out = g_string_new(NULL);
  for (const char *fold; (fold = strstr(pdn, FOLD));) {
    g_string_append_len(out, pdn, fold - pdn);
    const char *end = find_fold_end(fold);
    pdn = fold + strlen(FOLD);
    g_autofree char *escaped = g_strndup(pdn, end ? end - pdn : 0);
    g_autoptr(GString) moves = g_string_new(NULL);
    dama_comment_read(escaped, NULL, moves);
    if (end && unfold_one(out, moves->str))
      pdn = dama_skip_blanks(end + strlen(END_FOLD));
    else
      g_string_append(out, FOLD);
  }
  g_string_append(out, pdn);
  g_string_replace(out, " {}", "", 0);
  return g_string_free(out, FALSE);
}
