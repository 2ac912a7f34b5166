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

gboolean dama_is_right_to_left(void) {
  /* Translators: "rtl" if your language is written from right to left, else "ltr". */
  return g_str_equal(C_("text direction", "ltr"), "rtl");
}

static gboolean goes_against(const char *text, gboolean right_to_left) {
  for (; *text; text = g_utf8_next_char(text)) {
    const GUnicodeScript script = g_unichar_get_script(g_utf8_get_char(text));
    const gboolean from_right =
        script == G_UNICODE_SCRIPT_ARABIC || script == G_UNICODE_SCRIPT_HEBREW;
    if (script > G_UNICODE_SCRIPT_INHERITED && from_right != right_to_left)
      return TRUE;
  }
  return FALSE;
}

char *dama_isolate(const char *text) {
  enum { FIRST_STRONG_ISOLATE = 0x2068, END_ISOLATE = 0x2069 };
  GString *copy = g_string_new(text);
  if (goes_against(text, dama_is_right_to_left()))
    g_string_append_unichar(g_string_prepend_unichar(copy, FIRST_STRONG_ISOLATE), END_ISOLATE);
  return g_string_free(copy, FALSE);
}
