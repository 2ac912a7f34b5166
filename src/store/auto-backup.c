/* Each copy has a serial number in its own table `state`, under `backup`. In the library that key
 * is the last copy whose loss the player already knows of. */
#include "store/auto-backup.h"

#include "base/i18n.h"
#include "base/replacement.h"
#include "store/games.h"
#include "store/store-private.h"
#include "store/verify.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>

enum {
  /* Today's backup is due after a second for each so many of its bytes: a small library is copied
   * often, and a large one does not keep the disk busy. */
  BYTES_FOR_A_SECOND = 4000,
  DAYS_KEPT = 3,
  WEEKS_KEPT = 3,
  MONTHS_KEPT = 4,
  LONGEST_PLAUSIBLE_GAP_DAYS = 31,
  ABANDONED_AFTER_SECONDS = 60 * 60,
};

/* Files */

static char *backup_folder(const char *library) {
  return g_strconcat(library, ".backups", NULL);
}

/* A path that does not exist yet: the prefix, the date and time, and `suffix`. */
static char *unused_path(const char *prefix, const char *suffix) {
  g_autoptr(GDateTime) now = g_date_time_new_now_local();
  g_autofree char *time = g_date_time_format(now, "-%Y-%m-%d-%H%M%S");
  char *path = g_strconcat(prefix, time, suffix, NULL);
  for (uint32_t number = 2; g_file_test(path, G_FILE_TEST_EXISTS); number++) {
    g_free(path);
    path = g_strdup_printf("%s%s-%u%s", prefix, time, number, suffix);
  }
  return path;
}

char *dama_unused_backup_path(const char *library, const char *reason, GError **error) {
  g_autofree char *folder = backup_folder(library);
  if (g_mkdir_with_parents(folder, 0700) != 0) {
    dama_fail_from_errno(error);
    return NULL;
  }
  g_autofree char *prefix = g_build_filename(folder, reason, NULL);
  return unused_path(prefix, ".db");
}

static int compare_paths(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

/* The paths whose names match a regular expression, sorted. */
static GPtrArray *list_files(const char *library, const char *pattern) {
  GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
  g_autofree char *folder = backup_folder(library);
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  for (const char *name = NULL; dir && (name = g_dir_read_name(dir));)
    if (g_regex_match_simple(pattern, name, G_REGEX_RAW, 0))
      g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
  g_ptr_array_sort(paths, compare_paths);
  return paths;
}

static GDate today(void) {
  g_autoptr(GDateTime) now = g_date_time_new_now_local();
  GDate date;
  g_date_clear(&date, 1);
  g_date_set_dmy(&date, g_date_time_get_day_of_month(now), g_date_time_get_month(now),
                 g_date_time_get_year(now));
  return date;
}

/* False unless the name has a date that is today or past. */
static bool read_date(const char *path, GDate *date) {
  const char *name = strrchr(path, '/');
  char *rest = strpbrk(name, "0123456789");
  uint64_t parts[3] = {0};
  for (size_t i = 0; rest && *rest && i < G_N_ELEMENTS(parts); i++)
    parts[i] = g_ascii_strtoull(rest + (i > 0), &rest, 10);
  g_date_clear(date, 1);
  if (!g_date_valid_dmy(parts[2], parts[1], parts[0]))
    return false;
  g_date_set_dmy(date, parts[2], parts[1], parts[0]);
  const GDate now = today();
  return g_date_compare(date, &now) <= 0;
}

static int64_t age_in_seconds(const GStatBuf *status) {
  return g_get_real_time() / G_USEC_PER_SEC - status->st_mtime;
}

/* What a library or a copy holds */

typedef struct {
  int64_t identity; /* 0 if only the first release has written to it */
  int64_t games;    /* not deleted */
  int64_t added;    /* with those that were deleted since, so that it never falls */
  int64_t last_id;
  int64_t learning;
  int64_t puzzle_sets;
} Census;

static Census take_census(DamaStore *store) {
  const int64_t rows = DAMA_RUN(store, "SELECT count(*) FROM games");
  return (Census){
      .identity = dama_store_state(store, "identity", 0),
      .games = rows - DAMA_RUN(store, "SELECT count(*) FROM games WHERE deleted > 0"),
      .added = rows + dama_store_state(store, "purged", 0),
      .last_id = DAMA_RUN(store, "SELECT seq FROM sqlite_sequence WHERE name = 'games'"),
      .learning = DAMA_RUN(store, "SELECT (SELECT count(*) FROM lessons) + count(*)"
                                  " + (SELECT count(*) FROM achievements) FROM puzzle_attempts"),
      .puzzle_sets = DAMA_RUN(store, "SELECT count(*) FROM puzzle_sets"),
  };
}

static bool is_empty(Census census) {
  return census.games == 0 && census.learning == 0 && census.puzzle_sets == 0;
}

/* A copy that is missing or unusable holds nothing. One that cannot be read now is a failure. */
static bool read_census(const char *path, Census *census, GError **error) {
  g_autoptr(GError) failure = NULL;
  const bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
  g_autoptr(DamaStore) copy = exists ? dama_store_open_snapshot(path, &failure) : NULL;
  const Census found = copy ? take_census(copy) : (Census){0};
  *census = copy && dama_store_check(copy, &failure) ? found : (Census){0};
  if (!g_error_matches(failure, DAMA_STORE_ERROR, DAMA_STORE_ERROR_UNAVAILABLE))
    return true;
  g_propagate_error(error, g_steal_pointer(&failure));
  return false;
}

typedef struct {
  char *path;     /* NULL if there is none */
  int64_t serial; /* 0 in a copy of the first release, and -1 for none */
} Latest;

static void latest_clear(Latest *self) {
  g_free(self->path);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Latest, latest_clear)

/* Equal serial numbers go by the dates in the names, of which one to come counts least. */
static Latest find_latest(const char *library) {
  g_autoptr(GPtrArray) paths = list_files(library, "^(daily|before-(loss|damage))-.*\\.db$");
  Latest latest = {.serial = -1};
  uint32_t latest_day = 0;
  for (uint32_t i = 0; i < paths->len; i++) {
    g_autoptr(DamaStore) copy = dama_store_open_snapshot(paths->pdata[i], NULL);
    const int64_t serial = copy ? dama_store_state(copy, "backup", 0) : 0;
    GDate date;
    const uint32_t day = read_date(paths->pdata[i], &date) ? g_date_get_julian(&date) : 0;
    if (!copy || !dama_store_check(copy, NULL) || serial < latest.serial ||
        (serial == latest.serial && day < latest_day))
      continue;
    g_free(latest.path);
    latest.path = g_strdup(paths->pdata[i]);
    latest.serial = serial;
    latest_day = day;
  }
  return latest;
}

char *dama_latest_backup(const char *path) {
  return find_latest(path).path;
}

/* Losses */

static bool check_loss(DamaStore *self, const Latest *latest, bool *lost, GError **error) {
  *lost = false;
  if (latest->serial <= dama_store_state(self, "backup", -1))
    return dama_store_check(self, error);
  /* The copy first: the library may grow meanwhile. */
  Census then;
  if (!read_census(latest->path, &then, error))
    return false;
  const Census now = take_census(self);
  /* The first release did not count the games that it purged. */
  const bool fewer = then.identity ? now.identity != then.identity || now.added < then.added
                                   : now.added == 0 && then.games > 0;
  *lost = !is_empty(then) && (fewer || now.last_id < then.last_id || now.learning < then.learning);
  return dama_store_check(self, error);
}

bool dama_store_find_loss(DamaStore *self, char **backup, GError **error) {
  g_auto(Latest) latest = find_latest(self->path);
  bool lost = false;
  const bool checked = check_loss(self, &latest, &lost, error);
  *backup = checked && lost ? g_steal_pointer(&latest.path) : NULL;
  return checked;
}

static bool keep_for_good(const char *library, Latest *latest, const char *reason, GError **error) {
  if (!latest->path || !g_str_has_prefix(strrchr(latest->path, '/'), "/daily-"))
    return true;
  g_autofree char *kept = dama_unused_backup_path(library, reason, error);
  if (!kept)
    return false;
  if (g_rename(latest->path, kept) != 0)
    return dama_fail_from_errno(error);
  g_free(latest->path);
  latest->path = g_steal_pointer(&kept);
  return true;
}

bool dama_store_accept_loss(DamaStore *self, const char *reason, char **backup, GError **error) {
  g_auto(Latest) latest = find_latest(self->path);
  const bool kept = keep_for_good(self->path, &latest, reason, error);
  if (kept)
    dama_store_set_state(self, "backup", latest.serial);
  *backup = g_steal_pointer(&latest.path);
  return kept && dama_store_check(self, error);
}

bool dama_store_hand_over(DamaStore *self, DamaStore *successor, GError **error) {
  g_auto(Latest) latest = find_latest(self->path);
  dama_store_set_state(successor, "identity", self->identity);
  dama_store_set_state(successor, "backup", latest.serial);
  return dama_store_check(successor, error);
}

/* Writing */

static bool is_damaged_game(const GError *error) {
  return g_error_matches(error, DAMA_STORE_ERROR, DAMA_STORE_ERROR_DAMAGED_GAME);
}

static bool leave_out_damaged_games(DamaStore *copy, GError **error) {
  g_autoptr(GArray) damaged = dama_store_damaged_games(copy, error);
  return damaged && dama_store_set_deleted(copy, damaged, true, error);
}

/* Fills the replacement with a copy that follows `latest`. */
static bool write_next(DamaStore *self, const Latest *latest, bool sound, const char *temporary,
                       GError **error) {
  if (!dama_store_copy_into(self, temporary, error))
    return false;
  g_autoptr(DamaStore) copy = dama_store_open_draft(temporary, error);
  if (!copy)
    return false;
  const int64_t accepted = dama_store_state(copy, "backup", 0);
  dama_store_set_state(copy, "backup", MAX(MAX(latest->serial, accepted), 0) + 1);
  return sound ? dama_store_check(copy, error) : leave_out_damaged_games(copy, error);
}

bool dama_store_keep_copy(DamaStore *self, const char *reason, GError **error) {
  const bool empty = is_empty(take_census(self));
  if (dama_store_check(self, NULL) && empty)
    return true;
  g_autofree char *path = dama_unused_backup_path(self->path, reason, error);
  g_auto(DamaReplacement) replacement = {0};
  return path && dama_replacement_begin(&replacement, path, error) &&
         dama_store_copy_into(self, replacement.temporary, error) &&
         dama_replacement_commit(&replacement, error);
}

bool dama_store_salvage(DamaStore *self, GError **error) {
  g_auto(Latest) latest = find_latest(self->path);
  /* What was overwritten in place may read as a library, but as a poorer one. */
  bool poorer = false;
  g_autoptr(GError) finding = NULL;
  if (!dama_store_verify(self, &finding) && !is_damaged_game(finding)) {
    g_propagate_error(error, g_steal_pointer(&finding));
    return false;
  }
  if (!check_loss(self, &latest, &poorer, error))
    return false;
  if (poorer || is_empty(take_census(self)))
    return dama_store_check(self, error);
  g_autofree char *path = dama_unused_backup_path(self->path, "before-loss", error);
  g_auto(DamaReplacement) replacement = {0};
  return path && dama_replacement_begin(&replacement, path, error) &&
         write_next(self, &latest, !finding, replacement.temporary, error) &&
         dama_replacement_commit(&replacement, error);
}

/* Keeps the last days of use, and the first backup of each of the last weeks and months of use. It
 * counts these, and not their age. Dates to come are left alone, and a leap of the date, which may
 * be a wrong clock, removes nothing. */
static void thin_out(const char *library) {
  g_autoptr(GPtrArray) paths = list_files(library, "^daily-.*\\.db$");
  g_autoptr(GArray) days = g_array_new(FALSE, FALSE, sizeof(GDate)); /* the latest first */
  GDate date;
  for (uint32_t i = 0; i < paths->len; i++)
    if (read_date(paths->pdata[i], &date) &&
        (days->len == 0 || g_date_compare(&date, (GDate *)days->data) != 0))
      g_array_prepend_val(days, date);
  const GDate *day = (GDate *)days->data;
  if (days->len < 2 || g_date_days_between(&day[1], &day[0]) > LONGEST_PLAUSIBLE_GAP_DAYS)
    return;

  uint32_t weeks = 0;
  uint32_t months = 0;
  for (uint32_t i = 0; i < days->len; i++) {
    const int since = i + 1 < days->len ? g_date_days_between(&day[i + 1], &day[i]) : G_MAXINT;
    const bool for_week = since >= (int)g_date_get_weekday(&day[i]) && weeks++ < WEEKS_KEPT;
    const bool for_month = since >= g_date_get_day(&day[i]) && months++ < MONTHS_KEPT;
    for (uint32_t k = 0; i >= DAYS_KEPT && !for_week && !for_month && k < paths->len; k++)
      if (read_date(paths->pdata[k], &date) && g_date_compare(&date, &day[i]) == 0)
        g_unlink(paths->pdata[k]);
  }
}

/* What a killed process left half written. Another may be writing a recent one. */
static void remove_abandoned(const char *library) {
  g_autoptr(GPtrArray) paths = list_files(library, "^\\.dama-");
  GStatBuf status;
  for (uint32_t i = 0; i < paths->len; i++)
    if (g_stat(paths->pdata[i], &status) == 0 && age_in_seconds(&status) > ABANDONED_AFTER_SECONDS)
      g_unlink(paths->pdata[i]);
}

static char *todays_path(const char *library, const char *suffix) {
  const GDate date = today();
  return g_strdup_printf("%s.backups/daily-%04u-%02u-%02u%s.db", library, g_date_get_year(&date),
                         g_date_get_month(&date), g_date_get_day(&date), suffix);
}

static bool is_due(const char *path) {
  GStatBuf status;
  return g_stat(path, &status) != 0 || age_in_seconds(&status) < 0 ||
         age_in_seconds(&status) >= status.st_size / BYTES_FOR_A_SECOND;
}

/* If games were deleted today, the day's fullest backup stays beside its last. */
static bool spare_fuller(const char *library, const char *path, Census now, GError **error) {
  g_autofree char *spare = todays_path(library, "-before-deleting");
  Census last;
  Census spared;
  return read_census(path, &last, error) && read_census(spare, &spared, error) &&
         (last.games <= MAX(now.games, spared.games) || g_rename(path, spare) == 0 ||
          dama_fail_from_errno(error));
}

/* The last backup that has a damaged game as it was stays for good. */
static bool spare_sounder(DamaStore *self, Latest *latest, GError **error) {
  g_autoptr(GArray) damaged = dama_store_damaged_games(self, error);
  if (!damaged || !latest->path)
    return damaged != NULL;
  g_autoptr(DamaStore) copy = dama_store_open_snapshot(latest->path, error);
  bool has_one = false;
  for (uint32_t i = 0; copy && !has_one && i < damaged->len; i++)
    has_one = DAMA_RUN(copy, "SELECT deleted = 0 FROM games WHERE id = ?",
                       dama_int(g_array_index(damaged, int64_t, i)));
  return copy && dama_store_check(copy, error) &&
         (!has_one || keep_for_good(self->path, latest, "before-damage", error));
}

bool dama_store_back_up_if_due(DamaStore *self, GError **error) {
  g_autofree char *path = todays_path(self->path, "");
  if (!is_due(path))
    return true;
  g_auto(Latest) latest = find_latest(self->path);
  bool lost = false;
  if (!check_loss(self, &latest, &lost, error))
    return false;
  if (lost) {
    g_set_error_literal(error, DAMA_STORE_ERROR, DAMA_STORE_ERROR_LOST,
                        _("The library was removed, emptied or replaced"));
    return false;
  }
  const Census now = take_census(self);
  if (is_empty(now))
    return dama_store_check(self, error);

  g_autoptr(GError) finding = NULL;
  const bool sound = dama_store_verify(self, &finding);
  if (sound || is_damaged_game(finding)) {
    g_autofree char *folder = backup_folder(self->path);
    if (g_mkdir_with_parents(folder, 0700) != 0)
      return dama_fail_from_errno(error);
    remove_abandoned(self->path);
    g_auto(DamaReplacement) replacement = {0};
    if (!dama_replacement_begin(&replacement, path, error) ||
        !write_next(self, &latest, sound, replacement.temporary, error) ||
        (!sound && !spare_sounder(self, &latest, error)) ||
        !spare_fuller(self->path, path, now, error) ||
        !dama_replacement_commit(&replacement, error))
      return false;
    thin_out(self->path);
  }
  if (!sound)
    g_propagate_error(error, g_steal_pointer(&finding));
  return sound;
}

char *dama_set_aside(const char *path, GError **error) {
  g_autofree char *prefix = g_strconcat(path, ".damaged", NULL);
  g_autofree char *aside = unused_path(prefix, "");
  /* The file goes last: a log left without it would be played into the new library. */
  static const char *const suffixes[] = {"-wal", "-shm", "-journal", ""};
  for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
    g_autofree char *from = g_strconcat(path, suffixes[i], NULL);
    g_autofree char *to = g_strconcat(aside, suffixes[i], NULL);
    if (g_rename(from, to) != 0 && errno != ENOENT) {
      dama_fail_from_errno(error);
      return NULL;
    }
  }
  return g_steal_pointer(&aside);
}
