/* One frame of the board. The artwork is kept as images and the marks as nodes, so that a frame
 * of an animation only copies pixels. */
#pragma once

#include "render/art.h"
#include "session/board/board-model.h"

#include <gtk/gtk.h>

/* A clear square to draw on, with `scale` pixels to the unit. Pass it to dama_canvas_finish(). */
cairo_t *dama_canvas_new(int size, int scale);
/* Frees `cr` and returns what was drawn. */
GdkTexture *dama_canvas_finish(cairo_t *cr);

/* What the widget adds to the model's view. */
typedef struct {
  bool travelling;
  double progress; /* of the travel, in legs */
  bool carrying;   /* the held piece is at `pointer` */
  graphene_point_t pointer;
  bool sketching;
  DamaShape sketch;
  DamaSquare outlined; /* the keyboard's cursor or the square under a carried piece, if any */
} DamaMotion;

/* Starts zeroed. */
typedef struct {
  DamaGeometry geometry;
  DamaLook look;
  int scale;
  bool software; /* GTK draws without a graphics card; set it before a frame */
  GskRenderNode *board;
  GskRenderNode *pieces[2][2]; /* by side, then man and king */
  bool marked;
  GskRenderNode *under, *over;
} DamaScene;

void dama_scene_clear(DamaScene *self);
/* Drops whatever was drawn for other values. */
void dama_scene_configure(DamaScene *self, DamaGeometry geometry, DamaLook look, int scale);
/* Call it when the view or the sketch has changed. */
void dama_scene_forget_marks(DamaScene *self);
void dama_scene_snapshot(DamaScene *self, GtkSnapshot *snapshot, const DamaBoardState *view,
                         const DamaMotion *motion);
