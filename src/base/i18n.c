#include "base/i18n.h"

#include <locale.h>

char *dama_data_path(const char *name) {
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname(program ? program : "");
  return g_build_filename(folder, DAMA_DATA_FROM_PROGRAMS, name, NULL);
}

void dama_i18n_init(void) {
  g_autofree char *translations = dama_data_path(DAMA_LOCALE_FROM_DATA);
  setlocale(LC_ALL, "");
  bindtextdomain(GETTEXT_PACKAGE, translations);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
}
