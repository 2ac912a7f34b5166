/* Short forms for the signals and properties of this layer's objects. */
#pragma once

#include <glib-object.h>
#include <stdbool.h>
#include <stdint.h>

#define DAMA_PARAM_READ (G_PARAM_READABLE | G_PARAM_STATIC_STRINGS)
#define DAMA_PARAM_WRITE (G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS)

/* For a class or an interface. It returns nothing, and has one argument unless that is
 * G_TYPE_NONE. */
static inline guint dama_signal_new(void *klass, const char *name, GType argument) {
  return g_signal_new(name, G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                      G_TYPE_NONE, argument == G_TYPE_NONE ? 0 : 1, argument);
}

static inline GParamSpec *dama_flag_spec(const char *name, GParamFlags flags) {
  return g_param_spec_boolean(name, NULL, NULL, FALSE, flags);
}

/* Sets the field behind a property, and returns whether that changed it. */
static inline bool dama_set_flag(void *object, bool *field, bool value, GParamSpec *spec) {
  if (*field == value)
    return false;
  *field = value;
  g_object_notify_by_pspec(object, spec);
  return true;
}

/* For derived properties, from 1 to below `end`: notifies each whose value is no longer the one in
 * `told`, and puts the new one there. */
static inline void dama_tell_changes(void *object, GParamSpec *const *specs, int64_t *told,
                                     guint end, int64_t (*value_of)(void *object, guint id)) {
  g_object_freeze_notify(object);
  for (guint id = 1; id < end; id++) {
    const int64_t value = value_of(object, id);
    if (value != told[id])
      g_object_notify_by_pspec(object, specs[id]);
    told[id] = value;
  }
  g_object_thaw_notify(object);
}
