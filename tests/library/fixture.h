/* The library's calls, waited for. */
#pragma once

#include "session/library/import.h"
#include "store/fixture.h"

#define ONE_MOVE "[DamaId \"a\"] 1. a3-a4 *"
#define TWO_MOVES "[DamaId \"a\"] 1. a3-a4 h6-h5 *"
#define THREE_MOVES "[DamaId \"a\"] 1. a3-a4 h6-h5 2. b3-b4 *"

/* Until nothing is left to do or to deliver. */
void settle(DamaLibrary *library);

/* Calls `function` with the arguments, and returns its error, which is new, or NULL. */
#define AWAIT(function, library, ...)                                                              \
  (function((library), ##__VA_ARGS__, NULL, keep_result, (library)), await_error(library))
void keep_result(GObject *source, GAsyncResult *result, void *library);
GError *await_error(DamaLibrary *library);
/* Takes `error`, and tells whether there was none. */
bool succeeded(GError *error);

/* A new game that is held and is on Play. */
DamaGameRef *begin_game(DamaLibrary *library);
void save(DamaLibrary *library, DamaGameRef *ref, const char *pdn);
/* As dama_library_load_finish(). */
DamaRecord *load(DamaLibrary *library, DamaGameRef *ref, DamaGameRef **found, GError **error);
/* -1 if there is no such game. */
int64_t plies_of(DamaLibrary *library, DamaGameRef *ref);
bool warns(DamaLibrary *library, const char *part);
DamaImport *import_file(DamaLibrary *library, const char *path);

/* What the library has told the player. */
typedef struct {
  uint32_t damaged;
  uint32_t lost;
  char *aside;
  char *backup;
  char *notice;
} Told;

/* A library that tells `told`, which must outlive it. */
DamaLibrary *library_new(const char *path, Told *told);
void told_clear(Told *self);
/* Closes it, and lets go of it. */
void library_end(DamaLibrary **library);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Told, told_clear)

/* For g_autoptr: a library that is ended, since a finished call may still hold a reference. */
typedef DamaLibrary OpenLibrary;

static inline void open_library_free(OpenLibrary *library) {
  library_end(&library);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(OpenLibrary, open_library_free)
