#include "base/json.h"

#include <math.h>
#include <string.h>

static void append_quoted(GString *out, const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_string_append_c(out, '"');
  for (const char *c = valid; *c; c++) {
    if (*c == '"' || *c == '\\')
      g_string_append_printf(out, "\\%c", *c);
    else if ((uint8_t)*c < ' ')
      g_string_append_printf(out, "\\u%04x", *c);
    else
      g_string_append_c(out, *c);
  }
  g_string_append_c(out, '"');
}

static GString *begin_value(GString *out, const char *key) {
  if (out->len > 0 && !strchr("{[\n", out->str[out->len - 1]))
    g_string_append(out, ", ");
  if (key) {
    append_quoted(out, key);
    g_string_append(out, ": ");
  }
  return out;
}

void dama_json_begin_object(GString *out, const char *key) {
  g_string_append(begin_value(out, key), "{");
}

void dama_json_end_object(GString *out) {
  g_string_append(out, "}");
}

void dama_json_begin_array(GString *out, const char *key) {
  g_string_append(begin_value(out, key), "[");
}

void dama_json_end_array(GString *out) {
  g_string_append(out, "]");
}

void dama_json_string(GString *out, const char *key, const char *value) {
  begin_value(out, key);
  if (value)
    append_quoted(out, value);
  else
    g_string_append(out, "null");
}

void dama_json_int(GString *out, const char *key, int64_t value) {
  g_string_append_printf(begin_value(out, key), "%" G_GINT64_FORMAT, value);
}

void dama_json_double(GString *out, const char *key, double value) {
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  begin_value(out, key);
  g_string_append(out,
                  isfinite(value) ? g_ascii_formatd(digits, sizeof digits, "%.3f", value) : "null");
}

void dama_json_bool(GString *out, const char *key, bool value) {
  g_string_append(begin_value(out, key), value ? "true" : "false");
}
