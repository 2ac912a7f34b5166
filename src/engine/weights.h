/* What the evaluation has learned. Its raw output is a logit: the log-odds of the expected result.
 *
 * A file is a DamaLinear, or a whole DamaWeightsFile, as little-endian 16-bit words. */
#pragma once

#include "rules/traits.h"

#include <stdalign.h>
#include <stddef.h>
#include <stdint.h>

enum {
  /* Own men, own kings, their men and their kings by square; then one for each way of crowning. */
  DAMA_RULES_FEATURE = 256,
  DAMA_FEATURES = 258,
  DAMA_WIDTH = 128, /* of one side's first layer, whose halves are multiplied in pairs */
  DAMA_HIDDEN = 16,
  DAMA_PHASES = 4,
};

/* Rule sets that crown alike share a row: what else differs is left to the endgame tables. */
static inline size_t dama_rules_feature(DamaRules rules) {
  return DAMA_RULES_FEATURE + !dama_rules_traits(rules)->crowns_at_once;
}

/* The integers that stand for 1.0, as powers of two. */
enum {
  DAMA_LOGIT_BITS = 10,
  DAMA_ACTIVATION_BITS = 9,
  DAMA_HIDDEN_WEIGHT_BITS = 10,
  DAMA_OUTPUT_WEIGHT_BITS = 8,
};

enum { DAMA_HIDDEN_CEILING = 8 };

typedef struct {
  alignas(
      32) int16_t squares[128]; /* a man's and then a king's worth, as its side sees the board */
  int16_t tempo;
  int16_t score_per_logit; /* chosen so that a man is worth 100 in a level game */
  int16_t unused[14];
} DamaLinear;

/* The later layers, of which each phase of the game has its own. */
typedef struct {
  alignas(32) int16_t hidden[DAMA_HIDDEN][DAMA_WIDTH];
  int16_t hidden_bias[DAMA_HIDDEN];
  int16_t output[DAMA_HIDDEN];
} DamaHead;

typedef struct {
  alignas(32) int16_t features[DAMA_FEATURES][DAMA_WIDTH];
  DamaHead heads[DAMA_PHASES];
} DamaNetwork;

typedef struct {
  DamaLinear linear;
  DamaNetwork network;
} DamaWeightsFile;

typedef struct {
  const DamaLinear *linear;
  const DamaNetwork *network; /* added to the linear terms; may be NULL */
} DamaWeights;

static inline int32_t dama_phase(int32_t pieces) {
  return (pieces > 7) + (pieces > 13) + (pieces > 21);
}
