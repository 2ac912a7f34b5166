/* The tokens are written out again as plain PDN, in the order and on the squares that the reader
 * gave them, and that text is played as far as it goes. */
#include "record/pdn/salvage.h"

#include "record/annotation.h"
#include "record/pdn/dress.h"
#include "record/pdn/meaning-private.h"
#include "record/pdn/resolve.h"
#include "record/pdn/tree.h"

static void write_comment(GString *out, const char *text) {
  g_autoptr(GString) escaped = g_string_new(text);
  g_string_replace(escaped, "}", "&#125;", 0);
  g_string_append_printf(out, "{%s}", escaped->str);
}

static void write_token(GString *out, const DamaPdnGame *game, const DamaToken *token) {
  if (token->kind == DAMA_TOKEN_NAG && dama_nag_is_mark(token->value))
    g_string_append(out, dama_nag_sign(token->value));
  else if (token->kind == DAMA_TOKEN_NAG)
    g_string_append_printf(out, "$%u", token->value);
  else if (token->kind == DAMA_TOKEN_OPEN || token->kind == DAMA_TOKEN_CLOSE)
    g_string_append_c(out, token->kind == DAMA_TOKEN_OPEN ? '(' : ')');
  else if (token->kind == DAMA_TOKEN_SETUP)
    g_string_append_printf(out, "/FEN \"%s\"/", dama_pdn_string(game, token->value));
  else if (dama_token_is_move(token))
    g_string_append(out, dama_pdn_string(game, token->value));
  else
    write_comment(out, dama_pdn_string(game, token->value));
}

static bool is_written(const DamaToken *token) {
  return token->kind == DAMA_TOKEN_OPEN || token->kind == DAMA_TOKEN_CLOSE ||
         (token->value && token->kind != DAMA_TOKEN_SENDER);
}

/* A preface stands between a move and its number. */
static uint32_t number_before(const DamaPdnGame *game, guint index) {
  if (index > 0 && dama_pdn_token(game, index - 1)->kind == DAMA_TOKEN_PREFACE)
    return 0;
  while (index + 1 < game->tokens->len && dama_pdn_token(game, index)->kind == DAMA_TOKEN_PREFACE)
    index++;
  return dama_pdn_token(game, index)->number;
}

/* Of the last move on a line of play. */
typedef struct {
  uint32_t number;
  bool second; /* under that number */
} Count;

/* A variation begins in the place of the move before it. */
static void follow_count(GArray *counts, const DamaToken *token) {
  Count *count = &g_array_index(counts, Count, counts->len - 1);
  const Count inner = {count->second ? count->number : 0};
  if (token->kind == DAMA_TOKEN_OPEN)
    g_array_append_val(counts, inner);
  else if (token->kind == DAMA_TOKEN_CLOSE)
    g_array_set_size(counts, counts->len - 1);
  else if (dama_token_is_move(token))
    *count = token->number > count->number ? (Count){token->number} : (Count){count->number, true};
}

static char *write_text(const DamaPdnGame *game, const char *unread) {
  GString *out = g_string_new(NULL);
  g_autoptr(GArray) counts = g_array_new(FALSE, TRUE, sizeof(Count));
  g_array_set_size(counts, 1);
  for (guint i = 0; i < game->tokens->len; i++) {
    const DamaToken *token = dama_pdn_token(game, i);
    const uint32_t number = number_before(game, i);
    if (!is_written(token))
      continue;
    const bool joined = token->kind == DAMA_TOKEN_CLOSE || g_str_has_suffix(out->str, "(") ||
                        (token->kind == DAMA_TOKEN_NAG && dama_nag_is_mark(token->value) && i > 0 &&
                         token[-1].kind == DAMA_TOKEN_MOVE);
    g_string_append(out, joined ? "" : " ");
    const uint32_t last_number = g_array_index(counts, Count, counts->len - 1).number;
    if (number > 0)
      g_string_append_printf(out, number == last_number ? "%u... " : "%u. ", number);
    follow_count(counts, token);
    write_token(out, game, token);
  }
  g_string_append_c(out, ' ');
  return g_string_free(g_string_append(out, unread), FALSE);
}

/* A bracket whose partner lies in the unread text must not lead out of the tokens. */
static void cut_tokens(DamaPdnGame *draft, guint count) {
  g_array_set_size(draft->tokens, count);
  for (guint i = 0; i < count; i++) {
    DamaToken *token = dama_pdn_token(draft, i);
    if (token->kind == DAMA_TOKEN_OPEN && (token->value == 0 || i + token->value >= count))
      token->value = count - 1 - i;
  }
}

static uint32_t plies_before(const DamaPdnGame *game, guint index) {
  uint32_t plies = 0;
  for (guint i = 0; i < index; i = dama_pdn_step(game, i))
    plies += dama_token_is_move(dama_pdn_token(game, i));
  return plies;
}

/* Plays at most `plies` of the text. */
static DamaRecord *play(const char *moves, const DamaPosition *start, uint32_t first_number,
                        uint32_t plies) {
  DamaRecord *record = dama_record_new(start);
  DamaNode *root = dama_record_root(record);
  root->number += first_number - 1;
  g_autofree char *text = dama_sheet_mark_gaps(moves, root);
  g_auto(DamaSheet) sheet = dama_sheet_scan(text, DAMA_SHEET_WRITTEN);
  guint last = dama_sheet_find_move(&sheet, 0);
  for (; plies > 0 && last < sheet.places->len; plies--)
    last = dama_sheet_find_move(&sheet, last + 1);
  if (last < sheet.places->len)
    dama_pdn_token(&sheet.game, last)->kind = DAMA_TOKEN_BAD_WORD;
  const guint reached = dama_tree_extend(&sheet, root, DAMA_READ_AS_FILE, NULL);
  dama_record_set_tag(record, DAMA_TAG_REST, text + dama_sheet_place(&sheet, reached).start);
  return record;
}

static bool is_other_draughts(const DamaPdnGame *game) {
  for (guint i = 0; i < game->tokens->len; i++)
    if (dama_pdn_token(game, i)->kind == DAMA_TOKEN_MOVE) {
      const char *move = dama_pdn_string(game, dama_pdn_token(game, i)->value);
      return dama_is_diagonal(dama_square_parse(move), dama_square_parse(move + 3));
    }
  return false;
}

/* Text that only mentions moves has none to begin with. */
static bool is_game(const DamaRecord *record, const char *rest) {
  return dama_record_root(record)->next || (rest && dama_begins_moves(rest));
}

static DamaRecord *play_furthest(DamaPdnGame *draft, const DamaHeader *header, const char *unread) {
  DamaFault fault = {NULL};
  uint32_t first_number;
  guint at = 0;
  const bool numbered = dama_numbering_check(draft, header, &first_number, &fault, &at);
  g_clear_error(&fault.error);
  const uint32_t plies =
      numbered || draft->early_result_line ? UINT32_MAX : plies_before(draft, at);
  g_autofree char *text = write_text(draft, unread);
  g_autoptr(DamaRecord) record = play(text, &header->start, first_number, plies);
  if (header->names_rules)
    return g_steal_pointer(&record);
  DamaPosition start = header->start;
  start.rules = DAMA_RULES_CASUAL;
  g_autoptr(DamaRecord) casual = play(text, &start, first_number, plies);
  return dama_record_last(casual)->ply > dama_record_last(record)->ply ? g_steal_pointer(&casual)
                                                                       : g_steal_pointer(&record);
}

DamaRecord *dama_pdn_salvage(const DamaPdnGame *game, guint tokens, const char *unread) {
  g_auto(DamaPdnGame) draft = dama_pdn_game_draft(game);
  cut_tokens(&draft, tokens);
  DamaFault fault = {NULL};
  DamaHeader header;
  const bool readable = dama_pdn_prepare(&draft, &header, &fault);
  g_clear_error(&fault.error);
  if (!readable || is_other_draughts(&draft))
    return NULL;
  g_autoptr(DamaRecord) record = play_furthest(&draft, &header, unread);
  g_autofree char *rest = g_strdup(dama_record_tag(record, DAMA_TAG_REST));
  if (!is_game(record, rest) || (!rest && draft.early_result_line))
    return NULL;
  /* A file that was exported with a rest may have gone bad before it. */
  dama_record_set_tag(record, DAMA_TAG_REST, NULL);
  dama_header_apply(&draft, record);
  g_autofree char *all =
      g_strjoin(" ", rest ? rest : "", dama_record_tag(record, DAMA_TAG_REST), NULL);
  dama_record_set_tag(record, DAMA_TAG_REST, all);
  return strlen(all) <= DAMA_PDN_MAX_REST_BYTES ? g_steal_pointer(&record) : NULL;
}
