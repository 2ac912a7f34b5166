/* What the network has learned. Its raw outputs are logits: the log-odds of the expected result,
 * and the logarithms of a move's odds of being the best and of the likely swings of the first.
 *
 * A file is a DamaWeights, as little-endian 16-bit words. */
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
  DAMA_MOVE_KINDS = 512, /* see policy.h */
  DAMA_SHAPE_BITS = 15,
  DAMA_SHAPES = 1 << DAMA_SHAPE_BITS,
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

/* How far a search is likely to find a position better, or worse, than it looks. */
typedef enum { DAMA_UPSIDE, DAMA_DOWNSIDE, DAMA_SWINGS } DamaSwing;

/* An output of 0 is a swing of e^-1.5 logits, which is about the mean. */
#define DAMA_SWING_OFFSET (-1.5F)

typedef struct {
  alignas(32) uint16_t magic[4];
  uint16_t version; /* of the numbers' meaning, where their counts do not show it */
  uint16_t width;
  uint16_t features;
  uint16_t hidden;
  uint16_t phases;
  uint16_t move_kinds;
  uint16_t shape_bits;
  uint16_t unused[5];
} DamaWeightsHeader;

/* That of the files which this build reads and writes. It begins with the letters "DamaEval". */
#define DAMA_WEIGHTS_HEADER                                                                        \
  ((DamaWeightsHeader){{0x6144, 0x616d, 0x7645, 0x6c61},                                           \
                       2,                                                                          \
                       DAMA_WIDTH,                                                                 \
                       DAMA_FEATURES,                                                              \
                       DAMA_HIDDEN,                                                                \
                       DAMA_PHASES,                                                                \
                       DAMA_MOVE_KINDS,                                                            \
                       DAMA_SHAPE_BITS})

typedef struct {
  /* A man's and then a king's worth, as its side sees the board. */
  alignas(32) int16_t squares[128];
  int16_t tempo;
  int16_t score_per_logit; /* chosen so that a man is worth 100 in a level game */
  int16_t unused[14];
} DamaLinear;

/* The later layers of the value, of which each phase of the game has its own. */
typedef struct {
  alignas(32) int16_t hidden[DAMA_HIDDEN][DAMA_WIDTH];
  int16_t hidden_bias[DAMA_HIDDEN];
  int16_t output[DAMA_HIDDEN];
} DamaHead;

typedef struct {
  alignas(32) int16_t kinds[DAMA_MOVE_KINDS][DAMA_WIDTH];
  int16_t biases[DAMA_MOVE_KINDS];
  int16_t shapes[DAMA_SHAPES];
} DamaPolicy;

typedef struct {
  DamaWeightsHeader header;
  DamaLinear linear;
  int16_t features[DAMA_FEATURES][DAMA_WIDTH];
  DamaHead heads[DAMA_PHASES];
  DamaPolicy policy;
  int16_t swings[DAMA_SWINGS][DAMA_PHASES][DAMA_WIDTH];
  int16_t swing_biases[DAMA_SWINGS][DAMA_PHASES];
  int16_t unused[8];
} DamaWeights;

static inline int32_t dama_phase(int32_t pieces) {
  return (pieces > 7) + (pieces > 13) + (pieces > 21);
}
