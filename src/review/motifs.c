#include "review/motifs.h"

#include "review/line.h"
#include "review/trade.h"

/* A crowning counts if the other line's comes at least so much later. */
enum { CROWNING_LEAD = 4 };

/* The limits of the proof that a man cannot be stopped. */
enum { RUNAWAY_STEPS = 4, RUNAWAY_NODES = 20000 };

enum { EXCHANGE_PLIES = 4, SETTLED_PLIES = 12, FIRST_ENEMY_RANK = 4, HOME_RANK = 1 };

/* From 0 on a side's own edge. */
static int32_t rank_for(DamaSide side, DamaSquare square) {
  return side == DAMA_WHITE ? dama_square_rank(square) : 7 - dama_square_rank(square);
}

/* Where the piece that stands on `square` after `length` moves stood at the start. */
static DamaSquare origin_of(const DamaLine *line, uint32_t length, DamaSquare square) {
  while (length-- > 0)
    if (line->moves[length].to == square)
      square = line->moves[length].from;
  return square;
}

/* Whether the piece on `square` after `length` moves is still on the board after `end`. */
static bool survives(const DamaLine *line, uint32_t length, DamaSquare square, uint32_t end) {
  for (; length < MIN(end, line->length); length++) {
    if (line->moves[length].captured & dama_bit(square))
      return false;
    if (line->moves[length].from == square)
      square = line->moves[length].to;
  }
  return true;
}

/* The length up to the first king, of those who play the moves from `first` on, that is not taken
 * in the captures that follow; or 0. */
static uint32_t first_crowning(const DamaLine *line, uint32_t first, uint32_t plies) {
  for (uint32_t i = first; i < MIN(line->length, plies); i += 2)
    if (line->moves[i].crowns &&
        survives(line, i + 1, line->moves[i].to, dama_line_calm_length(line, i + 4)))
      return i + 1;
  return 0;
}

/* Whether the side to move crowns the man on `runner` against every defence, in `steps` moves
 * besides the captures that it is made to play, and keeps the king for a move. */
static bool runs_through(const DamaPosition *position, DamaSquare runner, int32_t steps,
                         uint32_t *nodes) {
  if (position->kings & dama_bit(runner))
    return true;
  DAMA_LEGAL_MOVES(moves, position);
  for (size_t i = 0; i<moves.count && * nodes> 0; i++) {
    const DamaMove move = moves.moves[i];
    const DamaSquare square = move.from == runner ? move.to : runner;
    const int32_t left = steps - !move.captured;
    if ((!move.captured && move.from != runner) ||
        (!move.crowns && 7 - rank_for(position->turn, square) > left))
      continue;
    const DamaPosition next = dama_play(position, move);
    DAMA_LEGAL_MOVES(replies, &next);
    bool holds = true;
    for (size_t r = 0; r < replies.count && holds; r++) {
      const DamaPosition answered = dama_play(&next, replies.moves[r]);
      *nodes -= *nodes > 0;
      holds = !(replies.moves[r].captured & dama_bit(square)) &&
              runs_through(&answered, square, left, nodes);
    }
    if (holds)
      return true;
  }
  return false;
}

static bool is_runaway(const DamaPosition *position, DamaSquare square) {
  const int32_t steps = 7 - rank_for(position->turn, square);
  uint32_t nodes = RUNAWAY_NODES;
  return steps > 1 && steps <= RUNAWAY_STEPS && runs_through(position, square, steps + 1, &nodes);
}

/* Whether the first move takes a man off its home ranks, from the file of `square`. */
static bool leaves_guard(const DamaLine *line, const DamaPosition *before, DamaSquare square) {
  const DamaMove move = line->moves[0];
  return !(before->kings & dama_bit(move.from)) && rank_for(before->turn, move.from) <= HOME_RANK &&
         dama_square_file(move.from) == dama_square_file(square);
}

static DamaMotif crowning_allowed(const DamaLine *played, const DamaPosition *before,
                                  uint32_t length) {
  const DamaMove crowning = played->moves[length - 1];
  const DamaPosition after = dama_play(before, played->moves[0]);
  const DamaSquare runner = origin_of(played, length, crowning.to);
  if (!crowning.captured && leaves_guard(played, before, crowning.to))
    return (DamaMotif){DAMA_MISTAKE_OPENS_BACK_RANK, length, false, crowning.to};
  if (length > 2 && is_runaway(&after, runner))
    return (DamaMotif){DAMA_MISTAKE_RUNAWAY, length, false, runner};
  return (DamaMotif){DAMA_MISTAKE_LETS_THROUGH, length};
}

DamaMotif dama_motif_crowning(const DamaVerdict *verdict, const DamaPosition *before,
                              uint32_t plies) {
  const uint32_t allowed = first_crowning(&verdict->played, 1, plies);
  if (allowed && !first_crowning(&verdict->best, 1, allowed + CROWNING_LEAD))
    return crowning_allowed(&verdict->played, before, allowed);
  const uint32_t missed = first_crowning(&verdict->best, 0, plies);
  if (missed && !first_crowning(&verdict->played, 0, missed + CROWNING_LEAD))
    return (DamaMotif){DAMA_MISTAKE_MISSES_CROWNING, missed, true};
  return (DamaMotif){0};
}

/* The length up to the end of an even exchange that begins in the line's first plies, or 0. */
static uint32_t even_exchange(const DamaLine *line, const DamaPosition *before, uint32_t plies) {
  for (uint32_t i = 0; i < MIN(plies, line->length); i++) {
    if (!line->moves[i].captured)
      continue;
    for (uint32_t length = i + 1; length <= dama_line_calm_length(line, i + 1); length++) {
      const DamaTrade trade = dama_trade_of(before, line->moves, length);
      if (length == dama_line_pause(line, length) && trade.gives == trade.takes)
        return length;
    }
    break;
  }
  return 0;
}

static DamaMotif exchange(const DamaVerdict *verdict, const DamaPosition *before, uint32_t plies) {
  const uint32_t made = even_exchange(&verdict->played, before, plies);
  const uint32_t missed = even_exchange(&verdict->best, before, plies);
  if (made && (!missed || verdict->played.moves[1].captured))
    return (DamaMotif){DAMA_MISTAKE_BAD_EXCHANGE, made};
  if (missed && verdict->best.moves[1].captured)
    return (DamaMotif){DAMA_MISTAKE_MISSES_EXCHANGE, missed, true};
  return (DamaMotif){0};
}

/* The side's pieces that have a square to go to where they are not taken at once. */
static DamaBitboard free_pieces(DamaPosition position, DamaSide side) {
  DamaBitboard pieces = 0;
  position.turn = side;
  DAMA_LEGAL_MOVES(moves, &position);
  for (size_t i = 0; i < moves.count; i++) {
    if (moves.moves[i].captured)
      return position.pieces[side];
    const DamaPosition next = dama_play(&position, moves.moves[i]);
    DAMA_LEGAL_MOVES(replies, &next);
    bool taken = false;
    for (size_t r = 0; r < replies.count; r++)
      taken |= (replies.moves[r].captured & dama_bit(moves.moves[i].to)) != 0;
    if (!taken)
      pieces |= dama_bit(moves.moves[i].from);
  }
  return pieces;
}

/* The mover's kings and advanced men that have no safe move from `length` to the line's end. */
static DamaBitboard shut_in(const DamaLine *line, const DamaPosition *before, uint32_t length) {
  const DamaSide side = before->turn;
  const DamaBitboard enemy_half = UINT64_C(0xffffffff) << (side == DAMA_WHITE ? 32 : 0);
  DamaBitboard stuck = line->length > length ? UINT64_MAX : 0;
  for (; length < MIN(line->length, SETTLED_PLIES); length += 2) {
    const DamaPosition position = dama_line_position(before, line->moves, length);
    stuck &= position.pieces[side] & (position.kings | enemy_half) & ~free_pieces(position, side);
  }
  return stuck;
}

static DamaMotif piece_shut_in(const DamaVerdict *verdict, const DamaPosition *before) {
  for (uint32_t length = 2; length <= EXCHANGE_PLIES; length += 2) {
    DamaBitboard stuck = shut_in(&verdict->played, before, length) &
                         ~shut_in(&verdict->best, before, EXCHANGE_PLIES);
    for (; stuck; stuck &= stuck - 1) {
      const DamaSquare square = dama_first_square(stuck);
      if (free_pieces(*before, before->turn) &
          dama_bit(origin_of(&verdict->played, length, square)))
        return (DamaMotif){DAMA_MISTAKE_SHUTS_IN, length, false, square};
    }
  }
  return (DamaMotif){0};
}

/* A man that walks into the other side's half, and is still there when the line has settled. */
typedef struct {
  int32_t rank; /* 0 if there is none */
  uint32_t length;
  DamaSquare square;
} Advance;

/* The furthest of those who play the moves from `first` on. */
static Advance furthest_advance(const DamaLine *line, const DamaPosition *before, uint32_t first) {
  const DamaSide side = first ? dama_opponent(before->turn) : before->turn;
  const uint32_t end = dama_line_calm_length(line, SETTLED_PLIES + 2);
  Advance furthest = {0};
  for (uint32_t i = first; i < MIN(line->length, SETTLED_PLIES); i += 2) {
    const DamaMove move = line->moves[i];
    const int32_t rank = rank_for(side, move.to);
    const DamaPosition position = dama_line_position(before, line->moves, i + 1);
    /* One step over the middle means little, unless it is made at once; and a man that is drawn
     * forward by a sacrifice gains no ground. */
    const DamaTrade trade = dama_trade_of(before, line->moves, dama_line_pause(line, i + 1));
    if (first ? trade.gives > trade.takes : trade.takes > trade.gives)
      continue;
    if (rank >= FIRST_ENEMY_RANK + (i >= EXCHANGE_PLIES) && rank > furthest.rank &&
        rank > rank_for(side, move.from) && !(position.kings & dama_bit(move.to)) &&
        survives(line, i + 1, move.to, end))
      furthest = (Advance){rank, dama_line_pause(line, i + 1), move.to};
  }
  return furthest;
}

static DamaMotif ground(const DamaVerdict *verdict, const DamaPosition *before) {
  const Advance suffered = furthest_advance(&verdict->played, before, 1);
  const Advance missed = furthest_advance(&verdict->best, before, 0);
  const bool cedes = suffered.rank > furthest_advance(&verdict->best, before, 1).rank;
  const bool misses = missed.rank > furthest_advance(&verdict->played, before, 0).rank;
  if (cedes && (!misses || suffered.rank >= missed.rank)) {
    const bool opens =
        suffered.rank > FIRST_ENEMY_RANK && leaves_guard(&verdict->played, before, suffered.square);
    return (DamaMotif){opens ? DAMA_MISTAKE_OPENS_BACK_RANK : DAMA_MISTAKE_CEDES_GROUND,
                       suffered.length, false, suffered.square};
  }
  return misses ? (DamaMotif){DAMA_MISTAKE_MISSES_ADVANCE, missed.length, true, missed.square}
                : (DamaMotif){0};
}

DamaMotif dama_motif_quiet(const DamaVerdict *verdict, const DamaPosition *before) {
  DamaMotif motif = exchange(verdict, before, 2);
  if (motif.length == 0)
    motif = piece_shut_in(verdict, before);
  if (motif.length == 0)
    motif = ground(verdict, before);
  return motif.length > 0 ? motif : exchange(verdict, before, EXCHANGE_PLIES + 1);
}
