#include "store/import.h"

#include "record/export-names.h"
#include "record/setup.h"

enum { BATCH_GAMES = 400, BATCH_BYTES = 1000 * 1000 };

static void clear_refusal(void *data) {
  g_free(((DamaRefusedGame *)data)->cause);
  g_free(((DamaRefusedGame *)data)->salvaged);
}

DamaBatch dama_batch_empty(void) {
  DamaBatch batch = {.disowned = g_array_new(FALSE, FALSE, sizeof(DamaPlayedGame)),
                     .rows =
                         g_ptr_array_new_with_free_func((GDestroyNotify)dama_prepared_game_free),
                     .refusals = g_array_new(FALSE, FALSE, sizeof(DamaRefusedGame))};
  g_array_set_clear_func(batch.refusals, clear_refusal);
  return batch;
}

void dama_batch_add(DamaBatch *self, const DamaRecord *record) {
  DamaPreparedGame *row = dama_prepared_game_new(record);
  self->bytes += strlen(dama_prepared_game_pdn(row));
  g_ptr_array_add(self->rows, row);
}

bool dama_batch_is_full(const DamaBatch *self) {
  return self->rows->len + self->refusals->len >= BATCH_GAMES || self->bytes >= BATCH_BYTES;
}

static void disown(DamaBatch *self, DamaRecord *record) {
  const DamaDetails details = dama_record_details(record);
  if (!dama_mode_is_played(details.mode))
    return;
  const DamaPlayedGame game = {self->rows->len, {details.profiles[0], details.profiles[1]}};
  g_array_append_val(self->disowned, game);
  dama_edit_apply(&(DamaEdit){.owner = DAMA_OWNER_DISOWN}, record);
}

DamaBatch dama_batch_read(DamaPdnReader *reader) {
  return dama_batch_read_salvaging(reader, 0);
}

DamaBatch dama_batch_read_salvaging(DamaPdnReader *reader, uint32_t count) {
  DamaBatch batch = dama_batch_empty();
  while (!batch.last && !dama_batch_is_full(&batch)) {
    g_autoptr(DamaRecord) record = NULL;
    g_autoptr(GError) error = NULL;
    if (!dama_pdn_reader_next(reader, &record, &error)) {
      batch.last = true;
    } else if (record) {
      dama_record_drop_export_names(record);
      disown(&batch, record);
      dama_batch_add(&batch, record);
    } else {
      DamaRefusedGame refusal = {.cause = g_strdup(error->message)};
      if (error->domain == DAMA_PDN_ERROR && error->code < DAMA_PDN_ERROR_ENCODING) {
        refusal.game = dama_pdn_reader_game_number(reader);
        refusal.line = dama_pdn_reader_line(reader);
      }
      record = batch.refusals->len < count ? dama_pdn_reader_salvage(reader) : NULL;
      refusal.salvaged = record ? dama_pdn_format(record) : NULL;
      g_array_append_val(batch.refusals, refusal);
    }
  }
  return batch;
}

void dama_batch_clear(DamaBatch *self) {
  g_clear_pointer(&self->disowned, g_array_unref);
  g_clear_pointer(&self->rows, g_ptr_array_unref);
  g_clear_pointer(&self->refusals, g_array_unref);
}
