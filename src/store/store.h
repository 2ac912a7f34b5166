/* One connection to the library's database. A store belongs to one thread at a time; any number
 * of stores, in any number of processes, can be open on the same file. */
#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#define DAMA_STORE_ERROR (dama_store_error_quark())
GQuark dama_store_error_quark(void);

typedef enum {
  DAMA_STORE_ERROR_FAILED,
  DAMA_STORE_ERROR_UNAVAILABLE, /* full, read-only or locked: a later try may succeed */
  DAMA_STORE_ERROR_DAMAGED,
  DAMA_STORE_ERROR_DAMAGED_GAME, /* one game is; the library can be used */
  DAMA_STORE_ERROR_LOST,         /* it lacks what its last backup holds */
  DAMA_STORE_ERROR_NEWER,        /* made by a later version of Dama */
  DAMA_STORE_ERROR_FOREIGN,      /* another program's database */
  DAMA_STORE_ERROR_CANCELLED,
} DamaStoreError;

typedef enum {
  DAMA_STORE_READ,  /* a missing library reads as empty, and is not created */
  DAMA_STORE_WRITE, /* creates the file and its folder */
} DamaStoreAccess;

typedef struct DamaStore DamaStore;

/* Some work with a store, for whoever has one to run. */
typedef bool (*DamaStoreFunc)(DamaStore *store, void *state, GError **error);

/* The user's own library. */
char *dama_store_default_path(void);

/* An older library is migrated for writing, and read as it is. A newer, foreign or damaged one is
 * left as it is. */
DamaStore *dama_store_open(const char *path, DamaStoreAccess access, GError **error);
/* For a file that nothing else writes to, such as a backup: no lock, no file beside it. */
DamaStore *dama_store_open_snapshot(const char *path, GError **error);
void dama_store_free(DamaStore *self);

const char *dama_store_path(const DamaStore *self);

/* False if the store will not see later writes, because the file was missing, is of an older
 * version or could be read only as a snapshot. Open it anew for each use. */
bool dama_store_is_live(const DamaStore *self);

/* Whether there was no library to read. */
bool dama_store_is_missing(const DamaStore *self);

/* False once the file or its log was removed, emptied or replaced: what is written from then on
 * would be lost. The store may still read what it had. */
bool dama_store_is_in_place(DamaStore *self);
/* Frees such a store, and removes its log, which would be played into the file that is there now.
 */
void dama_store_abandon(DamaStore *self);

/* Closing will not write to the file, as it does for the last connection. */
void dama_store_leave_untouched(DamaStore *self);

/* Fails if `path` is the library or one of SQLite's files beside it. It opens neither. */
bool dama_check_outside_library(const char *library, const char *path, GError **error);

/* How long to wait for another program's lock. */
enum { DAMA_USUAL_PATIENCE_US = 10 * G_USEC_PER_SEC };
void dama_store_set_patience(DamaStore *self, int64_t microseconds);

/* Once `*cancelled` is true, long calls fail with DAMA_STORE_ERROR_CANCELLED. */
void dama_store_set_cancel_flag(DamaStore *self, atomic_bool *cancelled);

/* Whether another connection has written since the last call, or else since opening. */
bool dama_store_changed_elsewhere(DamaStore *self);

/* Transactions nest, and only the outermost counts. One that reads sees a single state. */
void dama_store_begin(DamaStore *self, DamaStoreAccess access);
/* On the disk when it returns true. After a failure it rolls back and hands the failure over. */
bool dama_store_commit(DamaStore *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaStore, dama_store_free)
