#include "ui/board/overlays.h"

#include "ui/board/art.h"

#include <math.h>

enum {
  LAST_TINT = 0xf8e45c,
  LAST_INK = 0x4a3410,
  HELD_TINT = 0x8fc1f7,
  TARGET_INK = 0x14498f,
  DUTY_INK = 0xd84a05,
  SUGGESTION_INK = 0x1c71d8,
  THREAT_INK = 0xc01c28,
};

/* Marks are drawn in units of one square, on a node no larger than they need. */
typedef struct {
  GtkSnapshot *snapshot;
  const DamaGeometry *geometry;
  bool high_contrast;
} Pen;

static graphene_point_t centre(const Pen *pen, DamaSquare square) {
  return GRAPHENE_POINT_INIT(dama_geometry_column(pen->geometry, square) + 0.5F,
                             dama_geometry_row(pen->geometry, square) + 0.5F);
}

static cairo_t *begin(const Pen *pen, DamaBitboard squares, uint32_t ink, double alpha) {
  const DamaGeometry *geometry = pen->geometry;
  graphene_rect_t bounds = dama_geometry_rect(geometry, dama_first_square(squares));
  for (; squares; squares &= squares - 1) {
    const graphene_rect_t rect = dama_geometry_rect(geometry, dama_first_square(squares));
    graphene_rect_union(&bounds, &rect, &bounds);
  }
  cairo_t *cr = gtk_snapshot_append_cairo(pen->snapshot, &bounds);
  cairo_translate(cr, geometry->x + geometry->frame, geometry->y + geometry->frame);
  cairo_scale(cr, geometry->cell, geometry->cell);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  dama_art_set_color(cr, ink, pen->high_contrast ? 1 : alpha);
  return cr;
}

static void tint(const Pen *pen, DamaSquare square, uint32_t rgb, float alpha) {
  const graphene_rect_t rect = dama_geometry_rect(pen->geometry, square);
  const GdkRGBA color = {(rgb >> 16) / 255.0F, (rgb >> 8 & 0xffU) / 255.0F, (rgb & 0xffU) / 255.0F,
                         alpha};
  gtk_snapshot_append_color(pen->snapshot, &color, &rect);
}

typedef enum { DOT, RING, WIDE_RING, CROSS, CORNERS } Sign;

static void trace_sign(cairo_t *cr, Sign sign) {
  switch (sign) {
  case DOT:
    cairo_set_line_width(cr, 0.28);
    cairo_move_to(cr, 0, 0);
    cairo_close_path(cr);
    break;
  case RING:
  case WIDE_RING:
    cairo_set_line_width(cr, sign == RING ? 0.055 : 0.07);
    cairo_arc(cr, 0, 0, sign == RING ? 0.17 : 0.455, 0, 2 * G_PI);
    break;
  case CROSS:
    cairo_set_line_width(cr, 0.06);
    for (int side = -1; side <= 1; side += 2) {
      cairo_move_to(cr, -0.13, -0.13 * side);
      cairo_line_to(cr, 0.13, 0.13 * side);
    }
    break;
  case CORNERS:
    cairo_set_line_width(cr, 0.06);
    for (int corner = 0; corner < 4; corner++) {
      cairo_move_to(cr, 0.28, 0.445);
      cairo_line_to(cr, 0.445, 0.445);
      cairo_line_to(cr, 0.445, 0.28);
      cairo_rotate(cr, G_PI_2);
    }
    break;
  }
}

static void stamp(const Pen *pen, DamaBitboard squares, Sign sign, uint32_t ink, double alpha) {
  for (; squares; squares &= squares - 1) {
    const DamaSquare square = dama_first_square(squares);
    const graphene_point_t at = centre(pen, square);
    cairo_t *cr = begin(pen, dama_bit(square), ink, alpha);
    cairo_translate(cr, at.x, at.y);
    trace_sign(cr, sign);
    cairo_stroke(cr);
    cairo_destroy(cr);
  }
}

static DamaBitboard visited(const DamaRoute *route) {
  DamaBitboard squares = 0;
  for (uint8_t legs = 0; legs <= route->length; legs++)
    squares |= dama_bit(dama_route_square(route, legs));
  return squares;
}

/* A dotted track, with a cross where each piece was taken. */
static void trail(const Pen *pen, const DamaRoute *route, uint32_t ink, double alpha) {
  cairo_t *cr = begin(pen, visited(route), ink, alpha);
  for (uint8_t leg = 0; leg <= route->length; leg++) {
    const graphene_point_t at = centre(pen, dama_route_square(route, leg));
    cairo_line_to(cr, at.x, at.y);
  }
  cairo_set_line_width(cr, 0.06);
  cairo_set_dash(cr, (double[]){0, 0.25}, 2, 0);
  cairo_stroke(cr);
  cairo_destroy(cr);
  stamp(pen, dama_route_taken(route, route->length), CROSS, ink, alpha);
}

static void arrow(const Pen *pen, const DamaRoute *route, uint32_t ink, bool dashed) {
  if (route->length == 0)
    return;
  const graphene_point_t start = centre(pen, route->from);
  const graphene_point_t second = centre(pen, route->landings[0]);
  const graphene_point_t bend = centre(pen, dama_route_square(route, route->length - 1));
  const graphene_point_t end = centre(pen, dama_route_square(route, route->length));
  const double first_angle = atan2f(second.y - start.y, second.x - start.x);

  /* Shaft and head are opaque within a group, so that they do not show through each other. */
  gtk_snapshot_push_opacity(pen->snapshot, pen->high_contrast ? 1 : 0.8);
  cairo_t *cr = begin(pen, visited(route), ink, 1);
  for (uint8_t leg = 1; leg < route->length; leg++) {
    const graphene_point_t landing = centre(pen, dama_route_square(route, leg));
    cairo_arc(cr, landing.x, landing.y, 0.14, 0, 2 * G_PI);
    cairo_fill(cr);
  }
  cairo_move_to(cr, start.x + 0.22 * cos(first_angle), start.y + 0.22 * sin(first_angle));
  for (uint8_t leg = 1; leg < route->length; leg++) {
    const graphene_point_t at = centre(pen, dama_route_square(route, leg));
    cairo_line_to(cr, at.x, at.y);
  }
  cairo_translate(cr, end.x, end.y);
  cairo_rotate(cr, atan2f(end.y - bend.y, end.x - bend.x));
  cairo_line_to(cr, -0.2, 0);
  cairo_set_line_width(cr, 0.13);
  cairo_set_dash(cr, (double[]){0.08, 0.2}, dashed ? 2 : 0, 0);
  cairo_stroke(cr);

  cairo_move_to(cr, 0.08, 0);
  cairo_line_to(cr, -0.22, -0.18);
  cairo_line_to(cr, -0.22, 0.18);
  cairo_close_path(cr);
  cairo_fill_preserve(cr);
  cairo_set_dash(cr, NULL, 0, 0);
  cairo_set_line_width(cr, 0.05);
  cairo_stroke(cr);
  cairo_destroy(cr);
  gtk_snapshot_pop(pen->snapshot);
}

static void shape(const Pen *pen, const DamaShape *drawn) {
  static const uint32_t inks[] = {
      [DAMA_SHAPE_GREEN] = 0x1a8450,
      [DAMA_SHAPE_RED] = THREAT_INK,
      [DAMA_SHAPE_BLUE] = SUGGESTION_INK,
      [DAMA_SHAPE_YELLOW] = 0xe5a50a,
  };
  const DamaRoute line = {.from = drawn->from, .length = 1, .landings = {drawn->to}};
  if (drawn->from == drawn->to)
    stamp(pen, dama_bit(drawn->to), WIDE_RING, inks[drawn->color], 0.9);
  else
    arrow(pen, &line, inks[drawn->color], false);
}

GskRenderNode *dama_overlays_under(const DamaBoardState *view, const DamaGeometry *geometry,
                                   bool high_contrast) {
  const Pen pen = {gtk_snapshot_new(), geometry, high_contrast};
  if (view->last.length > 0 && view->entered.length == 0) {
    tint(&pen, view->last.from, LAST_TINT, 0.36F);
    tint(&pen, dama_route_square(&view->last, view->last.length), LAST_TINT, 0.48F);
    trail(&pen, &view->last, LAST_INK, 0.4);
  }
  if (view->entered.length > 0)
    trail(&pen, &view->entered, TARGET_INK, 0.6);
  DamaBitboard must_take = view->must_take;
  if (view->held != DAMA_NO_SQUARE) {
    must_take &= ~dama_bit(view->held);
    tint(&pen, view->held, HELD_TINT, 0.75F);
    stamp(&pen, dama_bit(view->held), WIDE_RING, TARGET_INK, 0.8);
  }
  stamp(&pen, must_take, CORNERS, DUTY_INK, 1);
  return gtk_snapshot_free_to_node(pen.snapshot);
}

GskRenderNode *dama_overlays_over(const DamaBoardState *view, const DamaShape *sketch,
                                  const DamaGeometry *geometry, bool high_contrast) {
  const Pen pen = {gtk_snapshot_new(), geometry, high_contrast};
  if (view->entered.length == 0) {
    for (guint i = 0; i < view->shapes->len; i++)
      shape(&pen, &g_array_index(view->shapes, DamaShape, i));
    arrow(&pen, &view->threat, THREAT_INK, true);
    if (view->required.length == 0)
      arrow(&pen, &view->suggestion, SUGGESTION_INK, false);
  }
  if (sketch)
    shape(&pen, sketch);
  arrow(&pen, &view->required, DUTY_INK, false);
  /* A king's target can be the square of a piece that it takes on the way. */
  const DamaBitboard occupied = dama_position_occupied(&view->position);
  stamp(&pen, view->landings, DOT, TARGET_INK, 0.62);
  stamp(&pen, view->ends & ~occupied, RING, TARGET_INK, 0.62);
  stamp(&pen, view->ends & occupied, RING, HELD_TINT, 1);
  return gtk_snapshot_free_to_node(pen.snapshot);
}
