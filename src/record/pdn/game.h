/* A game as it is written, before any rule is applied: its tags and tokens. */
#pragma once

#include "record/pdn.h"

typedef enum {
  DAMA_TOKEN_MOVE,
  DAMA_TOKEN_NUMBERED_MOVE, /* "32-28" */
  DAMA_TOKEN_NAG,
  DAMA_TOKEN_COMMENT,
  DAMA_TOKEN_PREFACE,   /* a comment between a move and its number */
  DAMA_TOKEN_AFTERWORD, /* a comment after a variation */
  DAMA_TOKEN_PROSE,     /* text without braces, which may hold names or the result */
  DAMA_TOKEN_ASIDE,     /* prose outside the game proper: among its tags, or after its end */
  DAMA_TOKEN_SENDER,    /* who sent the moves that follow, in a chat */
  DAMA_TOKEN_OPEN,
  DAMA_TOKEN_CLOSE,
  DAMA_TOKEN_SETUP,    /* /FEN "…"/ */
  DAMA_TOKEN_BAD_WORD, /* in the place of a move; only a sheet has it */
} DamaTokenKind;

/* Texts are offsets into the game's `strings`, where 0 is the empty text. */
typedef struct {
  DamaTokenKind kind;
  uint32_t line;
  uint32_t value;  /* a text, the NAG, or for an opening bracket the distance to its partner */
  uint32_t number; /* written before a move, or 0 */
} DamaToken;

typedef struct {
  uint32_t line;
  uint32_t name;
  uint32_t value;
} DamaTagToken;

/* Brackets are balanced in it. */
typedef struct {
  GArray *tags;   /* of DamaTagToken */
  GArray *tokens; /* of DamaToken */
  GString *strings;
  uint32_t result;            /* the text of the result after the moves */
  uint32_t early_result_line; /* of a result that more moves follow, or 0 */
  uint32_t line;
  bool own; /* a text that we stored: no limit applies, and nothing is added to it */
} DamaPdnGame;

/* Valid until a string is added. */
static inline const char *dama_pdn_string(const DamaPdnGame *game, uint32_t offset) {
  return game->strings->str + offset;
}

static inline DamaToken *dama_pdn_token(const DamaPdnGame *game, guint index) {
  return &g_array_index(game->tokens, DamaToken, index);
}

static inline bool dama_token_is_move(const DamaToken *token) {
  return token->kind == DAMA_TOKEN_MOVE || token->kind == DAMA_TOKEN_NUMBERED_MOVE ||
         token->kind == DAMA_TOKEN_BAD_WORD;
}

/* The token after `index` on the same line of play. */
static inline guint dama_pdn_step(const DamaPdnGame *game, guint index) {
  const DamaToken *token = dama_pdn_token(game, index);
  return index + 1 + (token->kind == DAMA_TOKEN_OPEN ? token->value : 0);
}

uint32_t dama_pdn_add_string(DamaPdnGame *game, const char *text, size_t length);
/* The last tag of that name, in any letter case, or NULL. */
DamaTagToken *dama_pdn_find_tag(const DamaPdnGame *game, const char *name);
/* Returns false, and adds nothing, if the game has such a tag. */
bool dama_pdn_add_tag(DamaPdnGame *game, const char *name, const char *value, uint32_t line);

/* A game with tags and tokens of its own, which shares the strings. Clear it after use. */
DamaPdnGame dama_pdn_game_draft(const DamaPdnGame *game);
void dama_pdn_game_clear(DamaPdnGame *draft);

/* A fault in a game, and where it is. */
typedef struct {
  GError *error;
  uint32_t line;
} DamaFault;

/* Keeps the first fault only. Returns false. */
bool dama_fault_set(DamaFault *self, DamaPdnError code, uint32_t line, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
/* The same for a comment past its limit. */
bool dama_fault_long_comment(DamaFault *self, uint32_t line);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DamaPdnGame, dama_pdn_game_clear)
