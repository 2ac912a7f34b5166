/* How the network sees a move that captures nothing. The search and the trainer share it. */
#pragma once

#include "engine/weights.h"
#include "rules/generator.h"

enum { DAMA_FORCING_KIND = DAMA_MOVE_KINDS / 2 };

typedef struct {
  uint32_t kind;      /* by its end and direction; from DAMA_FORCING_KIND on, it offers a capture */
  uint32_t shapes[2]; /* the pieces around its end, and around its start */
} DamaMoveTraits;

/* A move can offer a capture only if it starts on `from` or ends on `to`. */
typedef struct {
  DamaBitboard from;
  DamaBitboard to;
} DamaExposure;

DAMA_INLINE DamaExposure dama_exposure(DamaBoard board) {
  if (dama_capturers(dama_board_turn(board)))
    return (DamaExposure){board.us, 0};
  const DamaBitboard occupied = board.us | board.them;
  DamaExposure exposure = {0};
#pragma GCC unroll 4
  for (DamaDirection way = DAMA_EAST; way < DAMA_NO_DIRECTION; way++) {
    DamaBitboard reached = way == DAMA_NORTH ? 0 : dama_step(board.them, way);
    DAMA_FOR_EACH_SQUARE (king, board.them & board.kings) {
      const DamaBitboard line = dama_step(dama_slide(king, way, occupied) | dama_bit(king), way);
      reached |= line;
      exposure.from |= line; /* leaving the line opens it */
    }
    exposure.to |= reached & dama_step(~board.them, way ^ 1);
    exposure.from |= dama_step(reached & board.us, way);
  }
  return exposure;
}

/* Whether the opponent must capture after a move that captures nothing. */
DAMA_INLINE bool dama_move_forces(DamaBoard board, DamaExposure exposure, DamaMove move) {
  return ((exposure.from >> move.from | exposure.to >> move.to) & 1) &&
         dama_capturers(dama_board_play(board, move));
}

/* A hash of `tag` and the pieces within two steps of `square`. */
DAMA_INLINE uint32_t dama_shape(DamaBoard board, DamaSquare square, uint64_t tag) {
  const uint64_t near = UINT64_C(0x040e1f0e04);
  const uint32_t turn = (square - 18) & 63;
  const uint64_t us = (board.us >> turn | board.us << (-turn & 63)) & near;
  const uint64_t them = (board.them >> turn | board.them << (-turn & 63)) & near;
  return ((us + (tag << 44)) * UINT64_C(0x9e3779b97f4a7c15) +
          them * UINT64_C(0xd6e8feb86659fd93)) >>
         (64 - DAMA_SHAPE_BITS);
}

DAMA_INLINE DamaMoveTraits dama_move_traits(DamaBoard board, DamaMove move, bool forces) {
  const uint32_t step = (move.to == move.from + 1) + 2 * (move.to + 1 == move.from);
  const uint32_t group = forces * 4 + (step | (board.kings >> move.from & 1) * 3);
  return (DamaMoveTraits){
      group * DAMA_SQUARES + move.to,
      {dama_shape(board, move.to, group), dama_shape(board, move.from, 8 + group)}};
}
