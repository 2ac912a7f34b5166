#include "review/trade.h"

#include "review/line.h"

/* The plies in which a sacrifice must pay; and those that a man may need to crown after one. */
enum { REPAID_PLIES = 7, RUN_PLIES = 4 };

/* A line that scores no more than this is no sound sacrifice, whatever it takes later. */
enum { LOST_SCORE = -300 };

DamaTrade dama_trade_of(const DamaPosition *start, const DamaMove *moves, uint32_t count) {
  DamaTrade trade = {0};
  DamaPosition position = *start;
  DamaBitboard old_kings = start->kings;
  for (uint32_t i = 0; i < count; i++) {
    const DamaMove move = moves[i];
    if (position.turn == start->turn) {
      trade.takes += dama_count(move.captured);
      trade.takes_king |= (move.captured & old_kings) != 0;
    } else {
      trade.gives += dama_count(move.captured);
      trade.gives_king |= (move.captured & old_kings) != 0;
    }
    old_kings &= ~move.captured;
    if (old_kings & dama_bit(move.from))
      old_kings = (old_kings & ~dama_bit(move.from)) | dama_bit(move.to);
    position = dama_play(&position, move);
  }
  trade.crowns = (position.pieces[start->turn] & position.kings & ~old_kings) != 0;
  return trade;
}

int32_t dama_trade_balance(const DamaTrade *self) {
  return (int32_t)self->takes - (int32_t)self->gives +
         DAMA_KING_BONUS * (self->takes_king - self->gives_king);
}

/* How far a side is ahead in the pieces on `squares`. */
static int32_t lead(const DamaPosition *position, DamaSide side, DamaBitboard squares) {
  return dama_count(position->pieces[side] & squares) -
         dama_count(position->pieces[dama_opponent(side)] & squares);
}

int32_t dama_material_lead(const DamaPosition *position) {
  return lead(position, position->turn, UINT64_MAX) +
         DAMA_KING_BONUS * lead(position, position->turn, position->kings);
}

DamaBitboard dama_men_about_to_crown(const DamaPosition *position, DamaSide side) {
  const DamaBitboard rank = UINT64_C(0xff) << (side == DAMA_WHITE ? 48 : 8);
  return position->pieces[side] & ~position->kings & rank;
}

typedef struct {
  int32_t kings;
  int32_t material;
  int32_t breakthroughs; /* men that are one step from crowning */
} Gain;

static Gain gain_after(const DamaPosition *start, const DamaMove *moves, uint32_t count) {
  const DamaPosition end = dama_line_position(start, moves, count);
  const DamaSide side = start->turn;
  const int32_t kings = lead(&end, side, end.kings) - lead(start, side, start->kings);
  const int32_t pieces = lead(&end, side, UINT64_MAX) - lead(start, side, UINT64_MAX);
  return (Gain){kings, pieces + DAMA_KING_BONUS * kings,
                dama_count(dama_men_about_to_crown(&end, side)) -
                    dama_count(dama_men_about_to_crown(start, side))};
}

/* Exchanges that follow the blow and add nothing to it are no part of the combination. */
static uint32_t shortest_with(const DamaPosition *start, const DamaMove *moves, uint32_t length,
                              Gain whole) {
  for (;; length += 2) {
    const Gain gain = gain_after(start, moves, length);
    if (memcmp(&gain, &whole, sizeof gain) == 0)
      return length;
  }
}

/* The length up to the crowning of a man that walks straight on after `forcing` moves, or 0. */
static uint32_t run_to_crown(const DamaMove *moves, uint32_t count, uint32_t forcing) {
  for (uint32_t i = forcing + 1; i < MIN(count, forcing + RUN_PLIES); i += 2) {
    if (i > forcing + 1 && moves[i].from != moves[i - 2].to)
      break;
    if (moves[i].crowns)
      return i + dama_forcing_length(moves + i, count - i);
  }
  return 0;
}

/* Whether move `index` makes the capture that answers it possible. */
static bool is_offer(const DamaPosition *start, const DamaMove *moves, uint32_t index) {
  DamaPosition passed = dama_line_position(start, moves, index);
  DamaMove reply = moves[index + 1];
  passed.turn = dama_opponent(passed.turn);
  return !moves[index].captured && !dama_move_complete(&passed, &reply);
}

uint32_t dama_combination_length(const DamaPosition *start, const DamaMove *moves, uint32_t count) {
  /* Taking and being taken back is an exchange; a combination offers a piece. */
  const uint32_t forcing = dama_forcing_length(moves, count);
  uint32_t offer = 0;
  while (offer + 1 < forcing && !is_offer(start, moves, offer))
    offer += 2;
  if (offer + 1 >= forcing)
    return 0;

  const Gain before = gain_after(start, moves, offer);
  const uint32_t ends[] = {forcing, run_to_crown(moves, count, forcing)};
  for (size_t i = 0; i < G_N_ELEMENTS(ends) && ends[i] > 0; i++) {
    const Gain whole = gain_after(start, moves, ends[i]);
    if (whole.material > MAX(before.material, 0) || whole.kings > MAX(before.kings, 0))
      return shortest_with(start, moves, offer + 3, whole);
  }
  const Gain whole = gain_after(start, moves, forcing);
  const bool breaks_through = whole.breakthroughs > MAX(before.breakthroughs, 0) &&
                              whole.kings == 0 && whole.material >= -DAMA_KING_BONUS;
  return breaks_through ? shortest_with(start, moves, offer + 3, whole) : 0;
}

static int32_t deficit(const DamaPosition *start, const DamaLine *line, uint32_t length) {
  const DamaTrade trade = dama_trade_of(start, line->moves, length);
  return -dama_trade_balance(&trade) - DAMA_KING_BONUS * trade.crowns;
}

int32_t dama_gift(const DamaPosition *start, const DamaLine *line) {
  const int32_t given = deficit(start, line, dama_line_pause(line, 1));
  const bool repaid = line->score > LOST_SCORE &&
                      deficit(start, line, dama_line_calm_length(line, REPAID_PLIES)) < given;
  return repaid ? 0 : MAX(given, 0);
}
