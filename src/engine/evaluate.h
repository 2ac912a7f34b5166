/* The network's opinions of a board. The vector code and the plain code do the same integer
 * arithmetic. */
#pragma once

#include "engine/policy.h"

#include <glib.h>
#include <string.h>

#ifdef __AVX2__
#include <immintrin.h>
#endif

enum { DAMA_MAX_EVALUATION = 3000 };

/* The first layer's sums for one board. */
typedef struct {
  alignas(32) int16_t views[2][DAMA_WIDTH]; /* the side to move's, then the opponent's */
  DamaBoard board;
  int32_t linear;
} DamaAccumulator;

/* The first layer's outputs, from which all of the network's are made. */
typedef struct {
  alignas(32) int16_t values[DAMA_WIDTH];
} DamaActivations;

/* The features in which two boards differ. */
typedef struct {
  uint32_t count;
  uint8_t features[2 * DAMA_MAX_PIECES];
} DamaFeatureList;

/* The same piece, as the other side sees it. */
enum { DAMA_OTHER_VIEW = 128 | 56 };

DAMA_INLINE void dama_list_features(DamaBoard board, DamaBoard except, DamaFeatureList *list) {
  const DamaBitboard changed_kind = board.kings ^ except.kings;
  uint32_t count = 0;
  DAMA_FOR_EACH_SQUARE (square, board.us & (~except.us | changed_kind))
    list->features[count++] = (board.kings >> square & 1) * 64 + square;
  DAMA_FOR_EACH_SQUARE (square, board.them & (~except.them | changed_kind))
    list->features[count++] = 128 + (board.kings >> square & 1) * 64 + square;
  list->count = count;
}

DAMA_INLINE int32_t dama_linear_sum(const DamaLinear *linear, const DamaFeatureList *list) {
  int32_t sum = 0;
  for (uint32_t i = 0; i < list->count; i++) {
    const uint8_t feature = list->features[i];
    sum += feature < 128 ? linear->squares[feature] : -linear->squares[feature ^ DAMA_OTHER_VIEW];
  }
  return sum;
}

#ifdef __AVX2__

enum { DAMA_VECTORS = DAMA_WIDTH / 16 };

DAMA_INLINE void dama_update_view(const DamaWeights *weights, const int16_t *from, int16_t *to,
                                  const DamaFeatureList *added, const DamaFeatureList *removed,
                                  uint8_t view) {
  __m256i sums[DAMA_VECTORS];
#pragma GCC unroll 16
  for (size_t k = 0; k < DAMA_VECTORS; k++)
    sums[k] = ((const __m256i *)from)[k];
  for (uint32_t i = 0; i < added->count; i++) {
    const __m256i *row = (const __m256i *)weights->features[added->features[i] ^ view];
#pragma GCC unroll 16
    for (size_t k = 0; k < DAMA_VECTORS; k++)
      sums[k] = _mm256_add_epi16(sums[k], row[k]);
  }
  for (uint32_t i = 0; i < removed->count; i++) {
    const __m256i *row = (const __m256i *)weights->features[removed->features[i] ^ view];
#pragma GCC unroll 16
    for (size_t k = 0; k < DAMA_VECTORS; k++)
      sums[k] = _mm256_sub_epi16(sums[k], row[k]);
  }
#pragma GCC unroll 16
  for (size_t k = 0; k < DAMA_VECTORS; k++)
    ((__m256i *)to)[k] = sums[k];
}

DAMA_INLINE __m256i dama_clip_vector(__m256i sums) {
  return _mm256_min_epi16(_mm256_max_epi16(sums, _mm256_setzero_si256()),
                          _mm256_set1_epi16((1 << DAMA_ACTIVATION_BITS) - 1));
}

DAMA_INLINE __m256i dama_dot_vectors(const __m256i *inputs, const int16_t *weights) {
  __m256i sum = _mm256_setzero_si256();
#pragma GCC unroll 16
  for (size_t k = 0; k < DAMA_VECTORS; k++)
    sum = _mm256_add_epi32(sum, _mm256_madd_epi16(inputs[k], ((const __m256i *)weights)[k]));
  return sum;
}

DAMA_INLINE int32_t dama_dot(const DamaActivations *activations, const int16_t *weights) {
  const __m256i eight = dama_dot_vectors((const __m256i *)activations->values, weights);
  __m128i four = _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256(eight, 1));
  four = _mm_add_epi32(four, _mm_srli_si128(four, 8));
  return _mm_cvtsi128_si32(_mm_add_epi32(four, _mm_srli_si128(four, 4)));
}

DAMA_INLINE void dama_hidden_sums(const DamaHead *head, const DamaAccumulator *accumulator,
                                  DamaActivations *activations, int32_t sums[DAMA_HIDDEN]) {
  __m256i inputs[DAMA_VECTORS];
#pragma GCC unroll 16
  for (size_t k = 0; k < DAMA_VECTORS; k++) {
    const __m256i *pair =
        (const __m256i *)accumulator->views[k / (DAMA_VECTORS / 2)] + k % (DAMA_VECTORS / 2);
    inputs[k] =
        _mm256_mulhi_epu16(_mm256_slli_epi16(dama_clip_vector(pair[0]), 16 - DAMA_ACTIVATION_BITS),
                           dama_clip_vector(pair[DAMA_VECTORS / 2]));
    ((__m256i *)activations->values)[k] = inputs[k];
  }
  for (size_t unit = 0; unit < DAMA_HIDDEN; unit += 4) {
    const __m256i four =
        _mm256_hadd_epi32(_mm256_hadd_epi32(dama_dot_vectors(inputs, head->hidden[unit]),
                                            dama_dot_vectors(inputs, head->hidden[unit + 1])),
                          _mm256_hadd_epi32(dama_dot_vectors(inputs, head->hidden[unit + 2]),
                                            dama_dot_vectors(inputs, head->hidden[unit + 3])));
    _mm_storeu_si128((__m128i *)&sums[unit], _mm_add_epi32(_mm256_castsi256_si128(four),
                                                           _mm256_extracti128_si256(four, 1)));
  }
}

#else

DAMA_INLINE void dama_update_view(const DamaWeights *weights, const int16_t *from,
                                  int16_t *restrict to, const DamaFeatureList *added,
                                  const DamaFeatureList *removed, uint8_t view) {
  memcpy(to, from, DAMA_WIDTH * sizeof *to);
  for (uint32_t i = 0; i < added->count; i++)
    for (size_t k = 0; k < DAMA_WIDTH; k++)
      to[k] = (int16_t)(to[k] + weights->features[added->features[i] ^ view][k]);
  for (uint32_t i = 0; i < removed->count; i++)
    for (size_t k = 0; k < DAMA_WIDTH; k++)
      to[k] = (int16_t)(to[k] - weights->features[removed->features[i] ^ view][k]);
}

DAMA_INLINE int16_t dama_clip(int16_t sum) {
  const int16_t top = (1 << DAMA_ACTIVATION_BITS) - 1;
  return (int16_t)(sum < 0 ? 0 : sum > top ? top : sum);
}

DAMA_INLINE int32_t dama_dot(const DamaActivations *activations, const int16_t *weights) {
  int32_t sum = 0;
  for (size_t k = 0; k < DAMA_WIDTH; k++)
    sum += activations->values[k] * weights[k];
  return sum;
}

DAMA_INLINE void dama_hidden_sums(const DamaHead *head, const DamaAccumulator *accumulator,
                                  DamaActivations *activations, int32_t sums[DAMA_HIDDEN]) {
  for (size_t view = 0; view < 2; view++)
    for (size_t k = 0; k < DAMA_WIDTH / 2; k++)
      activations->values[view * DAMA_WIDTH / 2 + k] =
          (int16_t)(dama_clip(accumulator->views[view][k]) *
                        dama_clip(accumulator->views[view][DAMA_WIDTH / 2 + k]) >>
                    DAMA_ACTIVATION_BITS);
  for (size_t unit = 0; unit < DAMA_HIDDEN; unit++)
    sums[unit] = dama_dot(activations, head->hidden[unit]);
}

#endif

/* The accumulator of an empty board, from which any other can be reached. */
DAMA_INLINE void dama_accumulator_init(DamaAccumulator *self, const DamaWeights *weights,
                                       DamaRules rules) {
  self->board = (DamaBoard){0};
  self->linear = 0;
  for (size_t view = 0; view < 2; view++)
    memcpy(self->views[view], weights->features[dama_rules_feature(rules)],
           sizeof self->views[view]);
}

/* Computes `self` for `board` by its differences from `from`, in which the other side is to move if
 * `turned`. */
DAMA_INLINE void dama_accumulator_update(DamaAccumulator *self, const DamaWeights *weights,
                                         DamaBoard board, const DamaAccumulator *from,
                                         bool turned) {
  const DamaBoard before = turned ? dama_board_turn(from->board) : from->board;
  DamaFeatureList added;
  DamaFeatureList removed;
  dama_list_features(board, before, &added);
  dama_list_features(before, board, &removed);
  self->board = board;
  self->linear = (turned ? -from->linear : from->linear) +
                 dama_linear_sum(&weights->linear, &added) -
                 dama_linear_sum(&weights->linear, &removed);
  dama_update_view(weights, from->views[turned], self->views[0], &added, &removed, 0);
  dama_update_view(weights, from->views[!turned], self->views[1], &added, &removed,
                   DAMA_OTHER_VIEW);
}

DAMA_INLINE int32_t dama_board_phase(DamaBoard board) {
  return dama_phase(dama_count(board.us | board.them));
}

/* In hundredths of a man, for the side to move. It also sets `activations`. */
DAMA_INLINE int32_t dama_evaluate(const DamaWeights *weights, const DamaAccumulator *accumulator,
                                  DamaActivations *activations) {
  const DamaHead *head = &weights->heads[dama_board_phase(accumulator->board)];
  int32_t sums[DAMA_HIDDEN];
  dama_hidden_sums(head, accumulator, activations, sums);
  const int32_t ceiling = DAMA_HIDDEN_CEILING << DAMA_ACTIVATION_BITS;
  int32_t output = 0;
  for (size_t unit = 0; unit < DAMA_HIDDEN; unit++) {
    const int32_t sum = (sums[unit] >> DAMA_HIDDEN_WEIGHT_BITS) + head->hidden_bias[unit];
    output += (sum < 0 ? 0 : sum > ceiling ? ceiling : sum) * head->output[unit];
  }
  const int32_t logit =
      accumulator->linear + weights->linear.tempo +
      (output >> (DAMA_ACTIVATION_BITS + DAMA_OUTPUT_WEIGHT_BITS - DAMA_LOGIT_BITS));
  const int32_t score = logit * weights->linear.score_per_logit / (1 << DAMA_LOGIT_BITS);
  return CLAMP(score, -DAMA_MAX_EVALUATION, DAMA_MAX_EVALUATION);
}

/* The mean of how far a search would move the evaluation one way, in hundredths of a logit. */
DAMA_INLINE int32_t dama_swing(const DamaWeights *weights, const DamaActivations *activations,
                               DamaBoard board, DamaSwing way) {
  /* Logarithms to base 2, in 256ths: of e, of 100 e^DAMA_SWING_OFFSET, and of about 300. */
  enum { LOG_E = 369, LOG_MEAN = 1147, LOG_MOST = 2100 };
  const int32_t phase = dama_board_phase(board);
  const int32_t output =
      (dama_dot(activations, weights->swings[way][phase]) >> DAMA_ACTIVATION_BITS) +
      weights->swing_biases[way][phase];
  const int32_t power = CLAMP(output * LOG_E / (1 << DAMA_LOGIT_BITS) + LOG_MEAN, 0, LOG_MOST);
  return (256 + power % 256) << power / 256 >> 8;
}

/* A move's logit, in units of 2^-DAMA_LOGIT_BITS. Only its differences from the others' count. */
DAMA_INLINE int32_t dama_move_logit(const DamaPolicy *policy, const DamaActivations *activations,
                                    DamaMoveTraits traits) {
  return (dama_dot(activations, policy->kinds[traits.kind]) >> DAMA_ACTIVATION_BITS) +
         policy->biases[traits.kind] + policy->shapes[traits.shapes[0]] +
         policy->shapes[traits.shapes[1]];
}
