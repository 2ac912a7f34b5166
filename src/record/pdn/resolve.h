/* Which legal move a written move means. */
#pragma once

#include "record/pdn/game.h"

typedef struct {
  const DamaPdnGame *game;
  /* How many more moves may be tried in settling doubtful captures, which keeps the time linear. */
  uint32_t budget;
} DamaResolver;

DamaResolver dama_resolver(const DamaPdnGame *game);

/* Reads the move of token `index` as played at `node`. Where it can mean several, the later moves
 * of its line decide. */
bool dama_resolve(DamaResolver *self, guint index, const DamaNode *node, DamaMove *move,
                  DamaFault *fault);
