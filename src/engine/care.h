/* What makes a strength weaker than the engine. Like a person, it gives some moves less care than
 * others; the weaker it is, the more often. */
#pragma once

#include "engine/engine.h"
#include "rules/board.h"

/* Which of the captures that lie ahead a careless move takes into account. */
typedef enum {
  DAMA_NOTICE_ALL,
  DAMA_NOTICE_NEAR,     /* not a king's that begins at a distance or backward */
  DAMA_NOTICE_STRAIGHT, /* nor one that begins sideways */
} DamaNotice;

/* How one move is chosen. All zeros is the engine's full strength. */
typedef struct {
  /* If not 0, the move gets a glance instead of a search: every line this far and none further. */
  int32_t sight;
  DamaNotice notices;
  int32_t whim; /* the most by which chance changes a move's score */
  uint64_t nodes;
  bool ignores_tables;
  bool knows_book;
  int32_t idle; /* plies since a capture or a man's step forward */
} DamaCare;

/* For a request with a strength. The same request gives the same care. */
DamaCare dama_care_choose(const DamaSearchRequest *request);

/* The liking for a move at the root, as the board sees it; likewise fixed by the request. */
int32_t dama_care_bias(const DamaCare *self, const DamaSearchRequest *request, DamaMove move);
