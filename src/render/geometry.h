/* Where the squares are. They are whole pixels wide, so that all edges are sharp, and the frame
 * takes up the rest. */
#pragma once

#include "rules/rules.h"

#include <glib.h>

typedef struct {
  int x, y, size; /* of the frame's outside */
  int frame, cell;
  DamaSide bottom;
} DamaGeometry;

typedef struct {
  double x, y;
} DamaPoint;

typedef struct {
  double x, y, width, height;
} DamaArea;

static inline DamaGeometry dama_geometry(int width, int height, bool coordinates, DamaSide bottom) {
  const int size = MIN(width, height);
  const int least_frame = coordinates ? MAX(13, size / 34) : MAX(2, size / 90);
  const int cell = MAX(1, (size - 2 * least_frame) / 8);
  const int frame = MAX(0, (size - 8 * cell) / 2);
  const int outside = 8 * cell + 2 * frame;
  return (DamaGeometry){
      (width - outside) / 2, (height - outside) / 2, outside, frame, cell, bottom};
}

/* Columns and rows count from the top left as seen. Outside the board it is DAMA_NO_SQUARE. */
static inline DamaSquare dama_geometry_square(const DamaGeometry *self, int column, int row) {
  if (column < 0 || column > 7 || row < 0 || row > 7)
    return DAMA_NO_SQUARE;
  return self->bottom == DAMA_WHITE ? dama_square(column, 7 - row) : dama_square(7 - column, row);
}

static inline int dama_geometry_column(const DamaGeometry *self, DamaSquare square) {
  return self->bottom == DAMA_WHITE ? dama_square_file(square) : 7 - dama_square_file(square);
}

static inline int dama_geometry_row(const DamaGeometry *self, DamaSquare square) {
  return self->bottom == DAMA_WHITE ? 7 - dama_square_rank(square) : dama_square_rank(square);
}

/* The top left corner of a square. */
static inline DamaPoint dama_geometry_corner(const DamaGeometry *self, DamaSquare square) {
  return (DamaPoint){self->x + self->frame + dama_geometry_column(self, square) * self->cell,
                     self->y + self->frame + dama_geometry_row(self, square) * self->cell};
}

/* The least rectangle that holds the squares, of which there is at least one. */
static inline DamaArea dama_geometry_area(const DamaGeometry *self, DamaBitboard squares) {
  DamaPoint near = dama_geometry_corner(self, dama_first_square(squares));
  DamaPoint far = near;
  for (; squares; squares &= squares - 1) {
    const DamaPoint at = dama_geometry_corner(self, dama_first_square(squares));
    near = (DamaPoint){MIN(near.x, at.x), MIN(near.y, at.y)};
    far = (DamaPoint){MAX(far.x, at.x), MAX(far.y, at.y)};
  }
  return (DamaArea){near.x, near.y, far.x - near.x + self->cell, far.y - near.y + self->cell};
}

static inline DamaSquare dama_geometry_hit(const DamaGeometry *self, double x, double y) {
  x -= self->x + self->frame;
  y -= self->y + self->frame;
  if (x < 0 || y < 0)
    return DAMA_NO_SQUARE;
  return dama_geometry_square(self, (int)x / self->cell, (int)y / self->cell);
}
