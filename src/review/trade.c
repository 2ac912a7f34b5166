#include "review/trade.h"

DamaTrade dama_trade_of(const DamaPosition *start, const DamaMove *moves, uint32_t count) {
  DamaTrade trade = {0};
  DamaPosition position = *start;
  DamaBitboard crowned = 0; /* the side's new kings, which count only if they survive */
  for (uint32_t i = 0; i < count; i++) {
    const DamaMove move = moves[i];
    if (position.turn == start->turn) {
      trade.takes += dama_count(move.captured);
      trade.takes_king |= (move.captured & position.kings) != 0;
      if (move.crowns || crowned & dama_bit(move.from))
        crowned = (crowned & ~dama_bit(move.from)) | dama_bit(move.to);
    } else {
      trade.gives += dama_count(move.captured);
      trade.gives_king |= (move.captured & position.kings & ~crowned) != 0;
      crowned &= ~move.captured;
    }
    position = dama_play(&position, move);
  }
  trade.crowns = crowned != 0;
  return trade;
}

int32_t dama_trade_gain(const DamaTrade *self) {
  return (int32_t)self->takes - (int32_t)self->gives +
         DAMA_KING_BONUS * (self->crowns + self->takes_king - self->gives_king);
}

uint32_t dama_combination_length(const DamaPosition *start, const DamaMove *moves, uint32_t count) {
  uint32_t forcing = 1;
  while (forcing + 1 < count && moves[forcing].captured)
    forcing += 2;
  if (forcing == 1)
    return 0;

  /* Exchanges that follow the blow and add nothing to it are no part of the combination. */
  uint32_t length = 0;
  int32_t most = 0;
  const DamaTrade whole = dama_trade_of(start, moves, forcing);
  for (uint32_t end = 3; end <= forcing; end += 2) {
    const DamaTrade trade = dama_trade_of(start, moves, end);
    const int32_t gain = dama_trade_gain(&trade);
    if (gain > most && gain <= dama_trade_gain(&whole)) {
      most = gain;
      length = end;
    }
  }
  /* Taking and being taken back is an exchange; a combination offers a piece. */
  for (uint32_t i = 0; i + 1 < length; i += 2)
    if (!moves[i].captured)
      return length;
  return 0;
}
