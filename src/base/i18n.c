#include "base/i18n.h"

#include <locale.h>

char *dama_uninstalled_path(const char *name) {
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
  /* Programs are built somewhere below BUILD/src. */
  const char *src = program ? g_strrstr(program, "/src/") : NULL;
  if (!src)
    return NULL;
  g_autofree char *build = g_strndup(program, (size_t)(src - program));
  g_autofree char *marker = g_build_filename(build, "meson-info", NULL);
  return g_file_test(marker, G_FILE_TEST_IS_DIR) ? g_build_filename(build, name, NULL) : NULL;
}

void dama_i18n_init(void) {
  g_autofree char *uninstalled = dama_uninstalled_path("po");
  setlocale(LC_ALL, "");
  bindtextdomain(GETTEXT_PACKAGE, uninstalled ? uninstalled : DAMA_LOCALE_DIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
}
