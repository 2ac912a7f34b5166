/* What is drawn on the board besides the pieces. Each kind has a shape of its own, so that none
 * depends on its colour. */
#pragma once

#include "record/record.h"
#include "render/art.h"

typedef enum {
  /* Under the pieces. These have colours of their own. */
  DAMA_SIGN_LAST_MOVE, /* tinted ends and a trail */
  DAMA_SIGN_TRAIL,     /* a dotted track, with a cross where each piece was taken */
  DAMA_SIGN_HELD,
  DAMA_SIGN_CORNERS, /* around a piece that must capture */
  /* Over them, along a route */
  DAMA_SIGN_ARROW,
  DAMA_SIGN_DASHED_ARROW,
  /* Over them, on a square */
  DAMA_SIGN_CIRCLE, /* wide enough to go around a piece */
  DAMA_SIGN_RING,
  DAMA_SIGN_DOT,
  DAMA_SIGN_CROSS,
} DamaSignKind;

typedef enum {
  DAMA_INK_GREEN = 0x1a8450,
  DAMA_INK_RED = 0xc01c28,
  DAMA_INK_BLUE = 0x1c71d8,
  DAMA_INK_YELLOW = 0xe5a50a,
  DAMA_INK_ORANGE = 0xd84a05,
  DAMA_INK_NAVY = 0x14498f,
  DAMA_INK_SKY = 0x8fc1f7,
} DamaInk;

typedef enum { DAMA_UNDER_PIECES, DAMA_OVER_PIECES } DamaLayer;

typedef struct {
  DamaSignKind kind;
  DamaInk ink;
  DamaRoute route; /* for a sign on one square, only `from` */
} DamaSign;

DamaSign dama_sign_from_shape(DamaShape shape);

DamaLayer dama_sign_layer(const DamaSign *self);
/* It stays within the least rectangle that holds these. */
DamaBitboard dama_sign_squares(const DamaSign *self);
void dama_sign_draw(const DamaSign *self, cairo_t *cr, const DamaGeometry *geometry,
                    const DamaLook *look);
