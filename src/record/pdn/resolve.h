/* Which legal move a written move means. */
#pragma once

#include "record/pdn/game.h"

typedef struct {
  const DamaPdnGame *game;
  /* How many more moves may be tried in settling doubtful captures, which keeps the time linear. */
  uint32_t budget;
  bool literal; /* "c4-c3" ends on c3, and is no capture of the piece there */
} DamaResolver;

/* Initialises `matches` with all that a written move can mean. */
void dama_find_matches(const DamaPosition *position, const char *text, DamaMoveList *matches);
/* Whether there is one legal move, and it captures. */
bool dama_forced_capture(const DamaPosition *position, DamaMove *move);
bool dama_is_diagonal(DamaSquare from, DamaSquare to);

DamaResolver dama_resolver(const DamaPdnGame *game);

/* Reads the move of token `index` as played at `node`. Where it can mean several, the later moves
 * of its line decide. */
bool dama_resolve(DamaResolver *self, guint index, const DamaNode *node, DamaMove *move,
                  DamaFault *fault);
