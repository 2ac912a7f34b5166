/* Prints the exact score of each FEN on standard input. Its argument is the rule set. */
#include "engine/engine.h"
#include "rules/samples.h"

#include <stdio.h>

int main(int argc, char **argv) {
  DamaRules rules = DAMA_RULES_CASUAL;
  g_assert_true(argc == 2 && dama_rules_parse(argv[1], &rules));
  g_autoptr(DamaEngine) engine = dama_engine_new(&(DamaEngineOptions){0});
  for (char fen[DAMA_FEN_SIZE]; fgets(fen, sizeof fen, stdin);) {
    const DamaPosition position = sample_position(fen, rules);
    DamaLine value;
    g_assert_true(dama_engine_probe(engine, &position, &value));
    printf("%d\n", value.score);
  }
  return 0;
}
