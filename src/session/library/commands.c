/* What can be asked of the library, each as a call on one of its lanes. */
#include "session/library/library-private.h"

#include "base/i18n.h"
#include "store/backup.h"
#include "store/export.h"

/* The arguments and results of any command; each uses a few. */
typedef struct {
  DamaLibrary *library;
  DamaGameRef *ref;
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
} Command;

static Command *command_new(DamaLibrary *library, DamaGameRef *ref) {
  Command *command = g_new0(Command, 1);
  command->library = library;
  command->ref = ref ? g_object_ref(ref) : NULL;
  command->texts = g_string_chunk_new(64);
  return command;
}

static void command_free(void *data) {
  Command *command = data;
  g_clear_object(&command->ref);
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
static int64_t id_of(const DamaLibrary *library, const DamaGameRef *ref) {
  return ref && ref->epoch == library->epoch ? ref->id : 0;
}

static void begin(Command *command, DamaTaskSpec spec, GCancellable *cancellable,
                  GAsyncReadyCallback callback, void *data) {
  spec.task = g_task_new(command->library, cancellable, callback, data);
  submit(command, spec);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Command, command_free)

static bool finish(GAsyncResult *result, GError **error) {
  g_autoptr(Command) command = g_task_propagate_pointer(G_TASK(result), error);
  return command != NULL;
}

static bool fail_as_missing(GError **error) {
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                      _("The game is no longer in the library"));
  return false;
}

void dama_library_hold(DamaLibrary *self, DamaGameRef *ref, const DamaRecord *record) {
  g_hash_table_insert(self->held, g_object_ref(ref), record ? dama_record_copy(record) : NULL);
}

void dama_library_release(DamaLibrary *self, DamaGameRef *ref) {
  g_hash_table_remove(self->held, ref);
}

static bool run_save(DamaStore *store, void *data, GError **error) {
  const Command *command = data;
  g_autoptr(DamaPreparedGame) row = dama_prepared_game_new(command->record);
  int64_t id = id_of(command->library, command->ref);
  dama_store_begin(store, DAMA_STORE_WRITE);
  if (!id && command->ref->id)
    dama_store_find(store, row, &id, NULL);
  dama_store_save(store, &id, row, NULL);
  if (command->current)
    dama_store_set_current(store, id, NULL);
  if (!dama_store_commit(store, error))
    return false;
  command->ref->id = id;
  command->ref->epoch = command->library->epoch;
  return true;
}

void dama_library_save(DamaLibrary *self, DamaGameRef *ref, const DamaRecord *record) {
  Command *command = command_new(self, ref);
  command->record = dama_record_copy(record);
  command->current = dama_game_ref_equal(ref, self->current);
  if (g_hash_table_contains(self->held, ref))
    dama_library_hold(self, ref, record);
  submit(command, (DamaTaskSpec){.call.run = run_save,
                                 .changes = true,
                                 .kept = true,
                                 .saves = ref,
                                 .record = command->record});
}

void dama_library_save_held_again(DamaLibrary *self) {
  g_autoptr(GList) refs = g_hash_table_get_keys(self->held);
  for (const GList *link = refs; link; link = link->next) {
    const DamaRecord *record = g_hash_table_lookup(self->held, link->data);
    if (record)
      dama_library_save(self, link->data, record);
  }
}

static bool run_set_current(DamaStore *store, void *data, GError **error) {
  const Command *command = data;
  return dama_store_set_current(store, id_of(command->library, command->ref), error);
}

void dama_library_set_current(DamaLibrary *self, DamaGameRef *ref) {
  if (ref && ref == self->current)
    return;
  g_set_object(&self->current, ref);
  submit(command_new(self, ref), (DamaTaskSpec){.call.run = run_set_current, .kept = true});
}

static bool run_load(DamaStore *store, void *data, GError **error) {
  Command *command = data;
  const DamaRecord *unsaved = dama_library_kept_save(command->library, command->ref);
  if (unsaved) {
    command->record = dama_record_copy(unsaved);
    return true;
  }
  command->found_epoch = command->library->epoch;
  command->found_id = id_of(command->library, command->ref);
  return (command->ref || dama_store_current(store, &command->found_id, error)) &&
         dama_store_load(store, command->found_id, &command->record, error) &&
         (command->record || fail_as_missing(error));
}

void dama_library_load_async(DamaLibrary *self, DamaGameRef *ref, GCancellable *cancellable,
                             GAsyncReadyCallback callback, void *data) {
  begin(command_new(self, ref), (DamaTaskSpec){.call.run = run_load, .only_reads = true},
        cancellable, callback, data);
}

DamaRecord *dama_library_load_finish(DamaLibrary *self, GAsyncResult *result, DamaGameRef **ref,
                                     GError **error) {
  g_autoptr(Command) command = g_task_propagate_pointer(G_TASK(result), error);
  if (!command)
    return NULL;
  if (!command->ref) {
    command->ref = dama_library_game_ref(self, command->found_id);
    command->ref->epoch = command->found_epoch;
  }
  if (ref)
    *ref = g_steal_pointer(&command->ref);
  return g_steal_pointer(&command->record);
}

static bool run_edit(DamaStore *store, void *data, GError **error) {
  const Command *command = data;
  return dama_store_edit(store, id_of(command->library, command->ref), &command->edit, error);
}

void dama_library_edit(DamaLibrary *self, DamaGameRef *ref, const DamaEdit *edit) {
  Command *command = command_new(self, ref);
  command->edit = (DamaEdit){hold(command, edit->white), hold(command, edit->black),
                             hold(command, edit->event), hold(command, edit->notes), edit->star};
  submit(command, (DamaTaskSpec){.call.run = run_edit, .changes = true, .kept = true});
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, self->held);
  for (void *held = NULL, *record = NULL; g_hash_table_iter_next(&iter, &held, &record);)
    if (record && dama_game_ref_equal(held, ref))
      dama_edit_apply(edit, record);
  g_signal_emit_by_name(self, "edited", ref, edit);
}

static bool run_save_review(DamaStore *store, void *data, GError **error) {
  const Command *command = data;
  return dama_store_save_review(store, id_of(command->library, command->ref), command->text,
                                command->engine_version, &command->stats, error);
}

void dama_library_save_review(DamaLibrary *self, DamaGameRef *ref, const DamaRecord *record,
                              const char *text, const char *engine_version,
                              const DamaStoredReviewStats *stats) {
  Command *command = command_new(self, ref);
  command->text = hold(command, text);
  command->engine_version = hold(command, engine_version);
  command->stats = *stats;
  submit(command, (DamaTaskSpec){.call.run = run_save_review, .changes = true, .kept = true});
}

static bool run_load_review(DamaStore *store, void *data, GError **error) {
  Command *command = data;
  g_autofree char *text = NULL;
  const bool read =
      dama_store_load_review(store, id_of(command->library, command->ref), &text, error);
  command->text = hold(command, text);
  return read && (text || fail_as_missing(error));
}

void dama_library_load_review_async(DamaLibrary *self, DamaGameRef *ref, GCancellable *cancellable,
                                    GAsyncReadyCallback callback, void *data) {
  begin(command_new(self, ref), (DamaTaskSpec){.call.run = run_load_review, .only_reads = true},
        cancellable, callback, data);
}

char *dama_library_load_review_finish(DamaLibrary *self, GAsyncResult *result, GError **error) {
  g_autoptr(Command) command = g_task_propagate_pointer(G_TASK(result), error);
  return command ? g_strdup(command->text) : NULL;
}

static bool run_nothing(DamaStore *store, void *data, GError **error) {
  return true;
}

void dama_library_sync_async(DamaLibrary *self, GCancellable *cancellable,
                             GAsyncReadyCallback callback, void *data) {
  begin(command_new(self, NULL), (DamaTaskSpec){.call.run = run_nothing}, cancellable, callback,
        data);
}

static bool run_set_deleted(DamaStore *store, void *data, GError **error) {
  const Command *command = data;
  return dama_store_set_deleted(store, command->ids, command->deleted, error);
}

static void reply_set_deleted(GObject *owner, void *data, const GError *error) {
  const Command *command = data;
  DamaLibrary *self = command->library;
  for (uint32_t i = 0; !error && command->deleted && i < command->ids->len; i++) {
    g_autoptr(DamaGameRef) gone = NULL;
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, self->held);
    for (void *held = NULL; !gone && g_hash_table_iter_next(&iter, &held, NULL);)
      if (id_of(self, held) == g_array_index(command->ids, int64_t, i))
        gone = g_object_ref(held);
    if (gone) {
      dama_library_hold(self, gone, NULL);
      g_signal_emit_by_name(self, "deleted", gone);
    }
  }
}

void dama_library_set_deleted_async(DamaLibrary *self, const GArray *ids, bool deleted,
                                    GCancellable *cancellable, GAsyncReadyCallback callback,
                                    void *data) {
  Command *command = command_new(self, NULL);
  command->ids = copy_ids(ids);
  command->deleted = deleted;
  begin(command, (DamaTaskSpec){.call = {run_set_deleted, reply_set_deleted}, .changes = true},
        cancellable, callback, data);
}

static Command *file_command_new(DamaLibrary *self, const char *path) {
  Command *command = command_new(self, NULL);
  command->text = hold(command, path);
  return command;
}

static bool run_export(DamaStore *store, void *data, GError **error) {
  const Command *command = data;
  return dama_store_export_file(store, command->ids, command->text, error);
}

void dama_library_export_async(DamaLibrary *self, const GArray *ids, const char *path,
                               GCancellable *cancellable, GAsyncReadyCallback callback,
                               void *data) {
  Command *command = file_command_new(self, path);
  command->ids = copy_ids(ids);
  begin(command, (DamaTaskSpec){.lane = DAMA_LANE_FILES, .call.run = run_export}, cancellable,
        callback, data);
}

static bool run_back_up(DamaStore *store, void *data, GError **error) {
  const Command *command = data;
  return dama_store_back_up(store, command->text, error);
}

void dama_library_back_up_async(DamaLibrary *self, const char *path, GCancellable *cancellable,
                                GAsyncReadyCallback callback, void *data) {
  begin(file_command_new(self, path),
        (DamaTaskSpec){.lane = DAMA_LANE_FILES, .call.run = run_back_up}, cancellable, callback,
        data);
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
    dama_library_save_held_again(command->library);
}

void dama_library_restore_async(DamaLibrary *self, const char *path, GCancellable *cancellable,
                                GAsyncReadyCallback callback, void *data) {
  begin(file_command_new(self, path),
        (DamaTaskSpec){.call = {run_restore, reply_restore}, .changes = true}, cancellable,
        callback, data);
}

bool dama_library_sync_finish(DamaLibrary *self, GAsyncResult *result, GError **error) {
  return finish(result, error);
}

bool dama_library_set_deleted_finish(DamaLibrary *self, GAsyncResult *result, GError **error) {
  return finish(result, error);
}

bool dama_library_export_finish(DamaLibrary *self, GAsyncResult *result, GError **error) {
  return finish(result, error);
}

bool dama_library_back_up_finish(DamaLibrary *self, GAsyncResult *result, GError **error) {
  return finish(result, error);
}

bool dama_library_restore_finish(DamaLibrary *self, GAsyncResult *result, GError **error) {
  return finish(result, error);
}
