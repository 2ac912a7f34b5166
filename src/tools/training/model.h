/* The evaluation in floating point, with its gradient. It mirrors engine/evaluate.h. */
#pragma once

#include "engine/weights.h"
#include "tools/training/sample.h"

#include <glib.h>

enum { DAMA_LANES = 16, DAMA_ROW = DAMA_WIDTH / DAMA_LANES };

typedef float DamaVector __attribute__((vector_size(DAMA_LANES * sizeof(float))));

typedef struct {
  DamaVector hidden[DAMA_HIDDEN][DAMA_ROW];
  DamaVector hidden_bias;
  DamaVector output;
} DamaModelHead;

/* Weights, or anything that has a number for each weight. */
typedef struct {
  DamaVector features[DAMA_FEATURES][DAMA_ROW];
  /* Added to every feature of one kind of piece, so that rare squares start from their kind. */
  DamaVector kinds[4][DAMA_ROW];
  DamaModelHead heads[DAMA_PHASES];
  float squares[128];
  float pieces[2]; /* likewise added to `squares` */
  float tempo;
} DamaModel;

/* Free it with g_aligned_free(). All its numbers are 0. */
DamaModel *dama_model_new(void);
void dama_model_randomise(DamaModel *self, GRand *random);

/* The model with `kinds` and `pieces` added in, which is what the functions below take. */
void dama_model_flatten(const DamaModel *self, DamaModel *flat);

/* Completes a flat model's gradient for `kinds` and `pieces`. */
void dama_model_unflatten_gradient(DamaModel *gradient);

/* Keeps the weights where their integer forms cannot overflow. */
void dama_model_clip(DamaModel *self);

float dama_model_logit(const DamaModel *self, bool with_network, DamaBoard board, DamaRules rules);

/* Returns the sample's loss, and adds its gradient to `gradient` unless that is NULL. The target is
 * the search's opinion with `result_share` of the game's result mixed in. */
float dama_model_learn(const DamaModel *self, bool with_network, const DamaSample *sample,
                       float result_share, DamaModel *gradient);

/* Sets all but `score_per_logit`. */
void dama_model_quantise(const DamaModel *self, DamaWeightsFile *file);
