#include "learn/puzzles.h"
#include "base/i18n.h"
#include "base/json.h"
#include "cli/io.h"
#include "learn/solving.h"
#include "review/judge.h"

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

static DamaExit list(const GArray *entries, bool json) {
  for (guint i = 0; i < entries->len; i++) {
    g_autoptr(GString) out = g_string_new(NULL);
    const DamaPuzzle puzzle = dama_puzzle_read(&g_array_index(entries, DamaPuzzleEntry, i));
    (json ? write_json : write_text)(&puzzle, out);
    puts(out->str);
  }
  return DAMA_EXIT_OK;
}

/* As the window does: a right move gets its reply, and a wrong one is taken back. */
static const char *try_move(DamaSolving *solving, DamaMove move) {
  if (!dama_move_equal(move, solving->moves[0])) {
    g_autoptr(DamaJudge) judge = dama_judge_new(1);
    DamaVerdict verdict;
    dama_judge_try(judge, (const DamaPosition *)solving->history->data, solving->history->len, move,
                   solving->moves, solving->length, NULL, &verdict);
    if (dama_judgement_is_bad(verdict.judgement))
      return "wrong";
    dama_solving_divert(solving, &verdict.played);
  }
  dama_solving_step(solving);
  if (solving->length == 0)
    return "solved";
  dama_solving_step(solving);
  return "right";
}

static void print_answer(const char *answer, const DamaSolving *solving, bool json) {
  char fen[DAMA_FEN_SIZE];
  g_autoptr(GString) out = g_string_new(NULL);
  dama_json_begin_object(out, NULL);
  dama_json_string(out, "answer", answer);
  dama_json_string(out, "fen", dama_fen_format(dama_solving_position(solving), fen));
  dama_json_end_object(out);
  puts(json ? out->str : answer);
}

static DamaExit try_moves(const DamaCommand *self, const DamaPuzzle *puzzle, char **moves,
                          bool json) {
  g_auto(DamaSolving) solving = {0};
  dama_solving_start(&solving, puzzle);
  const char *answer = NULL;
  for (; *moves; moves++) {
    char fen[DAMA_FEN_SIZE];
    dama_fen_format(dama_solving_position(&solving), fen);
    DamaMove move;
    const size_t meanings = dama_move_find(dama_solving_position(&solving), *moves, &move);
    if (solving.length == 0)
      /* Translators: %s is a move. */
      return dama_command_failed(self, _("The puzzle is solved before %s"), *moves);
    if (meanings == 0)
      /* Translators: a move, and a position as FEN. */
      return dama_command_failed(self, _("%s is not a legal move in %s"), *moves, fen);
    if (meanings > 1)
      return dama_command_failed(self, _("%s can mean several moves in %s"), *moves, fen);
    answer = try_move(&solving, move);
  }
  print_answer(answer, &solving, json);
  return DAMA_EXIT_OK;
}

static DamaExit run(const DamaCommand *self, int argc, char **argv) {
  gboolean json = FALSE;
  g_autofree char *fen = NULL;
  const GOptionEntry options[] = {
      {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print JSON")},
      {"try", 0, 0, G_OPTION_ARG_STRING, &fen,
       N_("Judge the last of the solver’s moves in this puzzle"), "FEN"},
      {NULL},
  };
  if (!dama_command_parse(self, options, NULL, 0, INT32_MAX, &argc, &argv))
    return DAMA_EXIT_USAGE;
  if ((fen != NULL) != (argc > 1))
    return dama_command_misused(self, _("--try needs a position, and then the solver’s moves"));
  g_autoptr(GArray) entries = dama_puzzles_list();
  if (!fen)
    return list(entries, json);

  DamaPosition position;
  if (!dama_read_position(self, fen, DAMA_RULES_CASUAL, &position))
    return DAMA_EXIT_FAILURE;
  const uint64_t key = dama_position_hash(&position);
  for (guint i = 0; i < entries->len; i++)
    if (g_array_index(entries, DamaPuzzleEntry, i).key == key) {
      const DamaPuzzle puzzle = dama_puzzle_read(&g_array_index(entries, DamaPuzzleEntry, i));
      return try_moves(self, &puzzle, argv + 1, json);
    }
  return dama_command_failed(self, _("No puzzle begins in this position"));
}

const DamaCommand dama_command_puzzles = {
    "puzzles", "[--try FEN MOVE…]", N_("List the puzzles, with their ratings and solutions"), run};
