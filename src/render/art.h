/* The drawings of the board and the pieces, at any size, with their top left at the origin. */
#pragma once

#include "render/geometry.h"
#include "render/look.h"

#include <cairo.h>

/* As many squares as the geometry's size holds. */
void dama_art_board(cairo_t *cr, const DamaGeometry *geometry, const DamaLook *look);
/* It fills a square `cell` wide, shadow included. */
void dama_art_piece(cairo_t *cr, double cell, DamaSide side, bool king, bool high_contrast);
/* The same in black ink alone. */
void dama_art_printed_piece(cairo_t *cr, double cell, DamaSide side, bool king);
/* A light edge around a piece that has been drawn on a dark ground. */
void dama_art_rim(cairo_t *cr, double cell, bool king, bool high_contrast);

/* `rgb` is 0xRRGGBB. */
void dama_art_set_color(cairo_t *cr, uint32_t rgb, double alpha);
