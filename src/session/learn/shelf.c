#include "session/learn/shelf.h"

#include "base/i18n.h"
#include "record/pdn.h"
#include "session/signals.h"
#include "store/profiles.h"

struct _DamaShelf {
  GObject parent;
  DamaLibrary *library;
  GPtrArray *sets;
  uint32_t writes;
  bool loaded;
};

G_DEFINE_FINAL_TYPE(DamaShelf, dama_shelf, G_TYPE_OBJECT)

static guint changed_signal;

static DamaKeptPuzzle *puzzle_at(const DamaPuzzleSet *set, uint32_t index) {
  return &g_array_index(set->puzzles, DamaKeptPuzzle, index);
}

/* Reading */

typedef struct {
  GPtrArray *sets;
  uint32_t writes; /* that had been made when it was asked for */
} Reading;

static void reading_free(void *data) {
  Reading *reading = data;
  g_clear_pointer(&reading->sets, g_ptr_array_unref);
  g_free(reading);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reading, reading_free)

static bool read_sets(DamaStore *store, void *data, GError **error) {
  Reading *reading = data;
  reading->sets = dama_store_puzzle_sets(store, error);
  return reading->sets != NULL;
}

static bool are_same(const DamaPuzzleSet *a, const DamaPuzzleSet *b) {
  bool same = a->id == b->id && g_str_equal(a->name, b->name) && a->puzzles->len == b->puzzles->len;
  for (uint32_t i = 0; same && i < a->puzzles->len; i++)
    same = g_str_equal(puzzle_at(a, i)->pdn, puzzle_at(b, i)->pdn);
  return same;
}

static bool has_news(const DamaShelf *self, const GPtrArray *sets) {
  bool same = sets->len == self->sets->len;
  for (uint32_t i = 0; same && i < sets->len; i++)
    same = are_same(sets->pdata[i], self->sets->pdata[i]);
  return !same;
}

/* The library tells the user of its own troubles. */
static void on_read(GObject *library, GAsyncResult *result, void *data) {
  g_autoptr(DamaShelf) self = data;
  g_autoptr(Reading) reading = dama_library_read_finish(self->library, result, NULL);
  if (reading && reading->writes != self->writes) {
    dama_shelf_load(self);
    return;
  }
  const bool news = reading && has_news(self, reading->sets);
  if (news) {
    g_ptr_array_unref(self->sets);
    self->sets = g_steal_pointer(&reading->sets);
  }
  if (news || !self->loaded) {
    self->loaded = true;
    g_signal_emit(self, changed_signal, 0);
  }
}

void dama_shelf_load(DamaShelf *self) {
  dama_library_read_async(self->library, read_sets,
                          g_memdup2(&(Reading){.writes = self->writes}, sizeof(Reading)),
                          reading_free, NULL, on_read, g_object_ref(self));
}

bool dama_shelf_is_loaded(DamaShelf *self) {
  return self->loaded;
}

const GPtrArray *dama_shelf_get_all(DamaShelf *self) {
  return self->sets;
}

static DamaPuzzleSet *set_with_id(const DamaShelf *self, int64_t id) {
  for (uint32_t i = 0; i < self->sets->len; i++)
    if (((DamaPuzzleSet *)self->sets->pdata[i])->id == id)
      return self->sets->pdata[i];
  return NULL;
}

const DamaPuzzleSet *dama_shelf_find(DamaShelf *self, int64_t id) {
  return set_with_id(self, id);
}

const DamaPuzzleSet *dama_shelf_find_named(DamaShelf *self, const char *name) {
  g_autofree char *wanted = dama_name_key(name);
  for (uint32_t i = 0; i < self->sets->len; i++) {
    g_autofree char *key = dama_name_key(((DamaPuzzleSet *)self->sets->pdata[i])->name);
    if (g_str_equal(key, wanted))
      return self->sets->pdata[i];
  }
  return NULL;
}

DamaRecord *dama_puzzle_set_read(const DamaPuzzleSet *set, uint32_t index) {
  g_autoptr(DamaRecord) record = dama_pdn_parse(puzzle_at(set, index)->pdn, NULL);
  return record && dama_record_root(record)->next ? g_steal_pointer(&record) : NULL;
}

GPtrArray *dama_puzzle_set_read_all(const DamaPuzzleSet *set) {
  GPtrArray *records = g_ptr_array_new_with_free_func((GDestroyNotify)dama_record_free);
  for (uint32_t i = 0; i < set->puzzles->len; i++) {
    DamaRecord *record = dama_puzzle_set_read(set, i);
    if (record)
      g_ptr_array_add(records, record);
  }
  return records;
}

/* Changing */

static bool write_saved(DamaStore *store, void *part, GError **error) {
  return dama_store_save_puzzles(store, part, error);
}

static bool write_removed(DamaStore *store, void *part, GError **error) {
  return dama_store_remove_puzzles(store, part, error);
}

static void publish(DamaShelf *self, DamaStoreFunc write, const DamaPuzzleSet *part) {
  self->writes++;
  dama_library_write(self->library, write, dama_puzzle_set_copy(part),
                     (GDestroyNotify)dama_puzzle_set_free);
  g_signal_emit(self, changed_signal, 0);
}

/* `set` may be NULL. */
static DamaKeptPuzzle *puzzle_with(const DamaPuzzleSet *set, int64_t position) {
  for (uint32_t i = 0; set && i < set->puzzles->len; i++)
    if (puzzle_at(set, i)->position == position)
      return puzzle_at(set, i);
  return NULL;
}

static int compare_numbers(int64_t a, int64_t b) {
  return (a > b) - (a < b);
}

static int compare_puzzles(const void *a, const void *b) {
  return compare_numbers(((const DamaKeptPuzzle *)a)->place, ((const DamaKeptPuzzle *)b)->place);
}

static int compare_sets(const void *a, const void *b) {
  return compare_numbers((*(DamaPuzzleSet *const *)a)->id, (*(DamaPuzzleSet *const *)b)->id);
}

/* A set that is there keeps its name. */
void dama_shelf_restore(DamaShelf *self, const DamaPuzzleSet *part) {
  DamaPuzzleSet *set = set_with_id(self, part->id);
  if (!set) {
    set = dama_puzzle_set_new(part->id, part->name);
    g_ptr_array_add(self->sets, set);
    g_ptr_array_sort(self->sets, compare_sets);
  }
  for (uint32_t i = 0; i < part->puzzles->len; i++) {
    const DamaKeptPuzzle *old = puzzle_with(set, puzzle_at(part, i)->position);
    if (old)
      g_array_remove_index(set->puzzles, old - puzzle_at(set, 0));
    dama_puzzle_set_append(set, puzzle_at(part, i));
  }
  g_array_sort(set->puzzles, compare_puzzles);
  publish(self, write_saved, &(DamaPuzzleSet){set->id, set->name, part->puzzles});
}

/* Ids and places are times, so that none is used again while an Undo may bring its owner back. */
static int64_t number_after(int64_t last) {
  return MAX(g_get_real_time(), MIN(last, G_MAXINT64 - 1) + 1);
}

/* An empty part of `set`, or if that is NULL, of a new set. */
static DamaPuzzleSet *part_new(const DamaShelf *self, const DamaPuzzleSet *set, const char *name) {
  if (set)
    return dama_puzzle_set_new(set->id, set->name);
  const DamaPuzzleSet *last = self->sets->len ? self->sets->pdata[self->sets->len - 1] : NULL;
  const DamaProfile tidy = dama_profile_make(0, name);
  return dama_puzzle_set_new(number_after(last ? last->id : 0),
                             *tidy.name ? tidy.name : _("Puzzles"));
}

static int64_t last_place(const DamaPuzzleSet *set) {
  return set && set->puzzles->len ? puzzle_at(set, set->puzzles->len - 1)->place : 0;
}

static int64_t position_of(const DamaRecord *puzzle) {
  return (int64_t)dama_position_hash(&dama_record_root(puzzle)->position);
}

static void add_to_part(DamaPuzzleSet *part, const DamaPuzzleSet *set, const DamaRecord *puzzle) {
  const DamaKeptPuzzle *old = puzzle_with(set, position_of(puzzle));
  g_autofree char *pdn = dama_pdn_format(puzzle);
  const int64_t place = old ? old->place : number_after(MAX(last_place(set), last_place(part)));
  dama_puzzle_set_append(part, &(DamaKeptPuzzle){position_of(puzzle), place, pdn});
}

static bool has_room(const DamaShelf *self, const DamaPuzzleSet *set, uint32_t more,
                     GError **error) {
  if (!set && self->sets->len >= DAMA_MAX_PUZZLE_SETS)
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NO_SPACE, _("Too many sets: the limit is %u"),
                DAMA_MAX_PUZZLE_SETS);
  else if (set && more > 0 && set->puzzles->len + more > DAMA_MAX_SET_PUZZLES)
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                _("Too many puzzles for one set: the limit is %u"), DAMA_MAX_SET_PUZZLES);
  else
    return true;
  return false;
}

bool dama_shelf_keep(DamaShelf *self, const char *name, const DamaRecord *puzzle, GError **error) {
  const DamaPuzzleSet *set = dama_shelf_find_named(self, name);
  if (!has_room(self, set, !puzzle_with(set, position_of(puzzle)), error))
    return false;
  g_autoptr(DamaPuzzleSet) part = part_new(self, set, name);
  add_to_part(part, set, puzzle);
  dama_shelf_restore(self, part);
  return true;
}

static const DamaPuzzleSet *set_of_file(DamaShelf *self, const DamaPuzzleFile *file) {
  const DamaPuzzleSet *named = dama_shelf_find_named(self, file->name);
  for (uint32_t i = 0; !named && i < self->sets->len; i++) {
    const DamaPuzzleSet *set = self->sets->pdata[i];
    bool same = set->puzzles->len <= file->puzzles->len;
    for (uint32_t k = 0; same && k < file->puzzles->len; k++)
      same = puzzle_with(set, position_of(file->puzzles->pdata[k])) != NULL;
    if (same)
      return set;
  }
  return named;
}

bool dama_shelf_import(DamaShelf *self, const DamaPuzzleFile *file, DamaShelved *shelved,
                       GError **error) {
  const DamaPuzzleSet *set = set_of_file(self, file);
  g_autoptr(DamaPuzzleSet) part = part_new(self, set, file->name);
  for (uint32_t i = 0; i < file->puzzles->len; i++) {
    const int64_t position = position_of(file->puzzles->pdata[i]);
    if (!puzzle_with(set, position) && !puzzle_with(part, position))
      add_to_part(part, set, file->puzzles->pdata[i]);
  }
  const uint32_t added = part->puzzles->len;
  if (added > 0 && !has_room(self, set, added, error))
    return false;
  *shelved = (DamaShelved){part->id, added, file->puzzles->len - added};
  if (added > 0)
    dama_shelf_restore(self, part);
  return true;
}

bool dama_shelf_rename(DamaShelf *self, int64_t id, const char *name) {
  DamaPuzzleSet *set = set_with_id(self, id);
  const DamaPuzzleSet *holder = dama_shelf_find_named(self, name);
  const DamaProfile tidy = dama_profile_make(0, name);
  if (!set || !*tidy.name || (holder && holder != set))
    return false;
  g_free(set->name);
  set->name = g_strdup(tidy.name);
  g_autoptr(DamaPuzzleSet) part = part_new(self, set, NULL);
  publish(self, write_saved, part);
  return true;
}

static DamaPuzzleSet *take_out(DamaShelf *self, DamaPuzzleSet *set, uint32_t first,
                               uint32_t count) {
  DamaPuzzleSet *part = part_new(self, set, NULL);
  for (uint32_t i = first; i < first + count; i++)
    dama_puzzle_set_append(part, puzzle_at(set, i));
  g_array_remove_range(set->puzzles, first, count);
  if (set->puzzles->len == 0)
    g_ptr_array_remove(self->sets, set);
  publish(self, write_removed, part);
  return part;
}

DamaPuzzleSet *dama_shelf_delete(DamaShelf *self, int64_t id) {
  DamaPuzzleSet *set = set_with_id(self, id);
  return set ? take_out(self, set, 0, set->puzzles->len) : NULL;
}

DamaPuzzleSet *dama_shelf_remove(DamaShelf *self, int64_t id, uint32_t index) {
  DamaPuzzleSet *set = set_with_id(self, id);
  return set && index < set->puzzles->len ? take_out(self, set, index, 1) : NULL;
}

static void finalize(GObject *object) {
  DamaShelf *self = DAMA_SHELF(object);
  g_ptr_array_unref(self->sets);
  g_object_unref(self->library);
  G_OBJECT_CLASS(dama_shelf_parent_class)->finalize(object);
}

static void dama_shelf_class_init(DamaShelfClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
  changed_signal = dama_signal_new(klass, "changed", G_TYPE_NONE);
}

static void dama_shelf_init(DamaShelf *self) {
  self->sets = g_ptr_array_new_with_free_func((GDestroyNotify)dama_puzzle_set_free);
}

DamaShelf *dama_shelf_new(DamaLibrary *library) {
  DamaShelf *self = g_object_new(DAMA_TYPE_SHELF, NULL);
  self->library = g_object_ref(library);
  return self;
}
