#include "base/i18n.h"
#include "cli/io.h"
#include "record/position-text.h"

static void print_moves(const DamaPosition *position) {
  DAMA_LEGAL_MOVES(legal, position);
  char text[DAMA_MOVE_TEXT_SIZE];
  for (size_t i = 0; i < legal.count; i++)
    printf("%s%s", i ? " " : "", dama_move_format(position, legal.moves[i], text));
  putchar('\n');
}

/* A bad FEN gets an empty line, so that the answers stay in step with the questions. */
static DamaExit answer_each_line(DamaRules rules) {
  DamaExit status = DAMA_EXIT_OK;
  g_autoptr(GString) line = g_string_new(NULL);
  for (size_t number = 1; dama_read_line(stdin, line, DAMA_FEN_MAX_INPUT); number++) {
    if (line->len <= DAMA_FEN_MAX_INPUT && strspn(line->str, " \t\r") == line->len)
      continue;
    g_autoptr(GError) error = NULL;
    DamaPosition position;
    if (dama_position_read(line->str, rules, &position, &error)) {
      print_moves(&position);
    } else {
      fprintf(stderr, "-:%zu: %s\n", number, error->message);
      putchar('\n');
      status = DAMA_EXIT_FAILURE;
    }
    fflush(stdout);
  }
  return status;
}

static DamaExit run(const DamaCommand *self, int argc, char **argv) {
  DamaRules rules = DAMA_RULES_CASUAL;
  if (!dama_command_parse(self, NULL, &rules, 1, 1, &argc, &argv))
    return DAMA_EXIT_USAGE;
  if (g_str_equal(argv[1], "-"))
    return answer_each_line(rules);
  DamaPosition position;
  if (!dama_read_position(self, argv[1], rules, &position))
    return DAMA_EXIT_FAILURE;
  print_moves(&position);
  return DAMA_EXIT_OK;
}

const DamaCommand dama_command_moves = {"moves", "FEN|-", N_("List the legal moves of a position"),
                                        run};
