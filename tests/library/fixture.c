#include "library/fixture.h"

#define RESULT_KEY "result"

void settle(DamaLibrary *library) {
  do
    dama_library_flush(library);
  while (g_main_context_iteration(NULL, FALSE));
}

void keep_result(GObject *source, GAsyncResult *result, void *library) {
  g_object_set_data(library, RESULT_KEY, g_object_ref(result));
}

static GAsyncResult *await(DamaLibrary *library) {
  GAsyncResult *result = NULL;
  while (!(result = g_object_steal_data(G_OBJECT(library), RESULT_KEY)))
    g_main_context_iteration(NULL, TRUE);
  return result;
}

GError *await_error(DamaLibrary *library) {
  g_autoptr(GAsyncResult) result = await(library);
  GError *error = NULL;
  if (g_task_had_error(G_TASK(result)))
    g_task_propagate_pointer(G_TASK(result), &error);
  return error;
}

bool succeeded(GError *error) {
  g_autoptr(GError) taken = error;
  return taken == NULL;
}

DamaGameRef *begin_game(DamaLibrary *library) {
  DamaGameRef *ref = dama_game_ref_new();
  dama_library_hold(library, ref, NULL);
  dama_library_set_current(library, ref);
  return ref;
}

void save(DamaLibrary *library, DamaGameRef *ref, const char *pdn) {
  g_autoptr(DamaRecord) record = fixture_parse(pdn);
  dama_library_save(library, ref, record);
}

DamaRecord *load(DamaLibrary *library, DamaGameRef *ref, DamaGameRef **found, GError **error) {
  dama_library_load_async(library, ref, NULL, keep_result, library);
  g_autoptr(GAsyncResult) result = await(library);
  return dama_library_load_finish(library, result, found, error);
}

int64_t plies_of(DamaLibrary *library, DamaGameRef *ref) {
  g_autoptr(DamaRecord) record = load(library, ref, NULL, NULL);
  return record ? (int64_t)dama_record_last(record)->ply : -1;
}

bool warns(DamaLibrary *library, const char *part) {
  g_autofree char *warning = NULL;
  g_object_get(library, "warning", &warning, NULL);
  return warning && strstr(warning, part);
}

DamaImport *import_file(DamaLibrary *library, const char *path) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  return dama_import_files(library, &file, 1);
}

static void remember(char **slot, const char *text) {
  g_free(*slot);
  *slot = g_strdup(text);
}

static void on_damaged(Told *told, const char *aside, const char *backup) {
  told->damaged++;
  remember(&told->aside, aside);
  remember(&told->backup, backup);
}

static void on_lost(Told *told, const char *backup) {
  told->lost++;
  remember(&told->backup, backup);
}

static void on_notice(Told *told, const char *text) {
  remember(&told->notice, text);
}

DamaLibrary *library_new(const char *path, Told *told) {
  DamaLibrary *library = dama_library_new(path);
  g_signal_connect_swapped(library, "damaged", G_CALLBACK(on_damaged), told);
  g_signal_connect_swapped(library, "lost", G_CALLBACK(on_lost), told);
  g_signal_connect_swapped(library, "notice", G_CALLBACK(on_notice), told);
  return library;
}

void told_clear(Told *self) {
  g_free(self->aside);
  g_free(self->backup);
  g_free(self->notice);
  *self = (Told){0};
}

void library_end(DamaLibrary **library) {
  dama_library_close(*library);
  while (g_main_context_iteration(NULL, FALSE))
    continue;
  g_assert_finalize_object(g_steal_pointer(library));
}
