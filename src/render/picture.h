/* A position with its signs, as a still diagram shows it. */
#pragma once

#include "render/flight.h"
#include "render/sign.h"

/* Begin one as `g_auto(DamaPicture) picture = {position, bottom};`. */
typedef struct {
  DamaPosition position;
  DamaSide bottom;
  GArray *signs; /* of DamaSign, in the order of drawing; or NULL */
} DamaPicture;

/* The node's position, with the move that led to it and its arrows and circles. */
DamaPicture dama_picture_of_node(const DamaNode *node, DamaSide bottom);
DamaPicture dama_picture_copy(const DamaPicture *self);
void dama_picture_clear(DamaPicture *self);

/* A route of length 0 adds nothing. */
void dama_picture_add_route(DamaPicture *self, DamaSignKind kind, DamaInk ink,
                            const DamaRoute *route);
void dama_picture_add_squares(DamaPicture *self, DamaSignKind kind, DamaInk ink,
                              DamaBitboard squares);
void dama_picture_add_shape(DamaPicture *self, DamaShape shape);
/* `shapes` holds DamaShape, or is NULL. */
void dama_picture_add_shapes(DamaPicture *self, const GArray *shapes);

/* The board with all that is on it. */
void dama_picture_draw(const DamaPicture *self, cairo_t *cr, const DamaGeometry *geometry,
                       const DamaLook *look);

/* For many frames over one drawing of the board. On an image, it draws each kind of piece
 * only once. */
typedef struct {
  const DamaGeometry *geometry;
  const DamaLook *look;
  cairo_surface_t *pieces[2][2]; /* by side, then man and king; NULL at first */
} DamaPainter;

void dama_painter_draw_picture(DamaPainter *self, cairo_t *cr, const DamaPicture *picture);
void dama_painter_draw_flight(DamaPainter *self, cairo_t *cr, const DamaFlight *flight);
void dama_painter_clear(DamaPainter *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DamaPicture, dama_picture_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DamaPainter, dama_painter_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_t, cairo_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)
