#include "session/environment.h"

struct _DamaEnvironment {
  GObject parent_instance;
  DamaSources sources;
  DamaOptions options;
  GRand *random;
};

G_DEFINE_FINAL_TYPE(DamaEnvironment, dama_environment, G_TYPE_OBJECT)

typedef enum {
  PROP_AUTO_CAPTURE = 1,
  PROP_COMPUTER_RESIGNS,
  PROP_SHOW_EVALUATION,
  PROP_COACH,
  PROP_TURN_BOARD,
  PROP_ANALYSIS_LINES,
  PROP_ENGINE_THREADS,
  PROP_ENGINE_HASH,
  PROPS,
} Property;

DamaEnvironment *dama_environment_new(const DamaSources *sources) {
  DamaEnvironment *self = g_object_new(DAMA_TYPE_ENVIRONMENT, NULL);
  self->sources = *sources;
  self->random = g_rand_new_with_seed(sources->seed);
  return self;
}

const DamaSources *dama_environment_get_sources(DamaEnvironment *self) {
  return &self->sources;
}

const DamaOptions *dama_environment_get_options(DamaEnvironment *self) {
  return &self->options;
}

int64_t dama_environment_now(DamaEnvironment *self) {
  return dama_time_now(&self->sources.time);
}

int64_t dama_environment_today(DamaEnvironment *self) {
  const DamaTimeSource *calendar = &self->sources.calendar;
  return calendar->now_ms ? dama_time_now(calendar) / 1000 : g_get_real_time() / G_USEC_PER_SEC;
}

GRand *dama_environment_get_random(DamaEnvironment *self) {
  return self->random;
}

DamaAlarm *dama_environment_new_alarm(DamaEnvironment *self, DamaAlarmFunc ring, void *data) {
  return dama_alarm_new(&self->sources.time, ring, data);
}

DamaPower dama_environment_full_power(DamaEnvironment *self) {
  const uint32_t threads = (uint32_t)self->options.engine_threads;
  return (DamaPower){.threads = MIN(threads ? threads : g_get_num_processors(), DAMA_MAX_THREADS),
                     .hash_mb = (uint32_t)self->options.engine_hash};
}

static int *option_of(GObject *object, Property id) {
  DamaOptions *options = &DAMA_ENVIRONMENT(object)->options;
  int *const fields[PROPS] = {
      [PROP_AUTO_CAPTURE] = &options->auto_capture,
      [PROP_COMPUTER_RESIGNS] = &options->computer_resigns,
      [PROP_SHOW_EVALUATION] = &options->show_evaluation,
      [PROP_COACH] = &options->coach,
      [PROP_TURN_BOARD] = &options->turn_board,
      [PROP_ANALYSIS_LINES] = &options->analysis_lines,
      [PROP_ENGINE_THREADS] = &options->engine_threads,
      [PROP_ENGINE_HASH] = &options->engine_hash,
  };
  return fields[id];
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  if (G_VALUE_HOLDS_BOOLEAN(value))
    g_value_set_boolean(value, *option_of(object, id));
  else
    g_value_set_int(value, *option_of(object, id));
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
  *option_of(object, id) =
      G_VALUE_HOLDS_BOOLEAN(value) ? g_value_get_boolean(value) : g_value_get_int(value);
}

static void finalize(GObject *object) {
  g_rand_free(DAMA_ENVIRONMENT(object)->random);
  G_OBJECT_CLASS(dama_environment_parent_class)->finalize(object);
}

static void dama_environment_class_init(DamaEnvironmentClass *klass) {
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_CONSTRUCT | G_PARAM_STATIC_STRINGS;
  GParamSpec *specs[PROPS] = {
      [PROP_AUTO_CAPTURE] = g_param_spec_boolean("auto-capture", NULL, NULL, FALSE, flags),
      [PROP_COMPUTER_RESIGNS] = g_param_spec_boolean("computer-resigns", NULL, NULL, FALSE, flags),
      [PROP_SHOW_EVALUATION] = g_param_spec_boolean("show-evaluation", NULL, NULL, FALSE, flags),
      [PROP_COACH] = g_param_spec_boolean("coach", NULL, NULL, FALSE, flags),
      [PROP_TURN_BOARD] = g_param_spec_boolean("turn-board", NULL, NULL, FALSE, flags),
      [PROP_ANALYSIS_LINES] =
          g_param_spec_int("analysis-lines", NULL, NULL, 1, DAMA_MAX_LINES, 1, flags),
      [PROP_ENGINE_THREADS] =
          g_param_spec_int("engine-threads", NULL, NULL, 0, DAMA_MAX_THREADS, 1, flags),
      [PROP_ENGINE_HASH] = g_param_spec_int("engine-hash", NULL, NULL, 1, G_MAXINT, 4, flags),
  };
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  object_class->get_property = get_property;
  object_class->set_property = set_property;
  object_class->finalize = finalize;
  g_object_class_install_properties(object_class, PROPS, specs);
}

static void dama_environment_init(DamaEnvironment *self) {}
