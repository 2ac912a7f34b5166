#include "render/flight.h"

#include <math.h>

static double ease(double part) {
  return part < 0.5 ? 2 * part * part : 1 - 2 * (1 - part) * (1 - part);
}

DamaFlight dama_flight(const DamaGeometry *geometry, const DamaPosition *before,
                       const DamaRoute *route, double progress) {
  const uint8_t leg = (uint8_t)MIN(progress, route->length - 1);
  const double part = ease(progress - leg);
  const DamaSquare from = dama_route_square(route, leg);
  const DamaSquare to = route->landings[leg];
  const DamaPoint start = dama_geometry_corner(geometry, from);
  const DamaPoint end = dama_geometry_corner(geometry, to);
  DamaFlight flight = {
      .position = dama_route_position(before, route, leg),
      .mover = from,
      .corner = {start.x + part * (end.x - start.x), start.y + part * (end.y - start.y)},
      .growth = sin(part * G_PI) * 0.05,
      .victim = route->victims[leg],
  };
  flight.standing = dama_position_occupied(&flight.position) & ~dama_bit(from);
  if (flight.victim != DAMA_NO_SQUARE) {
    const double passed_at = (double)(flight.victim - from) / (to - from);
    const double gone = MAX(0, (part - passed_at) / (1 - passed_at));
    flight.standing &= ~dama_bit(flight.victim);
    flight.growth = sin(part * G_PI) * 0.22;
    flight.victim_opacity = 1 - gone;
    flight.victim_growth = -0.4 * gone;
  }
  return flight;
}
