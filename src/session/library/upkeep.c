/* The work that nobody asks for. It follows a change and then stops: an idle library sets no
 * timer. */
#include "session/library/library-private.h"

#include "store/backup.h"
#include "store/positions.h"

enum {
  DELAY_MS = 1500, /* past start-up, and past a burst of changes */
  PAUSE_MS = 5,    /* between slices, in which another process can take the lock */
  WATCH_INTERVAL_MS = 500,
};

typedef struct {
  DamaLibrary *library;
  bool more;
} Slice;

static void schedule(DamaLibrary *self, uint32_t delay_ms);

static bool run_backup(DamaStore *store, void *data, GError **error) {
  return dama_store_back_up_if_due(store, error);
}

static bool run_slice(DamaStore *store, void *data, GError **error) {
  Slice *slice = data;
  return dama_store_index(store, &slice->more, error) &&
         (slice->more || dama_store_purge(store, slice->library->opened_us, &slice->more, error));
}

static void reply_slice(GObject *owner, void *data, const GError *error) {
  const Slice *slice = data;
  DamaLibrary *self = slice->library;
  self->upkeep_running = false;
  if (error || self->closing)
    return;
  if (slice->more)
    schedule(self, PAUSE_MS);
  else
    dama_library_submit(self, &(DamaTaskSpec){.lane = DAMA_LANE_BACKUPS, .call.run = run_backup});
}

static gboolean start_slice(void *data) {
  DamaLibrary *self = data;
  self->upkeep_source = 0;
  /* The end of an import is a change, which comes back here. */
  if (self->imports > 0)
    return G_SOURCE_REMOVE;
  self->upkeep_running = true;
  const Slice slice = {.library = self};
  dama_library_submit(self, &(DamaTaskSpec){.priority = DAMA_JOB_BACKGROUND,
                                            .call = {run_slice, reply_slice, g_free},
                                            .data = g_memdup2(&slice, sizeof slice)});
  return G_SOURCE_REMOVE;
}

static void schedule(DamaLibrary *self, uint32_t delay_ms) {
  if (!self->upkeep_source && !self->upkeep_running)
    self->upkeep_source = g_timeout_add(delay_ms, start_slice, self);
}

void dama_library_schedule_upkeep(DamaLibrary *self) {
  schedule(self, DELAY_MS);
}

static bool run_look(DamaStore *store, void *data, GError **error) {
  Slice *slice = data;
  /* A commit writes the log before it becomes visible; taking the lock waits for that. */
  dama_store_begin(store, DAMA_STORE_WRITE);
  const bool waited = dama_store_commit(store, error);
  slice->more = dama_store_changed_elsewhere(store);
  return waited;
}

static void reply_look(GObject *owner, void *data, const GError *error) {
  const Slice *slice = data;
  if (slice->more)
    dama_library_announce_change(slice->library);
}

static void on_log_changed(DamaLibrary *self, GFile *file, GFile *other, GFileMonitorEvent event) {
  /* In trouble, looking would open the store again, and so cause the next event. */
  if (event != G_FILE_MONITOR_EVENT_CHANGED || self->warning)
    return;
  const Slice slice = {.library = self};
  dama_library_submit(self, &(DamaTaskSpec){.priority = DAMA_JOB_BACKGROUND,
                                            .call = {run_look, reply_look, g_free},
                                            .data = g_memdup2(&slice, sizeof slice)});
}

void dama_library_watch(DamaLibrary *self) {
  g_autofree char *path = g_strconcat(self->path, "-wal", NULL);
  g_autoptr(GFile) log = g_file_new_for_path(path);
  g_clear_object(&self->monitor);
  self->monitor = g_file_monitor_file(log, G_FILE_MONITOR_NONE, NULL, NULL);
  if (!self->monitor)
    return;
  g_file_monitor_set_rate_limit(self->monitor, WATCH_INTERVAL_MS);
  g_signal_connect_object(self->monitor, "changed", G_CALLBACK(on_log_changed), self,
                          G_CONNECT_SWAPPED);
}
