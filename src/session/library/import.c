/* One lane reads the next batch while the writer stores the last. */
#include "session/library/import.h"

#include "session/library/library-private.h"
#include "session/signals.h"
#include "store/collections.h"
#include "store/import.h"

enum { MAX_BATCHES_WAITING = 2, CHANGE_INTERVAL_US = 500 * 1000 };

enum { PROGRESS, FINISHED, SIGNALS };

static guint signals[SIGNALS];

/* A good game of a source, as it was read. */
typedef struct {
  DamaVersion version; /* with the id 0 unless this import added it */
  int64_t line;
} Game;

typedef struct {
  char *name; /* NULL for text */
  char *uri;
  GBytes *bytes;
  bool guessed;
  uint32_t games_read;
  /* Of Game, in the source's order. Import Again begins with those of the reading before. */
  GArray *games;
} Source;

struct _DamaImport {
  GObject parent;
  DamaLibrary *library;
  char *encoding;
  GArray *sources;
  DamaImportReport report;
  uint32_t next_source;
  DamaPdnReader *reader; /* of the next source, once begun; a step has it while it reads */
  bool reading;
  uint32_t writing;
  int64_t announced_us;
  int64_t player; /* the first profile that a claimable game named */
};

G_DEFINE_FINAL_TYPE(DamaImport, dama_import, G_TYPE_OBJECT)

/* One batch, on its way from the file to the store. */
typedef struct {
  DamaImport *import;
  uint32_t index;
  Source source; /* lent */
  const char *encoding;
  DamaPdnReader *reader;
  GError *unreadable;
  DamaBatch batch;
  const char *library_path;
  uint32_t first_game; /* the batch's place among the source's games */
  GArray *games;       /* of Game: for each in the batch, the one to replace, and then itself */
  GArray *replaced;    /* of ids */
  GArray *claimable;   /* for each of the batch's disowned games, its id if it is stored so, or 0 */
  int64_t collection;
  uint32_t salvages; /* how many more problems the report takes */
  int64_t first;
} Step;

static void step_free(void *data) {
  Step *step = data;
  g_clear_error(&step->unreadable);
  dama_batch_clear(&step->batch);
  g_array_unref(step->games);
  g_array_unref(step->replaced);
  g_array_unref(step->claimable);
  g_free(step);
}

static DamaPdnReader *open_source(const Step *step, GError **error) {
  const Source *source = &step->source;
  const char *encoding = step->encoding;
  if (source->bytes)
    return dama_pdn_reader_new(source->bytes, encoding, error);
  g_autoptr(GFile) file = g_file_new_for_uri(source->uri);
  g_autofree char *path = g_file_get_path(file);
  if (path)
    return dama_check_outside_library(step->library_path, path, error)
               ? dama_pdn_reader_open(path, encoding, error)
               : NULL;
  g_autoptr(GBytes) bytes = g_file_load_bytes(file, NULL, NULL, error);
  return bytes ? dama_pdn_reader_new(bytes, encoding, error) : NULL;
}

static void run_read(void *data) {
  Step *step = data;
  if (!step->reader)
    step->reader = open_source(step, &step->unreadable);
  if (step->reader)
    step->batch = dama_batch_read_salvaging(step->reader, step->salvages);
}

/* A misread game goes in the same transaction as its new reading comes, and only if it has the same
 * moves and nobody has changed it since. Returns whether it is itself the new reading. */
static bool withdraw(DamaStore *store, const Game *old, const DamaPreparedGame *game, int64_t heir,
                     GArray *replaced) {
  DamaVersion stored = {0};
  bool deleted = false;
  if (!old->version.id || old->line != dama_prepared_game_line(game) ||
      !dama_store_version(store, old->version.id, &stored, &deleted, NULL) || deleted ||
      stored.digest != old->version.digest)
    return false;
  if (stored.digest == dama_prepared_game_digest(game))
    return true;
  dama_store_inherit_collections(store, stored.id, heir);
  g_array_append_val(replaced, stored.id);
  return false;
}

static void find_claimable(DamaStore *store, Step *step, const int64_t *stored) {
  for (uint32_t i = 0; i < step->batch.disowned->len; i++) {
    const int64_t id = stored[g_array_index(step->batch.disowned, DamaPlayedGame, i).row];
    bool sent = false;
    dama_store_is_sent(store, id, &sent, NULL);
    g_array_append_vals(step->claimable, &(int64_t){sent ? id : 0}, 1);
  }
}

static bool write_batch(DamaStore *store, void *data, GError **error) {
  Step *step = data;
  const GPtrArray *rows = step->batch.rows;
  g_autofree int64_t *ids = g_new0(int64_t, rows->len);
  g_autofree int64_t *stored = g_new0(int64_t, rows->len);
  dama_store_begin(store, DAMA_STORE_WRITE);
  dama_store_add_to(store, step->collection, rows, ids, stored, NULL);
  for (uint32_t i = 0; i < rows->len; i++) {
    Game *game = &g_array_index(step->games, Game, i);
    if (!withdraw(store, game, rows->pdata[i], stored[i], step->replaced))
      *game = (Game){{ids[i], dama_prepared_game_digest(rows->pdata[i])},
                     dama_prepared_game_line(rows->pdata[i])};
  }
  dama_store_set_deleted(store, step->replaced, true, NULL);
  find_claimable(store, step, stored);
  step->first = stored[0];
  return dama_store_commit(store, error);
}

static bool run_write(DamaWriter *writer, void *step, GError **error) {
  return dama_writer_write(writer, write_batch, step, error);
}

static void advance(DamaImport *self);

static void note_claimable(DamaImport *self, const Step *step) {
  for (uint32_t i = 0; i < step->claimable->len; i++) {
    const int64_t id = g_array_index(step->claimable, int64_t, i);
    const int64_t *profiles = g_array_index(step->batch.disowned, DamaPlayedGame, i).profiles;
    if (id)
      g_array_append_val(self->report.claimable, id);
    for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++) {
      self->player = self->player ? self->player : profiles[side];
      self->report.shared |= profiles[side] && profiles[side] != self->player;
    }
  }
}

static void note_written(DamaImport *self, const Step *step) {
  GArray *games = g_array_index(self->sources, Source, step->index).games;
  for (uint32_t i = 0; i < step->games->len; i++) {
    const Game *game = &g_array_index(step->games, Game, i);
    g_array_index(games, Game, step->first_game + i) = *game;
    self->report.added += game->version.id != 0;
    self->report.known += game->version.id == 0;
  }
  if (!self->report.first_game)
    self->report.first_game = step->first;
  note_claimable(self, step);
  dama_library_announce_deletion(self->library, step->replaced);
}

static void reply_write(void *data, const GError *error) {
  const Step *step = data;
  DamaImport *self = step->import;
  self->writing--;
  if (!error)
    note_written(self, step);
  else if (!self->report.failure)
    self->report.failure = g_strdup(error->message);
  if (g_get_monotonic_time() - self->announced_us > CHANGE_INTERVAL_US) {
    self->announced_us = g_get_monotonic_time();
    dama_library_announce_change(self->library);
  }
  advance(self);
}

static void add_problem(DamaImport *self, const Source *source, DamaRefusedGame refusal) {
  self->report.refused++;
  if (self->report.problems->len == DAMA_MAX_IMPORT_PROBLEMS)
    return;
  const DamaImportProblem problem = {g_strdup(source->name), refusal.game, refusal.line,
                                     g_strdup(refusal.cause), g_strdup(refusal.salvaged)};
  g_array_append_val(self->report.problems, problem);
}

static void note_batch(DamaImport *self, const Step *step) {
  Source *source = &g_array_index(self->sources, Source, step->index);
  for (uint32_t i = 0; i < step->batch.refusals->len; i++)
    add_problem(self, source, g_array_index(step->batch.refusals, DamaRefusedGame, i));
  const char *guessed = dama_pdn_reader_guessed_encoding(self->reader);
  if (guessed) {
    source->guessed = true;
    self->report.guessed_encoding = g_intern_string(guessed);
  }
  self->report.progress =
      (step->index + dama_pdn_reader_progress(self->reader)) / self->sources->len;
}

static void start_write(DamaImport *self, Step *step) {
  Source *source = &g_array_index(self->sources, Source, step->index);
  const uint32_t count = step->batch.rows->len;
  step->first_game = source->games_read;
  source->games_read += count;
  g_array_set_size(source->games, MAX(source->games->len, source->games_read));
  g_array_append_vals(step->games, &g_array_index(source->games, Game, step->first_game), count);
  step->collection = self->report.collection;
  self->writing++;
  dama_lanes_submit(dama_library_get_lanes(self->library),
                    (DamaCall){.write = run_write,
                               .priority = DAMA_JOB_BACKGROUND,
                               .reply = reply_write,
                               .state = step,
                               .free_state = step_free});
}

static void finish_read(void *data, const GError *error) {
  Step *step = data;
  DamaImport *self = step->import;
  self->reading = false;
  self->reader = step->reader;
  if (step->unreadable)
    add_problem(self, &step->source, (DamaRefusedGame){.cause = step->unreadable->message});
  else
    note_batch(self, step);
  if (step->unreadable || step->batch.last) {
    g_clear_pointer(&self->reader, dama_pdn_reader_free);
    self->next_source++;
  }

  if (step->batch.rows && step->batch.rows->len > 0 && !self->report.cancelled)
    start_write(self, step);
  else
    step_free(step);
  advance(self);
}

static void start_read(DamaImport *self) {
  Step *step = g_new0(Step, 1);
  step->import = self;
  step->index = self->next_source;
  step->source = g_array_index(self->sources, Source, step->index);
  step->encoding = self->encoding;
  step->salvages = DAMA_MAX_IMPORT_PROBLEMS - self->report.problems->len;
  step->reader = g_steal_pointer(&self->reader);
  step->library_path = dama_library_get_path(self->library);
  step->games = g_array_new(FALSE, FALSE, sizeof(Game));
  step->replaced = g_array_new(FALSE, FALSE, sizeof(int64_t));
  step->claimable = g_array_new(FALSE, FALSE, sizeof(int64_t));
  self->reading = true;
  dama_lanes_submit(dama_library_get_lanes(self->library),
                    (DamaCall){.work = run_read,
                               .lane = DAMA_LANE_FILES,
                               .priority = DAMA_JOB_BACKGROUND,
                               .reply = finish_read,
                               .state = step});
}

static void advance(DamaImport *self) {
  const bool more = self->next_source < self->sources->len && !self->report.cancelled &&
                    !self->report.failure &&
                    !dama_lanes_are_closing(dama_library_get_lanes(self->library));
  if (more && !self->reading && self->writing < MAX_BATCHES_WAITING)
    start_read(self);
  if (self->reading || self->writing > 0) {
    g_signal_emit(self, signals[PROGRESS], 0);
    return;
  }
  g_clear_pointer(&self->reader, dama_pdn_reader_free);
  dama_upkeep_set_paused(dama_library_get_upkeep(self->library), false);
  dama_library_announce_change(self->library);
  g_signal_emit(self, signals[FINISHED], 0);
  g_object_unref(self);
}

static DamaImport *start(DamaImport *self, DamaLibrary *library) {
  g_assert(self->sources->len > 0);
  self->library = library;
  dama_upkeep_set_paused(dama_library_get_upkeep(library), true);
  start_read(self);
  return g_object_ref(self);
}

DamaImport *dama_import_files(DamaLibrary *library, GFile *const *files, size_t count) {
  DamaImport *self = g_object_new(DAMA_TYPE_IMPORT, NULL);
  for (size_t i = 0; i < count; i++) {
    g_autofree char *name = g_file_get_basename(files[i]);
    const Source source = {.name = g_filename_display_name(name ? name : ""),
                           .uri = g_file_get_uri(files[i]),
                           .games = g_array_new(FALSE, TRUE, sizeof(Game))};
    g_array_append_val(self->sources, source);
  }
  return start(self, library);
}

DamaImport *dama_import_text(DamaLibrary *library, const char *text) {
  DamaImport *self = g_object_new(DAMA_TYPE_IMPORT, NULL);
  const Source source = {.bytes = g_bytes_new(text, strlen(text)),
                         .games = g_array_new(FALSE, TRUE, sizeof(Game))};
  g_array_append_val(self->sources, source);
  return start(self, library);
}

DamaImport *dama_import_again(DamaImport *self, const char *encoding) {
  DamaImport *again = g_object_new(DAMA_TYPE_IMPORT, NULL);
  again->encoding = g_strdup(encoding);
  again->report.collection = self->report.collection;
  again->report.guessed_encoding = g_intern_string(encoding);
  for (uint32_t i = 0; i < self->sources->len; i++) {
    const Source *source = &g_array_index(self->sources, Source, i);
    if (source->guessed) {
      const Source copy = {g_strdup(source->name), g_strdup(source->uri),
                           source->bytes ? g_bytes_ref(source->bytes) : NULL, true,
                           .games = g_array_copy(source->games)};
      g_array_append_val(again->sources, copy);
    }
  }
  return start(again, self->library);
}

DamaImport *dama_import_salvaged(DamaImport *self, const DamaImportProblem *problem) {
  DamaImport *import = dama_import_text(self->library, problem->salvaged);
  import->report.collection = self->report.collection;
  return import;
}

void dama_import_set_collection(DamaImport *self, int64_t collection) {
  self->report.collection = collection;
}

void dama_import_cancel(DamaImport *self) {
  self->report.cancelled = true;
}

const DamaImportReport *dama_import_get_report(DamaImport *self) {
  return &self->report;
}

static void clear_source(void *data) {
  Source *source = data;
  g_free(source->name);
  g_free(source->uri);
  g_array_unref(source->games);
  g_clear_pointer(&source->bytes, g_bytes_unref);
}

static void clear_problem(void *data) {
  DamaImportProblem *problem = data;
  g_free(problem->file);
  g_free(problem->cause);
  g_free(problem->salvaged);
}

static void dama_import_finalize(GObject *object) {
  DamaImport *self = DAMA_IMPORT(object);
  g_array_unref(self->sources);
  g_array_unref(self->report.problems);
  g_array_unref(self->report.claimable);
  g_free(self->report.failure);
  g_free(self->encoding);
  G_OBJECT_CLASS(dama_import_parent_class)->finalize(object);
}

static void dama_import_class_init(DamaImportClass *class) {
  G_OBJECT_CLASS(class)->finalize = dama_import_finalize;
  signals[PROGRESS] = dama_signal_new(class, "progress", G_TYPE_NONE);
  signals[FINISHED] = dama_signal_new(class, "finished", G_TYPE_NONE);
}

static void dama_import_init(DamaImport *self) {
  self->sources = g_array_new(FALSE, FALSE, sizeof(Source));
  g_array_set_clear_func(self->sources, clear_source);
  self->report.claimable = g_array_new(FALSE, FALSE, sizeof(int64_t));
  self->report.problems = g_array_new(FALSE, FALSE, sizeof(DamaImportProblem));
  g_array_set_clear_func(self->report.problems, clear_problem);
}
