#include "tools/match/statistics.h"

#include <glib.h>

/* The mean is 0.625, and its variance (7.1875 + 0.25) / 100². */
static void test_estimate(void) {
  const DamaPairCounts tally = {{5, 10, 35, 30, 20}};
  const DamaEstimate estimate = dama_pairs_estimate(&tally);
  g_assert_cmpfloat_with_epsilon(estimate.score, 0.625, 1e-9);
  g_assert_cmpfloat_with_epsilon(estimate.elo, 88.7, 0.1);
  g_assert_cmpfloat_with_epsilon(estimate.elo_low, 50.1, 0.1);
  g_assert_cmpfloat_with_epsilon(estimate.elo_high, 129.7, 0.1);
}

/* Between equal players, the test should seldom accept a gain. */
static void test_false_positives(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(7);
  int32_t accepted = 0;
  for (int32_t round = 0; round < 1000; round++) {
    DamaPairCounts tally = {0};
    double ratio = 0;
    while (ABS(ratio) < DAMA_DECISIVE_RATIO) {
      tally.pairs[g_rand_int_range(random, 0, 3) + g_rand_int_range(random, 0, 3)]++;
      ratio = dama_pairs_likelihood_ratio(&tally, 0, 40);
    }
    accepted += ratio > 0;
  }
  g_assert_cmpint(accepted, >, 25);
  g_assert_cmpint(accepted, <, 75);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/statistics/estimate", test_estimate);
  g_test_add_func("/statistics/sequential", test_false_positives);
  return g_test_run();
}
