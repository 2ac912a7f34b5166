#include "store/puzzle-sets.h"

#include "store/sql.h"

static void clear_puzzle(void *puzzle) {
  g_free(((DamaKeptPuzzle *)puzzle)->pdn);
}

DamaPuzzleSet *dama_puzzle_set_new(int64_t id, const char *name) {
  DamaPuzzleSet *self = g_new(DamaPuzzleSet, 1);
  *self = (DamaPuzzleSet){id, g_utf8_make_valid(name, -1),
                          g_array_new(FALSE, FALSE, sizeof(DamaKeptPuzzle))};
  g_array_set_clear_func(self->puzzles, clear_puzzle);
  return self;
}

void dama_puzzle_set_append(DamaPuzzleSet *self, const DamaKeptPuzzle *puzzle) {
  const DamaKeptPuzzle copy = {puzzle->position, puzzle->place, g_strdup(puzzle->pdn)};
  g_array_append_val(self->puzzles, copy);
}

DamaPuzzleSet *dama_puzzle_set_copy(const DamaPuzzleSet *self) {
  DamaPuzzleSet *copy = dama_puzzle_set_new(self->id, self->name);
  for (uint32_t i = 0; i < self->puzzles->len; i++)
    dama_puzzle_set_append(copy, &g_array_index(self->puzzles, DamaKeptPuzzle, i));
  return copy;
}

void dama_puzzle_set_free(DamaPuzzleSet *self) {
  g_array_unref(self->puzzles);
  g_free(self->name);
  g_free(self);
}

GPtrArray *dama_store_puzzle_sets(DamaStore *self, GError **error) {
  g_autoptr(GPtrArray) sets = g_ptr_array_new_with_free_func((GDestroyNotify)dama_puzzle_set_free);
  g_autoptr(DamaQuery) query =
      DAMA_QUERY(self, "SELECT id, name, position, place, pdn FROM puzzle_sets"
                       " JOIN set_puzzles ON puzzle_set = id ORDER BY id, place, position");
  for (DamaPuzzleSet *set = NULL; dama_query_next(self, query);) {
    if (!set || set->id != sqlite3_column_int64(query, 0)) {
      set = dama_puzzle_set_new(sqlite3_column_int64(query, 0), dama_query_text(query, 1));
      g_ptr_array_add(sets, set);
    }
    dama_puzzle_set_append(set, &(DamaKeptPuzzle){sqlite3_column_int64(query, 2),
                                                  sqlite3_column_int64(query, 3),
                                                  (char *)dama_query_text(query, 4)});
  }
  return dama_store_check(self, error) ? g_steal_pointer(&sets) : NULL;
}

bool dama_store_save_puzzles(DamaStore *self, const DamaPuzzleSet *part, GError **error) {
  dama_store_begin(self, DAMA_STORE_WRITE);
  DAMA_RUN(self, "INSERT INTO puzzle_sets VALUES (?1, ?2) ON CONFLICT (id) DO UPDATE SET name = ?2",
           dama_int(part->id), dama_text(part->name));
  for (uint32_t i = 0; i < part->puzzles->len; i++) {
    const DamaKeptPuzzle *puzzle = &g_array_index(part->puzzles, DamaKeptPuzzle, i);
    DAMA_RUN(self, "REPLACE INTO set_puzzles VALUES (?, ?, ?, ?)", dama_int(part->id),
             dama_int(puzzle->position), dama_int(puzzle->place), dama_text(puzzle->pdn));
  }
  return dama_store_commit(self, error);
}

bool dama_store_remove_puzzles(DamaStore *self, const DamaPuzzleSet *part, GError **error) {
  dama_store_begin(self, DAMA_STORE_WRITE);
  for (uint32_t i = 0; i < part->puzzles->len; i++)
    DAMA_RUN(self, "DELETE FROM set_puzzles WHERE puzzle_set = ? AND position = ?",
             dama_int(part->id),
             dama_int(g_array_index(part->puzzles, DamaKeptPuzzle, i).position));
  DAMA_RUN(self,
           "DELETE FROM puzzle_sets WHERE id = ?1"
           " AND NOT EXISTS (SELECT 1 FROM set_puzzles WHERE puzzle_set = ?1)",
           dama_int(part->id));
  return dama_store_commit(self, error);
}
