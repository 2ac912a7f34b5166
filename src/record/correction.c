/* Each change is made in the text of the later moves, which is then played again. So a corrected
 * game and a file with a bad move are mended by the same means. */
#include "record/correction.h"

#include "base/i18n.h"
#include "record/details.h"
#include "record/node-private.h"
#include "record/pdn/resolve.h"
#include "record/pdn/tree.h"
#include "record/pdn/writer.h"

const char *dama_record_rest(const DamaRecord *self) {
  return dama_record_tag(self, DAMA_TAG_REST);
}

static char *text_after(const DamaRecord *record, const DamaNode *node) {
  g_autofree char *written = dama_pdn_format_moves(node);
  g_autofree char *moves = dama_sheet_unfold(written);
  return g_strjoin(" ", moves, dama_record_rest(record), NULL);
}

static void append_part(GString *out, const DamaSheet *sheet, uint32_t start, uint32_t end) {
  g_string_append_len(out, sheet->text + start, end - start);
}

static char *with_move(const DamaSheet *sheet, const DamaNode *node, DamaMove move,
                       DamaCorrectionKind kind) {
  char text[DAMA_MOVE_TEXT_SIZE];
  const DamaSheetPlace head = dama_sheet_place(sheet, dama_sheet_find_move(sheet, 0));
  const bool replaces = kind == DAMA_CORRECT_REPLACE;
  return g_strdup_printf("%.*s %s %s", (int)(replaces ? head.word : head.start), sheet->text,
                         dama_move_format(&node->position, move, text),
                         sheet->text + (replaces ? head.end : head.start));
}

/* Its comments go to the move before, and its variations to the move that takes its place. */
static char *without_move(const DamaSheet *sheet) {
  const guint count = sheet->game.tokens->len;
  const guint head = dama_sheet_find_move(sheet, 0);
  const guint next = dama_sheet_find_move(sheet, MIN(head + 1, count));
  const guint third = dama_sheet_find_move(sheet, MIN(next + 1, count));
  GString *out = g_string_new(NULL);
  guint i = 0;
  for (; i < next && (i < head || dama_pdn_token(&sheet->game, i)->kind != DAMA_TOKEN_OPEN); i++) {
    const DamaSheetPlace place = dama_sheet_place(sheet, i);
    if (i < head || (i > head && dama_pdn_token(&sheet->game, i)->kind != DAMA_TOKEN_NAG)) {
      append_part(out, sheet, place.word, place.end);
      g_string_append_c(out, '\n');
    }
  }
  const uint32_t variations = dama_sheet_place(sheet, i).start;
  const uint32_t next_start = dama_sheet_place(sheet, next).start;
  const uint32_t third_start = dama_sheet_place(sheet, third).start;
  append_part(out, sheet, next_start, third_start);
  g_string_append(out, variations < next_start ? "\n" : "");
  append_part(out, sheet, variations, next_start);
  return g_string_free(g_string_append(out, sheet->text + third_start), FALSE);
}

static char *corrected_text(const DamaRecord *record, const DamaNode *node,
                            const DamaCorrection *correction) {
  if (correction->kind == DAMA_CORRECT_ENTER)
    return dama_sheet_mark_gaps(correction->text, NULL);
  if (correction->kind == DAMA_CORRECT_READ_ON)
    return g_strdup(correction->text);
  g_autofree char *text = text_after(record, node);
  if (correction->kind == DAMA_CORRECT_RULES)
    return g_steal_pointer(&text);
  g_auto(DamaSheet) sheet = dama_sheet_scan(text, DAMA_SHEET_WRITTEN);
  return correction->kind == DAMA_CORRECT_REMOVE
             ? without_move(&sheet)
             : with_move(&sheet, node, correction->move, correction->kind);
}

static void set_rest(DamaRecord *record, const char *text) {
  dama_record_set_tag(record, DAMA_TAG_REST, text);
}

/* A draw by the board is none until the sheet ends: a record may go on past it. */
static void take_result(DamaRecord *record, DamaResult written, bool overrides) {
  DamaResult result = written;
  if (result == DAMA_RESULT_NONE) {
    dama_node_ending(dama_record_last(record), &result);
    result = result == DAMA_RESULT_DRAW ? DAMA_RESULT_NONE : result;
  }
  if (dama_record_result(record) == DAMA_RESULT_NONE || (overrides && written != DAMA_RESULT_NONE))
    dama_record_set_result(record, result);
}

bool dama_node_is_forced_capture(const DamaNode *self) {
  DamaMove move;
  return self->parent && dama_forced_capture(&self->parent->position, &move);
}

static void fill_in(DamaNode *node) {
  for (DamaMove move; dama_forced_capture(&node->position, &move);)
    node = dama_node_branch(node, move);
}

static void read_on(DamaRecord *record, DamaNode *node, const char *text, bool entering) {
  g_auto(DamaSheet) sheet = dama_sheet_scan(text, DAMA_SHEET_WRITTEN);
  const guint reached =
      dama_tree_extend(&sheet, node, entering ? DAMA_READ_ENTERED : DAMA_READ_AGAIN, NULL);
  set_rest(record, text + dama_sheet_place(&sheet, reached).start);
  if (dama_record_rest(record))
    return;
  if (entering && node->next && sheet.result == DAMA_RESULT_NONE)
    fill_in(dama_record_last(record));
  take_result(record, sheet.result, entering);
}

void dama_record_correct(DamaRecord *self, DamaHistory *history, DamaNode *node,
                         const DamaCorrection *correction) {
  const DamaCorrectionKind kind = correction->kind;
  if (kind == DAMA_CORRECT_DRAFT) {
    dama_history_save_line(history, self, node, DAMA_NOTES_TYPED);
    set_rest(self, correction->text);
    return;
  }
  const int64_t line = dama_line_hash(self);
  g_autofree char *text = corrected_text(self, node, correction);
  dama_history_save_line(history, self, node, DAMA_NOTES_AT_ONCE);
  if (kind == DAMA_CORRECT_RULES)
    node->position.rules = correction->rules;
  read_on(self, node, text, kind == DAMA_CORRECT_ENTER);
  if (dama_line_hash(self) != line) {
    dama_record_set_tag(self, DAMA_TAG_WHITE_ACCURACY, NULL);
    dama_record_set_tag(self, DAMA_TAG_BLACK_ACCURACY, NULL);
  }
  dama_history_end_line(history);
}

/* Trying a text, with no change to the game */

typedef struct {
  guint tokens;
  uint32_t plies;
} Reach;

static Reach try_sheet(const DamaSheet *sheet, const DamaNode *node, DamaReading reading,
                       char **cause) {
  DamaNode *scratch = dama_node_new_root(&node->position);
  scratch->number = node->number;
  const guint tokens = dama_tree_extend(sheet, scratch, reading, cause);
  const Reach reach = {tokens, dama_node_line_end(scratch)->ply};
  dama_node_free_tree(scratch);
  return reach;
}

static uint32_t plies_after(const DamaSheet *rest, const DamaNode *node, DamaMove move,
                            DamaCorrectionKind kind) {
  g_autofree char *text = with_move(rest, node, move, kind);
  g_auto(DamaSheet) sheet = dama_sheet_scan(text, DAMA_SHEET_WRITTEN);
  return MAX(try_sheet(&sheet, node, DAMA_READ_AGAIN, NULL).plies, 1) - 1;
}

static bool is_other_sides(const DamaPosition *position, const char *move) {
  return position->pieces[dama_opponent(position->turn)] & dama_bit(dama_square_parse(move));
}

DamaCorrectionKind dama_rest_guess(const DamaRecord *self, DamaMove move) {
  const DamaNode *tip = dama_record_last(self);
  g_auto(DamaSheet) sheet = dama_sheet_scan(dama_record_rest(self), DAMA_SHEET_WRITTEN);
  const guint count = sheet.game.tokens->len;
  const guint head = dama_sheet_find_move(&sheet, 0);
  if (head == count)
    return DAMA_CORRECT_INSERT;
  const DamaToken *token = dama_pdn_token(&sheet.game, head);
  const char *word = dama_pdn_string(&sheet.game, token->value);
  const uint32_t replacing = plies_after(&sheet, tip, move, DAMA_CORRECT_REPLACE);
  const uint32_t inserting = plies_after(&sheet, tip, move, DAMA_CORRECT_INSERT);
  bool replaces = replacing > 0 && replacing >= inserting;
  if (token->kind == DAMA_TOKEN_BAD_WORD)
    replaces |= token->number > 0 || strpbrk(word, "-12345678");
  else if (dama_square_parse(word) == move.from)
    replaces |= inserting == 0;
  else if (dama_sheet_find_move(&sheet, head + 1) == count)
    replaces = !is_other_sides(&tip->position, word) && (!move.captured || strchr(word, 'x'));
  return replaces ? DAMA_CORRECT_REPLACE : DAMA_CORRECT_INSERT;
}

/* Plainer words than the reader's, where there are any. */
static const char *plain_cause(const DamaPosition *position, DamaTokenKind kind, const char *word) {
  if (kind == DAMA_TOKEN_MOVE)
    return NULL;
  if (g_str_equal(word, DAMA_SHEET_GAP))
    return position->turn == DAMA_WHITE ? _("A move of White’s is missing here")
                                        : _("A move of Black’s is missing here");
  if (g_str_equal(word, "{"))
    return _("A comment is not closed with “}”");
  if (g_str_equal(word, "(") || g_str_equal(word, ")"))
    return _("The round brackets of a variation do not match");
  return NULL;
}

static char *explain(const DamaSheet *sheet, guint index, const DamaPosition *position,
                     const char *cause) {
  const DamaToken *token = dama_pdn_token(&sheet->game, index);
  const char *word = dama_pdn_string(&sheet->game, token->value);
  if (token->kind == DAMA_TOKEN_MOVE && is_other_sides(position, word) &&
      dama_outcome(position, 1, NULL) == DAMA_OUTCOME_NONE)
    return g_strdup_printf(position->turn == DAMA_WHITE
                               /* Translators: in this and the next, %s is a move such as e3-e4 */
                               ? _("%s is a move of Black’s, but it is White’s turn")
                               : _("%s is a move of White’s, but it is Black’s turn"),
                           word);
  const char *plain = plain_cause(position, token->kind, word);
  return g_strdup(plain ? plain : cause);
}

DamaObstacle dama_obstacle_find(const DamaNode *node, const char *text) {
  g_auto(DamaSheet) sheet = dama_sheet_scan(text, DAMA_SHEET_WRITTEN);
  const guint head = dama_sheet_find_move(&sheet, 0);
  if (head == sheet.game.tokens->len)
    return (DamaObstacle){NULL};
  const DamaSheetPlace place = dama_sheet_place(&sheet, head);
  DamaObstacle self = {.word = g_strndup(text + place.word, place.end - place.word),
                       .start = place.word};
  self.missing = g_str_equal(self.word, DAMA_SHEET_GAP);
  g_autofree char *cause = NULL;
  if (try_sheet(&sheet, node, DAMA_READ_AGAIN, &cause).plies == 0)
    self.cause = explain(&sheet, head, &node->position, cause);
  return self;
}

void dama_obstacle_clear(DamaObstacle *self) {
  g_free(self->cause);
  g_free(self->word);
}

char *dama_record_move_after(const DamaRecord *self, const DamaNode *node) {
  char text[DAMA_MOVE_TEXT_SIZE];
  if (node->next)
    return g_strdup(dama_move_format(&node->position, node->next->move, text));
  g_auto(DamaObstacle) obstacle = dama_obstacle_find(node, dama_record_rest(self));
  return obstacle.missing ? NULL : g_steal_pointer(&obstacle.word);
}

bool dama_typed_is_blank(const char *text) {
  g_auto(DamaSheet) sheet = dama_sheet_scan(text, DAMA_SHEET_TYPED);
  return sheet.places->len == 0;
}

size_t dama_typed_reach(const DamaNode *node, const char *text) {
  g_auto(DamaSheet) sheet = dama_sheet_scan(text, DAMA_SHEET_TYPED);
  return dama_sheet_place(&sheet, try_sheet(&sheet, node, DAMA_READ_ENTERED, NULL).tokens).start;
}

const char *dama_typed_move(const DamaNode *node, const char *text, DamaMoveList *matches) {
  g_auto(DamaSheet) sheet = dama_sheet_scan(text, DAMA_SHEET_TYPED);
  const DamaToken *token = sheet.places->len > 0 ? dama_pdn_token(&sheet.game, 0) : NULL;
  const bool found = token && token->kind == DAMA_TOKEN_MOVE;
  dama_find_matches(&node->position, found ? dama_pdn_string(&sheet.game, token->value) : "",
                    matches);
  return found ? text + dama_sheet_place(&sheet, 0).end : NULL;
}
