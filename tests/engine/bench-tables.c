/* Builds the four-piece tables of a rule set, by default the casual one, and checks every value. */
#include "engine/builtin.h"
#include "engine/consistency.h"
#include "engine/tables/tables.h"

#include <glib/gstdio.h>
#include <inttypes.h>
#include <sys/resource.h>
#include <time.h>

int main(int argc, char **argv) {
  DamaRules rules = DAMA_RULES_CASUAL;
  g_assert_true(argc < 2 || dama_rules_parse(argv[1], &rules));
  g_autofree char *dir = argc > 2 ? g_strdup(argv[2]) : g_dir_make_tmp("dama-tables-XXXXXX", NULL);
  const int64_t start = g_get_monotonic_time();
  g_assert_true(dama_tables_build(dir, rules, NULL, NULL, NULL, NULL));
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  printf(
      "%s: built in %.0f s (%.0f s of processor time), %ld MB of memory, %" PRIu64 " MB on disk\n",
      dama_rules_name(rules), (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC,
      (double)clock() / CLOCKS_PER_SEC, usage.ru_maxrss / 1000, dama_tables_file_size() / 1000000);
  fflush(stdout);

  g_autofree char *path = dama_table_file_path(dir, rules);
  g_autoptr(DamaTableFile) file = NULL;
  dama_table_file_refresh(&file, path, rules);
  if (argc <= 2) {
    g_remove(path);
    g_rmdir(dir);
  }
  int32_t longest = 0;
  const uint64_t checked = check_table(&(DamaTables){rules, dama_three_piece_tables[rules], file},
                                       4, rules, 1, &longest);
  printf("%" PRIu64 " values agree with their successors; the longest win has %d plies\n", checked,
         longest);
  return 0;
}
