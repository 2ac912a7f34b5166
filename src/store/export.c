#include "store/export.h"

#include "store/backup.h"
#include "store/replacement.h"
#include "store/sql.h"

#define SELECT_GAMES                                                                               \
  "SELECT pdn FROM games NOT INDEXED CROSS JOIN records ON game = id WHERE deleted = 0"

static bool write_rows(DamaStore *self, DamaQuery *query, FILE *out, GError **error) {
  bool written = true;
  while (written && dama_query_next(self, query))
    written = fputs(dama_query_text(query, 0), out) >= 0 || dama_fail_from_errno(error);
  dama_query_release(query);
  return written;
}

static int compare_ids(const void *a, const void *b) {
  const int64_t *x = a;
  const int64_t *y = b;
  return (*x > *y) - (*x < *y);
}

bool dama_store_export(DamaStore *self, const GArray *ids, FILE *out, GError **error) {
  bool written = true;
  dama_store_begin(self, DAMA_STORE_READ);
  if (ids) {
    g_autoptr(GArray) sorted = g_array_sized_new(FALSE, FALSE, sizeof(int64_t), ids->len);
    g_array_sort(g_array_append_vals(sorted, ids->data, ids->len), compare_ids);
    for (uint32_t i = 0; written && i < sorted->len; i++) {
      const DamaValue id = dama_int(g_array_index(sorted, int64_t, i));
      written = write_rows(self, DAMA_QUERY(self, SELECT_GAMES " AND id = ?", id), out, error);
    }
  } else {
    written = write_rows(self, DAMA_QUERY(self, SELECT_GAMES " ORDER BY id"), out, error);
  }
  return dama_store_commit(self, written ? error : NULL) && written;
}

bool dama_store_export_file(DamaStore *self, const GArray *ids, const char *path, GError **error) {
  g_auto(DamaReplacement) replacement = {0};
  if (!dama_store_check_elsewhere(self, path, error) ||
      !dama_replacement_begin(&replacement, path, error))
    return false;
  FILE *out = fopen(replacement.temporary, "we");
  if (!out)
    return dama_fail_from_errno(error);
  const bool written = dama_store_export(self, ids, out, error);
  if (fclose(out) != 0 && written)
    return dama_fail_from_errno(error);
  return written && dama_replacement_commit(&replacement, error);
}
