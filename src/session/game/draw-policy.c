#include "session/game/draw-policy.h"

#include <stdlib.h>

enum {
  LEVEL_SCORE = 60,   /* within this, neither side is better */
  LOSING_SCORE = -80, /* below this, half a point is a gain */
  ENDING_PIECES = 10,
  /* Plies without a capture or a forward step, after which the computer stops trying to win: */
  LEVEL_PATIENCE = 24,  /* a level position */
  BETTER_PATIENCE = 60, /* a better one */
  WON_PATIENCE = 120,   /* a proven win that its level fails to finish */
};

static uint32_t idle_plies(const DamaNode *node) {
  uint32_t plies = 0;
  for (; node->parent && !dama_move_is_progress(&node->parent->position, node->move);
       node = node->parent)
    plies++;
  return plies;
}

bool dama_draw_is_due(const DamaNode *node, const DamaLine *value) {
  if (value->proof == DAMA_PROOF_DRAW)
    return true;
  if (value->proof != DAMA_PROOF_NONE)
    return idle_plies(node) >= WON_PATIENCE;
  return idle_plies(node) >= (abs(value->score) <= LEVEL_SCORE ? LEVEL_PATIENCE : BETTER_PATIENCE);
}

bool dama_draw_is_welcome(const DamaNode *node, const DamaLine *value) {
  const bool ending = dama_count(dama_position_occupied(&node->position)) <= ENDING_PIECES;
  return dama_draw_is_due(node, value) || value->score < (ending ? LEVEL_SCORE / 2 : LOSING_SCORE);
}
