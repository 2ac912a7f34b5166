#include "render/output.h"

#include <errno.h>

bool dama_output_open(DamaOutput *self, const char *path, GError **error) {
  if (!dama_replacement_begin(&self->replacement, path, error))
    return false;
  self->file = fopen(self->replacement.temporary, "we");
  return self->file || dama_fail_from_errno(error);
}

bool dama_output_write(DamaOutput *self, const void *bytes, size_t length) {
  if (!self->failure && fwrite(bytes, 1, length, self->file) != length)
    self->failure = errno;
  return !self->failure;
}

bool dama_output_check(const DamaOutput *self, GError **error) {
  errno = self->failure;
  return !self->failure || dama_fail_from_errno(error);
}

bool dama_output_commit(DamaOutput *self, GError **error) {
  if (fclose(g_steal_pointer(&self->file)) != 0 && !self->failure)
    self->failure = errno;
  return dama_output_check(self, error) && dama_replacement_commit(&self->replacement, error);
}

void dama_output_clear(DamaOutput *self) {
  g_clear_pointer(&self->file, fclose);
  dama_replacement_clear(&self->replacement);
}

bool dama_output_save(const char *path, const void *bytes, size_t length, GError **error) {
  g_auto(DamaOutput) output = {0};
  if (!dama_output_open(&output, path, error))
    return false;
  dama_output_write(&output, bytes, length);
  return dama_output_commit(&output, error);
}

cairo_status_t dama_append_to_string(void *string, const unsigned char *bytes,
                                     unsigned int length) {
  g_string_append_len(string, (const char *)bytes, length);
  return CAIRO_STATUS_SUCCESS;
}

bool dama_check_cairo(cairo_status_t status, GError **error) {
  if (status != CAIRO_STATUS_SUCCESS)
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, cairo_status_to_string(status));
  return status == CAIRO_STATUS_SUCCESS;
}

bool dama_watch_go_on(const DamaWatch *self, double fraction, GError **error) {
  if (!self || self->go_on(fraction, self->data))
    return true;
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, g_strerror(ECANCELED));
  return false;
}
