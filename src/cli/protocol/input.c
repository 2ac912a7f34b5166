#include "cli/protocol/input.h"

#include "base/i18n.h"
#include "record/position-text.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

bool dama_read_position(const DamaCommand *command, const char *fen, DamaRules rules,
                        DamaPosition *position) {
  g_autoptr(GError) error = NULL;
  if (!fen)
    *position = dama_position_start(rules);
  else if (!dama_position_read(fen, rules, position, &error))
    dama_command_failed(command, "%s", error->message);
  return !error;
}

bool dama_read_line(FILE *in, GString *line, size_t limit) {
  g_string_truncate(line, 0);
  int c = 0;
  /* A NUL would hide the rest of the line from its reader. */
  while ((c = getc(in)) != EOF && c != '\n')
    if (line->len <= limit)
      g_string_append_c(line, c ? (char)c : '?');
  if (line->len <= limit && g_str_has_prefix(line->str, BYTE_ORDER_MARK))
    g_string_erase(line, 0, sizeof BYTE_ORDER_MARK - 1);
  return c != EOF || line->len > 0;
}

DamaExit dama_report_range(const DamaCommand *command, const char *name, int32_t min, int32_t max) {
  /* Translators: %s is the name of an option, such as --depth. */
  return dama_command_misused(command, _("%s must be from %d to %d"), name, min, max);
}
