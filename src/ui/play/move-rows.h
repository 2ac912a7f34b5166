/* A game tree laid out as the rows of the move list: the main line in pairs, broken by comments and
 * by variations, which are indented by their depth. */
#pragma once

#include "session/game/session.h"

typedef struct {
  const DamaNode *node; /* NULL where the cell is empty */
  char text[DAMA_MOVE_TEXT_SIZE];
  const char *mark;    /* such as "?!"; never NULL */
  const char *style;   /* the mark's CSS class, or NULL */
  const char *meaning; /* the mark in words, or NULL */
  bool current;
} DamaMoveCell;

typedef struct {
  /* A pair of the main line, where `markup` is NULL */
  uint32_t number;
  DamaMoveCell cells[2];
  /* A comment (depth 0) or a stretch of a variation */
  GString *markup;
  GPtrArray *links; /* of DamaNode; a link's address is its index here */
  uint32_t depth;
} DamaMoveRow;

/* A new array of DamaMoveRow. `current` is set to the row of the shown move. */
GArray *dama_move_rows_new(DamaSession *session, guint *current);

/* Whether both look the same. */
bool dama_move_row_equal(const DamaMoveRow *a, const DamaMoveRow *b);
