#include "render/gif.h"

#include <gif_lib.h>

enum { UNCHANGED = DAMA_PALETTE_COLORS, BITS = 8 };

struct DamaGif {
  GifFileType *file;
  DamaOutput *output;
  DamaPalette *palette;
  int size;
  int failure;     /* giflib's code for the first */
  uint32_t *shown; /* the frame before; zeros, which no opaque pixel is, at first */
};

static int write_bytes(GifFileType *file, const GifByteType *bytes, int length) {
  return dama_output_write(file->UserData, bytes, length) ? length : 0;
}

static void check(DamaGif *self, int status) {
  if (status == GIF_ERROR && !self->failure)
    self->failure = self->file->Error;
}

DamaGif *dama_gif_new(DamaOutput *output, DamaPalette *palette, int size) {
  DamaGif *self = g_new0(DamaGif, 1);
  *self = (DamaGif){.output = output, .palette = palette, .size = size};
  self->shown = g_new0(uint32_t, (size_t)size * size);
  self->file = EGifOpen(output, write_bytes, &self->failure);
  if (!self->file)
    return self;
  GifColorType colors[1 << BITS] = {{0}};
  for (size_t i = 0; i < DAMA_PALETTE_COLORS; i++) {
    const uint32_t color = dama_palette_color(palette, (uint8_t)i);
    colors[i] = (GifColorType){color >> 16 & 0xffU, color >> 8 & 0xffU, color & 0xffU};
  }
  const ColorMapObject map = {.ColorCount = 1 << BITS, .BitsPerPixel = BITS, .Colors = colors};
  static const char application[] = "NETSCAPE2.0";
  static const GifByteType for_ever[] = {1, 0, 0};
  EGifSetGifVersion(self->file, true);
  check(self, EGifPutScreenDesc(self->file, size, size, BITS, 0, &map));
  check(self, EGifPutExtensionLeader(self->file, APPLICATION_EXT_FUNC_CODE));
  check(self, EGifPutExtensionBlock(self->file, sizeof application - 1, application));
  check(self, EGifPutExtensionBlock(self->file, sizeof for_ever, for_ever));
  check(self, EGifPutExtensionTrailer(self->file));
  return self;
}

typedef struct {
  int left, top, right, bottom; /* all inside */
} Box;

/* A frame needs at least one pixel. */
static Box find_change(const DamaGif *self, const uint32_t *pixels) {
  Box box = {self->size, self->size, -1, -1};
  for (int y = 0; y < self->size; y++) {
    const uint32_t *row = pixels + (size_t)y * self->size;
    const uint32_t *old = self->shown + (size_t)y * self->size;
    if (memcmp(row, old, self->size * sizeof *row) == 0)
      continue;
    int left = 0;
    int right = self->size - 1;
    while (row[left] == old[left])
      left++;
    while (row[right] == old[right])
      right--;
    box = (Box){MIN(box.left, left), MIN(box.top, y), MAX(box.right, right), y};
  }
  return box.right < 0 ? (Box){0} : box;
}

void dama_gif_add(DamaGif *self, cairo_surface_t *image, int milliseconds) {
  if (self->failure)
    return;
  cairo_surface_flush(image);
  const uint32_t *pixels = (const uint32_t *)cairo_image_surface_get_data(image);
  const Box box = find_change(self, pixels);
  const int width = box.right - box.left + 1;

  const GraphicsControlBlock control = {.DisposalMode = DISPOSE_DO_NOT,
                                        .DelayTime = milliseconds / 10,
                                        .TransparentColor = UNCHANGED};
  GifByteType block[4];
  const int length = (int)EGifGCBToExtension(&control, block);
  check(self, EGifPutExtension(self->file, GRAPHICS_EXT_FUNC_CODE, length, block));
  check(self, EGifPutImageDesc(self->file, box.left, box.top, width, box.bottom - box.top + 1,
                               false, NULL));
  g_autofree GifPixelType *line = g_new(GifPixelType, width);
  for (int y = box.top; y <= box.bottom && !self->failure; y++) {
    const size_t start = (size_t)y * self->size + box.left;
    for (int x = 0; x < width; x++) {
      const uint32_t pixel = pixels[start + x];
      line[x] =
          pixel == self->shown[start + x] ? UNCHANGED : dama_palette_nearest(self->palette, pixel);
      self->shown[start + x] = pixel;
    }
    check(self, EGifPutLine(self->file, line, width));
  }
}

bool dama_gif_finish(DamaGif *self, GError **error) {
  int closing = 0;
  if (self->file)
    EGifCloseFile(self->file, &closing);
  const int failure = self->failure ? self->failure : closing;
  const bool written = dama_output_check(self->output, error);
  if (written && failure)
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, GifErrorString(failure));
  g_free(self->shown);
  g_free(self);
  return written && !failure;
}
