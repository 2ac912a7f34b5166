/* For the files that handle the library as a whole. */
#pragma once

#include "store/sql.h"

#include <sys/types.h>

enum { DAMA_FILE_MAIN, DAMA_FILE_LOG, DAMA_FILE_LOG_INDEX, DAMA_FILES };

/* The main file of a library that is being written, as it was last seen. */
typedef struct {
  uint64_t checkpoint; /* tells the latest from all others; 0 if one was under way */
  uint32_t sample;     /* of the file's bytes */
} DamaFileSight;

struct DamaStore {
  sqlite3 *db;
  char *path;
  bool live;
  bool missing;
  bool damaged;
  int64_t identity;         /* random, and the same in all copies of a library; or 0 */
  ino_t inodes[DAMA_FILES]; /* of a live store's files, as opened; 0 for none */
  int64_t modified_ns;      /* of the main file, as last seen */
  DamaFileSight sight;
  GHashTable *statements; /* SQL → sqlite3_stmt */
  GError *failure;        /* the first since the last check */
  uint32_t depth;         /* of nested transactions */
  int64_t data_version;
  int64_t busy_since_us;
  int64_t patience_us;
  atomic_bool *cancelled;
};

/* Notes an SQLite result code as the store's failure, unless one is noted already. */
void dama_store_fail(DamaStore *self, int code);

/* Teaches a new connection the SQL functions of sql.h. */
void dama_store_add_functions(DamaStore *self);

/* Runs statements that have no parameters, without keeping them. */
void dama_store_script(DamaStore *self, const char *sql);

/* A library that only the caller knows of, to be changed and then used whole or thrown away. An
 * older one is migrated. */
DamaStore *dama_store_open_draft(const char *path, GError **error);
/* A database in memory, without tables. */
DamaStore *dama_store_open_blank(const char *path);

/* Fills an empty file with all that is stored. */
bool dama_store_copy_into(DamaStore *self, const char *path, GError **error);

/* The version of a library, 0 for an empty database; it fails for a newer or a foreign one. */
bool dama_schema_inspect(DamaStore *self, int64_t *version, GError **error);

/* Brings an empty or older library to the current version. */
bool dama_schema_migrate(DamaStore *self, GError **error);

bool dama_schema_is_older(int64_t version);
/* Makes a library of an older `version` readable on this connection, without writing to it. */
bool dama_schema_stand_in(DamaStore *self, int64_t version, GError **error);

/* Fails unless every table and index of the library's version is as it comes out in `model`, a
 * blank database. */
bool dama_schema_compare(DamaStore *self, DamaStore *model, GError **error);
