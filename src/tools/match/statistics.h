/* What a match shows. The two games of an opening are not independent, so pairs are the unit. */
#pragma once

#include <stdint.h>

/* How many pairs gave the first player 0, 1/2, 1, 3/2 and 2 points. */
typedef struct {
  uint32_t pairs[5];
} DamaTally;

typedef struct {
  double score; /* from 0 to 1 */
  double elo;
  double elo_low; /* the 95% interval */
  double elo_high;
} DamaEstimate;

DamaEstimate dama_tally_estimate(const DamaTally *self);

/* The log-likelihood ratio of a difference of `elo1` against one of `elo0`, in the normal
 * approximation. Past ±DAMA_DECISIVE_RATIO it decides, and is wrong one time in twenty. */
double dama_tally_likelihood_ratio(const DamaTally *self, double elo0, double elo1);

#define DAMA_DECISIVE_RATIO 2.944
