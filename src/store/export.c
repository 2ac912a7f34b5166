#include "store/export.h"

#include "base/replacement.h"
#include "record/export-names.h"
#include "store/games.h"
#include "store/reviews.h"
#include "store/sql.h"

#define SELECT_GAMES                                                                               \
  "SELECT id, digest, pdn FROM games NOT INDEXED LEFT JOIN records ON game = id WHERE deleted = 0"

typedef struct {
  FILE *file;
  DamaAnnotateFunc annotate; /* or NULL */
  void *data;
} Output;

static bool write_game(DamaStore *self, int64_t id, const char *pdn, const Output *out,
                       GError **error) {
  g_autofree char *review = NULL;
  if (out->annotate && !dama_store_load_review(self, id, &review, error))
    return false;
  g_autofree char *annotated = review ? out->annotate(pdn, review, out->data) : NULL;
  if (annotated)
    pdn = annotated;
  g_autofree char *named = dama_pdn_with_export_names(pdn);
  return fputs(named ? named : pdn, out->file) >= 0 || dama_fail_from_errno(error);
}

/* It passes over damaged games, and sets `*damaged` to the first. */
static bool write_rows(DamaStore *self, DamaQuery *query, const Output *out, int64_t *damaged,
                       GError **error) {
  bool written = true;
  while (written && dama_query_next(self, query)) {
    const char *pdn = dama_query_text(query, 2);
    if (dama_text_is_sound(sqlite3_column_int64(query, 1), pdn))
      written = write_game(self, sqlite3_column_int64(query, 0), pdn, out, error);
    else if (!*damaged)
      *damaged = sqlite3_column_int64(query, 0);
  }
  dama_query_release(query);
  return written;
}

static int compare_ids(const void *a, const void *b) {
  const int64_t *x = a;
  const int64_t *y = b;
  return (*x > *y) - (*x < *y);
}

static bool write_games(DamaStore *self, const GArray *ids, const Output *out, GError **error) {
  bool written = true;
  int64_t damaged = 0;
  dama_store_begin(self, DAMA_STORE_READ);
  if (ids) {
    g_autoptr(GArray) sorted = g_array_sized_new(FALSE, FALSE, sizeof(int64_t), ids->len);
    g_array_sort(g_array_append_vals(sorted, ids->data, ids->len), compare_ids);
    for (uint32_t i = 0; written && i < sorted->len; i++) {
      const DamaValue id = dama_int(g_array_index(sorted, int64_t, i));
      written =
          write_rows(self, DAMA_QUERY(self, SELECT_GAMES " AND id = ?", id), out, &damaged, error);
    }
  } else {
    written = write_rows(self, DAMA_QUERY(self, SELECT_GAMES " ORDER BY id"), out, &damaged, error);
  }
  return dama_store_commit(self, written ? error : NULL) && written &&
         (!damaged || dama_store_fail_for_game(self, damaged, error));
}

bool dama_store_export(DamaStore *self, const GArray *ids, FILE *out, GError **error) {
  return write_games(self, ids, &(Output){out}, error);
}

bool dama_store_export_file(DamaStore *self, const GArray *ids, const char *path, GError **error) {
  return dama_store_export_reviewed(self, ids, NULL, NULL, path, error);
}

bool dama_store_export_reviewed(DamaStore *self, const GArray *ids, DamaAnnotateFunc annotate,
                                void *data, const char *path, GError **error) {
  g_auto(DamaReplacement) replacement = {0};
  if (!dama_check_outside_library(dama_store_path(self), path, error) ||
      !dama_replacement_begin(&replacement, path, error))
    return false;
  FILE *out = fopen(replacement.temporary, "we");
  if (!out)
    return dama_fail_from_errno(error);
  const bool written = write_games(self, ids, &(Output){out, annotate, data}, error);
  if (fclose(out) != 0 && written)
    return dama_fail_from_errno(error);
  return written && dama_replacement_commit(&replacement, error);
}
