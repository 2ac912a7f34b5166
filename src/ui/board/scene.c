#include "ui/board/scene.h"

#include "render/flight.h"
#include "ui/board/overlays.h"

#include <math.h>
#include <string.h>

cairo_t *dama_canvas_new(int size, int scale) {
  cairo_surface_t *surface =
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, size * scale, size * scale);
  cairo_surface_set_device_scale(surface, scale, scale);
  cairo_t *cr = cairo_create(surface);
  cairo_surface_destroy(surface);
  return cr;
}

GdkTexture *dama_canvas_finish(cairo_t *cr) {
  cairo_surface_t *surface = cairo_surface_reference(cairo_get_target(cr));
  cairo_destroy(cr);
  cairo_surface_flush(surface);
  const int size = cairo_image_surface_get_height(surface);
  const size_t stride = (size_t)cairo_image_surface_get_stride(surface);
  g_autoptr(GBytes) pixels =
      g_bytes_new_with_free_func(cairo_image_surface_get_data(surface), stride * (size_t)size,
                                 (GDestroyNotify)cairo_surface_destroy, surface);
  return gdk_memory_texture_new(size, size, GDK_MEMORY_DEFAULT, pixels, stride);
}

/* Frees `cr`, and returns a node at the origin. GTK's software renderer converts each texture anew
 * in every frame, also outside the part that changed, but takes a cairo surface as it is. */
static GskRenderNode *finish_artwork(const DamaScene *self, cairo_t *cr, int size) {
  const graphene_rect_t bounds = GRAPHENE_RECT_INIT(0, 0, size, size);
  if (!self->software) {
    g_autoptr(GdkTexture) texture = dama_canvas_finish(cr);
    return gsk_texture_node_new(texture, &bounds);
  }
  GskRenderNode *node = gsk_cairo_node_new(&bounds);
  g_autoptr(cairo_t) recorder = gsk_cairo_node_get_draw_context(node);
  cairo_set_source_surface(recorder, cairo_get_target(cr), 0, 0);
  cairo_paint(recorder);
  cairo_destroy(cr);
  return node;
}

static void add_artwork(GtkSnapshot *snapshot, GskRenderNode *node, double x, double y,
                        double scale) {
  gtk_snapshot_save(snapshot);
  gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(x, y));
  gtk_snapshot_scale(snapshot, (float)scale, (float)scale);
  gtk_snapshot_append_node(snapshot, node);
  gtk_snapshot_restore(snapshot);
}

void dama_scene_forget_marks(DamaScene *self) {
  self->marked = false;
  g_clear_pointer(&self->under, gsk_render_node_unref);
  g_clear_pointer(&self->over, gsk_render_node_unref);
}

void dama_scene_clear(DamaScene *self) {
  dama_scene_forget_marks(self);
  g_clear_pointer(&self->board, gsk_render_node_unref);
  for (size_t side = 0; side < 2; side++)
    for (size_t king = 0; king < 2; king++)
      g_clear_pointer(&self->pieces[side][king], gsk_render_node_unref);
}

void dama_scene_configure(DamaScene *self, DamaGeometry geometry, DamaLook look, int scale) {
  if (memcmp(&geometry, &self->geometry, sizeof geometry) != 0 || scale != self->scale ||
      look.theme != self->look.theme || look.font != self->look.font ||
      look.coordinates != self->look.coordinates || look.high_contrast != self->look.high_contrast)
    dama_scene_clear(self);
  self->geometry = geometry;
  self->look = look;
  self->scale = scale;
}

static void add_board(DamaScene *self, GtkSnapshot *snapshot) {
  const DamaGeometry *geometry = &self->geometry;
  if (!self->board) {
    cairo_t *cr = dama_canvas_new(geometry->size, self->scale);
    dama_art_board(cr, geometry, &self->look);
    self->board = finish_artwork(self, cr, geometry->size);
  }
  add_artwork(snapshot, self->board, geometry->x, geometry->y, 1);
}

/* The piece that stands on `square` of `position`, drawn at `corner` and enlarged by `growth`. */
static void add_piece(DamaScene *self, GtkSnapshot *snapshot, const DamaPosition *position,
                      DamaSquare square, DamaPoint corner, double growth) {
  const DamaSide side = position->pieces[DAMA_WHITE] & dama_bit(square) ? DAMA_WHITE : DAMA_BLACK;
  const bool king = position->kings & dama_bit(square);
  GskRenderNode **node = &self->pieces[side][king];
  if (!*node) {
    cairo_t *cr = dama_canvas_new(self->geometry.cell, self->scale);
    dama_art_piece(cr, self->geometry.cell, side, king, self->look.high_contrast);
    *node = finish_artwork(self, cr, self->geometry.cell);
  }
  const double outset = growth / 2 * self->geometry.cell;
  add_artwork(snapshot, *node, corner.x - outset, corner.y - outset, 1 + growth);
}

static void add_standing(DamaScene *self, GtkSnapshot *snapshot, const DamaPosition *position,
                         DamaBitboard squares) {
  for (squares &= dama_position_occupied(position); squares; squares &= squares - 1) {
    const DamaSquare square = dama_first_square(squares);
    add_piece(self, snapshot, position, square, dama_geometry_corner(&self->geometry, square), 0);
  }
}

static void add_fading(DamaScene *self, GtkSnapshot *snapshot, const DamaPosition *position,
                       DamaSquare square, double opacity, double growth) {
  gtk_snapshot_push_opacity(snapshot, opacity);
  add_piece(self, snapshot, position, square, dama_geometry_corner(&self->geometry, square),
            growth);
  gtk_snapshot_pop(snapshot);
}

static void add_travel(DamaScene *self, GtkSnapshot *snapshot, const DamaTravel *travel,
                       double progress) {
  const DamaFlight flight = dama_flight(&self->geometry, &travel->before, &travel->route, progress);
  add_standing(self, snapshot, &flight.position, flight.standing);
  if (flight.victim != DAMA_NO_SQUARE)
    add_fading(self, snapshot, &flight.position, flight.victim, flight.victim_opacity,
               flight.victim_growth);
  add_piece(self, snapshot, &flight.position, flight.mover, flight.corner, flight.growth);
}

/* Light inside dark, so that it shows on every square. */
static void add_outline(DamaScene *self, GtkSnapshot *snapshot, DamaSquare square) {
  const GdkRGBA inks[] = {{0.08F, 0.29F, 0.56F, 1}, {1, 1, 1, 1}};
  const DamaPoint corner = dama_geometry_corner(&self->geometry, square);
  const graphene_rect_t rect =
      GRAPHENE_RECT_INIT(corner.x, corner.y, self->geometry.cell, self->geometry.cell);
  const float width = MAX(2, roundf((float)self->geometry.cell / 28));
  GskRoundedRect outline;
  gsk_rounded_rect_init_from_rect(&outline, &rect, 2 * width);
  gsk_rounded_rect_shrink(&outline, -width, -width, -width, -width);
  for (size_t i = 0; i < G_N_ELEMENTS(inks); i++) {
    gtk_snapshot_append_border(snapshot, &outline, (float[]){width, width, width, width},
                               (GdkRGBA[]){inks[i], inks[i], inks[i], inks[i]});
    gsk_rounded_rect_shrink(&outline, width, width, width, width);
  }
}

static void add_node(GtkSnapshot *snapshot, GskRenderNode *node) {
  if (node)
    gtk_snapshot_append_node(snapshot, node);
}

void dama_scene_snapshot(DamaScene *self, GtkSnapshot *snapshot, const DamaBoardState *view,
                         const DamaMotion *motion) {
  add_board(self, snapshot);
  if (view->veiled)
    return;
  if (motion->travelling) {
    add_travel(self, snapshot, &view->travel, motion->progress);
  } else {
    if (!self->marked) {
      g_auto(DamaPicture) picture = dama_board_picture(view);
      dama_overlays_add_input(&picture, view, motion->sketching ? &motion->sketch : NULL);
      self->under = dama_overlays_node(&picture, DAMA_UNDER_PIECES, &self->geometry, &self->look);
      self->over = dama_overlays_node(&picture, DAMA_OVER_PIECES, &self->geometry, &self->look);
      self->marked = true;
    }
    add_node(snapshot, self->under);
    add_standing(self, snapshot, &view->position, ~(motion->carrying ? dama_bit(view->held) : 0));
    if (motion->carrying)
      add_fading(self, snapshot, &view->position, view->held, 0.3, 0);
    add_node(snapshot, self->over);
  }
  if (motion->outlined != DAMA_NO_SQUARE)
    add_outline(self, snapshot, motion->outlined);
  if (motion->carrying) {
    const double half = self->geometry.cell / 2.0;
    add_piece(self, snapshot, &view->position, view->held,
              (DamaPoint){motion->pointer.x - half, motion->pointer.y - half}, 0.12);
  }
}
