/* The network in floating point, with its gradient. It mirrors engine/evaluate.h. */
#pragma once

#include "engine/weights.h"
#include "tools/training/sample.h"

#include <glib.h>

typedef float DamaModelRow[DAMA_WIDTH];

typedef struct {
  DamaModelRow hidden[DAMA_HIDDEN];
  float hidden_bias[DAMA_HIDDEN];
  float output[DAMA_HIDDEN];
} DamaModelHead;

/* Weights, or anything that has a number for each weight. A `shared_` row is added to each of the
 * 64 squares of its group, so that rare squares learn from the others. */
typedef struct {
  alignas(64) DamaModelRow features[DAMA_FEATURES];
  DamaModelRow shared_features[DAMA_RULES_FEATURE / DAMA_SQUARES];
  DamaModelHead heads[DAMA_PHASES];
  DamaModelRow kinds[DAMA_MOVE_KINDS];
  DamaModelRow shared_kinds[DAMA_MOVE_KINDS / DAMA_SQUARES];
  float biases[DAMA_MOVE_KINDS];
  DamaModelRow swings[DAMA_SWINGS][DAMA_PHASES];
  float swing_biases[DAMA_SWINGS][DAMA_PHASES];
  float shapes[DAMA_SHAPES];
  float squares[2 * DAMA_SQUARES];
  float shared_squares[2];
  float tempo;
} DamaModel;

typedef struct {
  float value; /* the squared error of the expected result */
  float move;  /* the negative logarithm of the probability given to the best move */
} DamaLoss;

/* Free it with g_aligned_free(). All its numbers are 0. */
DamaModel *dama_model_new(void);
void dama_model_randomise(DamaModel *self, GRand *random);

/* The model with the shared rows added in, which is what the functions below take. */
void dama_model_flatten(const DamaModel *self, DamaModel *flat);

/* Completes a flat model's gradient for the shared rows. */
void dama_model_unflatten_gradient(DamaModel *gradient);

/* Keeps the weights where their integer forms cannot overflow. */
void dama_model_clip(DamaModel *self);

float dama_model_logit(const DamaModel *self, DamaBoard board, DamaRules rules);

/* Adds the sample's gradient to `gradient`, unless that is NULL. The value's target is the search's
 * opinion with `result_share` of the game's result mixed in. */
DamaLoss dama_model_learn(const DamaModel *self, const DamaSample *sample, float result_share,
                          DamaModel *gradient);

/* Sets all but the header and `score_per_logit`. */
void dama_model_quantise(const DamaModel *self, DamaWeights *weights);

/* The reverse, for a model whose shared rows are 0. */
void dama_model_restore(DamaModel *self, const DamaWeights *weights);
