/* PDN's syntax: splits a text into games, and each into tags and tokens. It knows no rules, and
 * reads any kind of draughts. */
#pragma once

#include "record/pdn.h"
#include "record/pdn/source.h"

typedef enum {
  DAMA_TOKEN_MOVE,
  DAMA_TOKEN_NUMBERED_MOVE, /* "32-28" */
  DAMA_TOKEN_NAG,
  DAMA_TOKEN_COMMENT,
  DAMA_TOKEN_PREFACE, /* a comment between a move and its number */
  DAMA_TOKEN_OPEN,
  DAMA_TOKEN_CLOSE,
  DAMA_TOKEN_SETUP, /* /FEN "…"/ */
} DamaTokenKind;

/* Texts are offsets into the game's `strings`. */
typedef struct {
  DamaTokenKind kind;
  uint32_t line;
  uint32_t value; /* a text, the NAG, or for an opening bracket the index of its partner */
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
  DamaResult result;     /* as written after the moves */
  uint32_t first_number; /* of the first move, or 0 */
  uint32_t line;
  bool unlimited;
} DamaPdnGame;

static inline const char *dama_pdn_string(const DamaPdnGame *game, uint32_t offset) {
  return game->strings->str + offset;
}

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

typedef struct DamaSyntax DamaSyntax;

/* Borrows `source`. `unlimited` lifts the limits on a game's size, for texts of our own. */
DamaSyntax *dama_syntax_new(DamaSource *source, bool unlimited);
void dama_syntax_free(DamaSyntax *self);

/* The next game, valid until the next call; NULL at the end. If `fault` is set, the game is of no
 * use, but the next one is. */
const DamaPdnGame *dama_syntax_next(DamaSyntax *self, DamaFault *fault);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaSyntax, dama_syntax_free)
