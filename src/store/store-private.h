/* What store.c, sql.c, schema.c and backup.c share. */
#pragma once

#include "store/sql.h"

struct DamaStore {
  sqlite3 *db;
  char *path;
  bool live;
  bool damaged;
  GHashTable *statements; /* SQL → sqlite3_stmt */
  GError *failure;        /* the first since the last check */
  uint32_t depth;         /* of nested transactions */
  int64_t data_version;
  int64_t busy_since_us;
  atomic_bool *cancelled;
};

/* Notes an SQLite result code as the store's failure, unless one is noted already. */
void dama_store_fail(DamaStore *self, int code);

/* Runs statements that have no parameters, without keeping them. */
void dama_store_script(DamaStore *self, const char *sql);

/* The `file:` URI of a path, with `query` after the question mark. */
char *dama_store_uri(const char *path, const char *query);

/* The version of a library, 0 for an empty database; it fails for a newer or a foreign one. */
bool dama_schema_inspect(DamaStore *self, int64_t *version, GError **error);

/* Brings an empty or older library to the current version. */
bool dama_schema_migrate(DamaStore *self, GError **error);
