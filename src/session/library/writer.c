#include "session/library/writer.h"

#include "base/i18n.h"
#include "record/pdn.h"
#include "session/library/rescue.h"
#include "store/auto-backup.h"
#include "store/backup.h"
#include "store/games.h"
#include "store/verify.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

/* A move that waits for a lock is nowhere yet, so it soon gives up and goes to the rescue file. */
enum {
  FIRST_PATIENCE_US = 2 * G_USEC_PER_SEC,
  LATER_PATIENCE_US = 200 * 1000,
  READ_TRIES = 3,
  READ_PAUSE_US = 100 * 1000,
};

DamaPlace *dama_place_new(int64_t id, uint32_t epoch) {
  DamaPlace *self = g_new0(DamaPlace, 1);
  self->references = 1;
  self->id = id;
  self->epoch = epoch;
  return self;
}

DamaPlace *dama_place_ref(DamaPlace *self) {
  self->references++;
  return self;
}

void dama_place_unref(DamaPlace *self) {
  if (--self->references == 0)
    g_free(self);
}

bool dama_place_equal(const DamaPlace *a, const DamaPlace *b) {
  return a == b || (a && b && a->id != 0 && a->id == b->id && a->epoch == b->epoch);
}

/* A save, or else any write. */
typedef struct {
  DamaPlace *place;
  DamaRecord *record;
  bool from_rescue_file;
  DamaStoreFunc write;
  void *state;
  GDestroyNotify free_state;
} Change;

struct DamaWriter {
  char *path;
  DamaNewsFunc tell;
  void *data;
  _Atomic uint32_t epoch;
  DamaStore *store;
  GError *trouble;
  GQueue backlog; /* of Change, in order */
  DamaPlace *current;
  bool current_unwritten;

  DamaRescue *rescue;
  bool rescue_read;
  bool rescue_stale;
  bool exported; /* the player has the unsaved games in a file */

  /* What is still to be told, once a new library is open. */
  char *aside;
  bool vanished;
  char *told_backup;

  int presence;             /* see note_deletions() */
  GArray *old_deletions;    /* NULL until the store was first open */
  GHashTable *deleted_here; /* of ids */
};

static void change_free(void *data) {
  Change *change = data;
  g_clear_pointer(&change->place, dama_place_unref);
  g_clear_pointer(&change->record, dama_record_free);
  if (change->free_state)
    change->free_state(change->state);
  g_free(change);
}

static bool is_error(const GError *error, DamaStoreError code) {
  return g_error_matches(error, DAMA_STORE_ERROR, (int)code);
}

static void tell(DamaWriter *self, DamaNews news) {
  self->tell(&news, self->data);
}

uint32_t dama_writer_epoch(const DamaWriter *self) {
  return self->epoch;
}

int64_t dama_writer_id(const DamaWriter *self, const DamaPlace *place) {
  return place && place->epoch == self->epoch ? place->id : 0;
}

static void begin_epoch(DamaWriter *self) {
  self->epoch++;
  g_hash_table_remove_all(self->deleted_here);
  tell(self, (DamaNews){DAMA_NEWS_RENEWED});
}

/* Keeping the store open */

static void check_for_loss(DamaWriter *self) {
  g_autofree char *backup = NULL;
  /* A failure here or below holds back the automatic backup, which reports it. */
  if (!self->aside && !self->vanished &&
      (!dama_store_find_loss(self->store, &backup, NULL) || !backup ||
       g_strcmp0(backup, self->told_backup) == 0))
    return;
  g_clear_pointer(&self->told_backup, g_free);
  dama_store_accept_loss(self->store, self->aside ? "before-damage" : "before-loss",
                         &self->told_backup, NULL);
  begin_epoch(self);
  tell(self, (DamaNews){self->aside ? DAMA_NEWS_DAMAGED : DAMA_NEWS_LOST, .aside = self->aside,
                        .backup = self->told_backup});
  g_clear_pointer(&self->aside, g_free);
  self->vanished = false;
}

/* Deleted games stay while a window may still offer Undo. Each holds a shared lock on the library's
 * folder, and only one that starts alone purges: what was deleted by then. */
static void note_deletions(DamaWriter *self) {
  if (self->old_deletions)
    return;
  g_autofree char *folder = g_path_get_dirname(self->path);
  if (self->presence < 0)
    self->presence = open(folder, O_RDONLY | O_CLOEXEC);
  const bool alone = flock(self->presence, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
  self->old_deletions = dama_store_deletions(self->store, NULL);
  flock(self->presence, LOCK_SH | LOCK_NB);
  if (self->old_deletions && !alone)
    g_array_set_size(self->old_deletions, 0);
}

static void let_go_if_displaced(DamaWriter *self) {
  if (!self->store || dama_store_is_in_place(self->store))
    return;
  self->vanished = !dama_store_salvage(self->store, NULL);
  dama_store_abandon(g_steal_pointer(&self->store));
  begin_epoch(self);
}

static bool open_store(DamaWriter *self, GError **error) {
  let_go_if_displaced(self);
  if (self->store)
    return true;
  self->store = dama_store_open(self->path, DAMA_STORE_WRITE, error);
  if (!self->store)
    return false;
  check_for_loss(self);
  note_deletions(self);
  return true;
}

static bool set_aside_if_damaged(DamaWriter *self, const GError *finding) {
  let_go_if_displaced(self);
  if (!is_error(finding, DAMA_STORE_ERROR_DAMAGED) || !dama_is_proven_damaged(self->path))
    return false;
  if (self->store)
    dama_store_leave_untouched(self->store);
  g_clear_pointer(&self->store, dama_store_free);
  g_free(self->aside);
  self->aside = dama_set_aside(self->path, NULL);
  return self->aside != NULL;
}

/* The backlog */

static Change *find_save(const DamaWriter *self, const DamaPlace *place) {
  for (const GList *link = self->backlog.head; place && link; link = link->next)
    if (dama_place_equal(((Change *)link->data)->place, place))
      return link->data;
  return NULL;
}

static Change *add_change(DamaWriter *self, Change change) {
  g_queue_push_tail(&self->backlog, g_memdup2(&change, sizeof change));
  return self->backlog.tail->data;
}

void dama_writer_keep(DamaWriter *self, DamaStoreFunc write, void *state,
                      GDestroyNotify free_state) {
  add_change(self, (Change){.write = write, .state = state, .free_state = free_state});
}

/* A newer save takes the older one's place in the line, since what follows it may need the game to
 * exist. */
void dama_writer_keep_save(DamaWriter *self, DamaPlace *place, DamaRecord *record) {
  Change *change = find_save(self, place);
  if (!change)
    change = add_change(self, (Change){0});
  g_autoptr(DamaPlace) older_place = change->place;
  g_autoptr(DamaRecord) older_record = change->record;
  *change = (Change){dama_place_ref(place), record};
  self->rescue_stale = true;
}

void dama_writer_keep_current(DamaWriter *self, DamaPlace *place) {
  g_autoptr(DamaPlace) older = self->current;
  self->current = place ? dama_place_ref(place) : NULL;
  self->current_unwritten = true;
  self->rescue_stale |= find_save(self, place) || find_save(self, older);
}

static void take_rescued(DamaRecord *record, bool current, void *data) {
  DamaWriter *self = data;
  DamaPlace *place = dama_place_new(0, 0);
  place->may_exist = true;
  add_change(self, (Change){place, record, .from_rescue_file = true});
  if (current)
    dama_writer_keep_current(self, place);
}

static void read_rescue_files(DamaWriter *self) {
  g_autoptr(GError) error = NULL;
  if (self->rescue && !self->rescue_read &&
      !dama_rescue_read(self->rescue, take_rescued, self, &error))
    tell(self, (DamaNews){DAMA_NEWS_NOTICE, error});
  self->rescue_read = true;
}

/* It replaces the stored game only if that is still the version that it grew from. Another window
 * may have played on in it, or deleted it. */
static bool write_save(DamaWriter *self, DamaPlace *place, const DamaRecord *record,
                       GError **error) {
  g_autoptr(DamaPreparedGame) game = dama_prepared_game_new(record);
  const int64_t digest = dama_prepared_game_digest(game);
  int64_t id = dama_writer_id(self, place);
  DamaVersion stored;
  bool deleted = false;
  bool forked = false;
  dama_store_begin(self->store, DAMA_STORE_WRITE);
  dama_store_version(self->store, id, &stored, &deleted, NULL);
  const bool untouched =
      (!place->digest || place->digest == stored.digest) &&
      (!deleted || g_hash_table_contains(self->deleted_here, GSIZE_TO_POINTER(id)));
  if (stored.id ? untouched : !place->id && !place->may_exist)
    dama_store_save(self->store, &id, game, NULL);
  else if (!stored.id || digest != place->digest)
    dama_store_merge(self->store, &id, record, &forked, NULL);
  if (dama_place_equal(place, self->current))
    dama_store_set_current(self->store, id, NULL);
  /* A commit that fails may yet have reached the disk. */
  place->may_exist = true;
  if (!dama_store_commit(self->store, error))
    return false;
  place->id = id;
  place->epoch = self->epoch;
  place->digest = digest;
  if (forked) {
    g_autoptr(GError) notice =
        g_error_new_literal(DAMA_STORE_ERROR, DAMA_STORE_ERROR_FAILED,
                            _("The library had another version of this game. Both are kept."));
    tell(self, (DamaNews){DAMA_NEWS_NOTICE, notice});
  }
  return true;
}

static bool write_change(DamaWriter *self, const Change *change, GError **error) {
  if (change->record)
    return write_save(self, change->place, change->record, error);
  g_autoptr(GError) failure = NULL;
  if (change->write(self->store, change->state, &failure))
    return true;
  /* Trying again would not help, and would hold up all that follows. */
  if (is_error(failure, DAMA_STORE_ERROR_DAMAGED_GAME)) {
    tell(self, (DamaNews){DAMA_NEWS_NOTICE, failure});
    return true;
  }
  g_propagate_error(error, g_steal_pointer(&failure));
  return false;
}

static bool write_backlog(DamaWriter *self, GError **error) {
  if (!open_store(self, error))
    return false;
  dama_store_set_patience(self->store, self->trouble ? LATER_PATIENCE_US : FIRST_PATIENCE_US);
  for (Change *change = NULL; (change = g_queue_peek_head(&self->backlog));) {
    if (!write_change(self, change, error))
      return false;
    change_free(g_queue_pop_head(&self->backlog));
    tell(self, (DamaNews){DAMA_NEWS_CHANGED});
  }
  if (self->current_unwritten &&
      !dama_store_set_current(self->store, dama_writer_id(self, self->current), error))
    return false;
  self->current_unwritten = false;
  dama_store_set_patience(self->store, DAMA_USUAL_PATIENCE_US);
  return true;
}

/* The records in line that no earlier rescue file has, lent. */
static GPtrArray *unsaved_games(const DamaWriter *self) {
  GPtrArray *records = g_ptr_array_new();
  for (const GList *link = self->backlog.head; link; link = link->next) {
    const Change *change = link->data;
    if (change->record && !change->from_rescue_file)
      g_ptr_array_add(records, change->record);
  }
  return records;
}

/* Whether every game in line is in a rescue file. */
static bool rescue_games(DamaWriter *self) {
  g_autoptr(GPtrArray) records = unsaved_games(self);
  const Change *current = find_save(self, self->current);
  if (records->len > 0 && self->rescue_stale && self->rescue)
    self->rescue_stale =
        !dama_rescue_write(self->rescue, records, current ? current->record : NULL, NULL);
  return records->len == 0 || !self->rescue_stale;
}

bool dama_writer_catch_up(DamaWriter *self, GError **error) {
  read_rescue_files(self);
  if (self->trouble)
    rescue_games(self);
  GError *trouble = NULL;
  if (!write_backlog(self, &trouble) && (set_aside_if_damaged(self, trouble) || self->vanished)) {
    g_clear_error(&trouble);
    write_backlog(self, &trouble);
  }
  if (trouble) {
    rescue_games(self);
    /* A fresh connection notices new permissions. */
    g_clear_pointer(&self->store, dama_store_free);
    g_propagate_error(error, g_error_copy(trouble));
  } else if (self->rescue) {
    dama_rescue_discard(self->rescue);
  }
  g_autoptr(GError) old = self->trouble;
  self->trouble = trouble;
  if (g_strcmp0(old ? old->message : NULL, trouble ? trouble->message : NULL) != 0)
    tell(self, (DamaNews){DAMA_NEWS_TROUBLE, trouble});
  return !trouble;
}

bool dama_writer_is_in_trouble(const DamaWriter *self) {
  return self->trouble != NULL;
}

bool dama_writer_secure(DamaWriter *self, GError **error) {
  if (dama_writer_catch_up(self, NULL) || rescue_games(self))
    return true;
  g_propagate_error(error, g_error_copy(self->trouble));
  return false;
}

bool dama_writer_export_unsaved(DamaWriter *self, const char *path, GError **error) {
  g_autoptr(GPtrArray) records = unsaved_games(self);
  /* They may have been saved while the player chose; an empty file would look like a loss. */
  self->exported = records->len == 0 || (dama_check_outside_library(self->path, path, error) &&
                                         dama_write_games(records, path, error));
  return self->exported;
}

/* What runs once */

static bool run(DamaWriter *self, DamaStore *store, DamaStoreFunc func, void *state,
                GError **error) {
  g_autoptr(GError) failure = NULL;
  if (func(store, state, &failure))
    return true;
  dama_writer_examine(self, self->epoch, failure);
  g_propagate_error(error, g_steal_pointer(&failure));
  return false;
}

bool dama_writer_write(DamaWriter *self, DamaStoreFunc write, void *state, GError **error) {
  return dama_writer_catch_up(self, error) && run(self, self->store, write, state, error);
}

static bool read_once(DamaWriter *self, DamaStoreFunc read, void *state, GError **error) {
  if (self->store)
    return run(self, self->store, read, state, error);
  g_autoptr(DamaStore) store = dama_store_open(self->path, DAMA_STORE_READ, error);
  return store && read(store, state, error);
}

bool dama_writer_read(DamaWriter *self, DamaStoreFunc read, void *state, GError **error) {
  dama_writer_catch_up(self, NULL);
  g_autoptr(GError) failure = NULL;
  for (uint32_t tries = 1; !read_once(self, read, state, &failure); tries++) {
    if (tries == READ_TRIES || !is_error(failure, DAMA_STORE_ERROR_UNAVAILABLE)) {
      g_propagate_error(error, g_steal_pointer(&failure));
      return false;
    }
    g_clear_error(&failure);
    g_usleep(READ_PAUSE_US);
  }
  return true;
}

typedef struct {
  const DamaWriter *writer;
  const DamaPlace *place;
  DamaPlace *found;
  DamaRecord *record;
} Load;

static bool load_stored(DamaStore *store, void *data, GError **error) {
  Load *load = data;
  int64_t id = dama_writer_id(load->writer, load->place ? load->place : load->writer->current);
  DamaVersion version;
  bool deleted = false;
  g_autoptr(DamaRecord) record = NULL;
  dama_store_begin(store, DAMA_STORE_READ);
  if (!id && !load->place && !load->writer->current_unwritten)
    dama_store_current(store, &id, NULL);
  dama_store_version(store, id, &version, &deleted, NULL);
  const bool loaded = dama_store_load(store, id, &record, error);
  if (!dama_store_commit(store, loaded ? error : NULL) || !loaded)
    return false;
  if (record) {
    load->record = g_steal_pointer(&record);
    load->found = dama_place_new(id, load->writer->epoch);
    load->found->digest = version.digest;
  }
  return true;
}

bool dama_writer_load(DamaWriter *self, const DamaPlace *place, DamaPlace **found,
                      DamaRecord **record, GError **error) {
  dama_writer_catch_up(self, NULL);
  const Change *unsaved = find_save(self, place ? place : self->current);
  Load load = {self, place};
  if (unsaved)
    load = (Load){.found = dama_place_ref(unsaved->place),
                  .record = dama_record_copy(unsaved->record)};
  else if (!dama_writer_read(self, load_stored, &load, error))
    return false;
  *found = load.found;
  *record = load.record;
  return true;
}

bool dama_writer_catch_up_in(DamaWriter *self, uint32_t epoch, GError **error) {
  if (!dama_writer_catch_up(self, error))
    return false;
  if (epoch != self->epoch)
    g_set_error_literal(error, DAMA_STORE_ERROR, DAMA_STORE_ERROR_LOST,
                        _("The library was removed, emptied or replaced"));
  return epoch == self->epoch;
}

bool dama_writer_set_deleted(DamaWriter *self, const GArray *ids, bool deleted, GError **error) {
  const uint32_t epoch = self->epoch;
  g_autoptr(GError) failure = NULL;
  if (!dama_writer_catch_up_in(self, epoch, error))
    return false;
  if (!dama_store_set_deleted(self->store, ids, deleted, &failure)) {
    dama_writer_examine(self, epoch, failure);
    g_propagate_error(error, g_steal_pointer(&failure));
    return false;
  }
  for (uint32_t i = 0; deleted && i < ids->len; i++)
    g_hash_table_add(self->deleted_here, GSIZE_TO_POINTER(g_array_index(ids, int64_t, i)));
  return true;
}

typedef struct {
  const GArray *games;
  const DamaPlace *current;
} OpenGames;

static bool add_open_games(DamaStore *backup, void *data, GError **error) {
  const OpenGames *open = data;
  dama_store_begin(backup, DAMA_STORE_WRITE);
  for (uint32_t i = 0; i < open->games->len; i++) {
    const DamaOpenGame *game = &g_array_index(open->games, DamaOpenGame, i);
    int64_t id = 0;
    bool forked = false;
    dama_store_merge(backup, &id, game->record, &forked, NULL);
    if (dama_place_equal(game->place, open->current))
      dama_store_set_current(backup, id, NULL);
  }
  return dama_store_commit(backup, error);
}

static bool restore(DamaWriter *self, const char *path, const GArray *games, GError **error) {
  return open_store(self, error) && dama_store_restore(self->store, path, add_open_games,
                                                       &(OpenGames){games, self->current}, error);
}

/* It does not wait for the backlog: a restore may be the very thing that lets that be written. */
bool dama_writer_restore(DamaWriter *self, const char *path, const GArray *open_games,
                         GError **error) {
  dama_writer_catch_up(self, NULL);
  g_autoptr(GError) failure = NULL;
  bool restored = restore(self, path, open_games, &failure);
  if (!restored && set_aside_if_damaged(self, failure)) {
    g_clear_error(&failure);
    restored = restore(self, path, open_games, &failure);
  }
  if (restored)
    begin_epoch(self);
  else
    g_propagate_error(error, g_steal_pointer(&failure));
  dama_writer_catch_up(self, NULL);
  return restored;
}

void dama_writer_examine(DamaWriter *self, uint32_t epoch, const GError *finding) {
  if (epoch != self->epoch)
    return;
  if (is_error(finding, DAMA_STORE_ERROR_LOST) && dama_writer_catch_up(self, NULL))
    check_for_loss(self);
  if (is_error(finding, DAMA_STORE_ERROR_DAMAGED)) {
    set_aside_if_damaged(self, finding);
    dama_writer_catch_up(self, NULL);
  }
}

void dama_writer_look(DamaWriter *self) {
  if (!dama_writer_catch_up(self, NULL))
    return;
  /* A commit writes the log before it becomes visible; taking the lock waits for that. */
  dama_store_set_patience(self->store, LATER_PATIENCE_US);
  dama_store_begin(self->store, DAMA_STORE_WRITE);
  dama_store_commit(self->store, NULL);
  if (dama_store_changed_elsewhere(self->store)) {
    check_for_loss(self);
    tell(self, (DamaNews){DAMA_NEWS_CHANGED});
  }
}

static bool purge(DamaStore *store, void *deletions, GError **error) {
  return dama_store_purge(store, deletions, error);
}

bool dama_writer_purge(DamaWriter *self, bool *more, GError **error) {
  *more = self->old_deletions && self->old_deletions->len > 0;
  return !*more || dama_writer_write(self, purge, self->old_deletions, error);
}

DamaWriter *dama_writer_new(const char *path, const char *rescue_folder, DamaNewsFunc tell_news,
                            void *data) {
  DamaWriter *self = g_new0(DamaWriter, 1);
  self->path = g_strdup(path);
  self->tell = tell_news;
  self->data = data;
  self->rescue = rescue_folder ? dama_rescue_new(rescue_folder) : NULL;
  self->presence = -1;
  self->deleted_here = g_hash_table_new(NULL, NULL);
  return self;
}

/* When there was nobody to ask, the system's log is the last place left. */
static void print_unsaved(const DamaWriter *self) {
  g_autoptr(GPtrArray) records = unsaved_games(self);
  g_autoptr(GString) text = g_string_new(NULL);
  for (uint32_t i = 0; i < records->len; i++)
    dama_pdn_write(records->pdata[i], text);
  g_printerr("%s:\n%s", _("Games Are Not Saved"), text->str);
}

void dama_writer_close(DamaWriter *self) {
  if (self->rescue && !rescue_games(self) && !self->exported)
    print_unsaved(self);
  g_queue_clear_full(&self->backlog, change_free);
  g_clear_pointer(&self->store, dama_store_free);
  g_clear_pointer(&self->rescue, dama_rescue_free);
  if (self->presence >= 0)
    close(self->presence);
  self->presence = -1;
}

void dama_writer_free(DamaWriter *self) {
  g_clear_pointer(&self->current, dama_place_unref);
  g_clear_pointer(&self->old_deletions, g_array_unref);
  g_hash_table_unref(self->deleted_here);
  g_clear_error(&self->trouble);
  g_free(self->told_backup);
  g_free(self->aside);
  g_free(self->path);
  g_free(self);
}
