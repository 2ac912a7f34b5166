#include "base/i18n.h"
#include "cli/io.h"

#include <inttypes.h>

enum { MAX_DEPTH = 64 };

static uint64_t divide(const DamaPosition *position, uint32_t depth) {
  DAMA_LEGAL_MOVES(legal, position);
  uint64_t total = 0;
  for (size_t i = 0; i < legal.count; i++) {
    const DamaPosition next = dama_play(position, legal.moves[i]);
    const uint64_t count = dama_perft(&next, depth - 1);
    char text[DAMA_MOVE_TEXT_SIZE];
    printf("%s %" PRIu64 "\n", dama_move_format(position, legal.moves[i], text), count);
    total += count;
  }
  return total;
}

static DamaExit run(const DamaCommand *self, int argc, char **argv) {
  g_autofree char *fen = NULL;
  gboolean each = FALSE;
  const GOptionEntry options[] = {
      DAMA_FEN_OPTION(&fen),
      {"divide", 0, 0, G_OPTION_ARG_NONE, &each, N_("Also print the count for each move")},
      {NULL},
  };
  DamaRules rules = DAMA_RULES_CASUAL;
  if (!dama_command_parse(self, options, &rules, 1, 1, &argc, &argv))
    return DAMA_EXIT_USAGE;
  guint64 depth = 0;
  if (!g_ascii_string_to_unsigned(argv[1], 10, 0, MAX_DEPTH, &depth, NULL))
    return dama_report_range(self, "DEPTH", 0, MAX_DEPTH);
  DamaPosition position;
  if (!dama_read_position(self, fen, rules, &position))
    return DAMA_EXIT_FAILURE;
  printf("%" PRIu64 "\n", each && depth ? divide(&position, depth) : dama_perft(&position, depth));
  return DAMA_EXIT_OK;
}

const DamaCommand dama_command_perft = {"perft", "DEPTH",
                                        N_("Count the move sequences of a given length"), run};
