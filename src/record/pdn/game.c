#include "record/pdn/game.h"

#include "base/i18n.h"

uint32_t dama_pdn_add_string(DamaPdnGame *game, const char *text, size_t length) {
  const uint32_t offset = game->strings->len;
  g_string_append_len(game->strings, text, (gssize)length);
  g_string_append_c(game->strings, '\0');
  return offset;
}

DamaTagToken *dama_pdn_find_tag(const DamaPdnGame *game, const char *name) {
  for (guint i = game->tags->len; i-- > 0;) {
    DamaTagToken *tag = &g_array_index(game->tags, DamaTagToken, i);
    if (!g_ascii_strcasecmp(dama_pdn_string(game, tag->name), name))
      return tag;
  }
  return NULL;
}

bool dama_pdn_add_tag(DamaPdnGame *game, const char *name, const char *value, uint32_t line) {
  if (dama_pdn_find_tag(game, name))
    return false;
  DamaTagToken tag = {line};
  tag.value = dama_pdn_add_string(game, value, strlen(value));
  tag.name = dama_pdn_add_string(game, name, strlen(name));
  g_array_append_val(game->tags, tag);
  return true;
}

DamaPdnGame dama_pdn_game_draft(const DamaPdnGame *game) {
  DamaPdnGame draft = *game;
  draft.tags = g_array_new(FALSE, FALSE, sizeof(DamaTagToken));
  draft.tokens = g_array_new(FALSE, FALSE, sizeof(DamaToken));
  g_array_append_vals(draft.tags, game->tags->data, game->tags->len);
  g_array_append_vals(draft.tokens, game->tokens->data, game->tokens->len);
  return draft;
}

void dama_pdn_game_clear(DamaPdnGame *draft) {
  g_array_unref(draft->tags);
  g_array_unref(draft->tokens);
}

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
