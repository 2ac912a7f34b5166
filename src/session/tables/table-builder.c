#include "session/tables/table-builder.h"

#include "base/threads.h"
#include "engine/tables/tables.h"

struct _DamaTableBuilder {
  GObject parent_instance;
  DamaWorker *worker;
  DamaRules rules;
  char *dir;
  DamaTableStage stage;
  atomic_bool cancel;
  _Atomic double progress;

  /* The worker's, while it checks or builds. */
  DamaTableStage outcome;
  GError *error;
};

G_DEFINE_FINAL_TYPE(DamaTableBuilder, dama_table_builder, G_TYPE_OBJECT)

static void announce(void *self) {
  g_signal_emit_by_name(self, "changed");
}

static void finish(void *data) {
  DamaTableBuilder *self = data;
  self->stage = self->outcome;
  announce(self);
}

static void check(void *data) {
  static const DamaTableStage stages[] = {[DAMA_TABLES_MISSING] = DAMA_TABLE_STAGE_MISSING,
                                          [DAMA_TABLES_DAMAGED] = DAMA_TABLE_STAGE_DAMAGED,
                                          [DAMA_TABLES_READY] = DAMA_TABLE_STAGE_READY};
  DamaTableBuilder *self = data;
  self->outcome = stages[dama_tables_check(self->dir, self->rules)];
}

static void on_progress(double fraction, void *data) {
  DamaTableBuilder *self = data;
  self->progress = fraction;
  dama_worker_post(self->worker, announce, self);
}

static void build(void *data) {
  DamaTableBuilder *self = data;
  if (dama_tables_build(self->dir, self->rules, &self->cancel, on_progress, self, &self->error))
    self->outcome = DAMA_TABLE_STAGE_READY;
  else if (self->error)
    self->outcome = DAMA_TABLE_STAGE_FAILED;
  else
    check(self);
}

DamaTableBuilder *dama_table_builder_new(DamaRules rules) {
  DamaTableBuilder *self = g_object_new(DAMA_TYPE_TABLE_BUILDER, NULL);
  self->rules = rules;
  dama_worker_push(self->worker, DAMA_JOB_URGENT, check, finish, self);
  return self;
}

void dama_table_builder_start(DamaTableBuilder *self) {
  if (self->stage == DAMA_TABLE_STAGE_CHECKING || self->stage == DAMA_TABLE_STAGE_BUILDING)
    return;
  g_clear_error(&self->error);
  self->cancel = false;
  self->progress = 0;
  self->stage = DAMA_TABLE_STAGE_BUILDING;
  dama_worker_push(self->worker, DAMA_JOB_URGENT, build, finish, self);
  announce(self);
}

void dama_table_builder_cancel(DamaTableBuilder *self) {
  self->cancel = true;
}

DamaTableStage dama_table_builder_get_stage(DamaTableBuilder *self) {
  return self->stage;
}

double dama_table_builder_get_progress(DamaTableBuilder *self) {
  return self->progress;
}

const char *dama_table_builder_get_error(DamaTableBuilder *self) {
  return self->stage == DAMA_TABLE_STAGE_FAILED ? self->error->message : NULL;
}

uint64_t dama_table_builder_get_size(DamaTableBuilder *self) {
  return dama_tables_file_size();
}

static void dama_table_builder_dispose(GObject *object) {
  DamaTableBuilder *self = DAMA_TABLE_BUILDER(object);
  self->cancel = true;
  if (self->worker)
    dama_worker_drain(self->worker);
  g_clear_pointer(&self->worker, dama_worker_free);
  g_clear_pointer(&self->dir, g_free);
  g_clear_error(&self->error);
  G_OBJECT_CLASS(dama_table_builder_parent_class)->dispose(object);
}

static void dama_table_builder_class_init(DamaTableBuilderClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = dama_table_builder_dispose;
  g_signal_new("changed", DAMA_TYPE_TABLE_BUILDER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 0);
}

static void dama_table_builder_init(DamaTableBuilder *self) {
  self->worker = dama_worker_new();
  self->dir = dama_tables_default_dir();
}
