/* Any text gives a possible position that reads back the same, or an error in UTF-8. */
#include "fuzz.h"
#include "record/position-text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autofree char *text = g_strndup((const char *)data, size);
  g_autoptr(GError) error = NULL;
  DamaPosition position;
  if (!dama_position_read(text, DAMA_RULES_CASUAL, &position, &error)) {
    g_assert_true(g_utf8_validate(error->message, -1, NULL));
    return 0;
  }
  char fen[DAMA_FEN_SIZE];
  DamaPosition again;
  g_assert_true(dama_position_check(&position, NULL));
  g_assert_true(dama_position_read(dama_fen_format(&position, fen), position.rules, &again, NULL));
  g_assert_true(dama_position_equal(&position, &again));
  return 0;
}
