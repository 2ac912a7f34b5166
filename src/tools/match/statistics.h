/* What a match shows. The two games of an opening are not independent, so pairs are the unit. */
#pragma once

#include <stdint.h>

/* How many pairs gave the first player 0, 1/2, 1, 3/2 and 2 points. */
typedef struct {
  uint32_t pairs[5];
} DamaPairCounts;

typedef struct {
  double score; /* from 0 to 1 */
  double elo;
  double elo_low; /* the 95% interval */
  double elo_high;
} DamaEstimate;

DamaEstimate dama_pairs_estimate(const DamaPairCounts *self);

/* The log-likelihood ratio of a difference of `elo1` against one of `elo0`, in the normal
 * approximation. Past ±DAMA_DECISIVE_RATIO it decides, and is wrong one time in twenty. */
double dama_pairs_likelihood_ratio(const DamaPairCounts *self, double elo0, double elo1);

#define DAMA_DECISIVE_RATIO 2.944
