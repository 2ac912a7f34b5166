#include "store/import.h"

enum { BATCH_GAMES = 400, BATCH_BYTES = 1000 * 1000 };

static void clear_refusal(void *data) {
  g_free(((DamaRefusal *)data)->cause);
}

DamaBatch dama_batch_read(DamaPdnReader *reader) {
  DamaBatch batch = {.rows = g_ptr_array_new_with_free_func((GDestroyNotify)dama_row_free),
                     .refusals = g_array_new(FALSE, FALSE, sizeof(DamaRefusal))};
  g_array_set_clear_func(batch.refusals, clear_refusal);

  size_t bytes = 0;
  for (uint32_t i = 0; i < BATCH_GAMES && bytes < BATCH_BYTES && !batch.last; i++) {
    g_autoptr(DamaRecord) record = NULL;
    g_autoptr(GError) error = NULL;
    if (!dama_pdn_reader_next(reader, &record, &error)) {
      batch.last = true;
    } else if (record) {
      DamaRow *row = dama_row_new(record);
      bytes += strlen(dama_row_pdn(row));
      g_ptr_array_add(batch.rows, row);
    } else {
      const DamaRefusal refusal = {dama_pdn_reader_game_number(reader),
                                   dama_pdn_reader_line(reader), g_strdup(error->message)};
      g_array_append_val(batch.refusals, refusal);
    }
  }
  return batch;
}

void dama_batch_clear(DamaBatch *self) {
  g_clear_pointer(&self->rows, g_ptr_array_unref);
  g_clear_pointer(&self->refusals, g_array_unref);
}
