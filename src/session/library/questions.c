#include "session/library/questions.h"

#include "engine/engine.h"
#include "session/library/library-private.h"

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
  int64_t profile;
  DamaHelpFilter filter;
  DamaStatistics stats;
} StatisticsQuestion;

static bool run_statistics(DamaStore *store, void *data, GError **error) {
  StatisticsQuestion *question = data;
  return dama_store_statistics(store, question->profile, question->filter, dama_level_rating,
                               &question->stats, error);
}

void dama_library_statistics_async(DamaLibrary *self, int64_t profile, DamaHelpFilter filter,
                                   GCancellable *cancellable, GAsyncReadyCallback callback,
                                   void *data) {
  StatisticsQuestion *question = g_new0(StatisticsQuestion, 1);
  question->profile = profile;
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

typedef struct {
  int64_t profile;
  int32_t strength;
  int64_t game;
} ProfileQuestion;

static void ask_of_profile(DamaLibrary *self, DamaStoreFunc read, int64_t profile,
                           GCancellable *cancellable, GAsyncReadyCallback callback, void *data) {
  const ProfileQuestion question = {profile};
  dama_library_read_async(self, read, g_memdup2(&question, sizeof question), g_free, cancellable,
                          callback, data);
}

static bool run_matched_strength(DamaStore *store, void *data, GError **error) {
  ProfileQuestion *question = data;
  return dama_store_matched_strength(store, question->profile, dama_level_rating,
                                     &question->strength, error);
}

void dama_library_matched_strength_async(DamaLibrary *self, int64_t profile,
                                         GCancellable *cancellable, GAsyncReadyCallback callback,
                                         void *data) {
  ask_of_profile(self, run_matched_strength, profile, cancellable, callback, data);
}

int32_t dama_library_matched_strength_finish(DamaLibrary *self, GAsyncResult *result,
                                             GError **error) {
  g_autofree ProfileQuestion *question = dama_library_read_finish(self, result, error);
  return question ? question->strength : -1;
}

static bool run_unfinished(DamaStore *store, void *data, GError **error) {
  ProfileQuestion *question = data;
  return dama_store_unfinished_game(store, question->profile, &question->game, error);
}

void dama_library_unfinished_async(DamaLibrary *self, int64_t profile, GCancellable *cancellable,
                                   GAsyncReadyCallback callback, void *data) {
  ask_of_profile(self, run_unfinished, profile, cancellable, callback, data);
}

DamaGameRef *dama_library_unfinished_finish(DamaLibrary *self, GAsyncResult *result,
                                            GError **error) {
  g_autofree ProfileQuestion *question = dama_library_read_finish(self, result, error);
  return question && question->game ? dama_library_game_ref(self, question->game) : NULL;
}

/* The game gets its id with its first write, which comes before this is read. */
typedef struct {
  const DamaWriter *writer;
  DamaPlace *place;
  DamaStanding standing;
} StandingQuestion;

static void standing_free(void *data) {
  StandingQuestion *question = data;
  dama_place_unref(question->place);
  g_free(question);
}

static bool run_standing(DamaStore *store, void *data, GError **error) {
  StandingQuestion *question = data;
  return dama_store_standing(store, dama_writer_id(question->writer, question->place),
                             dama_level_rating, &question->standing, error);
}

void dama_library_standing_async(DamaLibrary *self, DamaGameRef *ref, GCancellable *cancellable,
                                 GAsyncReadyCallback callback, void *data) {
  const StandingQuestion question = {dama_lanes_get_writer(dama_library_get_lanes(self)),
                                     dama_place_ref(dama_game_ref_get_place(ref))};
  dama_library_read_async(self, run_standing, g_memdup2(&question, sizeof question), standing_free,
                          cancellable, callback, data);
}

bool dama_library_standing_finish(DamaLibrary *self, GAsyncResult *result, DamaStanding *standing,
                                  GError **error) {
  StandingQuestion *question = dama_library_read_finish(self, result, error);
  if (!question)
    return false;
  *standing = question->standing;
  standing_free(question);
  return true;
}

typedef struct {
  int64_t collection;
  uint32_t limit;
  GStrv names;
} NamesQuestion;

static bool run_names(DamaStore *store, void *data, GError **error) {
  NamesQuestion *question = data;
  question->names = dama_store_frequent_names(store, question->collection, question->limit, error);
  return question->names != NULL;
}

static void names_free(void *data) {
  NamesQuestion *question = data;
  g_strfreev(question->names);
  g_free(question);
}

void dama_library_frequent_names_async(DamaLibrary *self, int64_t collection, uint32_t limit,
                                       GCancellable *cancellable, GAsyncReadyCallback callback,
                                       void *data) {
  NamesQuestion *question = g_new0(NamesQuestion, 1);
  question->collection = collection;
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
