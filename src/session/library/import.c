/* One lane reads the next batch while the writer stores the last. */
#include "session/library/import.h"

#include "session/library/library-private.h"
#include "store/import.h"

enum { MAX_BATCHES_WAITING = 2, CHANGE_INTERVAL_US = 500 * 1000 };

/* The ids that one batch added. They are consecutive, since one transaction gave them. */
typedef struct {
  uint32_t source;
  int64_t first;
  uint32_t count;
} Span;

typedef struct {
  char *name; /* NULL for text */
  char *uri;
  GBytes *bytes;
  bool guessed;
} Source;

struct _DamaImport {
  GObject parent;
  DamaLibrary *library;
  char *encoding;
  GArray *sources;
  GArray *spans;
  DamaImportReport report;
  uint32_t next_source;
  DamaPdnReader *reader; /* of the next source, once begun; a step has it while it reads */
  bool reading;
  uint32_t writing;
  int64_t announced_us;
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
  GArray *added;
  bool wants_first;
  int64_t first;
} Step;

static void step_free(void *data) {
  Step *step = data;
  g_clear_error(&step->unreadable);
  dama_batch_clear(&step->batch);
  g_array_unref(step->added);
  g_free(step);
}

static DamaPdnReader *open_source(const Source *source, const char *encoding, GError **error) {
  if (source->bytes)
    return dama_pdn_reader_new(source->bytes, encoding, error);
  g_autoptr(GFile) file = g_file_new_for_uri(source->uri);
  g_autofree char *path = g_file_get_path(file);
  if (path)
    return dama_pdn_reader_open(path, encoding, error);
  g_autoptr(GBytes) bytes = g_file_load_bytes(file, NULL, NULL, error);
  return bytes ? dama_pdn_reader_new(bytes, encoding, error) : NULL;
}

static void run_read(void *data) {
  Step *step = data;
  if (!step->reader)
    step->reader = open_source(&step->source, step->encoding, &step->unreadable);
  if (step->reader)
    step->batch = dama_batch_read(step->reader);
}

static bool run_write(DamaStore *store, void *data, GError **error) {
  Step *step = data;
  const GPtrArray *rows = step->batch.rows;
  return dama_store_add(store, rows, step->added, error) &&
         (!step->wants_first || dama_store_find_equal(store, rows->pdata[0], &step->first, error));
}

static void advance(DamaImport *self);

static void reply_write(GObject *owner, void *data, const GError *error) {
  const Step *step = data;
  DamaImport *self = step->import;
  DamaImportReport *report = &self->report;
  self->writing--;
  if (!error) {
    report->added += step->added->len;
    report->known += step->batch.rows->len - step->added->len;
    if (!report->first_game)
      report->first_game = step->first;
  } else if (!report->failure) {
    report->failure = g_strdup(error->message);
  }
  if (step->added->len > 0) {
    const Span span = {step->index, g_array_index(step->added, int64_t, 0), step->added->len};
    g_array_append_val(self->spans, span);
  }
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
                                     g_strdup(refusal.cause)};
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

static void finish_read(void *data) {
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

  if (step->batch.rows && step->batch.rows->len > 0 && !self->report.cancelled) {
    self->writing++;
    step->wants_first = !self->report.first_game;
    dama_library_submit(self->library, &(DamaTaskSpec){.priority = DAMA_JOB_BACKGROUND,
                                                       .call = {run_write, reply_write, step_free},
                                                       .data = step});
  } else {
    step_free(step);
  }
  advance(self);
}

static void start_read(DamaImport *self) {
  Step *step = g_new0(Step, 1);
  step->import = self;
  step->index = self->next_source;
  step->source = g_array_index(self->sources, Source, step->index);
  step->encoding = self->encoding;
  step->reader = g_steal_pointer(&self->reader);
  step->added = g_array_new(FALSE, FALSE, sizeof(int64_t));
  self->reading = true;
  dama_library_push(self->library, DAMA_LANE_FILES, DAMA_JOB_BACKGROUND, run_read, finish_read,
                    step);
}

static void advance(DamaImport *self) {
  const bool more = self->next_source < self->sources->len && !self->report.cancelled &&
                    !self->report.failure && !self->library->closing;
  if (more && !self->reading && self->writing < MAX_BATCHES_WAITING)
    start_read(self);
  if (self->reading || self->writing > 0) {
    g_signal_emit_by_name(self, "progress");
    return;
  }
  g_clear_pointer(&self->reader, dama_pdn_reader_free);
  self->library->imports--;
  dama_library_announce_change(self->library);
  g_signal_emit_by_name(self, "finished");
  g_object_unref(self);
}

static DamaImport *start(DamaImport *self, DamaLibrary *library) {
  g_assert(self->sources->len > 0);
  self->library = library;
  library->imports++;
  start_read(self);
  return g_object_ref(self);
}

DamaImport *dama_import_files(DamaLibrary *library, GFile *const *files, size_t count) {
  DamaImport *self = g_object_new(DAMA_TYPE_IMPORT, NULL);
  for (size_t i = 0; i < count; i++) {
    g_autofree char *name = g_file_get_basename(files[i]);
    const Source source = {.name = g_filename_display_name(name ? name : ""),
                           .uri = g_file_get_uri(files[i])};
    g_array_append_val(self->sources, source);
  }
  return start(self, library);
}

DamaImport *dama_import_text(DamaLibrary *library, const char *text) {
  DamaImport *self = g_object_new(DAMA_TYPE_IMPORT, NULL);
  const Source source = {.bytes = g_bytes_new(text, strlen(text))};
  g_array_append_val(self->sources, source);
  return start(self, library);
}

DamaImport *dama_import_again(DamaImport *self, const char *encoding) {
  g_autoptr(GArray) misread = g_array_new(FALSE, FALSE, sizeof(int64_t));
  for (uint32_t i = 0; i < self->spans->len; i++) {
    const Span *span = &g_array_index(self->spans, Span, i);
    if (g_array_index(self->sources, Source, span->source).guessed)
      for (int64_t id = span->first; id < span->first + span->count; id++)
        g_array_append_val(misread, id);
  }
  dama_library_set_deleted_async(self->library, misread, true, NULL, NULL, NULL);

  DamaImport *again = g_object_new(DAMA_TYPE_IMPORT, NULL);
  again->encoding = g_strdup(encoding);
  again->report.guessed_encoding = g_intern_string(encoding);
  for (uint32_t i = 0; i < self->sources->len; i++) {
    const Source *source = &g_array_index(self->sources, Source, i);
    if (source->guessed) {
      const Source copy = {g_strdup(source->name), g_strdup(source->uri),
                           source->bytes ? g_bytes_ref(source->bytes) : NULL, true};
      g_array_append_val(again->sources, copy);
    }
  }
  return start(again, self->library);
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
  g_clear_pointer(&source->bytes, g_bytes_unref);
}

static void clear_problem(void *data) {
  DamaImportProblem *problem = data;
  g_free(problem->file);
  g_free(problem->cause);
}

static void dama_import_finalize(GObject *object) {
  DamaImport *self = DAMA_IMPORT(object);
  g_array_unref(self->sources);
  g_array_unref(self->spans);
  g_array_unref(self->report.problems);
  g_free(self->report.failure);
  g_free(self->encoding);
  G_OBJECT_CLASS(dama_import_parent_class)->finalize(object);
}

static void dama_import_class_init(DamaImportClass *class) {
  G_OBJECT_CLASS(class)->finalize = dama_import_finalize;
  const GType type = G_TYPE_FROM_CLASS(class);
  g_signal_new("progress", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new("finished", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void dama_import_init(DamaImport *self) {
  self->sources = g_array_new(FALSE, FALSE, sizeof(Source));
  g_array_set_clear_func(self->sources, clear_source);
  self->spans = g_array_new(FALSE, FALSE, sizeof(Span));
  self->report.problems = g_array_new(FALSE, FALSE, sizeof(DamaImportProblem));
  g_array_set_clear_func(self->report.problems, clear_problem);
}
