#include "session/review/export.h"

#include "record/pdn.h"
#include "review/review.h"
#include "store/export.h"

typedef struct {
  GArray *ids;
  char *path;
  uint32_t reviewed;
} Export;

static void export_free(void *data) {
  Export *self = data;
  g_clear_pointer(&self->ids, g_array_unref);
  g_free(self->path);
  g_free(self);
}

static char *annotate(const char *pdn, const char *text, void *self) {
  g_autoptr(DamaRecord) record = dama_pdn_parse(pdn, NULL);
  g_autoptr(DamaReview) review = record ? dama_review_deserialize(text, record) : NULL;
  if (!review)
    return NULL;
  ((Export *)self)->reviewed++;
  dama_review_annotate(review, record);
  return dama_pdn_format(record);
}

static bool run(DamaStore *store, void *data, GError **error) {
  const Export *self = data;
  return dama_store_export_reviewed(store, self->ids, annotate, data, self->path, error);
}

void dama_export_reviewed_async(DamaLibrary *library, const GArray *ids, const char *path,
                                GAsyncReadyCallback callback, void *data) {
  const Export job = {ids ? g_array_copy((GArray *)ids) : NULL, g_strdup(path)};
  dama_library_read_async(library, run, g_memdup2(&job, sizeof job), export_free, NULL, callback,
                          data);
}

bool dama_export_reviewed_finish(DamaLibrary *library, GAsyncResult *result, uint32_t *reviewed,
                                 GError **error) {
  Export *self = dama_library_read_finish(library, result, error);
  if (!self)
    return false;
  *reviewed = self->reviewed;
  export_free(self);
  return true;
}
