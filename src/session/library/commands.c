/* What can be asked of the library as a whole, each as a call on one of its lanes. */
#include "session/library/library-private.h"

#include "store/backup.h"
#include "store/export.h"

typedef struct {
  DamaLibrary *library;
  GArray *ids; /* these three may be NULL */
  char *path;
  GArray *open_games;
  bool deleted;
} Command;

static Command *command_new(DamaLibrary *library, const GArray *ids, const char *path) {
  const Command command = {library, ids ? g_array_copy((GArray *)ids) : NULL, g_strdup(path)};
  return g_memdup2(&command, sizeof command);
}

static void command_free(void *data) {
  Command *command = data;
  g_clear_pointer(&command->ids, g_array_unref);
  g_clear_pointer(&command->open_games, g_array_unref);
  g_free(command->path);
  g_free(command);
}

static void begin(Command *command, DamaCall call, GCancellable *cancellable,
                  GAsyncReadyCallback callback, void *data) {
  call.state = command;
  call.free_state = command_free;
  dama_library_begin(command->library, call, cancellable, callback, data);
}

static bool finish(GAsyncResult *result, GError **error) {
  Command *command = g_task_propagate_pointer(G_TASK(result), error);
  if (!command)
    return false;
  command_free(command);
  return true;
}

void dama_library_read_async(DamaLibrary *self, DamaStoreFunc read, void *state,
                             GDestroyNotify free_state, GCancellable *cancellable,
                             GAsyncReadyCallback callback, void *data) {
  const DamaCall call = {
      .read = read, .lane = DAMA_LANE_READER, .state = state, .free_state = free_state};
  dama_library_begin(self, call, cancellable, callback, data);
}

void *dama_library_read_finish(DamaLibrary *self, GAsyncResult *result, GError **error) {
  return g_task_propagate_pointer(G_TASK(result), error);
}

static bool run_sync(DamaWriter *writer, void *data, GError **error) {
  return dama_writer_catch_up(writer, error);
}

void dama_library_sync_async(DamaLibrary *self, GCancellable *cancellable,
                             GAsyncReadyCallback callback, void *data) {
  Command *command = command_new(self, NULL, NULL);
  begin(command, (DamaCall){.write = run_sync}, cancellable, callback, data);
}

bool dama_library_sync_finish(DamaLibrary *self, GAsyncResult *result, GError **error) {
  return finish(result, error);
}

static bool run_secure(DamaWriter *writer, void *data, GError **error) {
  return dama_writer_secure(writer, error);
}

void dama_library_secure_async(DamaLibrary *self, GCancellable *cancellable,
                               GAsyncReadyCallback callback, void *data) {
  Command *command = command_new(self, NULL, NULL);
  begin(command, (DamaCall){.write = run_secure}, cancellable, callback, data);
}

bool dama_library_secure_finish(DamaLibrary *self, GAsyncResult *result, GError **error) {
  return finish(result, error);
}

static bool run_export_unsaved(DamaWriter *writer, void *data, GError **error) {
  const Command *command = data;
  return dama_writer_export_unsaved(writer, command->path, error);
}

void dama_library_export_unsaved_async(DamaLibrary *self, const char *path,
                                       GCancellable *cancellable, GAsyncReadyCallback callback,
                                       void *data) {
  Command *command = command_new(self, NULL, path);
  begin(command, (DamaCall){.write = run_export_unsaved}, cancellable, callback, data);
}

bool dama_library_export_unsaved_finish(DamaLibrary *self, GAsyncResult *result, GError **error) {
  return finish(result, error);
}

static bool run_set_deleted(DamaWriter *writer, void *data, GError **error) {
  const Command *command = data;
  return dama_writer_set_deleted(writer, command->ids, command->deleted, error);
}

static void on_deletion_written(void *data, const GError *error) {
  const Command *command = data;
  if (error)
    return;
  if (command->deleted)
    dama_library_announce_deletion(command->library, command->ids);
  dama_library_announce_change(command->library);
}

void dama_library_set_deleted_async(DamaLibrary *self, const GArray *ids, bool deleted,
                                    GCancellable *cancellable, GAsyncReadyCallback callback,
                                    void *data) {
  Command *command = command_new(self, ids, NULL);
  command->deleted = deleted;
  begin(command, (DamaCall){.write = run_set_deleted, .reply = on_deletion_written}, cancellable,
        callback, data);
}

bool dama_library_set_deleted_finish(DamaLibrary *self, GAsyncResult *result, GError **error) {
  return finish(result, error);
}

static bool run_export(DamaStore *store, void *data, GError **error) {
  const Command *command = data;
  return dama_store_export_file(store, command->ids, command->path, error);
}

void dama_library_export_async(DamaLibrary *self, const GArray *ids, const char *path,
                               GCancellable *cancellable, GAsyncReadyCallback callback,
                               void *data) {
  Command *command = command_new(self, ids, path);
  begin(command, (DamaCall){.read = run_export, .lane = DAMA_LANE_FILES}, cancellable, callback,
        data);
}

bool dama_library_export_finish(DamaLibrary *self, GAsyncResult *result, GError **error) {
  return finish(result, error);
}

static bool run_back_up(DamaStore *store, void *data, GError **error) {
  const Command *command = data;
  return dama_store_back_up(store, command->path, error);
}

void dama_library_back_up_async(DamaLibrary *self, const char *path, GCancellable *cancellable,
                                GAsyncReadyCallback callback, void *data) {
  Command *command = command_new(self, NULL, path);
  begin(command, (DamaCall){.read = run_back_up, .lane = DAMA_LANE_FILES}, cancellable, callback,
        data);
}

bool dama_library_back_up_finish(DamaLibrary *self, GAsyncResult *result, GError **error) {
  return finish(result, error);
}

static bool run_restore(DamaWriter *writer, void *data, GError **error) {
  const Command *command = data;
  return dama_writer_restore(writer, command->path, command->open_games, error);
}

void dama_library_restore_async(DamaLibrary *self, const char *path, GCancellable *cancellable,
                                GAsyncReadyCallback callback, void *data) {
  Command *command = command_new(self, NULL, path);
  command->open_games = dama_library_copy_held(self);
  begin(command, (DamaCall){.write = run_restore}, cancellable, callback, data);
}

bool dama_library_restore_finish(DamaLibrary *self, GAsyncResult *result, GError **error) {
  return finish(result, error);
}
