/* The signs that a board's state calls for. */
#pragma once

#include "render/picture.h"
#include "session/board/board-model.h"

#include <gtk/gtk.h>

/* The position with the last move and all arrows and circles. */
DamaPicture dama_board_picture(const DamaBoardState *view);

/* Adds what guides the entering of a move. `sketch` is a shape that is being drawn, or NULL. */
void dama_overlays_add_input(DamaPicture *picture, const DamaBoardState *view,
                             const DamaShape *sketch);

/* A new node, or NULL where there is nothing to draw. */
GskRenderNode *dama_overlays_node(const DamaPicture *picture, DamaLayer layer,
                                  const DamaGeometry *geometry, const DamaLook *look);
