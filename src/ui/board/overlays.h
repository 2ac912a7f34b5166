/* What is drawn on the board besides the pieces. Each mark has a shape of its own, so that none
 * depends on its colour. Both return a new node, or NULL where there is nothing to draw. */
#pragma once

#include "session/board/board-model.h"
#include "ui/board/geometry.h"

/* Under the pieces: the last move, the held piece, the pieces that must capture. */
GskRenderNode *dama_overlays_under(const DamaBoardState *view, const DamaGeometry *geometry,
                                   bool high_contrast);
/* Over the pieces: targets, arrows and circles. `sketch` is a shape that is being drawn, or NULL.
 */
GskRenderNode *dama_overlays_over(const DamaBoardState *view, const DamaShape *sketch,
                                  const DamaGeometry *geometry, bool high_contrast);
