#include "support/scratch.h"

#include <ftw.h>
#include <glib/gstdio.h>

static int remove_one(const char *path, const struct stat *status, int type, struct FTW *walk) {
  return g_remove(path);
}

static void remove_folders(void) {
  nftw(g_get_user_data_dir(), remove_one, 16, FTW_DEPTH | FTW_PHYS);
}

/* G_TEST_OPTION_ISOLATE_DIRS would do, but it leaks, and LeakSanitizer says so. */
void scratch_init(int *argc, char ***argv) {
  g_autofree char *root = g_dir_make_tmp("dama-test-XXXXXX", NULL);
  g_assert_cmpint(g_chmod(root, 0755), ==, 0);
  g_setenv("XDG_DATA_HOME", root, TRUE);
  g_autofree char *state = g_build_filename(root, "state", NULL);
  g_setenv("XDG_STATE_HOME", state, TRUE);
  g_setenv("XDG_CACHE_HOME", root, TRUE);
  g_assert_cmpstr(g_get_user_data_dir(), ==, root);
  atexit(remove_folders);
  g_test_init(argc, argv, NULL);
}

const char *scratch_path(const char *name) {
  g_autofree char *folder = g_build_filename(g_get_user_data_dir(), g_test_get_path(), NULL);
  g_assert_cmpint(g_mkdir_with_parents(folder, 0777), ==, 0);
  g_autofree char *path = g_build_filename(folder, name, NULL);
  return g_intern_string(path);
}
