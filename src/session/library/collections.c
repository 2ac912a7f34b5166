#include "session/library/collections.h"

#include "session/library/library-private.h"

typedef struct {
  int64_t collection;
  DamaGameSet *chosen; /* or NULL */
  GArray *array;       /* one of these two is the answer */
  DamaCrossTable *table;
} Question;

static void question_free(void *data) {
  Question *question = data;
  g_clear_pointer(&question->chosen, g_array_unref);
  g_clear_pointer(&question->array, g_array_unref);
  g_clear_pointer(&question->table, dama_cross_table_free);
  g_free(question);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Question, question_free)

static void ask(DamaLibrary *self, DamaStoreFunc read, Question question, GCancellable *cancellable,
                GAsyncReadyCallback callback, void *data) {
  dama_library_read_async(self, read, g_memdup2(&question, sizeof question), question_free,
                          cancellable, callback, data);
}

static bool read_collections(DamaStore *store, void *data, GError **error) {
  Question *question = data;
  question->array = dama_store_collections(store, question->chosen, error);
  return question->array != NULL;
}

void dama_library_collections_async(DamaLibrary *self, const GArray *chosen,
                                    GCancellable *cancellable, GAsyncReadyCallback callback,
                                    void *data) {
  ask(self, read_collections, (Question){.chosen = chosen ? dama_game_set_of(chosen) : NULL},
      cancellable, callback, data);
}

static bool read_members(DamaStore *store, void *data, GError **error) {
  Question *question = data;
  dama_store_begin(store, DAMA_STORE_READ);
  g_autoptr(DamaGameSet) games = dama_store_members(store, question->collection);
  question->array = dama_game_set_ids(games);
  return dama_store_commit(store, error);
}

void dama_library_members_async(DamaLibrary *self, int64_t collection, GCancellable *cancellable,
                                GAsyncReadyCallback callback, void *data) {
  ask(self, read_members, (Question){collection}, cancellable, callback, data);
}

static bool read_players(DamaStore *store, void *data, GError **error) {
  Question *question = data;
  question->array = dama_store_players(store, question->collection, error);
  return question->array != NULL;
}

void dama_library_players_async(DamaLibrary *self, int64_t collection, GCancellable *cancellable,
                                GAsyncReadyCallback callback, void *data) {
  ask(self, read_players, (Question){collection}, cancellable, callback, data);
}

GArray *dama_library_array_finish(DamaLibrary *self, GAsyncResult *result, GError **error) {
  g_autoptr(Question) question = dama_library_read_finish(self, result, error);
  return question ? g_steal_pointer(&question->array) : NULL;
}

static bool read_table(DamaStore *store, void *data, GError **error) {
  Question *question = data;
  question->table = dama_store_cross_table(store, question->collection, error);
  return question->table != NULL;
}

void dama_library_cross_table_async(DamaLibrary *self, int64_t collection,
                                    GCancellable *cancellable, GAsyncReadyCallback callback,
                                    void *data) {
  ask(self, read_table, (Question){collection}, cancellable, callback, data);
}

DamaCrossTable *dama_library_cross_table_finish(DamaLibrary *self, GAsyncResult *result,
                                                GError **error) {
  g_autoptr(Question) question = dama_library_read_finish(self, result, error);
  return question ? g_steal_pointer(&question->table) : NULL;
}

/* Changes */

typedef struct {
  DamaCollectionChange change; /* first, so that the one is freed as the other */
  DamaLibrary *library;
} Order;

DamaCollectionChange *dama_collection_change_new(DamaLibrary *library, DamaCollectionVerb verb,
                                                 const DamaCollection *collection,
                                                 const GArray *ids) {
  Order *order = g_new0(Order, 1);
  *order = (Order){{verb, *collection, ids ? dama_game_set_of(ids) : dama_game_set_new(),
                    dama_writer_epoch(dama_lanes_get_writer(dama_library_get_lanes(library)))},
                   library};
  return &order->change;
}

void dama_collection_change_free(DamaCollectionChange *self) {
  g_clear_pointer(&self->games, g_array_unref);
  g_free(self);
}

static bool add(DamaStore *store, DamaCollectionChange *change, GError **error) {
  dama_store_begin(store, DAMA_STORE_WRITE);
  const bool there = dama_store_ensure_collection(store, &change->collection, error);
  dama_store_collect(store, change->collection.id, change->games, NULL);
  return dama_store_commit(store, there ? error : NULL) && there;
}

static bool write_change(DamaStore *store, void *data, GError **error) {
  DamaCollectionChange *change = data;
  if (change->verb == DAMA_COLLECTION_ADD)
    return add(store, change, error);
  if (change->verb == DAMA_COLLECTION_REMOVE)
    return dama_store_uncollect(store, change->collection.id, change->games, error);
  if (change->verb == DAMA_COLLECTION_RENAME)
    return dama_store_rename_collection(store, &change->collection, error);
  g_array_unref(change->games);
  change->games = dama_store_delete_collection(store, change->collection.id, error);
  return change->games != NULL;
}

static bool run_change(DamaWriter *writer, void *data, GError **error) {
  const DamaCollectionChange *change = data;
  return dama_writer_catch_up_in(writer, change->epoch, error) &&
         dama_writer_write(writer, write_change, data, error);
}

static void on_changed(void *order, const GError *error) {
  if (!error)
    dama_library_announce_change(((Order *)order)->library);
}

void dama_library_change_collection_async(DamaLibrary *self, DamaCollectionChange *change,
                                          GAsyncReadyCallback callback, void *data) {
  const DamaCall call = {.write = run_change,
                         .reply = on_changed,
                         .state = change,
                         .free_state = (GDestroyNotify)dama_collection_change_free};
  dama_library_begin(self, call, NULL, callback, data);
}

DamaCollectionChange *dama_library_change_collection_finish(DamaLibrary *self, GAsyncResult *result,
                                                            GError **error) {
  return g_task_propagate_pointer(G_TASK(result), error);
}
