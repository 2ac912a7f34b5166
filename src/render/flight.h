/* A move in motion: where the pieces are at one moment of it. */
#pragma once

#include "render/geometry.h"

/* A growth is a share of a square's width. */
typedef struct {
  DamaPosition position; /* before the leg in hand */
  DamaBitboard standing; /* the pieces at rest */
  DamaSquare mover;      /* where it took off */
  DamaPoint corner;      /* where it is now */
  double growth;
  DamaSquare victim; /* or DAMA_NO_SQUARE */
  double victim_opacity, victim_growth;
} DamaFlight;

/* `progress` is in legs, from 0 to the route's length. */
DamaFlight dama_flight(const DamaGeometry *geometry, const DamaPosition *before,
                       const DamaRoute *route, double progress);
