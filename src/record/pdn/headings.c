/* What people write in place of tags: "Beyaz: Ali" and a position above the moves, "(1-0)" and
 * "Black resigned" below them. Whatever does not become a tag stays a comment. */
#include "base/i18n.h"
#include "record/date.h"
#include "record/pdn/dress.h"
#include "record/pdn/meaning-private.h"
#include "record/pdn/terms.h"
#include "record/pdn/words.h"

static const char *const tag_names[] = {
    [DAMA_TERM_WHITE] = "White", [DAMA_TERM_BLACK] = "Black",   [DAMA_TERM_DATE] = "Date",
    [DAMA_TERM_EVENT] = "Event", [DAMA_TERM_SITE] = "Site",     [DAMA_TERM_ROUND] = "Round",
    [DAMA_TERM_RULES] = "Rules", [DAMA_TERM_RESULT] = "Result",
};

typedef struct {
  DamaPdnGame *game;
  DamaFault *fault;
  uint32_t line;
  char *pieces[2]; /* as listed after each side's label, or NULL */
} Reader;

static bool set_position(Reader *self, const char *fen) {
  const DamaTagToken *known = dama_pdn_find_tag(self->game, "FEN");
  DamaPosition a;
  DamaPosition b;
  if (!known)
    return dama_pdn_add_tag(self->game, "FEN", fen, self->line);
  const char *other = dama_pdn_string(self->game, known->value);
  return (dama_fen_parse(other, DAMA_RULES_TOURNAMENT, &a, NULL) &&
          dama_fen_parse(fen, DAMA_RULES_TOURNAMENT, &b, NULL) && dama_position_equal(&a, &b)) ||
         dama_fault_set(self->fault, DAMA_PDN_ERROR_POSITION, self->line,
                        _("A position can be set up only once, before the first move"));
}

/* "a3, Dc4" as FEN has it, or NULL if the text is rather a name. */
static char *list_pieces(const char *text) {
  g_auto(GStrv) words = g_strsplit_set(text, " \t,;.", -1);
  g_autoptr(GString) list = g_string_new(NULL);
  size_t squares = 0;
  size_t others = 0;
  for (char **word = words; *word; word++) {
    const bool square = dama_is_lone_square(*word);
    if (square && strlen(*word) == strlen("Dc4") && g_ascii_toupper(**word) == 'D')
      **word = 'K';
    if (**word)
      g_string_append_printf(list, "%s%s", list->len > 0 ? "," : "", *word);
    squares += square;
    others += **word && !square;
  }
  return squares > (others > 0) ? g_strdup(list->str) : NULL;
}

static bool take_value(Reader *self, DamaTerm term, const char *start, const char *end) {
  g_autofree char *value = g_strndup(start, dama_trim_ornaments(start, end) - start);
  const bool side = term == DAMA_TERM_WHITE || term == DAMA_TERM_BLACK;
  char **pieces = &self->pieces[term == DAMA_TERM_BLACK];
  if (side && !*pieces && (*pieces = list_pieces(value)))
    return true;
  /* "White - Black" heads a table. */
  DamaTerm inner;
  DamaDate date;
  const char *rest = dama_scan_term(value, &inner);
  if (!*value ||
      (side && inner == DAMA_TERM_BLACK &&
       !g_unichar_isalpha(g_utf8_get_char(dama_skip_blanks(rest)))) ||
      (term == DAMA_TERM_DATE && !dama_date_parse(value, &date)))
    return false;
  return dama_pdn_add_tag(self->game, tag_names[term], value, self->line);
}

/* Where the next label of the line begins, or its end. */
static const char *next_label(const char *text) {
  DamaTerm term;
  for (const char *value; *text; text = g_utf8_next_char(text))
    if (strchr(" \t,;|", *text) && (value = dama_scan_label(text + 1, &term)) &&
        memchr(text, ':', value - text))
      break;
  return text;
}

/* Each returns whether the line holds nothing more. */
static bool take_heading(Reader *self, const char *line) {
  const char *end;
  const char *start = dama_find_position(line, &end);
  if (start) {
    /* A list that breaks off would set up too few pieces. With the rest, it is refused. */
    const bool broken = end[-1] == ',' || g_unichar_isalnum(g_utf8_get_char(end)) ||
                        dama_is_lone_square(dama_skip_ornaments(end + (*end == ';')));
    g_autofree char *fen = broken ? g_strconcat(start, "…", NULL) : g_strndup(start, end - start);
    return set_position(self, fen) && dama_skip_ornaments(line) == start &&
           !*dama_skip_ornaments(end);
  }
  if (*dama_line_end(line))
    return false;
  DamaResult result;
  if ((end = dama_scan_result(line, &result)) && !*dama_skip_blanks(end) && *line != '*')
    return dama_pdn_add_tag(self->game, "Result", line, self->line);
  bool taken = true;
  for (DamaTerm term; *line && (start = dama_scan_label(line, &term)); line = end + (*end != 0))
    taken &= take_value(self, term, start, end = next_label(start));
  return taken && !*line;
}

/* A result in figures that begins or ends the text. */
static const char *find_score(const char *text, const char **end) {
  DamaResult result;
  for (const char *at = text, *before = " "; *at; before = at, at = g_utf8_next_char(at)) {
    if (*at == '*' || g_unichar_isalnum(g_utf8_get_char(before)) || strchr("./-", *before) ||
        !(*end = dama_scan_result(at, &result)) || (**end && strchr("-/:", **end)))
      continue;
    const char *rest = dama_skip_ornaments(*end);
    if (at == text || !rest[strspn(rest, ")].!* ")])
      return at;
  }
  return NULL;
}

static bool take_ending(Reader *self, const char *line) {
  DamaPdnGame *game = self->game;
  if (game->result || *dama_line_end(line))
    return false;
  DamaTerm term;
  const char *value = dama_scan_label(line, &term);
  const char *text = value && term == DAMA_TERM_RESULT ? value : dama_skip_ornaments(line);
  text += *text == '(' || *text == '[';
  const char *end;
  const char *score = find_score(text, &end);
  if (score) {
    game->result = dama_pdn_add_string(game, score, end - score);
    end = dama_skip_ornaments(end);
    return score == text && !end[strspn(end, ")].* ")];
  }
  /* In a chat, a name comes first, and a draw may be only an offer. */
  DamaResult result;
  const char *colon = strchr(text, ':');
  if (!dama_read_ending(text, text + strlen(text), &result) && colon &&
      dama_read_ending(colon + 1, colon + strlen(colon), &result) && result == DAMA_RESULT_DRAW)
    return false;
  if (result != DAMA_RESULT_NONE)
    game->result =
        dama_pdn_add_string(game, dama_result_text(result), strlen(dama_result_text(result)));
  return false;
}

static void read_lines(Reader *self, DamaToken *token, bool (*take)(Reader *, const char *)) {
  g_autofree char *text = g_strdup(dama_pdn_string(self->game, token->value));
  g_autoptr(GString) rest = g_string_new(NULL);
  self->line = token->line;
  for (char *line = text, *next; line; line = next, self->line++) {
    if ((next = strchr(line, '\n')))
      *next++ = '\0';
    if (!take(self, line))
      g_string_append_printf(rest, "%s%s", rest->len > 0 ? "\n" : "", line);
  }
  token->value = rest->len > 0 ? dama_pdn_add_string(self->game, rest->str, rest->len) : 0;
}

/* A list does not say who moves, but the first move does. */
static void set_up_pieces(Reader *self, const char *first_move) {
  const char *white = self->pieces[DAMA_WHITE] ? self->pieces[DAMA_WHITE] : "";
  g_autofree char *black =
      g_ascii_strdown(self->pieces[DAMA_BLACK] ? self->pieces[DAMA_BLACK] : "", -1);
  g_autofree char *from = g_strndup(first_move, 2);
  g_autofree char *fen =
      g_strdup_printf("%c:W%s:B%s", strstr(black, from) ? 'B' : 'W', white, black);
  set_position(self, fen);
}

static bool is_prose(const DamaToken *token) {
  return token->kind == DAMA_TOKEN_PROSE || token->kind == DAMA_TOKEN_ASIDE;
}

bool dama_headings_read(DamaPdnGame *game, DamaFault *fault) {
  Reader self = {game, fault};
  guint first = 0;
  for (; first < game->tokens->len && !dama_token_is_move(dama_pdn_token(game, first)); first++) {
    DamaToken *token = dama_pdn_token(game, first);
    if (is_prose(token)) {
      read_lines(&self, token, take_heading);
    } else if (token->kind == DAMA_TOKEN_SETUP) {
      g_autofree char *fen = g_strdup(dama_pdn_string(game, token->value));
      self.line = token->line;
      set_position(&self, fen);
      *token = (DamaToken){DAMA_TOKEN_COMMENT};
    }
  }
  if (self.pieces[DAMA_WHITE] || self.pieces[DAMA_BLACK])
    set_up_pieces(&self, first < game->tokens->len
                             ? dama_pdn_string(game, dama_pdn_token(game, first)->value)
                             : "--");
  g_free(self.pieces[DAMA_WHITE]);
  g_free(self.pieces[DAMA_BLACK]);

  guint last = first;
  for (guint i = first; i < game->tokens->len; i = dama_pdn_step(game, i))
    last = dama_token_is_move(dama_pdn_token(game, i)) ? i : last;
  for (guint i = last; i < game->tokens->len; i = dama_pdn_step(game, i))
    if (is_prose(dama_pdn_token(game, i)))
      read_lines(&self, dama_pdn_token(game, i), take_ending);
  return !fault->error;
}
