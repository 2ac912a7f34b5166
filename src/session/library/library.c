#include "session/library/library-private.h"

#include "base/i18n.h"

enum { RETRY_SECONDS = 2, PROP_WARNING = 1 };

G_DEFINE_FINAL_TYPE(DamaLibrary, dama_library, G_TYPE_OBJECT)

DamaLibrary *dama_library_new(const char *path) {
  DamaLibrary *self = g_object_new(DAMA_TYPE_LIBRARY, NULL);
  self->path = path ? g_strdup(path) : dama_store_default_path();
  self->held = g_hash_table_new_full(NULL, NULL, g_object_unref, (GDestroyNotify)dama_record_free);
  self->opened_us = g_get_real_time();
  for (DamaLane lane = 0; lane < DAMA_LANES; lane++)
    self->workers[lane] = dama_worker_new();
  self->rescue_path = path ? NULL : dama_rescue_path();
  if (self->rescue_path)
    dama_rescue_recover(self);
  else
    dama_library_catch_up(self);
  dama_library_schedule_upkeep(self);
  return self;
}

void dama_library_announce_change(DamaLibrary *self) {
  if (self->closing)
    return;
  dama_library_schedule_upkeep(self);
  g_signal_emit_by_name(self, "changed");
}

static gboolean retry(void *data) {
  DamaLibrary *self = data;
  if (self->writes_queued == 0)
    dama_library_catch_up(self);
  return G_SOURCE_CONTINUE;
}

void dama_library_report_trouble(DamaLibrary *self, const GError *trouble) {
  if (self->closing)
    return;
  const bool passing = g_error_matches(trouble, DAMA_STORE_ERROR, DAMA_STORE_ERROR_UNAVAILABLE);
  g_clear_handle_id(&self->retry_source, g_source_remove);
  if (passing)
    self->retry_source = g_timeout_add_seconds(RETRY_SECONDS, retry, self);

  g_clear_pointer(&self->warning, g_free);
  if (passing)
    /* Translators: %s is a cause, such as "The disk is full". */
    self->warning = g_strdup_printf(_("%s. Games will be saved as soon as that is possible."),
                                    trouble->message);
  else if (trouble)
    /* Translators: %s is a cause, such as "The library was made by a newer version of Dama". */
    self->warning =
        g_strdup_printf(_("%s. It is left untouched, and games are not saved."), trouble->message);
  g_object_notify(G_OBJECT(self), "warning");
}

void dama_library_report_damage(DamaLibrary *self, const char *aside, const char *backup) {
  if (self->closing)
    return;
  dama_library_save_held_again(self);
  g_signal_emit_by_name(self, "damaged", aside, backup);
  dama_library_announce_change(self);
}

/* A job on one lane, or its reply, may push to another. */
static void drain(DamaLibrary *self, DamaLane last) {
  uint32_t pushed = 0;
  do {
    pushed = self->pushed;
    for (DamaLane lane = 0; lane <= last; lane++)
      dama_worker_drain(self->workers[lane]);
  } while (pushed != self->pushed);
}

void dama_library_flush(DamaLibrary *self) {
  dama_library_catch_up(self);
  drain(self, DAMA_LANE_FILES);
}

void dama_library_close(DamaLibrary *self) {
  if (!atomic_exchange(&self->closing, true)) {
    g_clear_handle_id(&self->retry_source, g_source_remove);
    g_clear_handle_id(&self->upkeep_source, g_source_remove);
    g_clear_object(&self->monitor);
    dama_library_catch_up(self);
    drain(self, DAMA_LANE_BACKUPS);
    dama_library_close_stores(self);
  }
}

static void dama_library_dispose(GObject *object) {
  dama_library_close(DAMA_LIBRARY(object));
  G_OBJECT_CLASS(dama_library_parent_class)->dispose(object);
}

static void dama_library_finalize(GObject *object) {
  DamaLibrary *self = DAMA_LIBRARY(object);
  for (DamaLane lane = 0; lane < DAMA_LANES; lane++)
    dama_worker_free(self->workers[lane]);
  dama_library_close_stores(self);
  g_clear_object(&self->current);
  g_hash_table_unref(self->held);
  g_free(self->warning);
  g_free(self->rescue_path);
  g_free(self->path);
  G_OBJECT_CLASS(dama_library_parent_class)->finalize(object);
}

static void dama_library_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  g_value_set_string(value, DAMA_LIBRARY(object)->warning);
}

static void dama_library_class_init(DamaLibraryClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  object_class->dispose = dama_library_dispose;
  object_class->finalize = dama_library_finalize;
  object_class->get_property = dama_library_get_property;
  g_object_class_install_property(
      object_class, PROP_WARNING,
      g_param_spec_string("warning", NULL, NULL, NULL, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));

  const GType type = G_TYPE_FROM_CLASS(class);
  g_signal_new("changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new("edited", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
               DAMA_TYPE_GAME_REF, G_TYPE_POINTER);
  g_signal_new("deleted", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
               DAMA_TYPE_GAME_REF);
  g_signal_new("damaged", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
               G_TYPE_STRING, G_TYPE_STRING);
}

static void dama_library_init(DamaLibrary *self) {}
