#include "engine/book.h"

#include "base/i18n.h"
#include "base/json.h"
#include "cli/io.h"

static void print_json(const char *move, int32_t score) {
  g_autoptr(GString) out = g_string_new(NULL);
  dama_json_begin_object(out, NULL);
  dama_json_string(out, "move", move);
  dama_json_int(out, "score", score);
  dama_json_end_object(out);
  puts(out->str);
}

static DamaExit run(const DamaCommand *self, int argc, char **argv) {
  g_autofree char *fen = NULL;
  gboolean json = FALSE;
  const GOptionEntry options[] = {
      DAMA_FEN_OPTION(&fen),
      {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print JSON")},
      {NULL},
  };
  DamaRules rules = DAMA_RULES_CASUAL;
  if (!dama_command_parse(self, options, &rules, 0, 0, &argc, &argv))
    return DAMA_EXIT_USAGE;
  DamaPosition position;
  if (!dama_read_position(self, fen, rules, &position))
    return DAMA_EXIT_FAILURE;

  DamaBookMove moves[DAMA_MAX_BOOK_MOVES];
  const size_t count = dama_book_moves(&position, moves);
  for (size_t i = 0; i < count; i++) {
    char text[DAMA_MOVE_TEXT_SIZE];
    dama_move_format(&position, moves[i].move, text);
    if (json)
      print_json(text, moves[i].score);
    else
      printf("%+.2f  %s\n", moves[i].score / 100.0, text);
  }
  return DAMA_EXIT_OK;
}

const DamaCommand dama_command_book = {"book", "", N_("List the opening book’s moves"), run};
