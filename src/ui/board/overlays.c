#include "ui/board/overlays.h"

DamaPicture dama_board_picture(const DamaBoardState *view) {
  DamaPicture picture = {view->position, view->bottom};
  if (view->entered.length > 0) {
    dama_picture_add_route(&picture, DAMA_SIGN_TRAIL, DAMA_INK_NAVY, &view->entered);
    return picture;
  }
  dama_picture_add_route(&picture, DAMA_SIGN_LAST_MOVE, DAMA_INK_YELLOW, &view->last);
  dama_picture_add_shapes(&picture, view->shapes);
  dama_picture_add_route(&picture, DAMA_SIGN_DASHED_ARROW, DAMA_INK_RED, &view->threat);
  if (view->required.length == 0)
    dama_picture_add_route(&picture, DAMA_SIGN_ARROW, DAMA_INK_BLUE, &view->suggestion);
  return picture;
}

void dama_overlays_add_input(DamaPicture *picture, const DamaBoardState *view,
                             const DamaShape *sketch) {
  const DamaBitboard held = view->held == DAMA_NO_SQUARE ? 0 : dama_bit(view->held);
  dama_picture_add_squares(picture, DAMA_SIGN_HELD, DAMA_INK_SKY, held);
  dama_picture_add_squares(picture, DAMA_SIGN_CORNERS, DAMA_INK_ORANGE, view->must_take & ~held);
  if (sketch)
    dama_picture_add_shape(picture, *sketch);
  dama_picture_add_route(picture, DAMA_SIGN_ARROW, DAMA_INK_ORANGE, &view->required);
  /* A king's target can be the square of a piece that it takes on the way. */
  const DamaBitboard occupied = dama_position_occupied(&view->position);
  dama_picture_add_squares(picture, DAMA_SIGN_DOT, DAMA_INK_NAVY, view->landings);
  dama_picture_add_squares(picture, DAMA_SIGN_RING, DAMA_INK_NAVY, view->ends & ~occupied);
  dama_picture_add_squares(picture, DAMA_SIGN_RING, DAMA_INK_SKY, view->ends & occupied);
}

/* Each sign has a node no larger than it needs, so that a change redraws little. */
GskRenderNode *dama_overlays_node(const DamaPicture *picture, DamaLayer layer,
                                  const DamaGeometry *geometry, const DamaLook *look) {
  GtkSnapshot *snapshot = gtk_snapshot_new();
  for (guint i = 0; picture->signs && i < picture->signs->len; i++) {
    const DamaSign *sign = &g_array_index(picture->signs, DamaSign, i);
    if (dama_sign_layer(sign) != layer)
      continue;
    const DamaArea area = dama_geometry_area(geometry, dama_sign_squares(sign));
    g_autoptr(cairo_t) cr = gtk_snapshot_append_cairo(
        snapshot, &GRAPHENE_RECT_INIT(area.x, area.y, area.width, area.height));
    dama_sign_draw(sign, cr, geometry, look);
  }
  return gtk_snapshot_free_to_node(snapshot);
}
