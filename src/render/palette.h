/* The few colours that stand for all those of some pictures. */
#pragma once

#include <cairo.h>
#include <glib.h>
#include <stdint.h>

enum { DAMA_PALETTE_COLORS = 255 };

typedef struct DamaPalette DamaPalette;

DamaPalette *dama_palette_new(void);
void dama_palette_free(DamaPalette *self);

/* Show it opaque images, then let it choose. */
void dama_palette_sample(DamaPalette *self, cairo_surface_t *image);
void dama_palette_choose(DamaPalette *self);

/* Colours are 0xRRGGBB; a higher byte is ignored. */
uint32_t dama_palette_color(const DamaPalette *self, uint8_t index);
uint8_t dama_palette_nearest(DamaPalette *self, uint32_t color);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaPalette, dama_palette_free)
