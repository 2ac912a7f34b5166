/* Timers that follow a time source given from outside, so that tests can move time by hand. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
  int64_t (*now_ms)(void *data); /* NULL for the real time, which stands still in suspend */
  void *data;
} DamaTimeSource;

int64_t dama_time_now(const DamaTimeSource *time);

typedef struct DamaAlarm DamaAlarm;
typedef void (*DamaAlarmFunc)(void *data);

/* It rings once for each time that it is set, and costs nothing while it is not. */
DamaAlarm *dama_alarm_new(const DamaTimeSource *time, DamaAlarmFunc ring, void *data);
void dama_alarm_free(DamaAlarm *self);

void dama_alarm_set(DamaAlarm *self, int64_t due_ms);
void dama_alarm_unset(DamaAlarm *self);
