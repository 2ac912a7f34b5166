#include "base/alarm.h"

struct DamaAlarm {
  GSource source;
  DamaTimeSource time;
  DamaAlarmFunc ring;
  void *data;
  bool armed;
  int64_t due_ms;
};

int64_t dama_time_now(const DamaTimeSource *time) {
  return time->now_ms ? time->now_ms(time->data) : g_get_monotonic_time() / 1000;
}

static gboolean prepare(GSource *source, int *timeout) {
  const DamaAlarm *self = (DamaAlarm *)source;
  *timeout = -1;
  if (self->armed) {
    const int64_t left = self->due_ms - dama_time_now(&self->time);
    *timeout = (int)CLAMP(left, 0, G_MAXINT);
  }
  return *timeout == 0;
}

static gboolean check(GSource *source) {
  int timeout;
  return prepare(source, &timeout);
}

static gboolean dispatch(GSource *source, GSourceFunc unused, void *unused_data) {
  DamaAlarm *self = (DamaAlarm *)source;
  /* An earlier source in this turn of the loop may have changed the alarm. */
  if (check(source)) {
    self->armed = false;
    self->ring(self->data);
  }
  return G_SOURCE_CONTINUE;
}

DamaAlarm *dama_alarm_new(const DamaTimeSource *time, DamaAlarmFunc ring, void *data) {
  static const GSourceFuncs funcs = {.prepare = prepare, .check = check, .dispatch = dispatch};
  DamaAlarm *self = (DamaAlarm *)g_source_new((GSourceFuncs *)&funcs, sizeof(DamaAlarm));
  self->time = *time;
  self->ring = ring;
  self->data = data;
  g_source_attach(&self->source, g_main_context_get_thread_default());
  return self;
}

void dama_alarm_free(DamaAlarm *self) {
  g_source_destroy(&self->source);
  g_source_unref(&self->source);
}

void dama_alarm_set(DamaAlarm *self, int64_t due_ms) {
  self->armed = true;
  self->due_ms = due_ms;
}

void dama_alarm_unset(DamaAlarm *self) {
  self->armed = false;
}
