#include "session/library/game-list.h"

#include "session/library/questions.h"
#include "session/signals.h"
#include "store/finding.h"

/* The first items are always kept, so that they come with the count and the top is never blank. */
enum { FIRST_PAGE = 30 };

enum { CHANGED /* of an item */, REFRESHED, SELECTION_CHANGED, SIGNALS };

static guint signals[SIGNALS];

struct _DamaGameItem {
  GObject parent;
  DamaGameList *list; /* NULL once the list is gone */
  uint32_t position;
  uint32_t revision; /* the list's, when the summary was asked for */
  DamaSummary *summary;
};

struct _DamaGameList {
  GObject parent;
  DamaLibrary *library;
  DamaFilter filter;
  GCancellable *same_filter; /* cancelled when the filter changes, or the list goes */
  uint32_t revision;         /* grows whenever what was read may be out of date */
  uint32_t counted_revision;
  uint32_t found;
  uint32_t stored;
  char *failure;
  GHashTable *items; /* position → DamaGameItem, not owned */
  DamaGameItem *first_page[FIRST_PAGE];
  bool active;
  bool fetching;
  guint fetch_source;
  bool selecting;
  GHashTable *selection; /* of ids */
};

static void list_model_init(GListModelInterface *iface);

G_DEFINE_FINAL_TYPE(DamaGameItem, dama_game_item, G_TYPE_OBJECT)
G_DEFINE_FINAL_TYPE_WITH_CODE(DamaGameList, dama_game_list, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init))

const DamaSummary *dama_game_item_get_summary(DamaGameItem *self) {
  return self->summary;
}

static void dama_game_item_finalize(GObject *object) {
  DamaGameItem *self = DAMA_GAME_ITEM(object);
  if (self->list)
    g_hash_table_remove(self->list->items, GUINT_TO_POINTER(self->position));
  dama_summary_free(self->summary);
  G_OBJECT_CLASS(dama_game_item_parent_class)->finalize(object);
}

static void dama_game_item_class_init(DamaGameItemClass *class) {
  G_OBJECT_CLASS(class)->finalize = dama_game_item_finalize;
  signals[CHANGED] = dama_signal_new(class, "changed", G_TYPE_NONE);
}

static void dama_game_item_init(DamaGameItem *self) {}

/* One visit to the store. */
typedef struct {
  DamaFilter filter;
  uint32_t revision;
  bool counts;
  GArray *positions; /* ascending */
  uint32_t count;
  uint32_t stored;
  GArray *ids;
  GPtrArray *summaries; /* one for each of the positions that exist */
} Fetch;

static Fetch *fetch_new(const DamaGameList *self) {
  Fetch *fetch = g_new0(Fetch, 1);
  fetch->filter = dama_filter_copy(&self->filter);
  fetch->revision = self->revision;
  fetch->positions = g_array_new(FALSE, FALSE, sizeof(uint32_t));
  return fetch;
}

static void fetch_free(void *data) {
  Fetch *fetch = data;
  dama_filter_clear(&fetch->filter);
  g_array_unref(fetch->positions);
  g_clear_pointer(&fetch->ids, g_array_unref);
  g_clear_pointer(&fetch->summaries, g_ptr_array_unref);
  g_free(fetch);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fetch, fetch_free)

static bool run_fetch(DamaStore *store, void *data, GError **error) {
  Fetch *fetch = data;
  dama_store_begin(store, DAMA_STORE_READ);
  g_autoptr(DamaFinding) found = dama_finding_new(store, &fetch->filter);
  if (fetch->counts) {
    fetch->count = dama_finding_count(found);
    dama_store_count(store, &(DamaFilter){.collection = fetch->filter.collection}, &fetch->stored,
                     NULL);
  }
  fetch->ids = g_array_new(FALSE, FALSE, sizeof(int64_t));
  const uint32_t *positions = &g_array_index(fetch->positions, uint32_t, 0);
  for (uint32_t first = 0, end = 1; first < fetch->positions->len; first = end++) {
    while (end < fetch->positions->len && positions[end] == positions[end - 1] + 1)
      end++;
    dama_finding_list(found, positions[first], end - first, fetch->ids);
  }
  fetch->summaries = dama_store_summarize(store, fetch->ids, NULL);
  return dama_store_commit(store, error);
}

static void fill_items(DamaGameList *self, Fetch *fetch) {
  for (uint32_t i = 0; i < fetch->positions->len; i++) {
    DamaGameItem *item = g_hash_table_lookup(
        self->items, GUINT_TO_POINTER(g_array_index(fetch->positions, uint32_t, i)));
    if (!item)
      continue;
    dama_summary_free(item->summary);
    item->summary = fetch->summaries && i < fetch->summaries->len
                        ? g_steal_pointer(&fetch->summaries->pdata[i])
                        : NULL;
    item->revision = fetch->revision;
    g_signal_emit(item, signals[CHANGED], 0);
  }
}

/* `fetch` is NULL after a failure. */
static void take_counts(DamaGameList *self, const Fetch *fetch, const GError *error) {
  const uint32_t before = self->found;
  self->counted_revision = fetch ? fetch->revision : 0;
  self->found = fetch ? fetch->count : 0;
  self->stored = fetch ? fetch->stored : 0;
  g_free(self->failure);
  self->failure = error ? g_strdup(error->message) : NULL;
  const uint32_t common = MIN(before, self->found);
  if (before != self->found)
    g_list_model_items_changed(G_LIST_MODEL(self), common, before - common, self->found - common);
  g_signal_emit(self, signals[REFRESHED], 0);
}

static void schedule_fetch(DamaGameList *self);

static void on_fetched(GObject *library, GAsyncResult *result, void *data) {
  g_autoptr(GError) error = NULL;
  g_autoptr(Fetch) fetch = dama_library_read_finish(DAMA_LIBRARY(library), result, &error);
  if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  DamaGameList *self = data;
  if (fetch)
    fill_items(self, fetch);
  if (!fetch || fetch->counts)
    take_counts(self, fetch, error);
  self->fetching = false;
  /* After a failure, the next change tries again. */
  if (fetch)
    schedule_fetch(self);
}

static int compare_positions(const void *a, const void *b) {
  const uint32_t *x = a;
  const uint32_t *y = b;
  return (*x > *y) - (*x < *y);
}

static gboolean start_fetch(void *data) {
  DamaGameList *self = data;
  self->fetch_source = 0;
  Fetch *fetch = fetch_new(self);
  fetch->counts = self->counted_revision != self->revision;
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, self->items);
  for (void *value = NULL; g_hash_table_iter_next(&iter, NULL, &value);) {
    const DamaGameItem *item = value;
    if (item->revision != self->revision)
      g_array_append_val(fetch->positions, item->position);
  }
  g_array_sort(fetch->positions, compare_positions);

  self->fetching = fetch->counts || fetch->positions->len > 0;
  if (self->fetching)
    dama_library_read_async(self->library, run_fetch, fetch, fetch_free, self->same_filter,
                            on_fetched, self);
  else
    fetch_free(fetch);
  return G_SOURCE_REMOVE;
}

/* Ahead of drawing, which would starve it while the list scrolls. */
static void schedule_fetch(DamaGameList *self) {
  if (self->active && !self->fetching && !self->fetch_source)
    self->fetch_source = g_idle_add_full(G_PRIORITY_HIGH_IDLE, start_fetch, self, NULL);
}

static void invalidate(DamaGameList *self) {
  self->revision++;
  schedule_fetch(self);
}

static DamaGameItem *item_at(DamaGameList *self, uint32_t position) {
  DamaGameItem *item = g_hash_table_lookup(self->items, GUINT_TO_POINTER(position));
  if (item)
    return g_object_ref(item);
  item = g_object_new(DAMA_TYPE_GAME_ITEM, NULL);
  item->list = self;
  item->position = position;
  g_hash_table_insert(self->items, GUINT_TO_POINTER(position), item);
  schedule_fetch(self);
  return item;
}

DamaGameList *dama_game_list_new(DamaLibrary *library) {
  DamaGameList *self = g_object_new(DAMA_TYPE_GAME_LIST, NULL);
  self->library = library;
  g_signal_connect_object(library, "changed", G_CALLBACK(invalidate), self, G_CONNECT_SWAPPED);
  return self;
}

void dama_game_list_set_active(DamaGameList *self, bool active) {
  self->active = active;
  if (active)
    invalidate(self);
  else
    g_clear_handle_id(&self->fetch_source, g_source_remove);
}

void dama_game_list_set_filter(DamaGameList *self, const DamaFilter *filter) {
  dama_filter_clear(&self->filter);
  self->filter = dama_filter_copy(filter);
  dama_cancellable_renew(&self->same_filter);
  self->fetching = false;
  dama_game_list_select_all(self, false);
  invalidate(self);
}

uint32_t dama_game_list_get_found(DamaGameList *self) {
  return self->found;
}

uint32_t dama_game_list_get_stored(DamaGameList *self) {
  return self->stored;
}

const char *dama_game_list_get_failure(DamaGameList *self) {
  return self->failure;
}

void dama_game_list_set_selecting(DamaGameList *self, bool selecting) {
  if (self->selecting == selecting)
    return;
  self->selecting = selecting;
  dama_game_list_select_all(self, false);
}

bool dama_game_list_is_selecting(DamaGameList *self) {
  return self->selecting;
}

void dama_game_list_select(DamaGameList *self, int64_t id, bool selected) {
  self->selecting |= selected;
  if (selected ? g_hash_table_add(self->selection, GSIZE_TO_POINTER(id))
               : g_hash_table_remove(self->selection, GSIZE_TO_POINTER(id)))
    g_signal_emit(self, signals[SELECTION_CHANGED], 0);
}

static bool run_select_all(DamaStore *store, void *data, GError **error) {
  Fetch *fetch = data;
  fetch->ids = dama_store_list(store, &fetch->filter, 0, -1, error);
  return fetch->ids != NULL;
}

static void on_all_listed(GObject *library, GAsyncResult *result, void *data) {
  g_autoptr(Fetch) fetch = dama_library_read_finish(DAMA_LIBRARY(library), result, NULL);
  DamaGameList *self = data;
  if (!fetch || !self->selecting)
    return;
  for (uint32_t i = 0; i < fetch->ids->len; i++)
    g_hash_table_add(self->selection, GSIZE_TO_POINTER(g_array_index(fetch->ids, int64_t, i)));
  g_signal_emit(self, signals[SELECTION_CHANGED], 0);
}

void dama_game_list_select_all(DamaGameList *self, bool selected) {
  self->selecting |= selected;
  if (selected)
    dama_library_read_async(self->library, run_select_all, fetch_new(self), fetch_free,
                            self->same_filter, on_all_listed, self);
  else
    g_hash_table_remove_all(self->selection);
  g_signal_emit(self, signals[SELECTION_CHANGED], 0);
}

bool dama_game_list_is_selected(DamaGameList *self, int64_t id) {
  return g_hash_table_contains(self->selection, GSIZE_TO_POINTER(id));
}

uint32_t dama_game_list_count_selected(DamaGameList *self) {
  return g_hash_table_size(self->selection);
}

GArray *dama_game_list_get_selection(DamaGameList *self) {
  GArray *ids = g_array_new(FALSE, FALSE, sizeof(int64_t));
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, self->selection);
  for (void *key = NULL; g_hash_table_iter_next(&iter, &key, NULL);) {
    const int64_t id = (int64_t)GPOINTER_TO_SIZE(key);
    g_array_append_val(ids, id);
  }
  return ids;
}

static GType get_item_type(GListModel *model) {
  return DAMA_TYPE_GAME_ITEM;
}

static guint get_n_items(GListModel *model) {
  return DAMA_GAME_LIST(model)->found;
}

static void *get_item(GListModel *model, guint position) {
  DamaGameList *self = DAMA_GAME_LIST(model);
  return position < self->found ? item_at(self, position) : NULL;
}

static void list_model_init(GListModelInterface *iface) {
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static void orphan(void *position, void *item, void *data) {
  DAMA_GAME_ITEM(item)->list = NULL;
}

static void dama_game_list_finalize(GObject *object) {
  DamaGameList *self = DAMA_GAME_LIST(object);
  dama_cancellable_clear(&self->same_filter);
  g_clear_handle_id(&self->fetch_source, g_source_remove);
  g_hash_table_foreach(self->items, orphan, NULL);
  for (uint32_t i = 0; i < FIRST_PAGE; i++)
    g_object_unref(self->first_page[i]);
  g_hash_table_unref(self->items);
  g_hash_table_unref(self->selection);
  dama_filter_clear(&self->filter);
  g_free(self->failure);
  G_OBJECT_CLASS(dama_game_list_parent_class)->finalize(object);
}

static void dama_game_list_class_init(DamaGameListClass *class) {
  G_OBJECT_CLASS(class)->finalize = dama_game_list_finalize;
  signals[REFRESHED] = dama_signal_new(class, "refreshed", G_TYPE_NONE);
  signals[SELECTION_CHANGED] = dama_signal_new(class, "selection-changed", G_TYPE_NONE);
}

static void dama_game_list_init(DamaGameList *self) {
  self->same_filter = g_cancellable_new();
  self->items = g_hash_table_new(NULL, NULL);
  self->selection = g_hash_table_new(NULL, NULL);
  for (uint32_t i = 0; i < FIRST_PAGE; i++)
    self->first_page[i] = item_at(self, i);
}
