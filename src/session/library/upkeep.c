#include "session/library/upkeep.h"

#include "base/i18n.h"
#include "store/auto-backup.h"
#include "store/positions.h"

enum {
  DELAY_MS = 1500, /* past start-up, and past a burst of changes */
  PAUSE_MS = 5,    /* between slices, in which another process can take the lock */
  LOOK_DELAY_MS = 300,
};

struct DamaUpkeep {
  DamaLanes *lanes;
  DamaNewsFunc hear;
  void *data;
  int32_t pauses;
  guint slice_source;
  bool running;
  bool more;    /* the writer's while a slice runs */
  bool trouble; /* likewise */
  char *told;   /* the last failure, which is not told twice in a row */
  GFileMonitor *monitors[2];
  guint look_source;
};

static void schedule(DamaUpkeep *self, uint32_t delay_ms);

static bool run_backup(DamaStore *store, void *state, GError **error) {
  return dama_store_back_up_if_due(store, error);
}

static void on_backed_up(void *state, const GError *error) {
  DamaUpkeep *self = state;
  /* The writer tells of these itself, once it has looked into them. */
  if (!error || g_error_matches(error, DAMA_STORE_ERROR, DAMA_STORE_ERROR_LOST) ||
      g_error_matches(error, DAMA_STORE_ERROR, DAMA_STORE_ERROR_DAMAGED) ||
      g_strcmp0(self->told, error->message) == 0)
    return;
  g_free(self->told);
  self->told = g_strdup(error->message);
  g_autoptr(GError) notice =
      g_error_matches(error, DAMA_STORE_ERROR, DAMA_STORE_ERROR_DAMAGED_GAME)
          /* Translators: %s is such as "The game “Ali – Veli” is damaged". */
          ? g_error_new(error->domain, error->code,
                        _("%s. It is marked on the Games page, and left out of new backups."),
                        error->message)
          /* Translators: %s is a cause, such as "The disk is full". */
          : g_error_new(error->domain, error->code, _("The automatic backup failed: %s"),
                        error->message);
  self->hear(&(DamaNews){DAMA_NEWS_NOTICE, notice}, self->data);
}

static bool index_positions(DamaStore *store, void *more, GError **error) {
  return dama_store_index(store, more, error);
}

static bool run_slice(DamaWriter *writer, void *state, GError **error) {
  DamaUpkeep *self = state;
  const bool done = dama_writer_write(writer, index_positions, &self->more, error) &&
                    (self->more || dama_writer_purge(writer, &self->more, error));
  self->trouble = dama_writer_is_in_trouble(writer);
  return done;
}

/* What failed is tried again after the next change. Neither is needed for a backup. */
static void on_slice_done(void *state, const GError *error) {
  DamaUpkeep *self = state;
  self->running = false;
  if (dama_lanes_are_closing(self->lanes) || self->trouble)
    return;
  if (!error && self->more)
    schedule(self, PAUSE_MS);
  else
    dama_lanes_submit(self->lanes, (DamaCall){.read = run_backup,
                                              .lane = DAMA_LANE_BACKUPS,
                                              .reply = on_backed_up,
                                              .state = self});
}

static gboolean start_slice(void *data) {
  DamaUpkeep *self = data;
  self->slice_source = 0;
  self->running = self->pauses == 0;
  if (self->running)
    dama_lanes_submit(self->lanes, (DamaCall){.write = run_slice,
                                              .priority = DAMA_JOB_BACKGROUND,
                                              .reply = on_slice_done,
                                              .state = self});
  return G_SOURCE_REMOVE;
}

static void schedule(DamaUpkeep *self, uint32_t delay_ms) {
  if (!self->slice_source && !self->running)
    self->slice_source = g_timeout_add(delay_ms, start_slice, self);
}

void dama_upkeep_schedule(DamaUpkeep *self) {
  schedule(self, DELAY_MS);
}

void dama_upkeep_set_paused(DamaUpkeep *self, bool paused) {
  self->pauses += paused ? 1 : -1;
}

static bool run_look(DamaWriter *writer, void *state, GError **error) {
  /* In trouble, looking would open the store again, and so cause the next event. */
  if (!dama_writer_is_in_trouble(writer))
    dama_writer_look(writer);
  return true;
}

static gboolean look(void *data) {
  DamaUpkeep *self = data;
  self->look_source = 0;
  dama_lanes_submit(self->lanes, (DamaCall){.write = run_look, .priority = DAMA_JOB_BACKGROUND});
  return G_SOURCE_REMOVE;
}

/* Not at once: whoever removes or copies the files should be done first. */
static void on_file_changed(DamaUpkeep *self, GFile *file, GFile *other, GFileMonitorEvent event) {
  if (!self->look_source &&
      (event == G_FILE_MONITOR_EVENT_CHANGED || event == G_FILE_MONITOR_EVENT_DELETED ||
       event == G_FILE_MONITOR_EVENT_CREATED))
    self->look_source = g_timeout_add(LOOK_DELAY_MS, look, self);
}

void dama_upkeep_watch(DamaUpkeep *self, const char *library) {
  for (size_t i = 0; i < G_N_ELEMENTS(self->monitors); i++) {
    g_autofree char *path = g_strconcat(library, i ? "-wal" : "", NULL);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_clear_object(&self->monitors[i]);
    self->monitors[i] = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (!self->monitors[i])
      continue;
    g_file_monitor_set_rate_limit(self->monitors[i], LOOK_DELAY_MS);
    g_signal_connect_swapped(self->monitors[i], "changed", G_CALLBACK(on_file_changed), self);
  }
}

DamaUpkeep *dama_upkeep_new(DamaLanes *lanes, DamaNewsFunc hear, void *data) {
  DamaUpkeep *self = g_new0(DamaUpkeep, 1);
  *self = (DamaUpkeep){lanes, hear, data};
  dama_upkeep_schedule(self);
  return self;
}

void dama_upkeep_free(DamaUpkeep *self) {
  g_clear_handle_id(&self->slice_source, g_source_remove);
  g_clear_handle_id(&self->look_source, g_source_remove);
  for (size_t i = 0; i < G_N_ELEMENTS(self->monitors); i++) {
    if (self->monitors[i])
      g_signal_handlers_disconnect_by_data(self->monitors[i], self);
    g_clear_object(&self->monitors[i]);
  }
  g_free(self->told);
  g_free(self);
}
