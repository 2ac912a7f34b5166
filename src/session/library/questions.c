#include "session/library/questions.h"

#include "engine/engine.h"

typedef struct {
  DamaStatisticsFunc answered;
  DamaHelpFilter filter;
  DamaStatistics stats;
} StatisticsQuestion;

static bool run_statistics(DamaStore *store, void *data, GError **error) {
  StatisticsQuestion *question = data;
  return dama_store_statistics(store, question->filter, dama_level_rating, &question->stats, error);
}

static void reply_statistics(GObject *owner, void *data, const GError *error) {
  const StatisticsQuestion *question = data;
  question->answered(owner, question->filter, &question->stats, error);
}

void dama_library_ask_statistics(DamaLibrary *self, DamaHelpFilter filter,
                                 DamaStatisticsFunc answered, GObject *owner) {
  const StatisticsQuestion question = {answered, filter};
  dama_library_read(self, &(DamaStoreCall){run_statistics, reply_statistics, g_free}, owner,
                    g_memdup2(&question, sizeof question));
}

typedef struct {
  DamaNamesFunc answered;
  uint32_t limit;
  GStrv names;
} NamesQuestion;

static bool run_names(DamaStore *store, void *data, GError **error) {
  NamesQuestion *question = data;
  question->names = dama_store_frequent_names(store, question->limit, error);
  return question->names != NULL;
}

static void reply_names(GObject *owner, void *data, const GError *error) {
  const NamesQuestion *question = data;
  question->answered(owner, (const char *const *)question->names);
  g_strfreev(question->names);
}

void dama_library_ask_frequent_names(DamaLibrary *self, uint32_t limit, DamaNamesFunc answered,
                                     GObject *owner) {
  const NamesQuestion question = {answered, limit};
  dama_library_read(self, &(DamaStoreCall){run_names, reply_names, g_free}, owner,
                    g_memdup2(&question, sizeof question));
}

typedef struct {
  DamaLookupFunc answered;
  DamaLookup lookup;
} LookupQuestion;

void dama_lookup_clear(DamaLookup *self) {
  dama_exploration_clear(&self->found);
  g_clear_pointer(&self->games, g_ptr_array_unref);
}

static bool run_lookup(DamaStore *store, void *data, GError **error) {
  DamaLookup *lookup = &((LookupQuestion *)data)->lookup;
  if (!dama_store_explore(store, &lookup->position, lookup->except, lookup->max_games,
                          &lookup->found, error))
    return false;
  lookup->games = dama_store_summarize(store, lookup->found.latest, error);
  while (lookup->games && g_ptr_array_remove(lookup->games, NULL))
    continue;
  return lookup->games != NULL;
}

static void reply_lookup(GObject *owner, void *data, const GError *error) {
  const LookupQuestion *question = data;
  question->answered(owner, question->lookup, error);
}

void dama_library_look_up(DamaLibrary *self, const DamaPosition *position, int64_t except,
                          uint32_t max_games, DamaLookupFunc answered, GObject *owner) {
  const LookupQuestion question = {answered, {*position, except, max_games}};
  dama_library_read(self, &(DamaStoreCall){run_lookup, reply_lookup, g_free}, owner,
                    g_memdup2(&question, sizeof question));
}
