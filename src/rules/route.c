#include "route.h"

#include "board.h"

typedef struct {
  const DamaPosition *position;
  DamaSquare end;
  const DamaSquare *wanted; /* if not NULL, the only landings to try */
  DamaRouteFunc func;
  void *data;
  DamaRoute route;
} Walk;

/* Whether a man of the side to move that lands on `landing` is a king for the rest of its move. */
static bool crowns_midway(const DamaPosition *position, DamaBitboard landing) {
  return dama_rules_traits(position->rules)->crowns_at_once &&
         (landing & dama_far_rank(position->turn));
}

/* Tries nearer landings first, which makes the first route the one that notation uses. */
static bool walk_on(Walk *walk, DamaBitboard piece, bool king, DamaDirection last,
                    DamaBitboard to_take, DamaBitboard empty) {
  if (!to_take)
    return (walk->end != DAMA_NO_SQUARE && piece != dama_bit(walk->end)) ||
           walk->func(&walk->route, walk->data);

  const DamaSide side = walk->position->turn;
  const DamaDirection backward = side == DAMA_WHITE ? DAMA_SOUTH : DAMA_NORTH;
  king |= crowns_midway(walk->position, piece);
  const uint8_t jump = walk->route.length;
  for (DamaDirection direction = DAMA_EAST; direction < DAMA_NO_DIRECTION; direction++) {
    if (direction == (last ^ 1) || (!king && direction == backward))
      continue;
    DamaBitboard victim = dama_step(piece, direction);
    while (king && (victim & empty))
      victim = dama_step(victim, direction);
    if (!(victim & to_take))
      continue;
    for (DamaBitboard landing = dama_step(victim, direction); landing & empty;
         landing = king ? dama_step(landing, direction) : 0) {
      if (walk->wanted && walk->wanted[jump] != dama_first_square(landing))
        continue;
      walk->route.landings[jump] = dama_first_square(landing);
      walk->route.victims[jump] = dama_first_square(victim);
      walk->route.length = jump + 1;
      if (!walk_on(walk, landing, king, direction, to_take ^ victim, empty | victim))
        return false;
    }
  }
  return true;
}

static bool walk_routes(const DamaPosition *position, DamaMove move, const DamaSquare *wanted,
                        DamaRouteFunc func, void *data) {
  Walk walk = {position, move.to, wanted, func, data, {.from = move.from}};
  if (!move.captured) {
    walk.route = (DamaRoute){move.from, 1, {move.to}, {DAMA_NO_SQUARE}};
    return func(&walk.route, data);
  }
  const DamaBitboard piece = dama_bit(move.from);
  return walk_on(&walk, piece, position->kings & piece, DAMA_NO_DIRECTION, move.captured,
                 ~dama_position_occupied(position) | piece);
}

bool dama_routes_foreach(const DamaPosition *position, DamaMove move, DamaRouteFunc func,
                         void *data) {
  return walk_routes(position, move, NULL, func, data);
}

static bool keep_first(const DamaRoute *route, void *data) {
  *(DamaRoute *)data = *route;
  return false;
}

DamaRoute dama_route(const DamaPosition *position, DamaMove move) {
  DamaRoute route = {move.from, 1, {move.to}, {DAMA_NO_SQUARE}};
  walk_routes(position, move, NULL, keep_first, &route);
  return route;
}

bool dama_route_exists(const DamaPosition *position, DamaMove move, const DamaSquare *landings,
                       size_t count) {
  const size_t length = move.captured ? (size_t)dama_count(move.captured) : 1;
  DamaRoute route;
  return count == length && landings[count - 1] == move.to &&
         !walk_routes(position, move, landings, keep_first, &route);
}

DamaBitboard dama_route_taken(const DamaRoute *route, uint8_t legs) {
  DamaBitboard taken = 0;
  for (uint8_t i = 0; i < legs; i++)
    if (route->victims[i] != DAMA_NO_SQUARE)
      taken |= dama_bit(route->victims[i]);
  return taken;
}

DamaPosition dama_route_position(const DamaPosition *before, const DamaRoute *route, uint8_t legs) {
  DamaPosition board = *before;
  if (legs == 0)
    return board;
  bool king = before->kings & dama_bit(route->from);
  for (uint8_t i = 0; i < legs; i++)
    king = king || crowns_midway(before, dama_bit(route->landings[i]));

  const DamaBitboard gone = dama_route_taken(route, legs) | dama_bit(route->from);
  const DamaBitboard at = dama_bit(dama_route_square(route, legs));
  board.pieces[DAMA_WHITE] &= ~gone;
  board.pieces[DAMA_BLACK] &= ~gone;
  board.pieces[before->turn] |= at;
  board.kings = (board.kings & ~gone) | (king ? at : 0);
  return board;
}
