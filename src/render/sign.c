#include "render/sign.h"

#include <math.h>

enum { LAST_TINT = 0xf8e45c, LAST_INK = 0x4a3410, PRINTED_INK = 0x303030 };

/* Signs are drawn in units of one square. */
typedef struct {
  cairo_t *cr;
  const DamaGeometry *geometry;
  const DamaLook *look;
} Pen;

DamaSign dama_sign_from_shape(DamaShape shape) {
  static const DamaInk inks[] = {
      [DAMA_SHAPE_GREEN] = DAMA_INK_GREEN,
      [DAMA_SHAPE_RED] = DAMA_INK_RED,
      [DAMA_SHAPE_BLUE] = DAMA_INK_BLUE,
      [DAMA_SHAPE_YELLOW] = DAMA_INK_YELLOW,
  };
  const bool arrow = shape.from != shape.to;
  return (DamaSign){arrow ? DAMA_SIGN_ARROW : DAMA_SIGN_CIRCLE,
                    inks[shape.color],
                    {shape.from, arrow, {shape.to}, {DAMA_NO_SQUARE}}};
}

DamaLayer dama_sign_layer(const DamaSign *self) {
  return self->kind < DAMA_SIGN_ARROW ? DAMA_UNDER_PIECES : DAMA_OVER_PIECES;
}

DamaBitboard dama_sign_squares(const DamaSign *self) {
  DamaBitboard squares = 0;
  for (uint8_t legs = 0; legs <= self->route.length; legs++)
    squares |= dama_bit(dama_route_square(&self->route, legs));
  return squares;
}

static DamaPoint centre(const Pen *pen, DamaSquare square) {
  return (DamaPoint){dama_geometry_column(pen->geometry, square) + 0.5,
                     dama_geometry_row(pen->geometry, square) + 0.5};
}

static void dip(const Pen *pen, uint32_t ink, double alpha) {
  if (pen->look->theme->paper)
    dama_art_set_color(pen->cr, PRINTED_INK, 1);
  else
    dama_art_set_color(pen->cr, ink, pen->look->high_contrast ? 1 : alpha);
}

static void tint(const Pen *pen, DamaSquare square, uint32_t rgb, double alpha) {
  const DamaPoint at = centre(pen, square);
  if (pen->look->theme->paper) {
    dip(pen, rgb, alpha);
    cairo_rectangle(pen->cr, at.x - 0.47, at.y - 0.47, 0.94, 0.94);
    cairo_set_line_width(pen->cr, 0.05);
    cairo_stroke(pen->cr);
  } else {
    dama_art_set_color(pen->cr, rgb, alpha);
    cairo_rectangle(pen->cr, at.x - 0.5, at.y - 0.5, 1, 1);
    cairo_fill(pen->cr);
  }
}

static void trace_stamp(cairo_t *cr, DamaSignKind kind) {
  cairo_set_line_width(cr, 0.06);
  switch (kind) {
  case DAMA_SIGN_DOT:
    cairo_set_line_width(cr, 0.28);
    cairo_move_to(cr, 0, 0);
    cairo_close_path(cr);
    break;
  case DAMA_SIGN_RING:
    cairo_arc(cr, 0, 0, 0.17, 0, 2 * G_PI);
    break;
  case DAMA_SIGN_CROSS:
    for (int side = -1; side <= 1; side += 2) {
      cairo_move_to(cr, -0.13, -0.13 * side);
      cairo_line_to(cr, 0.13, 0.13 * side);
    }
    break;
  case DAMA_SIGN_CORNERS:
    for (int corner = 0; corner < 4; corner++) {
      cairo_move_to(cr, 0.28, 0.445);
      cairo_line_to(cr, 0.445, 0.445);
      cairo_line_to(cr, 0.445, 0.28);
      cairo_rotate(cr, G_PI_2);
    }
    break;
  default:
    cairo_set_line_width(cr, 0.07);
    cairo_arc(cr, 0, 0, 0.455, 0, 2 * G_PI);
  }
}

static void stamp(const Pen *pen, DamaSquare square, DamaSignKind kind, double scale) {
  const DamaPoint at = centre(pen, square);
  cairo_save(pen->cr);
  cairo_translate(pen->cr, at.x, at.y);
  cairo_scale(pen->cr, scale, scale);
  trace_stamp(pen->cr, kind);
  cairo_stroke(pen->cr);
  cairo_restore(pen->cr);
}

static void trail(const Pen *pen, const DamaRoute *route) {
  cairo_t *cr = pen->cr;
  for (DamaBitboard left = dama_route_taken(route, route->length); left; left &= left - 1)
    stamp(pen, dama_first_square(left), DAMA_SIGN_CROSS, 1);
  for (uint8_t leg = 0; leg <= route->length; leg++) {
    const DamaPoint at = centre(pen, dama_route_square(route, leg));
    cairo_line_to(cr, at.x, at.y);
  }
  cairo_set_line_width(cr, 0.06);
  cairo_set_dash(cr, (double[]){0.001, 0.249}, 2, 0);
  cairo_stroke(cr);
}

/* `bulk` widens it all round. */
static void draw_arrow(const Pen *pen, const DamaRoute *route, bool dashed, double bulk) {
  cairo_t *cr = pen->cr;
  const DamaPoint start = centre(pen, route->from);
  const DamaPoint second = centre(pen, route->landings[0]);
  const DamaPoint bend = centre(pen, dama_route_square(route, route->length - 1));
  const DamaPoint end = centre(pen, dama_route_square(route, route->length));
  const double first_angle = atan2(second.y - start.y, second.x - start.x);

  cairo_save(cr);
  for (uint8_t leg = 1; leg < route->length; leg++) {
    const DamaPoint landing = centre(pen, dama_route_square(route, leg));
    cairo_arc(cr, landing.x, landing.y, 0.14 + bulk / 2, 0, 2 * G_PI);
    cairo_fill(cr);
  }
  cairo_move_to(cr, start.x + 0.22 * cos(first_angle), start.y + 0.22 * sin(first_angle));
  for (uint8_t leg = 1; leg < route->length; leg++) {
    const DamaPoint at = centre(pen, dama_route_square(route, leg));
    cairo_line_to(cr, at.x, at.y);
  }
  cairo_translate(cr, end.x, end.y);
  cairo_rotate(cr, atan2(end.y - bend.y, end.x - bend.x));
  cairo_line_to(cr, -0.2, 0);
  cairo_set_line_width(cr, 0.13 + bulk);
  cairo_set_dash(cr, (double[]){0.08, 0.2}, dashed ? 2 : 0, 0);
  cairo_stroke(cr);

  cairo_move_to(cr, 0.08, 0);
  cairo_line_to(cr, -0.22, -0.18);
  cairo_line_to(cr, -0.22, 0.18);
  cairo_close_path(cr);
  cairo_fill_preserve(cr);
  cairo_set_dash(cr, NULL, 0, 0);
  cairo_set_line_width(cr, 0.05 + bulk);
  cairo_stroke(cr);
  cairo_restore(cr);
}

static void arrow(const Pen *pen, const DamaSign *sign) {
  cairo_t *cr = pen->cr;
  const bool dashed = sign->kind == DAMA_SIGN_DASHED_ARROW;
  if (pen->look->theme->paper) {
    /* A white casing shows it on a black piece, and dashes stand for the colour of a warning. */
    dama_art_set_color(cr, 0xffffff, 1);
    draw_arrow(pen, &sign->route, false, 0.05);
    dip(pen, sign->ink, 1);
    draw_arrow(pen, &sign->route, dashed || sign->ink == DAMA_INK_RED, -0.03);
    return;
  }
  /* Shaft and head are opaque within a group, so that they do not show through each other. */
  cairo_push_group(cr);
  dip(pen, sign->ink, 1);
  draw_arrow(pen, &sign->route, dashed, 0);
  cairo_pop_group_to_source(cr);
  cairo_paint_with_alpha(cr, pen->look->high_contrast ? 1 : 0.8);
}

void dama_sign_draw(const DamaSign *self, cairo_t *cr, const DamaGeometry *geometry,
                    const DamaLook *look) {
  const Pen pen = {cr, geometry, look};
  const DamaRoute *route = &self->route;
  cairo_save(cr);
  cairo_new_path(cr);
  /* A group is as large as the clip. */
  const DamaArea area = dama_geometry_area(geometry, dama_sign_squares(self));
  cairo_rectangle(cr, area.x, area.y, area.width, area.height);
  cairo_clip(cr);
  cairo_translate(cr, geometry->x + geometry->frame, geometry->y + geometry->frame);
  cairo_scale(cr, geometry->cell, geometry->cell);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  switch (self->kind) {
  case DAMA_SIGN_LAST_MOVE:
    tint(&pen, route->from, LAST_TINT, 0.36);
    tint(&pen, dama_route_square(route, route->length), LAST_TINT, 0.48);
    dip(&pen, LAST_INK, 0.4);
    trail(&pen, route);
    break;
  case DAMA_SIGN_TRAIL:
    dip(&pen, DAMA_INK_NAVY, 0.6);
    trail(&pen, route);
    break;
  case DAMA_SIGN_HELD:
    tint(&pen, route->from, DAMA_INK_SKY, 0.75);
    dip(&pen, DAMA_INK_NAVY, 0.8);
    stamp(&pen, route->from, DAMA_SIGN_CIRCLE, 1);
    break;
  case DAMA_SIGN_CORNERS:
    dip(&pen, DAMA_INK_ORANGE, 1);
    stamp(&pen, route->from, self->kind, 1);
    break;
  case DAMA_SIGN_ARROW:
  case DAMA_SIGN_DASHED_ARROW:
    arrow(&pen, self);
    break;
  case DAMA_SIGN_CIRCLE:
  case DAMA_SIGN_RING:
  case DAMA_SIGN_DOT:
  case DAMA_SIGN_CROSS:
    dip(&pen, self->ink, self->ink == DAMA_INK_NAVY ? 0.62 : 0.9);
    stamp(&pen, route->from, self->kind, self->kind == DAMA_SIGN_CROSS ? 1.5 : 1);
    break;
  }
  cairo_restore(cr);
}
