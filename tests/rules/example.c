#include <dama/rules.h>
#include <stdio.h>

int main(void) {
  DamaPosition position;
  if (!dama_fen_parse("W:Wh2,c3:Bc4,d5,h7", DAMA_RULES_CASUAL, &position, NULL))
    return 1;

  DAMA_LEGAL_MOVES(legal, &position);
  for (size_t i = 0; i < legal.count; i++) {
    const DamaPosition next = dama_play(&position, legal.moves[i]);
    char move[DAMA_MOVE_TEXT_SIZE];
    char fen[DAMA_FEN_SIZE];
    printf("%s gives %s\n", dama_move_format(&position, legal.moves[i], move),
           dama_fen_format(&next, fen));
  }
  return 0;
}
