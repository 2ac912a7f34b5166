#include "tools/training/weights-file.h"

/* Converts to or from little-endian. */
static void copy_words(void *to, const void *from, size_t bytes) {
  for (size_t i = 0; i < bytes / sizeof(int16_t); i++)
    ((int16_t *)to)[i] = GINT16_TO_LE(((const int16_t *)from)[i]);
}

bool dama_weights_read(const char *path, DamaWeightsFile *storage, DamaWeights *weights,
                       GError **error) {
  g_autofree char *bytes = NULL;
  size_t size = 0;
  if (!g_file_get_contents(path, &bytes, &size, error))
    return false;
  const bool fits = size == sizeof storage->linear || size == sizeof *storage;
  if (fits)
    copy_words(storage, bytes, size);
  if (!fits || storage->linear.score_per_logit <= 0) {
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, "%s holds no weights for this engine",
                path);
    return false;
  }
  *weights = (DamaWeights){&storage->linear, size == sizeof *storage ? &storage->network : NULL};
  return true;
}

bool dama_weights_write(const char *path, const DamaWeightsFile *file, bool with_network,
                        GError **error) {
  const size_t size = with_network ? sizeof *file : sizeof file->linear;
  g_autofree char *bytes = g_malloc(size);
  copy_words(bytes, file, size);
  return g_file_set_contents(path, bytes, (gssize)size, error);
}
