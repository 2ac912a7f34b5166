/* The drawings of the board and the pieces, at any size, with their top left at the origin. */
#pragma once

#include "ui/board/geometry.h"
#include "ui/board/theme.h"

typedef struct {
  const DamaTheme *theme;
  bool coordinates;
  bool high_contrast;
} DamaLook;

/* As many squares as the geometry's size holds. */
void dama_art_board(cairo_t *cr, const DamaGeometry *geometry, const DamaLook *look);
/* It fills a square `cell` wide, shadow included. */
void dama_art_piece(cairo_t *cr, double cell, DamaSide side, bool king, bool high_contrast);
/* A light edge around a piece that has been drawn on a dark ground. */
void dama_art_rim(cairo_t *cr, double cell, bool king, bool high_contrast);

/* `rgb` is 0xRRGGBB. */
void dama_art_set_color(cairo_t *cr, uint32_t rgb, double alpha);

/* A clear square to draw on, with `scale` pixels to the unit. Pass it to dama_canvas_finish(). */
cairo_t *dama_canvas_new(int size, int scale);
/* Frees `cr` and returns what was drawn. */
GdkTexture *dama_canvas_finish(cairo_t *cr);
