/* The ways that a piece can travel to make a move. One move can have thousands, so they are found
 * on demand. */
#pragma once

#include "move.h"

typedef struct {
  DamaSquare from;
  uint8_t length;                       /* landings; 1 for a plain step */
  DamaSquare landings[DAMA_MAX_PIECES]; /* the last is the move's end */
  DamaSquare victims[DAMA_MAX_PIECES];  /* taken on the way to each landing, or DAMA_NO_SQUARE */
} DamaRoute;

/* The route that notation uses for a legal move: where a king goes straight on, it lands just
 * behind the captured piece. */
DamaRoute dama_route(const DamaPosition *position, DamaMove move);

/* Return false to end the walk. */
typedef bool (*DamaRouteFunc)(const DamaRoute *route, void *data);

/* Visits every route of a legal move. For a capture, an end of DAMA_NO_SQUARE stands for every end.
 * Returns false if `func` ended the walk. */
bool dama_routes_foreach(const DamaPosition *position, DamaMove move, DamaRouteFunc func,
                         void *data);

/* Whether a legal move can be made by landing on the `count` given squares in turn. */
bool dama_route_exists(const DamaPosition *position, DamaMove move, const DamaSquare *landings,
                       size_t count);

/* Where the piece stands after so many legs. */
static inline DamaSquare dama_route_square(const DamaRoute *route, uint8_t legs) {
  return legs == 0 ? route->from : route->landings[legs - 1];
}

/* The pieces taken in the first legs. */
DamaBitboard dama_route_taken(const DamaRoute *route, uint8_t legs);

/* The board after the first legs, with the same side to move. A man has become a king on it only
 * where the rule set crowns within a capture. */
DamaPosition dama_route_position(const DamaPosition *before, const DamaRoute *route, uint8_t legs);
