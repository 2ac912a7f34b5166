/* PDN's syntax: splits a text into games, and each into tags and tokens. It knows no rules, and
 * reads any kind of draughts. */
#pragma once

#include "record/pdn/game.h"
#include "record/pdn/source.h"

typedef struct DamaSyntax DamaSyntax;

/* Borrows `source`. For `own`, see DamaPdnGame. */
DamaSyntax *dama_syntax_new(DamaSource *source, bool own);
void dama_syntax_free(DamaSyntax *self);

/* The next game, valid until the next call; NULL at the end. If `fault` is set, the game is of no
 * use, but the next one is. */
const DamaPdnGame *dama_syntax_next(DamaSyntax *self, DamaFault *fault);

/* After a fault: a new string with the game's text after its first `tokens`, which are sound. NULL
 * if the fault is in a tag, or the text is too long. */
char *dama_syntax_dup_unread(const DamaSyntax *self, guint *tokens);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaSyntax, dama_syntax_free)
