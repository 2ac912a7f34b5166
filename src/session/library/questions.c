#include "session/library/questions.h"

#include "engine/engine.h"

GCancellable *dama_cancellable_renew(GCancellable **slot) {
  dama_cancellable_clear(slot);
  *slot = g_cancellable_new();
  return *slot;
}

void dama_cancellable_clear(GCancellable **slot) {
  g_cancellable_cancel(*slot);
  g_clear_object(slot);
}

typedef struct {
  DamaHelpFilter filter;
  DamaStatistics stats;
} StatisticsQuestion;

static bool run_statistics(DamaStore *store, void *data, GError **error) {
  StatisticsQuestion *question = data;
  return dama_store_statistics(store, question->filter, dama_level_rating, &question->stats, error);
}

void dama_library_statistics_async(DamaLibrary *self, DamaHelpFilter filter,
                                   GCancellable *cancellable, GAsyncReadyCallback callback,
                                   void *data) {
  StatisticsQuestion *question = g_new0(StatisticsQuestion, 1);
  question->filter = filter;
  dama_library_read_async(self, run_statistics, question, g_free, cancellable, callback, data);
}

bool dama_library_statistics_finish(DamaLibrary *self, GAsyncResult *result, DamaStatistics *stats,
                                    GError **error) {
  g_autofree StatisticsQuestion *question = dama_library_read_finish(self, result, error);
  if (question)
    *stats = question->stats;
  return question != NULL;
}

static bool run_matched_strength(DamaStore *store, void *strength, GError **error) {
  return dama_store_matched_strength(store, dama_level_rating, strength, error);
}

void dama_library_matched_strength_async(DamaLibrary *self, GCancellable *cancellable,
                                         GAsyncReadyCallback callback, void *data) {
  dama_library_read_async(self, run_matched_strength, g_new0(int32_t, 1), g_free, cancellable,
                          callback, data);
}

int32_t dama_library_matched_strength_finish(DamaLibrary *self, GAsyncResult *result,
                                             GError **error) {
  g_autofree int32_t *strength = dama_library_read_finish(self, result, error);
  return strength ? *strength : -1;
}

typedef struct {
  uint32_t limit;
  GStrv names;
} NamesQuestion;

static bool run_names(DamaStore *store, void *data, GError **error) {
  NamesQuestion *question = data;
  question->names = dama_store_frequent_names(store, question->limit, error);
  return question->names != NULL;
}

static void names_free(void *data) {
  NamesQuestion *question = data;
  g_strfreev(question->names);
  g_free(question);
}

void dama_library_frequent_names_async(DamaLibrary *self, uint32_t limit, GCancellable *cancellable,
                                       GAsyncReadyCallback callback, void *data) {
  NamesQuestion *question = g_new0(NamesQuestion, 1);
  question->limit = limit;
  dama_library_read_async(self, run_names, question, names_free, cancellable, callback, data);
}

GStrv dama_library_frequent_names_finish(DamaLibrary *self, GAsyncResult *result, GError **error) {
  g_autofree NamesQuestion *question = dama_library_read_finish(self, result, error);
  return question ? question->names : NULL;
}

void dama_lookup_clear(DamaLookup *self) {
  dama_exploration_clear(&self->found);
  g_clear_pointer(&self->games, g_ptr_array_unref);
}

static bool run_lookup(DamaStore *store, void *data, GError **error) {
  DamaLookup *lookup = data;
  if (!dama_store_explore(store, &lookup->position, lookup->except, lookup->max_games,
                          &lookup->found, error))
    return false;
  lookup->games = dama_store_summarize(store, lookup->found.latest, error);
  while (lookup->games && g_ptr_array_remove(lookup->games, NULL))
    continue;
  return lookup->games != NULL;
}

static void lookup_free(void *lookup) {
  dama_lookup_clear(lookup);
  g_free(lookup);
}

void dama_library_look_up_async(DamaLibrary *self, const DamaPosition *position, int64_t except,
                                uint32_t max_games, GCancellable *cancellable,
                                GAsyncReadyCallback callback, void *data) {
  const DamaLookup question = {*position, except, max_games};
  dama_library_read_async(self, run_lookup, g_memdup2(&question, sizeof question), lookup_free,
                          cancellable, callback, data);
}

bool dama_library_look_up_finish(DamaLibrary *self, GAsyncResult *result, DamaLookup *lookup,
                                 GError **error) {
  g_autofree DamaLookup *answer = dama_library_read_finish(self, result, error);
  if (!answer)
    return false;
  dama_lookup_clear(lookup);
  *lookup = *answer;
  return true;
}
