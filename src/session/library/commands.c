/* What can be asked of the library, each as a call on one of its lanes. */
#include "session/library/library-private.h"

#include "store/backup.h"
#include "store/export.h"

/* The arguments and results of any command; each uses a few. */
typedef struct {
  DamaLibrary *library;
  DamaEntry *entry;
  DamaRecord *record;
  GArray *ids;
  GStringChunk *texts; /* holds all the strings below */
  const char *text;
  const char *engine_version;
  DamaEdit edit;
  DamaStoredReviewStats stats;
  bool current;
  bool deleted;
  int64_t found_id;
  uint32_t found_epoch;
  union {
    DamaLoadFunc loaded;
    DamaReviewLoadFunc review_loaded;
    DamaDoneFunc done;
  };
} Command;

static Command *command_new(DamaLibrary *library, DamaEntry *entry) {
  Command *command = g_new0(Command, 1);
  command->library = library;
  command->entry = entry ? g_object_ref(entry) : NULL;
  command->texts = g_string_chunk_new(64);
  return command;
}

static void command_free(void *data) {
  Command *command = data;
  g_clear_object(&command->entry);
  g_clear_pointer(&command->record, dama_record_free);
  g_clear_pointer(&command->ids, g_array_unref);
  g_string_chunk_free(command->texts);
  g_free(command);
}

static const char *hold(Command *command, const char *text) {
  return text ? g_string_chunk_insert(command->texts, text) : NULL;
}

static GArray *copy_ids(const GArray *ids) {
  return ids ? g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(int64_t)), ids->data, ids->len)
             : NULL;
}

static void submit(Command *command, DamaTaskSpec spec) {
  spec.data = command;
  spec.call.free_data = command_free;
  dama_library_submit(command->library, &spec);
}

/* An id from before the file was set aside or restored may now be another game's. */
static int64_t id_of(const DamaLibrary *library, const DamaEntry *entry) {
  return entry && entry->epoch == library->epoch ? entry->id : 0;
}

static void reply_done(GObject *owner, void *data, const GError *error) {
  const Command *command = data;
  if (command->done)
    command->done(owner, error);
}

static bool run_save(DamaStore *store, void *data, GError **error) {
  const Command *command = data;
  g_autoptr(DamaRow) row = dama_row_new(command->record);
  int64_t id = id_of(command->library, command->entry);
  dama_store_begin(store, DAMA_STORE_WRITE);
  if (!id && command->entry->id)
    dama_store_find(store, row, &id, NULL);
  dama_store_save(store, &id, row, NULL);
  if (command->current)
    dama_store_set_current(store, id, NULL);
  if (!dama_store_commit(store, error))
    return false;
  command->entry->id = id;
  command->entry->epoch = command->library->epoch;
  return true;
}

void dama_library_save(DamaLibrary *self, DamaEntry *entry, const DamaRecord *record) {
  Command *command = command_new(self, entry);
  command->record = dama_record_copy(record);
  command->current = dama_entry_equal(entry, self->current);
  if (command->current) {
    g_autoptr(DamaRecord) older = self->current_record;
    self->current_record = dama_record_copy(record);
  }
  submit(command, (DamaTaskSpec){.call.run = run_save,
                                 .changes = true,
                                 .kept = true,
                                 .saves = entry,
                                 .record = command->record});
}

void dama_library_save_current_again(DamaLibrary *self) {
  if (self->current_record)
    dama_library_save(self, self->current, self->current_record);
}

static bool run_set_current(DamaStore *store, void *data, GError **error) {
  const Command *command = data;
  return dama_store_set_current(store, id_of(command->library, command->entry), error);
}

void dama_library_set_current(DamaLibrary *self, DamaEntry *entry) {
  if (entry && entry == self->current)
    return;
  if (!dama_entry_equal(entry, self->current))
    g_clear_pointer(&self->current_record, dama_record_free);
  g_set_object(&self->current, entry);
  submit(command_new(self, entry), (DamaTaskSpec){.call.run = run_set_current, .kept = true});
}

static bool run_load(DamaStore *store, void *data, GError **error) {
  Command *command = data;
  const DamaRecord *unsaved = dama_library_kept_save(command->library, command->entry);
  if (unsaved) {
    command->record = dama_record_copy(unsaved);
    return true;
  }
  command->found_epoch = command->library->epoch;
  command->found_id = id_of(command->library, command->entry);
  return (command->entry || dama_store_current(store, &command->found_id, error)) &&
         dama_store_load(store, command->found_id, &command->record, error);
}

static void reply_load(GObject *owner, void *data, const GError *error) {
  Command *command = data;
  if (command->record && !command->entry) {
    command->entry = dama_library_entry(command->library, command->found_id);
    command->entry->epoch = command->found_epoch;
  }
  DamaEntry *entry = command->record ? command->entry : NULL;
  command->loaded(owner, entry, g_steal_pointer(&command->record));
}

void dama_library_load(DamaLibrary *self, DamaEntry *entry, DamaLoadFunc loaded, GObject *owner) {
  Command *command = command_new(self, entry);
  command->loaded = loaded;
  submit(command,
         (DamaTaskSpec){.call = {run_load, reply_load}, .owner = owner, .only_reads = true});
}

static bool run_edit(DamaStore *store, void *data, GError **error) {
  const Command *command = data;
  return dama_store_edit(store, id_of(command->library, command->entry), &command->edit, error);
}

void dama_library_edit(DamaLibrary *self, DamaEntry *entry, const DamaEdit *edit) {
  Command *command = command_new(self, entry);
  command->edit = (DamaEdit){hold(command, edit->white), hold(command, edit->black),
                             hold(command, edit->event), hold(command, edit->notes), edit->star};
  submit(command, (DamaTaskSpec){.call.run = run_edit, .changes = true, .kept = true});
  if (self->current_record && dama_entry_equal(entry, self->current))
    dama_edit_apply(edit, self->current_record);
  g_signal_emit_by_name(self, "edited", entry, edit);
}

static bool run_save_review(DamaStore *store, void *data, GError **error) {
  const Command *command = data;
  return dama_store_save_review(store, id_of(command->library, command->entry), command->text,
                                command->engine_version, &command->stats, error);
}

void dama_library_save_review(DamaLibrary *self, DamaEntry *entry, const char *text,
                              const char *engine_version, const DamaStoredReviewStats *stats) {
  Command *command = command_new(self, entry);
  command->text = hold(command, text);
  command->engine_version = hold(command, engine_version);
  command->stats = *stats;
  submit(command, (DamaTaskSpec){.call.run = run_save_review, .changes = true, .kept = true});
}

static bool run_load_review(DamaStore *store, void *data, GError **error) {
  Command *command = data;
  g_autofree char *text = NULL;
  const bool read =
      dama_store_load_review(store, id_of(command->library, command->entry), &text, error);
  command->text = hold(command, text);
  return read;
}

static void reply_load_review(GObject *owner, void *data, const GError *error) {
  const Command *command = data;
  command->review_loaded(owner, command->entry, command->text);
}

void dama_library_load_review(DamaLibrary *self, DamaEntry *entry, DamaReviewLoadFunc loaded,
                              GObject *owner) {
  Command *command = command_new(self, entry);
  command->review_loaded = loaded;
  submit(command, (DamaTaskSpec){.call = {run_load_review, reply_load_review},
                                 .owner = owner,
                                 .only_reads = true});
}

static bool run_set_deleted(DamaStore *store, void *data, GError **error) {
  const Command *command = data;
  return dama_store_set_deleted(store, command->ids, command->deleted, error);
}

static void reply_set_deleted(GObject *owner, void *data, const GError *error) {
  const Command *command = data;
  DamaLibrary *self = command->library;
  const int64_t current = error || !command->deleted ? 0 : id_of(self, self->current);
  for (uint32_t i = 0; current && i < command->ids->len; i++) {
    if (g_array_index(command->ids, int64_t, i) == current) {
      g_autoptr(DamaEntry) entry = g_object_ref(self->current);
      g_clear_pointer(&self->current_record, dama_record_free);
      g_signal_emit_by_name(self, "deleted", entry);
      break;
    }
  }
  reply_done(owner, data, error);
}

void dama_library_set_deleted(DamaLibrary *self, const GArray *ids, bool deleted, DamaDoneFunc done,
                              GObject *owner) {
  Command *command = command_new(self, NULL);
  command->ids = copy_ids(ids);
  command->deleted = deleted;
  command->done = done;
  submit(command, (DamaTaskSpec){.call = {run_set_deleted, reply_set_deleted},
                                 .owner = owner,
                                 .changes = true});
}

static Command *file_command_new(DamaLibrary *self, const char *path, DamaDoneFunc done) {
  Command *command = command_new(self, NULL);
  command->text = hold(command, path);
  command->done = done;
  return command;
}

static bool run_export(DamaStore *store, void *data, GError **error) {
  const Command *command = data;
  return dama_store_export_file(store, command->ids, command->text, error);
}

void dama_library_export(DamaLibrary *self, const GArray *ids, const char *path, DamaDoneFunc done,
                         GObject *owner) {
  Command *command = file_command_new(self, path, done);
  command->ids = copy_ids(ids);
  submit(command,
         (DamaTaskSpec){.lane = DAMA_LANE_FILES, .call = {run_export, reply_done}, .owner = owner});
}

static bool run_back_up(DamaStore *store, void *data, GError **error) {
  const Command *command = data;
  return dama_store_back_up(store, command->text, error);
}

void dama_library_back_up(DamaLibrary *self, const char *path, DamaDoneFunc done, GObject *owner) {
  submit(
      file_command_new(self, path, done),
      (DamaTaskSpec){.lane = DAMA_LANE_FILES, .call = {run_back_up, reply_done}, .owner = owner});
}

static bool run_restore(DamaStore *store, void *data, GError **error) {
  const Command *command = data;
  if (!dama_store_restore(store, command->text, error))
    return false;
  command->library->epoch++;
  return true;
}

static void reply_restore(GObject *owner, void *data, const GError *error) {
  const Command *command = data;
  if (!error)
    dama_library_save_current_again(command->library);
  reply_done(owner, data, error);
}

void dama_library_restore(DamaLibrary *self, const char *path, DamaDoneFunc done, GObject *owner) {
  submit(file_command_new(self, path, done),
         (DamaTaskSpec){.call = {run_restore, reply_restore}, .owner = owner, .changes = true});
}
