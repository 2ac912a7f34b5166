#include "store/fixture.h"

#include "store/auto-backup.h"
#include "store/import.h"
#include "store/sql.h"
#include "store/verify.h"
#include "tools/library/sample.h"

#include <glib/gstdio.h>
#include <utime.h>

DamaStore *fixture_open(void) {
  g_autoptr(GError) error = NULL;
  DamaStore *store = dama_store_open(LIBRARY, DAMA_STORE_WRITE, &error);
  g_assert_no_error(error);
  return store;
}

DamaRecord *fixture_parse(const char *pdn) {
  g_autoptr(GError) error = NULL;
  DamaRecord *record = dama_pdn_parse(pdn, &error);
  g_assert_no_error(error);
  return record;
}

int64_t fixture_save(DamaStore *store, const DamaRecord *record) {
  g_autoptr(DamaPreparedGame) row = dama_prepared_game_new(record);
  g_autoptr(GError) error = NULL;
  int64_t id = 0;
  dama_store_save(store, &id, row, &error);
  g_assert_no_error(error);
  return id;
}

int64_t fixture_save_pdn(DamaStore *store, const char *pdn) {
  g_autoptr(DamaRecord) record = fixture_parse(pdn);
  return fixture_save(store, record);
}

uint32_t fixture_add_samples(DamaStore *store, uint32_t first, uint32_t count) {
  g_auto(DamaBatch) batch = dama_batch_empty();
  for (uint32_t i = 0; i < count; i++) {
    g_autoptr(DamaRecord) record = dama_sample_game(first + i);
    dama_batch_add(&batch, record);
  }
  g_autofree int64_t *ids = g_new(int64_t, count);
  g_assert_true(dama_store_add(store, batch.rows, ids, NULL));
  uint32_t added = 0;
  for (uint32_t i = 0; i < count; i++)
    added += ids[i] != 0;
  return added;
}

GArray *fixture_ids(int64_t id) {
  return g_array_append_val(g_array_new(FALSE, FALSE, sizeof(int64_t)), id);
}

void fixture_set_deleted(DamaStore *store, int64_t id, bool deleted) {
  g_autoptr(GArray) ids = fixture_ids(id);
  g_assert_true(dama_store_set_deleted(store, ids, deleted, NULL));
}

uint32_t fixture_count(void) {
  return fixture_count_in(LIBRARY);
}

uint32_t fixture_count_in(const char *path) {
  g_autoptr(GError) error = NULL;
  g_autoptr(DamaStore) store = dama_store_open(path, DAMA_STORE_READ, &error);
  g_assert_no_error(error);
  uint32_t count = 0;
  g_assert_true(dama_store_count(store, &(DamaFilter){0}, &count, NULL));
  return count;
}

void fixture_assert_sound_copy(const char *path) {
  g_autoptr(GError) error = NULL;
  g_autoptr(DamaStore) store = dama_store_open_snapshot(path, &error);
  g_assert_no_error(error);
  dama_store_verify(store, &error);
  g_assert_no_error(error);
}

void fixture_assert_sound(void) {
  fixture_assert_sound_at(LIBRARY);
}

void fixture_assert_sound_at(const char *path) {
  g_autoptr(DamaStore) store = dama_store_open(path, DAMA_STORE_WRITE, NULL);
  g_assert_true(store && dama_store_verify(store, NULL));
  g_assert_true(DAMA_RUN(store, "SELECT integrity_check = 'ok' FROM pragma_integrity_check"));
  g_assert_false(DAMA_RUN(store, "SELECT count(*) FROM pragma_foreign_key_check"));
  DAMA_RUN(store, "INSERT INTO search (search) VALUES ('integrity-check')");
  const int64_t games = DAMA_RUN(store, "SELECT count(*) FROM games");
  g_assert_cmpint(DAMA_RUN(store, "SELECT count(*) FROM records"), ==, games);
  g_assert_cmpint(DAMA_RUN(store, "SELECT count(*) FROM search"), ==, games);
  g_autoptr(GError) error = NULL;
  dama_store_check(store, &error);
  g_assert_no_error(error);
}

GBytes *fixture_read(const char *path) {
  char *contents = NULL;
  size_t size = 0;
  g_assert_true(g_file_get_contents(path, &contents, &size, NULL));
  return g_bytes_new_take(contents, size);
}

void fixture_damage(const char *path, size_t offset) {
  size_t size = 0;
  g_autofree char *bytes = g_bytes_unref_to_data(fixture_read(path), &size);
  g_assert_cmpuint(offset, <, size);
  memset(bytes + offset, 'x', size - offset);
  g_assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
}

void fixture_assert_unchanged(const char *path, GBytes *before) {
  g_autoptr(GBytes) after = fixture_read(path);
  g_assert_true(g_bytes_equal(before, after));
}

void fixture_copy(const char *from, const char *to) {
  g_autoptr(GBytes) bytes = fixture_read(from);
  FILE *file = fopen(to, "wbe");
  const size_t size = g_bytes_get_size(bytes);
  g_assert_cmpuint(fwrite(g_bytes_get_data(bytes, NULL), 1, size, file), ==, size);
  g_assert_no_errno(fclose(file));
}

void fixture_remove(const char *path) {
  g_autoptr(GDir) dir = g_dir_open(path, 0, NULL);
  for (const char *name = NULL; dir && (name = g_dir_read_name(dir));) {
    g_autofree char *inside = g_build_filename(path, name, NULL);
    fixture_remove(inside);
  }
  g_autofree char *plain = g_canonicalize_filename(path, NULL);
  g_remove(plain);
}

bool fixture_back_up_now(DamaStore *store, GError **error) {
  g_autoptr(GDateTime) now = g_date_time_new_now_local();
  g_autofree char *name = g_date_time_format(now, ".backups/daily-%Y-%m-%d.db");
  g_autofree char *path = g_strconcat(dama_store_path(store), name, NULL);
  g_utime(path, &(struct utimbuf){0});
  return dama_store_back_up_if_due(store, error);
}
