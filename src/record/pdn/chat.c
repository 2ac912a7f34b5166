/* A game played by messages. Whoever sends a move for the other side may be talking about it. */
#include "base/i18n.h"
#include "record/pdn/meaning-private.h"

/* One sender is only passing a game on, or is a title. The name stays as a comment. */
static void keep_name(DamaPdnGame *game, DamaToken *sender) {
  g_autofree char *label = g_strconcat(dama_pdn_string(game, sender->value), ":", NULL);
  *sender = (DamaToken){DAMA_TOKEN_COMMENT, sender->line,
                        dama_pdn_add_string(game, label, strlen(label))};
}

static bool same_name(const DamaPdnGame *game, const DamaToken *a, const DamaToken *b) {
  return !strcmp(dama_pdn_string(game, a->value), dama_pdn_string(game, b->value));
}

static bool has_two_senders(const DamaPdnGame *game, DamaToken **first) {
  for (guint i = 0; i < game->tokens->len; i++) {
    DamaToken *token = dama_pdn_token(game, i);
    if (token->kind != DAMA_TOKEN_SENDER)
      continue;
    if (*first && !same_name(game, *first, token))
      return true;
    *first = *first ? *first : token;
  }
  return false;
}

bool dama_chat_read(DamaPdnGame *game, const DamaHeader *header, DamaFault *fault) {
  DamaToken *first = NULL;
  if (!has_two_senders(game, &first)) {
    if (first)
      keep_name(game, first);
    return true;
  }
  const DamaToken *players[2] = {NULL};
  const DamaToken *sender = NULL;
  DamaSide side = header->start.turn;
  bool numbered = false; /* the message is, so that its numbers vouch for it */
  bool in_turn = true;
  for (guint i = 0; i < game->tokens->len; i = dama_pdn_step(game, i)) {
    const DamaToken *token = dama_pdn_token(game, i);
    if (token->kind == DAMA_TOKEN_SENDER) {
      sender = token;
      numbered = false;
    }
    if (!dama_token_is_move(token))
      continue;
    numbered |= token->number > 0;
    const DamaToken *other = players[dama_opponent(side)];
    side = dama_opponent(side);
    const DamaToken **own = &players[dama_opponent(side)];
    if (!sender)
      continue;
    if (*own ? same_name(game, *own, sender) : !other || !same_name(game, other, sender))
      *own = sender;
    else if (numbered)
      in_turn = false;
    else
      return dama_fault_set(fault, DAMA_PDN_ERROR_SYNTAX, token->line,
                            _("“%s” sends %s out of turn: remove it if it was not played, or "
                              "give it its move number"),
                            dama_pdn_string(game, sender->value),
                            dama_pdn_string(game, token->value));
  }
  for (side = DAMA_WHITE; side <= DAMA_BLACK && in_turn; side++) {
    g_autofree char *name =
        g_strdup(dama_pdn_string(game, players[side] ? players[side]->value : 0));
    dama_pdn_add_tag(game, side == DAMA_WHITE ? "White" : "Black", name, first->line);
  }
  return true;
}
