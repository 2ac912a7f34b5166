/* Prepared statements, for the files of the store.
 *
 * The first failure is remembered and makes all later statements do nothing, so a function runs
 * its statements one after another and ends with dama_store_check() or dama_store_commit(). */
#pragma once

#include "store/game-set.h"
#include "store/store.h"

#include <sqlite3.h>

/* The value of a parameter. Text and bytes are lent until the query is released. */
typedef struct {
  int type; /* SQLITE_INTEGER and the like; 0 binds NULL */
  int64_t integer;
  double real;
  const void *bytes;
  size_t size;
} DamaValue;

static inline DamaValue dama_int(int64_t value) {
  return (DamaValue){.type = SQLITE_INTEGER, .integer = value};
}

static inline DamaValue dama_real(double value) {
  return (DamaValue){.type = SQLITE_FLOAT, .real = value};
}

static inline DamaValue dama_text(const char *value) {
  return (DamaValue){.type = value ? SQLITE_TEXT : 0, .bytes = value};
}

static inline DamaValue dama_blob(const void *bytes, size_t size) {
  return (DamaValue){.type = SQLITE_BLOB, .bytes = bytes, .size = size};
}

/* For the function among(SET, id), which every connection has. */
static inline DamaValue dama_set(const DamaGameSet *games) {
  return dama_blob(games->data, games->len * sizeof(DamaGameBlock));
}

/* Read its columns with sqlite3_column_*() or dama_query_text(). Hold it in a g_autoptr. */
typedef sqlite3_stmt DamaQuery;

/* The values follow the SQL: DAMA_QUERY(store, "… WHERE id = ?", dama_int(id)). A statement is
 * prepared once for each store, so the same SQL cannot be in use twice at a time. */
#define DAMA_QUERY(store, sql, ...)                                                                \
  dama_query_new((store), (sql), (const DamaValue[]){{0}, __VA_ARGS__} + 1,                        \
                 sizeof((const DamaValue[]){{0}, __VA_ARGS__}) / sizeof(DamaValue) - 1)

/* Runs a statement to its first row, and gives that row's first column, or 0. */
#define DAMA_RUN(store, ...) dama_query_finish((store), DAMA_QUERY((store), __VA_ARGS__))

/* NULL after a failure, which the functions below accept. */
DamaQuery *dama_query_new(DamaStore *store, const char *sql, const DamaValue *values, size_t count);
bool dama_query_next(DamaStore *store, DamaQuery *query);
int64_t dama_query_finish(DamaStore *store, DamaQuery *query);
void dama_query_release(DamaQuery *query);

/* Gathers the first column of each row in a new array of int64_t, and releases the query. */
GArray *dama_query_ids(DamaStore *store, DamaQuery *query, GError **error);

/* The same in a new set. A failure stays with the store. */
DamaGameSet *dama_query_set(DamaStore *store, DamaQuery *query);
DamaGameSet *dama_store_deleted_games(DamaStore *self);

/* Valid until the next row; empty for NULL. */
const char *dama_query_text(DamaQuery *query, int column);

/* The key of the row last inserted. */
int64_t dama_store_last_id(const DamaStore *self);

/* The numbers in the table `state`. */
int64_t dama_store_state(DamaStore *self, const char *key, int64_t otherwise);
void dama_store_set_state(DamaStore *self, const char *key, int64_t value);

/* Hands over the remembered failure, if there is one. */
bool dama_store_check(DamaStore *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaQuery, dama_query_release)
