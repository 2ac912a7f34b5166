#include "tools/training/weights-file.h"

#include <string.h>

enum { VERSION_1_BYTES = 82976, VERSION_1_WIDTH = 128 };

/* Converts to or from little-endian. */
static void copy_words(void *to, const void *from, size_t bytes) {
  for (size_t i = 0; i < bytes / sizeof(int16_t); i++)
    ((int16_t *)to)[i] = GINT16_TO_LE(((const int16_t *)from)[i]);
}

static char *describe(const DamaWeightsHeader *header) {
  return g_strdup_printf("version %u, %u inputs, width %u, %u units in %u phases, %u kinds of move "
                         "and 2^%u shapes",
                         header->version, header->features, header->width, header->hidden,
                         header->phases, header->move_kinds, header->shape_bits);
}

static bool check(const DamaWeights *self, const char *path, size_t size, GError **error) {
  const DamaWeightsHeader expected = DAMA_WEIGHTS_HEADER;
  g_autofree char *found = describe(&self->header);
  g_autofree char *wanted = describe(&expected);
  if (size < sizeof expected ||
      memcmp(self->header.magic, expected.magic, sizeof expected.magic) != 0)
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, "%s is no weights file", path);
  else if (!g_str_equal(found, wanted))
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, "%s has %s; this build needs %s", path,
                found, wanted);
  else if (size != sizeof *self)
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, "%s has %zu bytes instead of %zu", path,
                size, sizeof *self);
  else if (self->linear.score_per_logit <= 0)
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, "%s gives a man no worth", path);
  else
    return true;
  return false;
}

DamaWeights *dama_weights_new(void) {
  DamaWeights *self = g_aligned_alloc0(1, sizeof *self, alignof(DamaWeights));
  self->header = DAMA_WEIGHTS_HEADER;
  return self;
}

DamaWeights *dama_weights_read(const char *path, GError **error) {
  g_autofree char *bytes = NULL;
  size_t size = 0;
  if (!g_file_get_contents(path, &bytes, &size, error))
    return NULL;
  g_autoptr(DamaWeights) self = dama_weights_new();
  if (size == VERSION_1_BYTES && !g_str_has_prefix(bytes, "DamaEval")) {
    copy_words(G_STRUCT_MEMBER_P(self, offsetof(DamaWeights, linear)), bytes, size);
    self->header.width = VERSION_1_WIDTH;
    size = sizeof *self;
  } else {
    copy_words(self, bytes, MIN(size, sizeof *self));
  }
  return check(self, path, size, error) ? g_steal_pointer(&self) : NULL;
}

bool dama_weights_write(const DamaWeights *self, const char *path, GError **error) {
  g_autofree char *bytes = g_malloc(sizeof *self);
  copy_words(bytes, self, sizeof *self);
  return g_file_set_contents(path, bytes, sizeof *self, error);
}
