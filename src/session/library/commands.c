/* What can be asked of the library as a whole, each as a call on one of its lanes. */
#include "session/library/library-private.h"

#include "store/backup.h"
#include "store/export.h"
#include "store/games.h"

enum { CLAIMED_AT_A_TIME = 200 };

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

typedef struct {
  DamaLibrary *library;
  GTask *task;
  DamaEdit edit;
  GArray *ids; /* those that are left */
  uint32_t epoch;
} Claim;

static uint32_t left_after_slice(const Claim *claim) {
  return claim->ids->len - MIN(claim->ids->len, CLAIMED_AT_A_TIME);
}

static bool write_slice(DamaStore *store, void *data, GError **error) {
  const Claim *claim = data;
  dama_store_begin(store, DAMA_STORE_WRITE);
  for (uint32_t i = claim->ids->len; i-- > left_after_slice(claim);)
    dama_store_edit(store, g_array_index(claim->ids, int64_t, i), &claim->edit, NULL);
  return dama_store_commit(store, error);
}

/* After a restore the ids are other games'. */
static bool run_claim(DamaWriter *writer, void *data, GError **error) {
  const Claim *claim = data;
  return dama_writer_catch_up(writer, error) &&
         (dama_writer_epoch(writer) != claim->epoch ||
          dama_writer_write(writer, write_slice, data, error));
}

static void claim_slice(Claim *claim);

static void on_slice_claimed(void *data, const GError *error) {
  Claim *claim = data;
  g_array_set_size(claim->ids, left_after_slice(claim));
  if (!error && claim->ids->len > 0) {
    claim_slice(claim);
    return;
  }
  dama_library_announce_change(claim->library);
  if (error)
    g_task_return_error(claim->task, g_error_copy(error));
  else
    g_task_return_boolean(claim->task, TRUE);
  g_object_unref(claim->task);
  g_array_unref(claim->ids);
  g_free(claim);
}

static void claim_slice(Claim *claim) {
  dama_lanes_submit(dama_library_get_lanes(claim->library),
                    (DamaCall){.write = run_claim,
                               .priority = DAMA_JOB_BACKGROUND,
                               .reply = on_slice_claimed,
                               .state = claim});
}

void dama_library_claim_async(DamaLibrary *self, const GArray *ids, int64_t claimant,
                              GAsyncReadyCallback callback, void *data) {
  const Claim claim = {self,
                       g_task_new(self, NULL, callback, data),
                       {.owner = DAMA_OWNER_CLAIM, .claimant = claimant},
                       g_array_new(FALSE, FALSE, sizeof(int64_t)),
                       dama_writer_epoch(dama_lanes_get_writer(dama_library_get_lanes(self)))};
  /* Backward, since the slices are taken from the end and a profile is named by its last game. */
  for (uint32_t i = ids->len; i-- > 0;) {
    g_autoptr(DamaGameRef) ref = dama_library_game_ref(self, g_array_index(ids, int64_t, i));
    if (dama_library_holds(self, ref))
      dama_library_edit(self, ref, &claim.edit);
    else
      g_array_append_val(claim.ids, g_array_index(ids, int64_t, i));
  }
  claim_slice(g_memdup2(&claim, sizeof claim));
}

bool dama_library_claim_finish(DamaLibrary *self, GAsyncResult *result, GError **error) {
  return g_task_propagate_boolean(G_TASK(result), error);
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
