/* Solves an ending, by default three kings against two, and checks its values against their
 * successors. */
#include "engine/builtin.h"
#include "engine/consistency.h"
#include "engine/tables/tables.h"
#include "rules/samples.h"

#include <glib/gstdio.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/resource.h>
#include <time.h>

static void solve(const char *dir, const DamaPosition *position, uint32_t threads) {
  const int64_t start = g_get_monotonic_time();
  const DamaTablesPlan plan = dama_tables_plan(dir, position);
  g_autoptr(GError) error = NULL;
  dama_tables_solve(dir, &plan, &(DamaTablesOptions){UINT64_MAX, threads}, &error);
  g_assert_no_error(error);
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  printf("%zu slices solved in %.0f s (%.0f s of processor time), %ld MB of memory, %.1f MB on "
         "disk\n",
         plan.count, (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC,
         (double)clock() / CLOCKS_PER_SEC, usage.ru_maxrss * 1024 / DAMA_MEGABYTE,
         (double)dama_tables_disk_use(dir) / DAMA_MEGABYTE);
}

static void check(const char *dir, const DamaPosition *position, bool all, uint32_t stride) {
  const DamaMaterial start = dama_material_sorted(dama_material_of(dama_board_of(position)));
  for (int32_t pieces = 4; pieces <= DAMA_MOST_TABLE_PIECES; pieces++) {
    DamaMaterial materials[DAMA_MOST_SLICES];
    const size_t count = dama_materials_list(pieces, materials);
    for (size_t i = 0; i < count; i++) {
      if (all ? !dama_material_leads_to(start, materials[i])
              : dama_material_number(start) != dama_material_number(materials[i]))
        continue;
      g_autoptr(DamaTableFiles) files = dama_table_files_new(dir, position->rules, INT64_MAX);
      dama_table_files_refresh(files);
      const DamaTables tables = {position->rules, dama_three_piece_tables[position->rules], files};
      const Checked checked = check_slice(&tables, materials[i], stride);
      char name[DAMA_MATERIAL_TEXT_SIZE];
      printf("%s: %" PRIu64 " values agree with their successors; the longest win has %d plies\n",
             dama_material_format(materials[i], name), checked.boards, checked.longest);
    }
  }
}

int main(int argc, char **argv) {
  g_autofree char *rules_name = NULL;
  g_autofree char *fen = NULL;
  g_autofree char *kept_dir = NULL;
  int threads = 1;
  int stride = 1;
  gboolean all = FALSE;
  const GOptionEntry options[] = {
      {"rules", 0, 0, G_OPTION_ARG_STRING, &rules_name, "By default casual", "RULES"},
      {"fen", 0, 0, G_OPTION_ARG_STRING, &fen, "An ending of four or five pieces", "FEN"},
      {"dir", 0, 0, G_OPTION_ARG_FILENAME, &kept_dir, "Keep the tables here", "DIR"},
      {"threads", 0, 0, G_OPTION_ARG_INT, &threads, "For solving; by default 1", "N"},
      {"stride", 0, 0, G_OPTION_ARG_INT, &stride, "Check only one row in so many", "N"},
      {"all", 0, 0, G_OPTION_ARG_NONE, &all, "Check the endings that it leads to as well", NULL},
      {NULL},
  };
  g_autoptr(GOptionContext) context = g_option_context_new(NULL);
  g_option_context_add_main_entries(context, options, NULL);
  g_assert_true(g_option_context_parse(context, &argc, &argv, NULL) && threads > 0 && stride > 0);
  DamaRules rules = DAMA_RULES_CASUAL;
  g_assert_true(!rules_name || dama_rules_parse(rules_name, &rules));
  const DamaPosition position = sample_position(fen ? fen : "W:WKa1,Kb1,Kc1:BKg8,Kh8", rules);

  g_autofree char *dir = kept_dir ? g_strdup(kept_dir) : g_dir_make_tmp("dama-tables-XXXXXX", NULL);
  setvbuf(stdout, NULL, _IOLBF, 0);
  solve(dir, &position, threads);
  check(dir, &position, all, stride);
  if (!kept_dir) {
    dama_tables_delete(dir, NULL);
    g_rmdir(dir);
  }
  return 0;
}
