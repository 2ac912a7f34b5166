/* How version 1.0 read a game. It took all prose for comments or passed over it, joined a comment
 * after a variation to the move before, numbered from 1, and knew only results in figures. */
#include "record/node-private.h"
#include "record/pdn/meaning-private.h"
#include "record/pdn/tree.h"
#include "record/pdn/words.h"

static DamaResult result_in_figures(const DamaPdnGame *game) {
  const DamaTagToken *tag = dama_pdn_find_tag(game, "Result");
  DamaResult result = DAMA_RESULT_NONE;
  if (tag)
    dama_scan_result(dama_skip_blanks(dama_pdn_string(game, tag->value)), &result);
  if (result == DAMA_RESULT_NONE)
    dama_scan_result(dama_pdn_string(game, game->result), &result);
  return result;
}

static bool is_added(const DamaPdnGame *game, const char *name) {
  return g_str_has_prefix(name, DAMA_TAG_ORIGINAL) && !dama_pdn_find_tag(game, name);
}

static bool may_differ(const DamaPdnGame *game, const DamaRecord *record) {
  const DamaNode *root = dama_record_root(record);
  bool differs = root->number != (root->position.turn == DAMA_BLACK) ||
                 dama_record_result(record) != result_in_figures(game);
  size_t count;
  const DamaTag *tags = dama_record_tags(record, &count);
  for (size_t i = 0; i < count && !differs; i++)
    differs = is_added(game, tags[i].name);
  for (guint i = 0; i < game->tokens->len && !differs; i++) {
    const DamaTokenKind kind = dama_pdn_token(game, i)->kind;
    differs = kind == DAMA_TOKEN_AFTERWORD || kind == DAMA_TOKEN_PROSE ||
              kind == DAMA_TOKEN_ASIDE || kind == DAMA_TOKEN_SENDER;
  }
  return differs;
}

static DamaRecord *read_formerly(const DamaPdnGame *game) {
  g_auto(DamaPdnGame) draft = dama_pdn_game_draft(game);
  for (guint i = 0; i < draft.tokens->len; i++) {
    DamaToken *token = dama_pdn_token(&draft, i);
    DamaResult result;
    const char *end = token->kind == DAMA_TOKEN_PROSE
                          ? dama_scan_result(dama_pdn_string(game, token->value), &result)
                          : NULL;
    if (token->kind == DAMA_TOKEN_ASIDE || (end && !*end))
      token->value = 0;
    if (token->kind == DAMA_TOKEN_SENDER) {
      g_autofree char *label = g_strconcat(dama_pdn_string(game, token->value), ":", NULL);
      token->value = dama_pdn_add_string(&draft, label, strlen(label));
    }
    if (token->kind == DAMA_TOKEN_AFTERWORD || token->kind == DAMA_TOKEN_SENDER)
      token->kind = DAMA_TOKEN_COMMENT;
  }
  DamaFault fault = {NULL};
  DamaHeader header;
  guint reached;
  DamaRecord *record = dama_header_read(&draft, &header, &fault)
                           ? dama_tree_build(&draft, &header, 1, &fault, &reached)
                           : NULL;
  g_clear_error(&fault.error);
  return record;
}

void dama_former_note(const DamaPdnGame *game, DamaRecord *record) {
  g_autoptr(DamaRecord) former = may_differ(game, record) ? read_formerly(game) : NULL;
  /* A game that it misread is another game. */
  if (!former || !dama_position_equal(&dama_record_root(former)->position,
                                      &dama_record_root(record)->position))
    return;
  dama_header_apply(game, former);
  dama_record_set_result(former, result_in_figures(game));
  size_t count;
  for (dama_record_tags(former, &count); count > 0; count--) {
    size_t all;
    g_autofree char *name = g_strdup(dama_record_tags(former, &all)[count - 1].name);
    if (is_added(game, name))
      dama_record_set_tag(former, name, NULL);
  }
  g_autofree char *text = dama_pdn_format(former);
  g_autofree char *today = dama_pdn_format(record);
  if (strcmp(text, today) != 0)
    dama_record_set_former_text(record, g_steal_pointer(&text));
}
