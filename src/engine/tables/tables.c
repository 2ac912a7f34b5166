#include "engine/tables/tables.h"

#include "base/i18n.h"
#include "base/threads.h"
#include "engine/tables/file.h"
#include "engine/tables/probe.h"
#include "engine/tables/released.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

/* The share of a slice's time that goes to solving it; the rest packs it. */
#define SOLVING_SHARE 0.8

char *dama_tables_default_dir(void) {
  return g_build_filename(g_get_user_cache_dir(), "dama", "tables", NULL);
}

/* Both estimates go by the number of values, and are on the high side for most slices. */
static double estimate_seconds(DamaMaterial material) {
  return 160e-9 * DAMA_ROW_VALUES * dama_slice_new(material).rows;
}

static uint64_t estimate_bytes(DamaMaterial material) {
  return (uint64_t)dama_slice_new(material).rows * DAMA_ROW_VALUES / 8;
}

static bool is_released_file_sound(const char *dir, DamaRules rules, bool *damaged) {
  g_autofree char *path = dama_released_file_path(dir, rules);
  const bool sound = dama_released_file_is_sound(path, rules);
  *damaged = !sound && g_file_test(path, G_FILE_TEST_EXISTS);
  return sound;
}

/* For the slices of up to `most` pieces that `start` leads to, or all of them if it is NULL. */
static DamaTablesPlan make_plan(const char *dir, DamaRules rules, int32_t most,
                                const DamaMaterial *start) {
  DamaTablesPlan plan = {rules};
  const bool has_four = is_released_file_sound(dir, rules, &plan.damaged);
  for (int32_t pieces = has_four ? 5 : 4; pieces <= most; pieces++) {
    DamaMaterial materials[DAMA_MOST_SLICES];
    const size_t count = dama_materials_list(pieces, materials);
    for (size_t i = 0; i < count; i++) {
      if (start && !dama_material_leads_to(*start, materials[i]))
        continue;
      g_autofree char *path = dama_slice_file_path(dir, rules, materials[i]);
      g_autoptr(DamaSliceFile) file = dama_slice_file_open(path, rules, materials[i], NULL);
      if (file && dama_slice_file_is_sound(file))
        continue;
      plan.damaged |= file != NULL;
      plan.materials[plan.count++] = materials[i];
      plan.bytes += estimate_bytes(materials[i]);
      plan.seconds += estimate_seconds(materials[i]);
    }
  }
  plan.damaged &= plan.count > 0;
  return plan;
}

DamaTablesPlan dama_tables_plan(const char *dir, const DamaPosition *position) {
  const DamaMaterial material = dama_material_of(dama_board_of(position));
  g_assert(dama_material_pieces(material) <= DAMA_MOST_TABLE_PIECES);
  return make_plan(dir, position->rules, dama_material_pieces(material), &material);
}

DamaTablesPlan dama_tables_plan_four_pieces(const char *dir, DamaRules rules) {
  return make_plan(dir, rules, 4, NULL);
}

typedef struct {
  const char *dir;
  DamaTablesOptions options;
  double start; /* of the step in hand, as a fraction of the whole */
  double share;
  int32_t reported; /* thousandths */
} Job;

static bool report(double fraction, void *data) {
  Job *job = data;
  const int32_t thousandths = MIN((int32_t)(1000 * (job->start + job->share * fraction)), 999);
  if (job->options.progress && thousandths > job->reported) {
    job->reported = thousandths;
    job->options.progress(thousandths / 1000.0, job->options.data);
  }
  return !job->options.cancel || !atomic_load(job->options.cancel);
}

static bool fail(const char *dir, GQuark domain, int code, const char *cause, GError **error) {
  g_autofree char *name = g_filename_display_name(dir);
  /* Translators: the first %s is a folder, the second is the cause. */
  g_set_error(error, domain, code, _("Cannot build the endgame tables in “%s”: %s"), name, cause);
  return false;
}

static bool fail_by_errno(const char *dir, int code, GError **error) {
  return fail(dir, G_FILE_ERROR, (int)g_file_error_from_errno(code), g_strerror(code), error);
}

static bool has_room(const Job *job, uint64_t bytes, GError **error) {
  const uint64_t total = dama_tables_disk_use(job->dir) + bytes;
  if (total <= job->options.limit)
    return true;
  g_autofree char *needed = g_format_size(total);
  g_autofree char *limit = g_format_size(job->options.limit);
  g_set_error(error, DAMA_TABLES_ERROR, DAMA_TABLES_ERROR_LIMIT,
              /* Translators: both are sizes on disk, such as 55 MB. */
              _("The endgame tables would take about %s, and their limit is %s"), needed, limit);
  return false;
}

static bool explain(const Job *job, DamaSolveStatus status, GError **error) {
  if (status == DAMA_SOLVE_NO_MEMORY)
    return fail_by_errno(job->dir, ENOMEM, error);
  if (status == DAMA_SOLVE_DONE || status == DAMA_SOLVE_CANCELLED)
    return status == DAMA_SOLVE_DONE;
  return fail(job->dir, DAMA_TABLES_ERROR, DAMA_TABLES_ERROR_FAILED,
              status == DAMA_SOLVE_NO_VALUE ? _("another table was deleted or damaged meanwhile")
                                            : _("a win is too long to be stored"),
              error);
}

/* Returns the file's contents. */
static GBytes *solve_slice(Job *job, DamaRules rules, DamaMaterial material, double share,
                           GError **error) {
  DamaTableFiles *known = dama_table_files_new(job->dir, rules, INT64_MAX);
  dama_table_files_refresh(known);
  const DamaSolveTask task = {
      dama_slice_new(material), rules,        dama_table_files_value, known, report, job,
      job->options.threads,     dama_parallel};
  DamaSolution solution;
  job->share = share * SOLVING_SHARE;
  const DamaSolveStatus status =
      (dama_isa_fast_available() ? dama_solve_fast : dama_solve_portable)(&task, &solution);
  dama_table_files_free(known);
  job->start += job->share;
  job->share = share - job->share;
  GBytes *contents = explain(job, status, error) ? dama_slice_file_pack(&task, &solution) : NULL;
  job->start += job->share;
  dama_solution_clear(&solution);
  return contents;
}

static bool save(const Job *job, const char *path, GBytes *contents, GError **error) {
  gsize size = 0;
  const char *bytes = g_bytes_get_data(contents, &size);
  g_autoptr(GError) cause = NULL;
  if (!has_room(job, size, error))
    return false;
  if (g_file_set_contents(path, bytes, (gssize)size, &cause))
    return true;
  return fail(job->dir, cause->domain, cause->code,
              cause->code == G_FILE_ERROR_NOSPC ? g_strerror(ENOSPC) : cause->message, error);
}

/* They would count against the limit, beside the files that replace them. */
static void remove_damaged(const char *dir, const DamaTablesPlan *plan) {
  bool damaged = false;
  is_released_file_sound(dir, plan->rules, &damaged);
  g_autofree char *released = dama_released_file_path(dir, plan->rules);
  if (damaged)
    g_unlink(released);
  for (size_t i = 0; i < plan->count; i++) {
    g_autofree char *path = dama_slice_file_path(dir, plan->rules, plan->materials[i]);
    g_unlink(path);
  }
}

bool dama_tables_solve(const char *dir, const DamaTablesPlan *plan,
                       const DamaTablesOptions *options, GError **error) {
  if (plan->count == 0)
    return true;
  if (g_mkdir_with_parents(dir, 0700) != 0 || g_access(dir, W_OK) != 0)
    return fail_by_errno(dir, errno, error);
  if (plan->damaged)
    remove_damaged(dir, plan);
  Job job = {dir, *options, .reported = -1};
  if (!has_room(&job, plan->bytes, error))
    return false;
  for (size_t i = 0; i < plan->count; i++) {
    const DamaMaterial material = plan->materials[i];
    g_autofree char *path = dama_slice_file_path(dir, plan->rules, material);
    g_autoptr(GBytes) contents =
        solve_slice(&job, plan->rules, material, estimate_seconds(material) / plan->seconds, error);
    if (!contents || !save(&job, path, contents, error))
      return false;
  }
  if (options->progress)
    options->progress(1, options->data);
  return true;
}

/* The paths of the tables in a folder, with what a write that was killed has left behind. */
static GPtrArray *list_files(const char *dir) {
  GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GDir) entries = g_dir_open(dir, 0, NULL);
  for (const char *name; entries && (name = g_dir_read_name(entries));)
    if (g_regex_match_simple("^([KM]+-[KM]+|four-pieces)-[a-z-]+\\.[0-9]+(\\.\\w{6})?$", name,
                             G_REGEX_RAW, 0))
      g_ptr_array_add(paths, g_build_filename(dir, name, NULL));
  return paths;
}

uint64_t dama_tables_disk_use(const char *dir) {
  g_autoptr(GPtrArray) paths = list_files(dir);
  uint64_t bytes = 0;
  for (guint i = 0; i < paths->len; i++) {
    GStatBuf status;
    if (g_stat(paths->pdata[i], &status) == 0)
      bytes += status.st_size;
  }
  return bytes;
}

bool dama_tables_delete(const char *dir, GError **error) {
  g_autoptr(GPtrArray) paths = list_files(dir);
  for (guint i = 0; i < paths->len; i++)
    if (g_unlink(paths->pdata[i]) != 0 && errno != ENOENT) {
      const int code = errno;
      g_autofree char *name = g_filename_display_name(paths->pdata[i]);
      g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code),
                  /* Translators: the first %s is a file, the second is the cause. */
                  _("Cannot delete “%s”: %s"), name, g_strerror(code));
      return false;
    }
  return true;
}
