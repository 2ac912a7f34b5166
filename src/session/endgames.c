#include "session/endgames.h"

#include "base/threads.h"

enum { MOST_UNASKED_PIECES = 4 };

/* What is wanted of the worker. It does one thing at a time, the first of these first. */
typedef enum { WANT_DELETE = 1, WANT_SOLVE = 2, WANT_PLAN = 4, WANT_MEASURE = 8 } Want;

/* The worker's until it is done. */
typedef struct {
  DamaEndgames *owner;
  Want want;
  DamaPosition position;
  DamaTablesPlan plan;
  uint64_t limit;
  bool solved;
  uint64_t disk_use;
  GError *error;
} Job;

struct _DamaEndgames {
  GObject parent_instance;
  DamaWorker *worker;
  char *dir;
  uint32_t limit_mb;
  uint64_t disk_use;
  DamaSession *session; /* that it follows, if any */
  GSignalGroup *evaluation;

  bool has_ending; /* whether `position` is in view and could have tables */
  DamaPosition position;
  bool declined;
  uint32_t wanted; /* of Want */
  Job *job;

  DamaEndgamesState state;
  DamaTablesPlan plan;
  GError *error;
  atomic_bool cancel;
  _Atomic double progress;
};

G_DEFINE_FINAL_TYPE(DamaEndgames, dama_endgames, G_TYPE_OBJECT)

enum { PROP_STATE = 1, PROP_PROGRESS, PROP_DISK_USE, PROP_LIMIT_MB };

static void announce_progress(void *self) {
  g_object_notify(self, "progress");
}

static void on_progress(double fraction, void *data) {
  DamaEndgames *self = data;
  self->progress = fraction;
  dama_worker_post(self->worker, announce_progress, self);
}

static void run(void *data) {
  Job *job = data;
  DamaEndgames *self = job->owner;
  if (job->want == WANT_DELETE) {
    dama_tables_delete(self->dir, &job->error);
  } else if (job->want == WANT_SOLVE) {
    /* The offer may be old, and the folder changed since. A core is left to the engine. */
    const DamaTablesPlan plan = dama_tables_plan(self->dir, &job->position);
    const DamaTablesOptions options = {job->limit, g_get_num_processors() - 1, &self->cancel,
                                       on_progress, self};
    job->solved = dama_tables_solve(self->dir, &plan, &options, &job->error);
  } else if (job->want == WANT_PLAN) {
    job->plan = dama_tables_plan(self->dir, &job->position);
  }
  job->disk_use = dama_tables_disk_use(self->dir);
}

/* It takes `error`. */
static void set_state(DamaEndgames *self, DamaEndgamesState state, GError *error) {
  const bool changed = state != self->state || error;
  g_clear_error(&self->error);
  self->error = error;
  self->state = state;
  if (changed)
    g_object_notify(G_OBJECT(self), "state");
}

static void consider(DamaEndgames *self, const DamaTablesPlan *plan) {
  self->plan = *plan;
  const int32_t pieces = dama_count(dama_position_occupied(&self->position));
  if (plan->count > 0 && pieces <= MOST_UNASKED_PIECES && !self->declined)
    self->wanted |= WANT_SOLVE;
  else
    set_state(self, plan->count > 0 ? DAMA_ENDGAMES_OFFERED : DAMA_ENDGAMES_IDLE, NULL);
}

static void carry_on(DamaEndgames *self);

static void finish(void *data) {
  g_autofree Job *job = data;
  DamaEndgames *self = job->owner;
  self->job = NULL;
  g_object_freeze_notify(G_OBJECT(self));
  if (job->error) {
    set_state(self, DAMA_ENDGAMES_FAILED, job->error);
    /* The error is shown until the view next changes. */
    self->wanted &= ~WANT_PLAN;
  } else if (job->want == WANT_SOLVE || job->want == WANT_DELETE) {
    set_state(self, DAMA_ENDGAMES_IDLE, NULL);
    self->wanted |= WANT_PLAN;
  } else if (job->want == WANT_PLAN && !(self->wanted & (WANT_PLAN | WANT_DELETE))) {
    consider(self, &job->plan);
  }
  if (self->disk_use != job->disk_use) {
    self->disk_use = job->disk_use;
    g_object_notify(G_OBJECT(self), "disk-use");
  }
  carry_on(self);
  g_object_thaw_notify(G_OBJECT(self));
  if (job->solved)
    g_signal_emit(self, g_signal_lookup("solved", DAMA_TYPE_ENDGAMES), 0);
}

static void carry_on(DamaEndgames *self) {
  if (self->job || !self->worker)
    return;
  if (!self->has_ending)
    self->wanted &= ~(WANT_SOLVE | WANT_PLAN);
  if (!self->wanted)
    return;
  const Want want = self->wanted & -self->wanted;
  self->wanted &= ~(want | WANT_MEASURE);
  self->job = g_new(Job, 1);
  *self->job = (Job){self, want, self->position, .limit = (uint64_t)self->limit_mb * DAMA_MEGABYTE};
  if (want == WANT_SOLVE) {
    self->cancel = false;
    self->progress = 0;
  }
  dama_worker_push(self->worker, DAMA_JOB_URGENT, run, finish, self->job);
  if (want == WANT_SOLVE) {
    g_object_notify(G_OBJECT(self), "progress");
    set_state(self, DAMA_ENDGAMES_SOLVING, NULL);
  }
}

static void ask(DamaEndgames *self, Want want) {
  self->wanted |= want;
  carry_on(self);
}

DamaEndgames *dama_endgames_new(const char *dir) {
  DamaEndgames *self = g_object_new(DAMA_TYPE_ENDGAMES, NULL);
  self->dir = dir ? g_strdup(dir) : dama_tables_default_dir();
  return self;
}

static uint32_t slice_of(const DamaPosition *position) {
  return dama_material_number(dama_material_sorted(dama_material_of(dama_board_of(position))));
}

void dama_endgames_set_position(DamaEndgames *self, const DamaPosition *position) {
  const int32_t pieces = position ? dama_count(dama_position_occupied(position)) : 0;
  const bool has_ending = pieces >= 4 && pieces <= DAMA_MOST_TABLE_PIECES &&
                          position->pieces[DAMA_WHITE] && position->pieces[DAMA_BLACK];
  if (has_ending == self->has_ending &&
      (!has_ending || (position->rules == self->position.rules &&
                       slice_of(position) == slice_of(&self->position))))
    return;
  self->has_ending = has_ending;
  if (has_ending)
    self->position = *position;
  self->declined = false;
  self->wanted = (self->wanted & ~WANT_SOLVE) | WANT_PLAN;
  if (self->state != DAMA_ENDGAMES_SOLVING)
    set_state(self, DAMA_ENDGAMES_IDLE, NULL);
  carry_on(self);
}

static DamaEvaluation *front_evaluation(DamaEndgames *self) {
  return dama_desk_get_evaluation(dama_session_get_front(self->session));
}

static void on_evaluation_changed(DamaEndgames *self) {
  dama_endgames_set_position(self, dama_evaluation_get_position(front_evaluation(self)));
}

static void on_front_changed(DamaEndgames *self) {
  g_signal_group_set_target(self->evaluation, front_evaluation(self));
  on_evaluation_changed(self);
}

static void on_solved(DamaEndgames *self) {
  dama_evaluation_renew(front_evaluation(self));
}

void dama_endgames_follow(DamaEndgames *self, DamaSession *session) {
  self->session = session;
  self->evaluation = g_signal_group_new(DAMA_TYPE_EVALUATION);
  g_signal_group_connect_swapped(self->evaluation, "changed", G_CALLBACK(on_evaluation_changed),
                                 self);
  g_signal_connect_object(session, "notify::front", G_CALLBACK(on_front_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect(self, "solved", G_CALLBACK(on_solved), NULL);
  on_front_changed(self);
}

void dama_endgames_solve(DamaEndgames *self) {
  if (self->state == DAMA_ENDGAMES_FAILED && !self->has_ending)
    set_state(self, DAMA_ENDGAMES_IDLE, NULL);
  else if (self->state == DAMA_ENDGAMES_OFFERED || self->state == DAMA_ENDGAMES_FAILED)
    ask(self, WANT_SOLVE);
}

void dama_endgames_cancel(DamaEndgames *self) {
  self->cancel = true;
  self->declined = true;
  self->wanted &= ~WANT_SOLVE;
}

void dama_endgames_delete(DamaEndgames *self) {
  dama_endgames_cancel(self);
  ask(self, WANT_DELETE);
}

void dama_endgames_measure(DamaEndgames *self) {
  ask(self, WANT_MEASURE);
}

DamaEndgamesState dama_endgames_get_state(DamaEndgames *self) {
  return self->state;
}

const DamaTablesPlan *dama_endgames_get_plan(DamaEndgames *self) {
  return &self->plan;
}

const GError *dama_endgames_get_error(DamaEndgames *self) {
  return self->error;
}

bool dama_endgames_is_at_rest(DamaEndgames *self) {
  return !self->job;
}

static void dama_endgames_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  DamaEndgames *self = DAMA_ENDGAMES(object);
  if (id == PROP_STATE)
    g_value_set_uint(value, self->state);
  else if (id == PROP_PROGRESS)
    g_value_set_double(value, self->progress);
  else if (id == PROP_DISK_USE)
    g_value_set_uint64(value, self->disk_use);
  else
    g_value_set_uint(value, self->limit_mb);
}

static void dama_endgames_set_property(GObject *object, guint id, const GValue *value,
                                       GParamSpec *spec) {
  DamaEndgames *self = DAMA_ENDGAMES(object);
  self->limit_mb = g_value_get_uint(value);
  if (g_error_matches(self->error, DAMA_TABLES_ERROR, DAMA_TABLES_ERROR_LIMIT)) {
    set_state(self, DAMA_ENDGAMES_IDLE, NULL);
    ask(self, WANT_PLAN);
  }
}

static void dama_endgames_dispose(GObject *object) {
  DamaEndgames *self = DAMA_ENDGAMES(object);
  g_clear_object(&self->evaluation);
  g_signal_handlers_disconnect_by_func(self, on_solved, NULL);
  dama_endgames_set_position(self, NULL);
  dama_endgames_cancel(self);
  if (self->worker)
    dama_worker_drain(self->worker);
  g_clear_pointer(&self->worker, dama_worker_free);
  g_clear_pointer(&self->dir, g_free);
  g_clear_error(&self->error);
  G_OBJECT_CLASS(dama_endgames_parent_class)->dispose(object);
}

static void dama_endgames_class_init(DamaEndgamesClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  object_class->get_property = dama_endgames_get_property;
  object_class->set_property = dama_endgames_set_property;
  object_class->dispose = dama_endgames_dispose;
  const GParamFlags readable = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  g_object_class_install_property(
      object_class, PROP_STATE,
      g_param_spec_uint("state", NULL, NULL, 0, DAMA_ENDGAMES_FAILED, 0, readable));
  g_object_class_install_property(object_class, PROP_PROGRESS,
                                  g_param_spec_double("progress", NULL, NULL, 0, 1, 0, readable));
  g_object_class_install_property(
      object_class, PROP_DISK_USE,
      g_param_spec_uint64("disk-use", NULL, NULL, 0, G_MAXUINT64, 0, readable));
  g_object_class_install_property(
      object_class, PROP_LIMIT_MB,
      g_param_spec_uint("limit-mb", NULL, NULL, 0, G_MAXUINT, DAMA_TABLES_DEFAULT_LIMIT_MB,
                        readable | G_PARAM_WRITABLE | G_PARAM_CONSTRUCT));
  g_signal_new("solved", DAMA_TYPE_ENDGAMES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               0);
}

static void dama_endgames_init(DamaEndgames *self) {
  self->worker = dama_worker_new();
}
