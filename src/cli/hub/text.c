#include "cli/hub/text.h"

#include "rules/board.h"

#define SPACES " \t\r\n"

static char *take_until(const char **text, const char *ends) {
  const size_t length = strcspn(*text, ends);
  *text += length;
  return g_strndup(*text - length, length);
}

static void skip_spaces(const char **text) {
  *text += strspn(*text, SPACES);
}

static char *take_value(const char **text) {
  skip_spaces(text);
  if (**text != '=')
    return g_strdup("");
  ++*text;
  skip_spaces(text);
  if (**text != '"')
    return take_until(text, SPACES);
  ++*text;
  char *value = take_until(text, "\"");
  *text += **text == '"';
  return value;
}

DamaHubLine dama_hub_line_parse(const char *text) {
  skip_spaces(&text);
  const DamaHubLine line = {take_until(&text, SPACES),
                            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
  for (skip_spaces(&text); *text; skip_spaces(&text)) {
    char *key = take_until(&text, SPACES "=");
    g_hash_table_insert(line.values, key, take_value(&text));
  }
  return line;
}

void dama_hub_line_clear(DamaHubLine *self) {
  g_clear_pointer(&self->command, g_free);
  g_clear_pointer(&self->values, g_hash_table_unref);
}

const char *dama_hub_line_get(const DamaHubLine *self, const char *key) {
  return g_hash_table_lookup(self->values, key);
}

bool dama_hub_position_parse(const char *text, DamaRules rules, DamaPosition *position) {
  if ((*text != 'W' && *text != 'B') || strspn(text + 1, "wbWBe") != DAMA_SQUARES ||
      text[1 + DAMA_SQUARES])
    return false;
  *position = (DamaPosition){.turn = *text == 'W' ? DAMA_WHITE : DAMA_BLACK, .rules = rules};
  for (size_t i = 0; i < DAMA_SQUARES; i++) {
    const char piece = text[1 + i];
    if (piece == 'e')
      continue;
    position->pieces[g_ascii_tolower(piece) == 'w' ? DAMA_WHITE : DAMA_BLACK] |= dama_bit(i ^ 56);
    position->kings |= g_ascii_isupper(piece) ? dama_bit(i ^ 56) : 0;
  }
  return dama_position_validate(position, NULL);
}

void dama_hub_position_append(GString *out, const DamaPosition *position) {
  g_string_append_c(out, "WB"[position->turn]);
  for (size_t i = 0; i < DAMA_SQUARES; i++) {
    const DamaBitboard bit = dama_bit(i ^ 56);
    const char *letters = position->pieces[DAMA_WHITE] & bit   ? "wW"
                          : position->pieces[DAMA_BLACK] & bit ? "bB"
                                                               : "ee";
    g_string_append_c(out, letters[(position->kings & bit) != 0]);
  }
}

static bool read_squares(const char *text, DamaMove *move) {
  for (size_t count = 1; g_ascii_isdigit(*text); count++) {
    char *end = NULL;
    const guint64 number = g_ascii_strtoull(text, &end, 10);
    if (number < 1 || number > DAMA_SQUARES)
      return false;
    if (count > 2)
      move->captured |= dama_bit(number - 1);
    else
      *(count == 1 ? &move->from : &move->to) = number - 1;
    if (*end != '-' && *end != 'x')
      return !*end && count >= 2;
    text = end + 1;
  }
  return false;
}

bool dama_hub_move_parse(const DamaPosition *position, const char *text, DamaMove *move) {
  DamaMove written = {0};
  if (!read_squares(text, &written))
    return false;
  DAMA_LEGAL_MOVES(legal, position);
  size_t matches = 0;
  for (size_t i = 0; i < legal.count; i++) {
    const DamaMove candidate = legal.moves[i];
    if (candidate.from == written.from && candidate.to == written.to &&
        (!written.captured || candidate.captured == written.captured)) {
      *move = candidate;
      matches++;
    }
  }
  return matches == 1;
}

void dama_hub_move_append(GString *out, DamaMove move) {
  g_string_append_printf(out, "%d%c%d", move.from + 1, move.captured ? 'x' : '-', move.to + 1);
  DAMA_FOR_EACH_SQUARE (square, move.captured)
    g_string_append_printf(out, "x%d", (int)square + 1);
}
