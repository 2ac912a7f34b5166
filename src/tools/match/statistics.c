#include "tools/match/statistics.h"

#include <math.h>

typedef struct {
  double mean;
  double variance; /* of the mean */
} Moments;

static Moments moments(const DamaPairCounts *self) {
  double count = 0;
  double sum = 0;
  for (int32_t i = 0; i < 5; i++) {
    count += self->pairs[i];
    sum += self->pairs[i] * (i / 4.0);
  }
  if (count == 0)
    return (Moments){0.5, 0.25};
  /* The spread of one extra pair keeps a few equal results from looking certain. */
  double squares = 0.25;
  for (int32_t i = 0; i < 5; i++)
    squares += self->pairs[i] * pow(i / 4.0 - sum / count, 2);
  return (Moments){sum / count, squares / count / count};
}

static double elo_of(double score) {
  return -400 * log10(1 / fmin(fmax(score, 0.001), 0.999) - 1);
}

static double score_of(double elo) {
  return 1 / (1 + pow(10, -elo / 400));
}

DamaEstimate dama_pairs_estimate(const DamaPairCounts *self) {
  const Moments found = moments(self);
  const double margin = 1.96 * sqrt(found.variance);
  return (DamaEstimate){found.mean, elo_of(found.mean), elo_of(found.mean - margin),
                        elo_of(found.mean + margin)};
}

double dama_pairs_likelihood_ratio(const DamaPairCounts *self, double elo0, double elo1) {
  const Moments found = moments(self);
  const double low = score_of(elo0);
  const double high = score_of(elo1);
  return (high - low) * (2 * found.mean - low - high) / (2 * found.variance);
}
