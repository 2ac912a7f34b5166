#include "session/library/suggestions.h"

#include "store/names.h"

enum { NAMES_OFFERED = 5 };

typedef struct {
  char *typed;
  GStrv names;
  DamaRecord *record;
} Suggestion;

static void suggestion_free(void *data) {
  Suggestion *self = data;
  g_free(self->typed);
  g_strfreev(self->names);
  g_clear_pointer(&self->record, dama_record_free);
  g_free(self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Suggestion, suggestion_free)

static bool read_names(DamaStore *store, void *data, GError **error) {
  Suggestion *self = data;
  self->names = dama_store_complete_name(store, self->typed, NAMES_OFFERED, error);
  return self->names != NULL;
}

void dama_library_complete_name_async(DamaLibrary *self, const char *typed,
                                      GCancellable *cancellable, GAsyncReadyCallback callback,
                                      void *data) {
  Suggestion *suggestion = g_new0(Suggestion, 1);
  suggestion->typed = g_strdup(typed);
  dama_library_read_async(self, read_names, suggestion, suggestion_free, cancellable, callback,
                          data);
}

GStrv dama_library_complete_name_finish(DamaLibrary *self, GAsyncResult *result, GError **error) {
  g_autoptr(Suggestion) suggestion = dama_library_read_finish(self, result, error);
  return suggestion ? g_steal_pointer(&suggestion->names) : NULL;
}

static bool read_event(DamaStore *store, void *data, GError **error) {
  return dama_store_last_event(store, &((Suggestion *)data)->record, error);
}

void dama_library_last_event_async(DamaLibrary *self, GCancellable *cancellable,
                                   GAsyncReadyCallback callback, void *data) {
  dama_library_read_async(self, read_event, g_new0(Suggestion, 1), suggestion_free, cancellable,
                          callback, data);
}

DamaRecord *dama_library_last_event_finish(DamaLibrary *self, GAsyncResult *result,
                                           GError **error) {
  g_autoptr(Suggestion) suggestion = dama_library_read_finish(self, result, error);
  return suggestion ? g_steal_pointer(&suggestion->record) : NULL;
}
