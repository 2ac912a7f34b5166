/* A line of the data file has five fields, parted by tabs: FEN, rating, kind, the solution, and the
 * alternatives as `ply:move`, or a dash. */
#include "learn/puzzles.h"

#include "learn/puzzle-data.h"

enum { FEN, RATING, KIND, MOVES, ALTERNATIVES, FIELDS };

static DamaPosition position_at(const DamaPuzzle *self, uint32_t ply) {
  DamaPosition position = self->position;
  for (uint32_t i = 0; i < ply; i++)
    position = dama_play(&position, self->moves[i]);
  return position;
}

static bool parse_move(const DamaPuzzle *self, uint32_t ply, const char *text, DamaMove *move) {
  const DamaPosition position = position_at(self, ply);
  return dama_move_find(&position, text, move) == 1;
}

static bool parse_solution(DamaPuzzle *self, const char *text) {
  g_auto(GStrv) words = g_strsplit(text, " ", DAMA_PUZZLE_MAX_PLIES);
  for (; words[self->length]; self->length++) {
    if (!parse_move(self, self->length, words[self->length], &self->moves[self->length]))
      return false;
    self->sacrifices += self->length % 2 == 1 && self->moves[self->length].captured;
  }
  return self->length % 2 == 1;
}

static bool parse_alternatives(DamaPuzzle *self, const char *text) {
  g_auto(GStrv) words =
      g_strsplit(strcmp(text, "-") == 0 ? "" : text, " ", DAMA_PUZZLE_MAX_ALTERNATIVES);
  for (char **word = words; *word; word++) {
    DamaPuzzleAlternative *other = &self->alternatives[self->alternative_count++];
    char *end;
    other->ply = (uint32_t)g_ascii_strtoull(*word, &end, 10);
    if (*end != ':' || other->ply >= self->length ||
        !parse_move(self, other->ply, end + 1, &other->move))
      return false;
  }
  return true;
}

bool dama_puzzle_parse(const char *line, DamaPuzzle *puzzle) {
  g_auto(GStrv) fields = g_strsplit(line, "\t", FIELDS);
  *puzzle = (DamaPuzzle){0};
  if (g_strv_length(fields) != FIELDS ||
      !dama_fen_parse(fields[FEN], DAMA_RULES_CASUAL, &puzzle->position, NULL))
    return false;
  puzzle->key = dama_position_hash(&puzzle->position);
  puzzle->rating = (int32_t)g_ascii_strtoll(fields[RATING], NULL, 10);
  puzzle->ending = strcmp(fields[KIND], "ending") == 0;
  return parse_solution(puzzle, fields[MOVES]) && parse_alternatives(puzzle, fields[ALTERNATIVES]);
}

char *dama_puzzle_format_move(const DamaPuzzle *self, uint32_t ply, DamaMove move,
                              char text[DAMA_MOVE_TEXT_SIZE]) {
  const DamaPosition position = position_at(self, ply);
  return dama_move_format(&position, move, text);
}

void dama_puzzle_write(const DamaPuzzle *self, GString *out) {
  char fen[DAMA_FEN_SIZE];
  char text[DAMA_MOVE_TEXT_SIZE];
  g_string_append_printf(out, "%s\t%d\t%s", dama_fen_format(&self->position, fen), self->rating,
                         self->ending ? "ending" : "combination");
  for (uint32_t ply = 0; ply < self->length; ply++)
    g_string_append_printf(out, "%c%s", ply ? ' ' : '\t',
                           dama_puzzle_format_move(self, ply, self->moves[ply], text));
  for (uint32_t i = 0; i < self->alternative_count; i++) {
    const DamaPuzzleAlternative *other = &self->alternatives[i];
    g_string_append_printf(out, "%c%u:%s", i ? ' ' : '\t', other->ply,
                           dama_puzzle_format_move(self, other->ply, other->move, text));
  }
  g_string_append(out, self->alternative_count ? "\n" : "\t-\n");
}

GArray *dama_puzzles_load(void) {
  g_autoptr(GBytes) data =
      g_resource_lookup_data(dama_puzzle_data_get_resource(), "/dama/puzzles/puzzles.tsv", 0, NULL);
  g_auto(GStrv) lines = g_strsplit(g_bytes_get_data(data, NULL), "\n", -1);
  GArray *puzzles = g_array_new(FALSE, FALSE, sizeof(DamaPuzzle));
  for (char **line = lines; *line && **line; line++) {
    DamaPuzzle puzzle;
    if (!dama_puzzle_parse(*line, &puzzle))
      g_error("A built-in puzzle is damaged: %s", *line);
    g_array_append_val(puzzles, puzzle);
  }
  return puzzles;
}

DamaPuzzleAnswer dama_puzzle_answer(const DamaPuzzle *self, uint32_t ply, DamaMove move) {
  if (ply < self->length && dama_move_equal(move, self->moves[ply]))
    return DAMA_PUZZLE_RIGHT;
  for (uint32_t i = 0; i < self->alternative_count; i++)
    if (self->alternatives[i].ply == ply && dama_move_equal(move, self->alternatives[i].move))
      return DAMA_PUZZLE_ALTERNATIVE;
  return DAMA_PUZZLE_WRONG;
}
