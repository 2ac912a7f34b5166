/* Square frames as a GIF that loops. Each holds only the pixels that differ from the one before. */
#pragma once

#include "render/output.h"
#include "render/palette.h"

typedef struct DamaGif DamaGif;

/* Both are lent for its life. */
DamaGif *dama_gif_new(DamaOutput *output, DamaPalette *palette, int size);
void dama_gif_add(DamaGif *self, cairo_surface_t *image, int milliseconds);
/* Ends the file and frees `self`. */
bool dama_gif_finish(DamaGif *self, GError **error);
