#include "learn/puzzles.h"
#include "base/i18n.h"
#include "base/json.h"
#include "cli/command.h"

#include <stdio.h>

static void write_json(const DamaPuzzle *puzzle, GString *out) {
  char fen[DAMA_FEN_SIZE];
  char text[DAMA_MOVE_TEXT_SIZE];
  dama_json_begin_object(out, NULL);
  dama_json_string(out, "fen", dama_fen_format(&puzzle->position, fen));
  dama_json_begin_array(out, "moves");
  for (uint32_t ply = 0; ply < puzzle->length; ply++)
    dama_json_string(out, NULL, dama_puzzle_format_move(puzzle, ply, text));
  dama_json_end_array(out);
  dama_json_int(out, "rating", puzzle->rating);
  dama_json_string(out, "kind",
                   dama_themes_have(puzzle->themes, DAMA_THEME_ENDING)    ? "ending"
                   : dama_themes_have(puzzle->themes, DAMA_THEME_DEFENCE) ? "defence"
                                                                          : "combination");
  dama_json_int(out, "sacrifices", dama_puzzle_sacrifices(puzzle));
  dama_json_begin_array(out, "themes");
  for (DamaPuzzleTheme theme = 0; theme < DAMA_PUZZLE_THEMES; theme++)
    if (dama_themes_have(puzzle->themes, theme))
      dama_json_string(out, NULL, dama_theme_word(theme));
  dama_json_end_array(out);
  dama_json_end_object(out);
}

static void write_text(const DamaPuzzle *puzzle, GString *out) {
  char fen[DAMA_FEN_SIZE];
  char text[DAMA_MOVE_TEXT_SIZE];
  g_string_printf(out, "%4d  %s ", puzzle->rating, dama_fen_format(&puzzle->position, fen));
  for (uint32_t ply = 0; ply < puzzle->length; ply++)
    g_string_append_printf(out, " %s", dama_puzzle_format_move(puzzle, ply, text));
}

static DamaExit run(const DamaCommand *self, int argc, char **argv) {
  gboolean json = FALSE;
  const GOptionEntry options[] = {
      {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print JSON")},
      {NULL},
  };
  if (!dama_command_parse(self, options, NULL, 0, 0, &argc, &argv))
    return DAMA_EXIT_USAGE;
  g_autoptr(GArray) puzzles = dama_puzzles_list();
  for (guint i = 0; i < puzzles->len; i++) {
    g_autoptr(GString) out = g_string_new(NULL);
    const DamaPuzzle puzzle = dama_puzzle_read(&g_array_index(puzzles, DamaPuzzleEntry, i));
    (json ? write_json : write_text)(&puzzle, out);
    puts(out->str);
  }
  return DAMA_EXIT_OK;
}

const DamaCommand dama_command_puzzles = {
    "puzzles", "", N_("List the puzzles, with their ratings and solutions"), run};
