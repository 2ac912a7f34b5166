#include "render/palette.h"

#include <math.h>

/* Colours that agree in the six upper bits of each channel share a bin. */
enum { BINS = 1 << 18 };

typedef struct {
  uint32_t color; /* the first that fell into it */
  uint32_t pixels;
  uint8_t nearest; /* its index plus one, once known */
} Bin;

struct DamaPalette {
  Bin bins[BINS];
  uint32_t colors[DAMA_PALETTE_COLORS];
};

DamaPalette *dama_palette_new(void) {
  return g_new0(DamaPalette, 1);
}

void dama_palette_free(DamaPalette *self) {
  g_free(self);
}

static Bin *bin_of(DamaPalette *self, uint32_t color) {
  return &self->bins[(color >> 6 & 0x3f000U) | (color >> 4 & 0xfc0U) | (color >> 2 & 0x3fU)];
}

static int32_t distance(uint32_t a, uint32_t b) {
  int32_t sum = 0;
  for (uint32_t shift = 0; shift < 24; shift += 8) {
    const int32_t difference = (int32_t)(a >> shift & 0xffU) - (int32_t)(b >> shift & 0xffU);
    sum += difference * difference;
  }
  return sum;
}

void dama_palette_sample(DamaPalette *self, cairo_surface_t *image) {
  cairo_surface_flush(image);
  const uint32_t *pixels = (const uint32_t *)cairo_image_surface_get_data(image);
  const int count = cairo_image_surface_get_width(image) * cairo_image_surface_get_height(image);
  for (int i = 0; i < count; i++) {
    Bin *bin = bin_of(self, pixels[i]);
    if (bin->pixels++ == 0)
      bin->color = pixels[i] & 0xffffffU;
  }
}

typedef struct {
  uint32_t color;
  double weight;
  int32_t error; /* its distance from the colours chosen so far */
} Candidate;

/* Each next colour is the one that is served worst. The root lets a small arrow count beside the
 * wide squares. */
void dama_palette_choose(DamaPalette *self) {
  g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
  for (const Bin *bin = self->bins; bin < self->bins + BINS; bin++)
    if (bin->pixels > 0)
      g_array_append_vals(candidates, &(Candidate){bin->color, sqrt(bin->pixels), INT32_MAX}, 1);
  for (size_t chosen = 0; chosen < DAMA_PALETTE_COLORS; chosen++) {
    double worst = -1;
    for (guint i = 0; i < candidates->len; i++) {
      Candidate *candidate = &g_array_index(candidates, Candidate, i);
      if (chosen > 0)
        candidate->error =
            MIN(candidate->error, distance(candidate->color, self->colors[chosen - 1]));
      if (candidate->weight * candidate->error > worst) {
        worst = candidate->weight * candidate->error;
        self->colors[chosen] = candidate->color;
      }
    }
  }
}

uint32_t dama_palette_color(const DamaPalette *self, uint8_t index) {
  return self->colors[index];
}

uint8_t dama_palette_nearest(DamaPalette *self, uint32_t color) {
  Bin *bin = bin_of(self, color);
  if (!bin->nearest) {
    int32_t least = INT32_MAX;
    for (size_t i = 0; i < DAMA_PALETTE_COLORS; i++)
      if (distance(color, self->colors[i]) < least) {
        least = distance(color, self->colors[i]);
        bin->nearest = (uint8_t)(i + 1);
      }
  }
  return bin->nearest - 1;
}
