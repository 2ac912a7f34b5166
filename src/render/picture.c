#include "render/picture.h"

DamaPicture dama_picture_of_node(const DamaNode *node, DamaSide bottom) {
  DamaPicture picture = {node->position, bottom};
  if (node->parent) {
    const DamaRoute last = dama_route(&node->parent->position, node->move);
    dama_picture_add_route(&picture, DAMA_SIGN_LAST_MOVE, DAMA_INK_YELLOW, &last);
  }
  dama_picture_add_shapes(&picture, node->shapes);
  return picture;
}

DamaPicture dama_picture_copy(const DamaPicture *self) {
  return (DamaPicture){self->position, self->bottom,
                       self->signs ? g_array_copy(self->signs) : NULL};
}

void dama_picture_clear(DamaPicture *self) {
  g_clear_pointer(&self->signs, g_array_unref);
}

static void add(DamaPicture *self, DamaSign sign) {
  if (!self->signs)
    self->signs = g_array_new(FALSE, FALSE, sizeof sign);
  g_array_append_val(self->signs, sign);
}

void dama_picture_add_route(DamaPicture *self, DamaSignKind kind, DamaInk ink,
                            const DamaRoute *route) {
  if (route->length > 0)
    add(self, (DamaSign){kind, ink, *route});
}

void dama_picture_add_squares(DamaPicture *self, DamaSignKind kind, DamaInk ink,
                              DamaBitboard squares) {
  for (; squares; squares &= squares - 1)
    add(self, (DamaSign){kind, ink, {.from = dama_first_square(squares)}});
}

void dama_picture_add_shape(DamaPicture *self, DamaShape shape) {
  add(self, dama_sign_from_shape(shape));
}

void dama_picture_add_shapes(DamaPicture *self, const GArray *shapes) {
  for (guint i = 0; shapes && i < shapes->len; i++)
    dama_picture_add_shape(self, g_array_index(shapes, DamaShape, i));
}

/* Pixels for an image; in SVG, one drawing that all such pieces refer to. */
static cairo_surface_t *sprite(DamaPainter *self, cairo_t *target, DamaSide side, bool king) {
  cairo_surface_t **surface = &self->pieces[side][king];
  if (!*surface) {
    const int cell = self->geometry->cell;
    *surface = cairo_surface_create_similar(cairo_get_target(target), CAIRO_CONTENT_COLOR_ALPHA,
                                            cell, cell);
    g_autoptr(cairo_t) cr = cairo_create(*surface);
    dama_art_piece(cr, cell, side, king, self->look->high_contrast);
  }
  return *surface;
}

/* The piece that stands on `square` of `position`. */
static void draw_piece(DamaPainter *self, cairo_t *cr, const DamaPosition *position,
                       DamaSquare square, DamaPoint corner, double growth, double opacity) {
  const DamaSide side = position->pieces[DAMA_WHITE] & dama_bit(square) ? DAMA_WHITE : DAMA_BLACK;
  const bool king = position->kings & dama_bit(square);
  const int cell = self->geometry->cell;
  cairo_save(cr);
  cairo_translate(cr, corner.x - growth * cell / 2, corner.y - growth * cell / 2);
  cairo_scale(cr, 1 + growth, 1 + growth);
  if (self->look->theme->paper) {
    dama_art_printed_piece(cr, cell, side, king);
  } else if (cairo_surface_get_type(cairo_get_target(cr)) == CAIRO_SURFACE_TYPE_RECORDING) {
    dama_art_piece(cr, cell, side, king, self->look->high_contrast);
  } else {
    cairo_set_source_surface(cr, sprite(self, cr, side, king), 0, 0);
    cairo_paint_with_alpha(cr, opacity);
  }
  cairo_restore(cr);
}

static void draw_standing(DamaPainter *self, cairo_t *cr, const DamaPosition *position,
                          DamaBitboard squares) {
  for (; squares; squares &= squares - 1) {
    const DamaSquare square = dama_first_square(squares);
    draw_piece(self, cr, position, square, dama_geometry_corner(self->geometry, square), 0, 1);
  }
}

static void draw_signs(const DamaPainter *self, cairo_t *cr, const GArray *signs, DamaLayer layer) {
  for (guint i = 0; signs && i < signs->len; i++) {
    const DamaSign *sign = &g_array_index(signs, DamaSign, i);
    if (dama_sign_layer(sign) == layer)
      dama_sign_draw(sign, cr, self->geometry, self->look);
  }
}

void dama_painter_draw_picture(DamaPainter *self, cairo_t *cr, const DamaPicture *picture) {
  draw_signs(self, cr, picture->signs, DAMA_UNDER_PIECES);
  draw_standing(self, cr, &picture->position, dama_position_occupied(&picture->position));
  draw_signs(self, cr, picture->signs, DAMA_OVER_PIECES);
}

void dama_painter_draw_flight(DamaPainter *self, cairo_t *cr, const DamaFlight *flight) {
  draw_standing(self, cr, &flight->position, flight->standing);
  if (flight->victim != DAMA_NO_SQUARE)
    draw_piece(self, cr, &flight->position, flight->victim,
               dama_geometry_corner(self->geometry, flight->victim), flight->victim_growth,
               flight->victim_opacity);
  draw_piece(self, cr, &flight->position, flight->mover, flight->corner, flight->growth, 1);
}

void dama_painter_clear(DamaPainter *self) {
  for (size_t side = 0; side < 2; side++)
    for (size_t king = 0; king < 2; king++)
      g_clear_pointer(&self->pieces[side][king], cairo_surface_destroy);
}

void dama_picture_draw(const DamaPicture *self, cairo_t *cr, const DamaGeometry *geometry,
                       const DamaLook *look) {
  g_auto(DamaPainter) painter = {geometry, look};
  cairo_save(cr);
  cairo_translate(cr, geometry->x, geometry->y);
  dama_art_board(cr, geometry, look);
  cairo_restore(cr);
  dama_painter_draw_picture(&painter, cr, self);
}
