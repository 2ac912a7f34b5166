/* The object, and the games that are open: holding, loading and saving them. */
#include "session/library/library-private.h"

#include "base/i18n.h"
#include "session/signals.h"
#include "store/games.h"

enum { RETRY_SECONDS = 2, PROP_WARNING = 1 };
enum { CHANGED, EDITED, DELETED, DAMAGED, LOST, NOTICE, SIGNALS };

static guint signals[SIGNALS];

struct _DamaGameRef {
  GObject parent;
  DamaPlace *place;
};

struct _DamaLibrary {
  GObject parent;
  char *path;
  DamaLanes *lanes;
  DamaUpkeep *upkeep;
  GHashTable *held; /* DamaGameRef → its DamaRecord as last saved, or NULL */
  char *warning;
  guint retry_source;
  guint reread_source;
};

G_DEFINE_FINAL_TYPE(DamaGameRef, dama_game_ref, G_TYPE_OBJECT)
G_DEFINE_FINAL_TYPE(DamaLibrary, dama_library, G_TYPE_OBJECT)

/* References */

static void dama_game_ref_finalize(GObject *object) {
  dama_place_unref(DAMA_GAME_REF(object)->place);
  G_OBJECT_CLASS(dama_game_ref_parent_class)->finalize(object);
}

static void dama_game_ref_class_init(DamaGameRefClass *class) {
  G_OBJECT_CLASS(class)->finalize = dama_game_ref_finalize;
}

static void dama_game_ref_init(DamaGameRef *self) {}

/* Takes `place`. */
static DamaGameRef *wrap(DamaPlace *place) {
  DamaGameRef *self = g_object_new(DAMA_TYPE_GAME_REF, NULL);
  self->place = place;
  return self;
}

DamaGameRef *dama_game_ref_new(void) {
  return wrap(dama_place_new(0, 0));
}

DamaGameRef *dama_library_game_ref(DamaLibrary *self, int64_t id) {
  return wrap(dama_place_new(id, dama_writer_epoch(dama_lanes_get_writer(self->lanes))));
}

int64_t dama_game_ref_id(DamaGameRef *self) {
  return self->place->id;
}

DamaPlace *dama_game_ref_get_place(DamaGameRef *self) {
  return self->place;
}

bool dama_game_ref_equal(DamaGameRef *a, DamaGameRef *b) {
  return dama_place_equal(a ? a->place : NULL, b ? b->place : NULL);
}

/* Calls */

DamaLanes *dama_library_get_lanes(DamaLibrary *self) {
  return self->lanes;
}

DamaUpkeep *dama_library_get_upkeep(DamaLibrary *self) {
  return self->upkeep;
}

const char *dama_library_get_path(DamaLibrary *self) {
  return self->path;
}

void dama_library_begin(DamaLibrary *self, DamaCall call, GCancellable *cancellable,
                        GAsyncReadyCallback callback, void *data) {
  call.task = g_task_new(self, cancellable, callback, data);
  dama_lanes_submit(self->lanes, call);
}

/* The arguments and results of a call about one game; each call uses a few. */
typedef struct {
  const DamaWriter *writer;
  DamaPlace *place;
  DamaRecord *record;
  GStringChunk *texts; /* holds all the strings below */
  DamaEdit edit;
  const char *review;
  const char *engine_version;
  DamaStoredReviewStats stats;
  int64_t line;
} Request;

static Request *request_new(DamaLibrary *self, DamaGameRef *ref) {
  Request *request = g_new0(Request, 1);
  request->writer = dama_lanes_get_writer(self->lanes);
  request->place = ref ? dama_place_ref(ref->place) : NULL;
  request->texts = g_string_chunk_new(64);
  return request;
}

static void request_free(void *data) {
  Request *request = data;
  g_clear_pointer(&request->place, dama_place_unref);
  g_clear_pointer(&request->record, dama_record_free);
  g_string_chunk_free(request->texts);
  g_free(request);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Request, request_free)

static const char *copy_text(Request *request, const char *text) {
  return text ? g_string_chunk_insert(request->texts, text) : NULL;
}

static int64_t id_of(const Request *request) {
  return dama_writer_id(request->writer, request->place);
}

typedef struct {
  DamaStoreFunc write;
  void *state;
  GDestroyNotify free_state;
} Write;

static void write_free(void *data) {
  g_autofree Write *write = data;
  if (write->free_state)
    write->free_state(write->state);
}

static void keep_write(DamaWriter *writer, void *data) {
  Write *write = data;
  dama_writer_keep(writer, write->write, write->state, g_steal_pointer(&write->free_state));
}

void dama_library_write(DamaLibrary *self, DamaStoreFunc write, void *state,
                        GDestroyNotify free_state) {
  const Write kept = {write, state, free_state};
  dama_lanes_submit(self->lanes, (DamaCall){.keep = keep_write,
                                            .state = g_memdup2(&kept, sizeof kept),
                                            .free_state = write_free});
}

/* Open games */

void dama_library_hold(DamaLibrary *self, DamaGameRef *ref, const DamaRecord *record) {
  g_hash_table_insert(self->held, g_object_ref(ref), record ? dama_record_copy(record) : NULL);
}

void dama_library_release(DamaLibrary *self, DamaGameRef *ref) {
  g_hash_table_remove(self->held, ref);
}

static void open_game_clear(void *data) {
  const DamaOpenGame *game = data;
  dama_place_unref(game->place);
  dama_record_free(game->record);
}

GArray *dama_library_copy_held(DamaLibrary *self) {
  GArray *games = g_array_new(FALSE, FALSE, sizeof(DamaOpenGame));
  g_array_set_clear_func(games, open_game_clear);
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, self->held);
  for (void *ref = NULL, *record = NULL; g_hash_table_iter_next(&iter, &ref, &record);) {
    if (!record)
      continue;
    const DamaOpenGame game = {dama_place_ref(DAMA_GAME_REF(ref)->place), dama_record_copy(record)};
    g_array_append_val(games, game);
  }
  return games;
}

/* The held reference to the same game, or NULL. */
static DamaGameRef *find_held(DamaLibrary *self, const DamaPlace *place) {
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, self->held);
  for (void *held = NULL; g_hash_table_iter_next(&iter, &held, NULL);)
    if (dama_place_equal(DAMA_GAME_REF(held)->place, place))
      return held;
  return NULL;
}

bool dama_library_holds(DamaLibrary *self, DamaGameRef *ref) {
  return find_held(self, ref->place) != NULL;
}

static void keep_save(DamaWriter *writer, void *data) {
  Request *request = data;
  dama_writer_keep_save(writer, request->place, g_steal_pointer(&request->record));
}

static void submit_save(void *ref, void *record, void *library) {
  DamaLibrary *self = library;
  if (!record)
    return;
  Request *request = request_new(self, ref);
  request->record = dama_record_copy(record);
  dama_lanes_submit(self->lanes,
                    (DamaCall){.keep = keep_save, .state = request, .free_state = request_free});
}

void dama_library_save(DamaLibrary *self, DamaGameRef *ref, const DamaRecord *record) {
  submit_save(ref, (DamaRecord *)record, self);
  if (g_hash_table_contains(self->held, ref))
    dama_library_hold(self, ref, record);
}

static void keep_current(DamaWriter *writer, void *request) {
  dama_writer_keep_current(writer, ((Request *)request)->place);
}

void dama_library_set_current(DamaLibrary *self, DamaGameRef *ref) {
  dama_lanes_submit(self->lanes, (DamaCall){.keep = keep_current,
                                            .state = request_new(self, ref),
                                            .free_state = request_free});
}

static bool write_edit(DamaStore *store, void *data, GError **error) {
  const Request *request = data;
  return dama_store_edit(store, id_of(request), &request->edit, error);
}

void dama_library_edit(DamaLibrary *self, DamaGameRef *ref, const DamaEdit *edit) {
  /* A held game is saved as a whole, so that its reference knows the new version. */
  DamaGameRef *held = find_held(self, ref->place);
  DamaRecord *record = held ? g_hash_table_lookup(self->held, held) : NULL;
  if (record) {
    dama_edit_apply(edit, record);
    submit_save(held, record, self);
  } else {
    Request *request = request_new(self, ref);
    request->edit = dama_edit_copy(edit, request->texts);
    dama_library_write(self, write_edit, request, request_free);
  }
  g_signal_emit(self, signals[EDITED], 0, ref, edit);
}

static bool write_review(DamaStore *store, void *data, GError **error) {
  const Request *request = data;
  return dama_store_save_review(store, id_of(request), request->line, request->review,
                                request->engine_version, &request->stats, error);
}

void dama_library_save_review(DamaLibrary *self, DamaGameRef *ref, const DamaRecord *record,
                              const char *text, const char *engine_version,
                              const DamaStoredReviewStats *stats) {
  Request *request = request_new(self, ref);
  request->line = dama_line_hash(record);
  request->review = copy_text(request, text);
  request->engine_version = copy_text(request, engine_version);
  request->stats = *stats;
  dama_library_write(self, write_review, request, request_free);
}

static bool fail_as_missing(GError **error) {
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                      _("The game is no longer in the library"));
  return false;
}

static bool run_load(DamaWriter *writer, void *data, GError **error) {
  Request *request = data;
  g_autoptr(DamaPlace) wanted = g_steal_pointer(&request->place);
  return dama_writer_load(writer, wanted, &request->place, &request->record, error) &&
         (request->record || fail_as_missing(error));
}

void dama_library_load_async(DamaLibrary *self, DamaGameRef *ref, GCancellable *cancellable,
                             GAsyncReadyCallback callback, void *data) {
  const DamaCall call = {
      .write = run_load, .state = request_new(self, ref), .free_state = request_free};
  dama_library_begin(self, call, cancellable, callback, data);
}

DamaRecord *dama_library_load_finish(DamaLibrary *self, GAsyncResult *result, DamaGameRef **ref,
                                     GError **error) {
  g_autoptr(Request) request = g_task_propagate_pointer(G_TASK(result), error);
  if (request && ref)
    *ref = wrap(g_steal_pointer(&request->place));
  return request ? g_steal_pointer(&request->record) : NULL;
}

static bool read_review(DamaStore *store, void *data, GError **error) {
  Request *request = data;
  g_autofree char *text = NULL;
  const bool read = dama_store_load_review(store, id_of(request), &text, error);
  request->review = copy_text(request, text);
  return read && (text || fail_as_missing(error));
}

static bool run_load_review(DamaWriter *writer, void *request, GError **error) {
  return dama_writer_read(writer, read_review, request, error);
}

void dama_library_load_review_async(DamaLibrary *self, DamaGameRef *ref, GCancellable *cancellable,
                                    GAsyncReadyCallback callback, void *data) {
  const DamaCall call = {
      .write = run_load_review, .state = request_new(self, ref), .free_state = request_free};
  dama_library_begin(self, call, cancellable, callback, data);
}

char *dama_library_load_review_finish(DamaLibrary *self, GAsyncResult *result, GError **error) {
  g_autoptr(Request) request = g_task_propagate_pointer(G_TASK(result), error);
  return request ? g_strdup(request->review) : NULL;
}

/* News */

void dama_library_announce_change(DamaLibrary *self) {
  if (dama_lanes_are_closing(self->lanes))
    return;
  dama_upkeep_schedule(self->upkeep);
  g_signal_emit(self, signals[CHANGED], 0);
}

void dama_library_announce_deletion(DamaLibrary *self, const GArray *ids) {
  const uint32_t epoch = dama_writer_epoch(dama_lanes_get_writer(self->lanes));
  for (uint32_t i = 0; i < ids->len; i++) {
    DamaGameRef *held =
        find_held(self, &(DamaPlace){.id = g_array_index(ids, int64_t, i), .epoch = epoch});
    if (!held)
      continue;
    g_autoptr(DamaGameRef) ref = g_object_ref(held);
    dama_library_hold(self, ref, NULL);
    g_signal_emit(self, signals[DELETED], 0, ref);
  }
}

static gboolean reread(void *data) {
  DAMA_LIBRARY(data)->reread_source = 0;
  dama_library_announce_change(data);
  return G_SOURCE_REMOVE;
}

static gboolean retry(void *data) {
  dama_lanes_catch_up(DAMA_LIBRARY(data)->lanes);
  return G_SOURCE_CONTINUE;
}

static void show_trouble(DamaLibrary *self, const GError *trouble) {
  const bool lasting = g_error_matches(trouble, DAMA_STORE_ERROR, DAMA_STORE_ERROR_NEWER) ||
                       g_error_matches(trouble, DAMA_STORE_ERROR, DAMA_STORE_ERROR_FOREIGN);
  g_clear_handle_id(&self->retry_source, g_source_remove);
  g_clear_pointer(&self->warning, g_free);
  if (lasting) {
    self->warning = g_strdup_printf(
        /* Translators: %s is a cause, such as "The library was made by a newer version of Dama". */
        _("%s. The library is left untouched, and games are not saved."), trouble->message);
  } else if (trouble) {
    /* Translators: %s is a cause, such as "The disk is full". */
    self->warning = g_strdup_printf(_("%s. Games will be saved as soon as that is possible."),
                                    trouble->message);
    self->retry_source = g_timeout_add_seconds(RETRY_SECONDS, retry, self);
  }
  g_object_notify(G_OBJECT(self), "warning");
}

static void hear(const DamaNews *news, void *data) {
  DamaLibrary *self = data;
  if (news->kind == DAMA_NEWS_RENEWED)
    g_hash_table_foreach(self->held, submit_save, self);
  if (dama_lanes_are_closing(self->lanes))
    return;
  switch (news->kind) {
  case DAMA_NEWS_CHANGED:
  case DAMA_NEWS_RENEWED:
    dama_library_announce_change(self);
    break;
  case DAMA_NEWS_TROUBLE:
    show_trouble(self, news->error);
    if (!news->error)
      dama_library_announce_change(self);
    break;
  case DAMA_NEWS_UNREAD:
    if (!self->reread_source)
      self->reread_source = g_timeout_add_seconds(RETRY_SECONDS, reread, self);
    break;
  case DAMA_NEWS_NOTICE:
    g_signal_emit(self, signals[NOTICE], 0, news->error->message);
    break;
  case DAMA_NEWS_DAMAGED:
    g_signal_emit(self, signals[DAMAGED], 0, news->aside, news->backup);
    break;
  case DAMA_NEWS_LOST:
    g_signal_emit(self, signals[LOST], 0, news->backup);
    break;
  }
}

/* The object */

DamaLibrary *dama_library_new(const char *path) {
  DamaLibrary *self = g_object_new(DAMA_TYPE_LIBRARY, NULL);
  self->path = path ? g_strdup(path) : dama_store_default_path();
  g_autofree char *rescue_folder =
      path ? NULL : g_build_filename(g_get_user_state_dir(), "dama", NULL);
  self->lanes = dama_lanes_new(self->path, rescue_folder, hear, self);
  self->upkeep = dama_upkeep_new(self->lanes, hear, self);
  return self;
}

void dama_library_watch(DamaLibrary *self) {
  dama_upkeep_watch(self->upkeep, self->path);
}

void dama_library_flush(DamaLibrary *self) {
  dama_lanes_flush(self->lanes);
}

void dama_library_close(DamaLibrary *self) {
  g_clear_handle_id(&self->retry_source, g_source_remove);
  g_clear_handle_id(&self->reread_source, g_source_remove);
  dama_lanes_close(self->lanes);
}

static void dama_library_dispose(GObject *object) {
  dama_library_close(DAMA_LIBRARY(object));
  G_OBJECT_CLASS(dama_library_parent_class)->dispose(object);
}

static void dama_library_finalize(GObject *object) {
  DamaLibrary *self = DAMA_LIBRARY(object);
  dama_upkeep_free(self->upkeep);
  dama_lanes_free(self->lanes);
  g_hash_table_unref(self->held);
  g_free(self->warning);
  g_free(self->path);
  G_OBJECT_CLASS(dama_library_parent_class)->finalize(object);
}

static void dama_library_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  g_value_set_string(value, DAMA_LIBRARY(object)->warning);
}

static void dama_library_class_init(DamaLibraryClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  object_class->dispose = dama_library_dispose;
  object_class->finalize = dama_library_finalize;
  object_class->get_property = dama_library_get_property;
  g_object_class_install_property(
      object_class, PROP_WARNING,
      g_param_spec_string("warning", NULL, NULL, NULL, DAMA_PARAM_READ));

  signals[CHANGED] = dama_signal_new(class, "changed", G_TYPE_NONE);
  signals[DELETED] = dama_signal_new(class, "deleted", DAMA_TYPE_GAME_REF);
  signals[LOST] = dama_signal_new(class, "lost", G_TYPE_STRING);
  signals[NOTICE] = dama_signal_new(class, "notice", G_TYPE_STRING);
  signals[EDITED] = g_signal_new("edited", DAMA_TYPE_LIBRARY, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 2, DAMA_TYPE_GAME_REF, G_TYPE_POINTER);
  signals[DAMAGED] = g_signal_new("damaged", DAMA_TYPE_LIBRARY, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
}

static void dama_library_init(DamaLibrary *self) {
  self->held = g_hash_table_new_full(NULL, NULL, g_object_unref, (GDestroyNotify)dama_record_free);
}
