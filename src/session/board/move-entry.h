/* A move that is being entered square by square. It only narrows down the routes that the rules
 * give, so it cannot produce an illegal move. */
#pragma once

#include "rules/rules.h"

#include <glib.h>

typedef struct {
  DamaPosition position;
  DamaBitboard pickable; /* the pieces with a legal move */
  int32_t captures;      /* how many pieces each legal move takes */
  DamaRoute path;        /* so far; `from` is DAMA_NO_SQUARE while no piece is picked */
  GArray *routes;        /* of DamaRoute: the picked piece's that begin with `path` */
} DamaMoveEntry;

void dama_move_entry_init(DamaMoveEntry *self, const DamaPosition *position);
void dama_move_entry_clear(DamaMoveEntry *self);

/* Starts again with a pickable piece, or with DAMA_NO_SQUARE. */
void dama_move_entry_pick(DamaMoveEntry *self, DamaSquare from);
/* Goes on to one of the landings. Returns whether that completes the move. */
bool dama_move_entry_advance(DamaMoveEntry *self, DamaSquare landing);

DamaBitboard dama_move_entry_landings(const DamaMoveEntry *self);
/* The squares on which exactly one move ends. `shared` (may be NULL) gets those with several. */
DamaBitboard dama_move_entry_ends(const DamaMoveEntry *self, DamaBitboard *shared);
/* A way to go on that ends on `end` if there is one; else any; of length 0 if no move is legal. */
DamaRoute dama_move_entry_route(const DamaMoveEntry *self, DamaSquare end);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DamaMoveEntry, dama_move_entry_clear)
