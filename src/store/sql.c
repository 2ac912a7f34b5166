#include "store/store-private.h"

#include "base/i18n.h"
#include "store/system.h"

#include <errno.h>

static GError *describe(const DamaStore *self, int code) {
  const int cause = sqlite3_system_errno(self->db);
  const int unread = dama_system_take_read_failure();
  const int kind = code & 0xff;
  const bool from_system = kind == SQLITE_IOERR || kind == SQLITE_CANTOPEN;
  DamaStoreError error = DAMA_STORE_ERROR_UNAVAILABLE;
  const char *message = NULL;

  if (unread && kind != SQLITE_INTERRUPT) {
    message = g_strerror(unread);
  } else if (kind == SQLITE_CORRUPT || kind == SQLITE_NOTADB) {
    error = DAMA_STORE_ERROR_DAMAGED;
    message = _("The library is damaged");
  } else if (kind == SQLITE_FULL || code == SQLITE_IOERR_SHMSIZE ||
             (from_system && (cause == ENOSPC || cause == EDQUOT || cause == EFBIG))) {
    message = _("The disk is full");
  } else if (kind == SQLITE_READONLY || kind == SQLITE_PERM) {
    message = _("The library or its folder is read-only");
  } else if (kind == SQLITE_BUSY || kind == SQLITE_PROTOCOL) {
    message = _("Another program has locked the library");
  } else if (from_system) {
    message = cause ? g_strerror(cause) : sqlite3_errstr(code);
  } else {
    error = kind == SQLITE_INTERRUPT ? DAMA_STORE_ERROR_CANCELLED : DAMA_STORE_ERROR_FAILED;
    message = sqlite3_errmsg(self->db);
  }
  return g_error_new_literal(DAMA_STORE_ERROR, error, message);
}

void dama_store_fail(DamaStore *self, int code) {
  if (self->failure)
    return;
  self->failure = describe(self, code);
  self->damaged |= self->failure->code == DAMA_STORE_ERROR_DAMAGED;
}

static bool note(DamaStore *self, int code) {
  if (code != SQLITE_OK)
    dama_store_fail(self, code);
  return code == SQLITE_OK;
}

void dama_store_script(DamaStore *self, const char *sql) {
  if (!self->failure)
    note(self, sqlite3_exec(self->db, sql, NULL, NULL, NULL));
}

static int bind_value(DamaQuery *query, int index, const DamaValue *value) {
  switch (value->type) {
  case SQLITE_INTEGER:
    return sqlite3_bind_int64(query, index, value->integer);
  case SQLITE_FLOAT:
    return sqlite3_bind_double(query, index, value->real);
  case SQLITE_TEXT:
    return sqlite3_bind_text(query, index, value->bytes, -1, SQLITE_STATIC);
  case SQLITE_BLOB:
    return sqlite3_bind_blob64(query, index, value->size ? value->bytes : "", value->size,
                               SQLITE_STATIC);
  default:
    return sqlite3_bind_null(query, index);
  }
}

DamaQuery *dama_query_new(DamaStore *store, const char *sql, const DamaValue *values,
                          size_t count) {
  if (store->failure)
    return NULL;
  DamaQuery *query = g_hash_table_lookup(store->statements, sql);
  if (!query) {
    if (!note(store,
              sqlite3_prepare_v3(store->db, sql, -1, SQLITE_PREPARE_PERSISTENT, &query, NULL)))
      return NULL;
    g_hash_table_insert(store->statements, g_strdup(sql), query);
  }
  g_assert(!sqlite3_stmt_busy(query));
  /* SQL that is put together from parts may leave the last values unused. */
  const int wanted = sqlite3_bind_parameter_count(query);
  g_assert((size_t)wanted <= count);
  for (int i = 0; i < wanted; i++)
    if (!note(store, bind_value(query, i + 1, &values[i])))
      return NULL;
  return query;
}

bool dama_query_next(DamaStore *store, DamaQuery *query) {
  if (store->failure)
    return false;
  const int code = sqlite3_step(query);
  if (code != SQLITE_ROW && code != SQLITE_DONE)
    dama_store_fail(store, code);
  return code == SQLITE_ROW;
}

int64_t dama_query_finish(DamaStore *store, DamaQuery *query) {
  const int64_t value = dama_query_next(store, query) ? sqlite3_column_int64(query, 0) : 0;
  dama_query_release(query);
  return value;
}

void dama_query_release(DamaQuery *query) {
  sqlite3_reset(query);
}

GArray *dama_query_ids(DamaStore *store, DamaQuery *query, GError **error) {
  g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(int64_t));
  while (dama_query_next(store, query)) {
    const int64_t id = sqlite3_column_int64(query, 0);
    g_array_append_val(ids, id);
  }
  dama_query_release(query);
  return dama_store_check(store, error) ? g_steal_pointer(&ids) : NULL;
}

DamaGameSet *dama_query_set(DamaStore *store, DamaQuery *query) {
  DamaGameSet *games = dama_game_set_new();
  while (dama_query_next(store, query))
    dama_game_set_add(games, sqlite3_column_int64(query, 0));
  dama_query_release(query);
  return games;
}

DamaGameSet *dama_store_deleted_games(DamaStore *self) {
  return dama_query_set(
      self, DAMA_QUERY(self, "SELECT id FROM games INDEXED BY games_by_id WHERE deleted > 0"));
}

static void among(sqlite3_context *context, int count, sqlite3_value **values) {
  const DamaGameBlock *blocks = sqlite3_value_blob(values[0]);
  const uint32_t length = (size_t)sqlite3_value_bytes(values[0]) / sizeof *blocks;
  sqlite3_result_int(context,
                     dama_game_blocks_have(blocks, length, sqlite3_value_int64(values[1])));
}

void dama_store_add_functions(DamaStore *self) {
  note(self, sqlite3_create_function(self->db, "among", 2,
                                     SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_DIRECTONLY, NULL,
                                     among, NULL, NULL));
}

const char *dama_query_text(DamaQuery *query, int column) {
  const unsigned char *text = sqlite3_column_text(query, column);
  return text ? (const char *)text : "";
}

int64_t dama_store_last_id(const DamaStore *self) {
  return sqlite3_last_insert_rowid(self->db);
}

int64_t dama_store_state(DamaStore *self, const char *key, int64_t otherwise) {
  return DAMA_RUN(self, "SELECT ifnull((SELECT value FROM state WHERE key = ?), ?)", dama_text(key),
                  dama_int(otherwise));
}

void dama_store_set_state(DamaStore *self, const char *key, int64_t value) {
  DAMA_RUN(self,
           "INSERT INTO state VALUES (?1, ?2)"
           " ON CONFLICT (key) DO UPDATE SET value = ?2 WHERE value <> ?2",
           dama_text(key), dama_int(value));
}

bool dama_store_check(DamaStore *self, GError **error) {
  if (!self->failure)
    return true;
  /* Inside a transaction it stays, so that the outermost commit still rolls back. */
  g_propagate_error(error,
                    self->depth ? g_error_copy(self->failure) : g_steal_pointer(&self->failure));
  return false;
}

void dama_store_begin(DamaStore *self, DamaStoreAccess access) {
  if (self->depth++ == 0)
    DAMA_RUN(self, access == DAMA_STORE_WRITE ? "BEGIN IMMEDIATE" : "BEGIN");
}

bool dama_store_commit(DamaStore *self, GError **error) {
  g_assert(self->depth > 0);
  if (--self->depth == 0) {
    DAMA_RUN(self, "COMMIT");
    if (!sqlite3_get_autocommit(self->db))
      sqlite3_exec(self->db, "ROLLBACK", NULL, NULL, NULL);
  }
  return dama_store_check(self, error);
}
