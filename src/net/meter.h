/* An input stream that fails once it has given so many bytes. libsoup limits one frame, but neither
 * a message of many frames nor the pings that it answers, so it is made to read through this. */
#pragma once

#include <gio/gio.h>
#include <stdint.h>

#define DAMA_TYPE_METER (dama_meter_get_type())
G_DECLARE_FINAL_TYPE(DamaMeter, dama_meter, DAMA, METER, GFilterInputStream)

/* It first gives `preface`, which may be NULL and is not counted. `base` must be pollable, and is
 * not closed with it. The limit starts at 0. */
DamaMeter *dama_meter_new(GInputStream *base, GBytes *preface);

/* Both are in bytes since the start. */
uint64_t dama_meter_get_count(DamaMeter *self);
void dama_meter_set_limit(DamaMeter *self, uint64_t limit);
