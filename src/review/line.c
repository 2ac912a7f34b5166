#include "review/line.h"

bool dama_line_of_result(const DamaPosition *history, size_t count, DamaLine *line) {
  DamaSide winner;
  const DamaOutcome outcome = dama_outcome(history, count, &winner);
  if (outcome == DAMA_OUTCOME_NONE)
    return false;
  if (outcome == DAMA_OUTCOME_ONE_EACH || outcome == DAMA_OUTCOME_REPETITION)
    *line = (DamaLine){0, DAMA_PROOF_DRAW};
  else if (winner == history[count - 1].turn)
    *line = (DamaLine){DAMA_SCORE_WIN, DAMA_PROOF_WIN};
  else
    *line = (DamaLine){-DAMA_SCORE_WIN, DAMA_PROOF_LOSS};
  return true;
}

void dama_line_prepend(DamaLine *line, DamaMove move) {
  line->length = MIN(line->length + 1, DAMA_MAX_LINE_PLIES);
  memmove(line->moves + 1, line->moves, (line->length - 1) * sizeof move);
  line->moves[0] = move;
  line->score = -line->score;
  if (line->proof == DAMA_PROOF_WIN || line->proof == DAMA_PROOF_LOSS) {
    line->proof = line->proof == DAMA_PROOF_WIN ? DAMA_PROOF_LOSS : DAMA_PROOF_WIN;
    line->score += line->proof == DAMA_PROOF_WIN ? -1 : 1;
    line->plies++;
  }
}

DamaPosition dama_line_position(const DamaPosition *start, const DamaMove *moves, uint32_t count) {
  DamaPosition position = *start;
  for (uint32_t i = 0; i < count; i++)
    position = dama_play(&position, moves[i]);
  return position;
}

uint32_t dama_forcing_length(const DamaMove *moves, uint32_t count) {
  uint32_t length = 1;
  while (length + 1 < count && moves[length].captured)
    length += 2;
  return length;
}

uint32_t dama_line_calm_length(const DamaLine *line, uint32_t plies) {
  uint32_t length = MIN(plies, line->length);
  while (length < line->length && (line->moves[length].captured ||
                                   (line->moves[length - 1].captured && length + 1 < line->length &&
                                    line->moves[length + 1].captured)))
    length++;
  return length;
}

uint32_t dama_line_pause(const DamaLine *line, uint32_t plies) {
  uint32_t length = MIN(plies, line->length);
  while (length < line->length && line->moves[length].captured)
    length++;
  return length;
}
