/* A line of the data file has four fields, parted by tabs: FEN, rating, themes and the solution. */
#include "learn/puzzles.h"

#include "learn/puzzle-data.h"
#include "review/line.h"

enum { FEN, RATING, THEMES, MOVES, FIELDS };

uint32_t dama_puzzle_sacrifices(const DamaPuzzle *self) {
  uint32_t count = 0;
  for (uint32_t ply = 1; ply < self->length; ply += 2)
    count += self->moves[ply].captured != 0;
  return count;
}

DamaPosition dama_puzzle_position(const DamaPuzzle *self, uint32_t ply) {
  return dama_line_position(&self->position, self->moves, ply);
}

static GStrv split_fields(const char *line) {
  g_autofree char *text = g_strndup(line, strcspn(line, "\n"));
  return g_strsplit(text, "\t", FIELDS);
}

/* All but the solution. */
static bool parse_heading(GStrv fields, DamaPuzzle *puzzle) {
  *puzzle = (DamaPuzzle){0};
  if (g_strv_length(fields) != FIELDS ||
      !dama_fen_parse(fields[FEN], DAMA_RULES_CASUAL, &puzzle->position, NULL))
    return false;
  puzzle->key = dama_position_hash(&puzzle->position);
  puzzle->rating = (int32_t)g_ascii_strtoll(fields[RATING], NULL, 10);
  g_auto(GStrv) words = g_strsplit(fields[THEMES], " ", -1);
  for (char **word = words; *word; word++) {
    DamaPuzzleTheme theme;
    if (!dama_theme_parse(*word, &theme))
      return false;
    puzzle->themes |= dama_theme_bit(theme);
  }
  return true;
}

bool dama_puzzle_parse(const char *line, DamaPuzzle *puzzle) {
  g_auto(GStrv) fields = split_fields(line);
  if (!parse_heading(fields, puzzle))
    return false;
  g_auto(GStrv) words = g_strsplit(fields[MOVES], " ", DAMA_PUZZLE_MAX_PLIES);
  for (DamaPosition position = puzzle->position; words[puzzle->length]; puzzle->length++) {
    DamaMove *move = &puzzle->moves[puzzle->length];
    if (dama_move_find(&position, words[puzzle->length], move) != 1)
      return false;
    position = dama_play(&position, *move);
  }
  return puzzle->length % 2 == 1;
}

char *dama_puzzle_format_move(const DamaPuzzle *self, uint32_t ply,
                              char text[DAMA_MOVE_TEXT_SIZE]) {
  const DamaPosition position = dama_puzzle_position(self, ply);
  return dama_move_format(&position, self->moves[ply], text);
}

void dama_puzzle_write(const DamaPuzzle *self, GString *out) {
  char fen[DAMA_FEN_SIZE];
  char text[DAMA_MOVE_TEXT_SIZE];
  g_string_append_printf(out, "%s\t%d", dama_fen_format(&self->position, fen), self->rating);
  char separator = '\t';
  for (DamaPuzzleTheme theme = 0; theme < DAMA_PUZZLE_THEMES; theme++)
    if (dama_themes_have(self->themes, theme)) {
      g_string_append_printf(out, "%c%s", separator, dama_theme_word(theme));
      separator = ' ';
    }
  for (uint32_t ply = 0; ply < self->length; ply++)
    g_string_append_printf(out, "%c%s", ply ? ' ' : '\t', dama_puzzle_format_move(self, ply, text));
  g_string_append_c(out, '\n');
}

GArray *dama_puzzles_list(void) {
  /* The resource is not compressed, so its text outlives the bytes. */
  g_autoptr(GBytes) data =
      g_resource_lookup_data(dama_puzzle_data_get_resource(), "/dama/puzzles/puzzles.tsv", 0, NULL);
  const char *line = g_bytes_get_data(data, NULL);
  const char *end = line + g_bytes_get_size(data);
  GArray *entries = g_array_new(FALSE, FALSE, sizeof(DamaPuzzleEntry));
  for (; line < end; line += strcspn(line, "\n") + 1) {
    g_auto(GStrv) fields = split_fields(line);
    DamaPuzzle puzzle;
    if (!parse_heading(fields, &puzzle))
      g_error("Built-in puzzle %u is damaged", entries->len + 1);
    const DamaPuzzleEntry entry = {puzzle.key, puzzle.rating, puzzle.themes, line};
    g_array_append_val(entries, entry);
  }
  return entries;
}

DamaPuzzle dama_puzzle_read(const DamaPuzzleEntry *entry) {
  DamaPuzzle puzzle;
  if (!dama_puzzle_parse(entry->line, &puzzle))
    g_error("A built-in puzzle is damaged: %.200s", entry->line);
  return puzzle;
}
