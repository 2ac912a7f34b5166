#include "tools/training/model.h"

#include "engine/evaluate.h"

#include <math.h>

enum { HALF = DAMA_ROW / 2, SQUARES_PER_KIND = 64 };

/* A little of the loss is in logits, where a won position still differs from a crushing one. */
#define LOGIT_LOSS 0.0002F
#define MAX_FEATURE_WEIGHT 1.9F

G_STATIC_ASSERT((int)DAMA_HIDDEN == (int)DAMA_LANES);

typedef int32_t Mask __attribute__((vector_size(sizeof(DamaVector))));

/* Macros, because a function that passes such wide vectors by value has no portable convention. */
#define KEEP(mask, vector) ((DamaVector)((mask) & (Mask)(vector)))
#define BETWEEN(vector, top) (((vector) > 0.0F) & ((vector) < (top)))
#define CLIP(vector, top)                                                                          \
  (KEEP(BETWEEN(vector, top), vector) + KEEP((vector) >= (top), (DamaVector){0} + (top)))

typedef struct {
  DamaFeatureList list;
  DamaRules rules;
  int32_t phase;
  DamaVector sums[2][DAMA_ROW];
  DamaVector clipped[2][DAMA_ROW];
  DamaVector inputs[DAMA_ROW];
  DamaVector hidden_sums;
  DamaVector hidden;
} Pass;

DamaModel *dama_model_new(void) {
  return g_aligned_alloc0(1, sizeof(DamaModel), sizeof(DamaVector));
}

static void fill(DamaVector *vectors, size_t count, GRand *random, double middle, double spread) {
  for (size_t i = 0; i < count; i++)
    for (size_t lane = 0; lane < DAMA_LANES; lane++)
      vectors[i][lane] = (float)g_rand_double_range(random, middle - spread, middle + spread);
}

void dama_model_randomise(DamaModel *self, GRand *random) {
  for (size_t feature = 0; feature < DAMA_RULES_FEATURE; feature++)
    fill(self->features[feature], DAMA_ROW, random, 0, 0.08);
  for (size_t feature = DAMA_RULES_FEATURE; feature < DAMA_FEATURES; feature++)
    fill(self->features[feature], DAMA_ROW, random, 0.4, 0.001);
  for (size_t unit = 0; unit < DAMA_HIDDEN; unit++) {
    fill(self->heads[0].hidden[unit], DAMA_ROW, random, 0, 0.2);
    self->heads[0].output[unit] = unit % 2 ? 0.3F : -0.3F;
  }
  fill(&self->heads[0].hidden_bias, 1, random, 0.5, 0.1);
  for (size_t phase = 1; phase < DAMA_PHASES; phase++)
    self->heads[phase] = self->heads[0];
  self->pieces[0] = 1;
  self->pieces[1] = 3;
}

void dama_model_flatten(const DamaModel *self, DamaModel *flat) {
  *flat = *self;
  for (size_t feature = 0; feature < DAMA_RULES_FEATURE; feature++)
    for (size_t k = 0; k < DAMA_ROW; k++)
      flat->features[feature][k] += self->kinds[feature / SQUARES_PER_KIND][k];
  for (size_t i = 0; i < G_N_ELEMENTS(self->squares); i++)
    flat->squares[i] += self->pieces[i / SQUARES_PER_KIND];
}

void dama_model_unflatten_gradient(DamaModel *gradient) {
  for (size_t feature = 0; feature < DAMA_RULES_FEATURE; feature++)
    for (size_t k = 0; k < DAMA_ROW; k++)
      gradient->kinds[feature / SQUARES_PER_KIND][k] += gradient->features[feature][k];
  for (size_t i = 0; i < G_N_ELEMENTS(gradient->squares); i++)
    gradient->pieces[i / SQUARES_PER_KIND] += gradient->squares[i];
}

static void clip(void *weights, size_t bytes, float limit) {
  float *numbers = weights;
  for (size_t i = 0; i < bytes / sizeof(float); i++)
    numbers[i] = CLAMP(numbers[i], -limit, limit);
}

void dama_model_clip(DamaModel *self) {
  clip(self->features, sizeof self->features, MAX_FEATURE_WEIGHT - 0.3F);
  clip(self->kinds, sizeof self->kinds, 0.3F);
  clip(self->heads, sizeof self->heads, 7);
}

static inline float total(const DamaVector *vector) {
  typedef float Quarter __attribute__((vector_size(sizeof(DamaVector) / 4)));
  Quarter parts[4];
  memcpy(parts, vector, sizeof parts);
  const Quarter sum = (parts[0] + parts[1]) + (parts[2] + parts[3]);
  return (sum[0] + sum[1]) + (sum[2] + sum[3]);
}

static float network_forward(const DamaModel *self, Pass *pass) {
  for (size_t view = 0; view < 2; view++) {
    DamaVector sums[DAMA_ROW];
    memcpy(sums, self->features[dama_rules_feature(pass->rules)], sizeof sums);
    for (uint32_t i = 0; i < pass->list.count; i++)
      for (size_t k = 0; k < DAMA_ROW; k++)
        sums[k] += self->features[pass->list.features[i] ^ view * DAMA_OTHER_VIEW][k];
    for (size_t k = 0; k < DAMA_ROW; k++) {
      pass->sums[view][k] = sums[k];
      pass->clipped[view][k] = CLIP(sums[k], 1.0F);
    }
    for (size_t k = 0; k < HALF; k++)
      pass->inputs[view * HALF + k] = pass->clipped[view][k] * pass->clipped[view][HALF + k];
  }
  const DamaModelHead *head = &self->heads[pass->phase];
  for (size_t unit = 0; unit < DAMA_HIDDEN; unit++) {
    DamaVector sum = {0};
    for (size_t k = 0; k < DAMA_ROW; k++)
      sum += head->hidden[unit][k] * pass->inputs[k];
    pass->hidden_sums[unit] = total(&sum);
  }
  pass->hidden_sums += head->hidden_bias;
  pass->hidden = CLIP(pass->hidden_sums, (float)DAMA_HIDDEN_CEILING);
  const DamaVector outputs = pass->hidden * head->output;
  return total(&outputs);
}

static float forward(const DamaModel *self, bool with_network, DamaBoard board, Pass *pass) {
  dama_list_features(board, (DamaBoard){0}, &pass->list);
  pass->phase = dama_phase((int32_t)pass->list.count);
  float logit = self->tempo;
  for (uint32_t i = 0; i < pass->list.count; i++) {
    const uint8_t feature = pass->list.features[i];
    logit += feature < 128 ? self->squares[feature] : -self->squares[feature ^ DAMA_OTHER_VIEW];
  }
  return with_network ? logit + network_forward(self, pass) : logit;
}

static void network_backward(const DamaModel *self, const Pass *pass, float slope,
                             DamaModel *gradient) {
  const DamaModelHead *head = &self->heads[pass->phase];
  DamaModelHead *head_gradient = &gradient->heads[pass->phase];
  const DamaVector units =
      KEEP(BETWEEN(pass->hidden_sums, (float)DAMA_HIDDEN_CEILING), head->output * slope);
  head_gradient->output += pass->hidden * slope;
  head_gradient->hidden_bias += units;
  DamaVector inputs[DAMA_ROW] = {0};
  for (size_t unit = 0; unit < DAMA_HIDDEN; unit++)
    for (size_t k = 0; k < DAMA_ROW; k++) {
      head_gradient->hidden[unit][k] += pass->inputs[k] * units[unit];
      inputs[k] += head->hidden[unit][k] * units[unit];
    }
  for (size_t view = 0; view < 2; view++) {
    DamaVector sums[DAMA_ROW];
    for (size_t k = 0; k < DAMA_ROW; k++) {
      sums[k] = KEEP(BETWEEN(pass->sums[view][k], 1.0F),
                     inputs[view * HALF + k % HALF] * pass->clipped[view][(k + HALF) % DAMA_ROW]);
      gradient->features[dama_rules_feature(pass->rules)][k] += sums[k];
    }
    for (uint32_t i = 0; i < pass->list.count; i++) {
      DamaVector *row = gradient->features[pass->list.features[i] ^ view * DAMA_OTHER_VIEW];
      for (size_t k = 0; k < DAMA_ROW; k++)
        row[k] += sums[k];
    }
  }
}

float dama_model_logit(const DamaModel *self, bool with_network, DamaBoard board, DamaRules rules) {
  Pass pass;
  pass.rules = rules;
  return forward(self, with_network, board, &pass);
}

static float sigmoid(float logit) {
  return 1 / (1 + expf(-logit));
}

float dama_model_learn(const DamaModel *self, bool with_network, const DamaSample *sample,
                       float result_share, DamaModel *gradient) {
  Pass pass;
  pass.rules = sample->rules;
  const float logit = forward(self, with_network, sample->board, &pass);
  const float searched = (float)sample->logit / DAMA_SAMPLE_LOGIT;
  const float target = (1 - result_share) * sigmoid(CLAMP(searched, -30, 30)) +
                       result_share * (float)(sample->result + 1) / 2;
  const float chance = sigmoid(logit);
  const float error = chance - target;
  if (!gradient)
    return error * error;

  const float gap = ABS(sample->logit) == DAMA_SAMPLE_PROVEN ? 0 : logit - searched;
  const float slope = error * (chance * (1 - chance) + 0.02F) + LOGIT_LOSS * CLAMP(gap, -2, 2);
  gradient->tempo += slope;
  for (uint32_t i = 0; i < pass.list.count; i++) {
    const uint8_t feature = pass.list.features[i];
    gradient->squares[feature < 128 ? feature : feature ^ DAMA_OTHER_VIEW] +=
        feature < 128 ? slope : -slope;
  }
  if (with_network)
    network_backward(self, &pass, slope, gradient);
  return error * error;
}

static void round_all(int16_t *integers, const void *weights, size_t count, int32_t bits) {
  for (size_t i = 0; i < count; i++) {
    const long rounded = lroundf(ldexpf(((const float *)weights)[i], bits));
    integers[i] = (int16_t)CLAMP(rounded, INT16_MIN, INT16_MAX);
  }
}

void dama_model_quantise(const DamaModel *self, DamaWeightsFile *file) {
  round_all(file->linear.squares, self->squares, G_N_ELEMENTS(self->squares), DAMA_LOGIT_BITS);
  round_all(&file->linear.tempo, &self->tempo, 1, DAMA_LOGIT_BITS);
  for (size_t feature = 0; feature < DAMA_FEATURES; feature++)
    round_all(file->network.features[feature], self->features[feature], DAMA_WIDTH,
              DAMA_ACTIVATION_BITS);
  for (size_t phase = 0; phase < DAMA_PHASES; phase++) {
    const DamaModelHead *from = &self->heads[phase];
    DamaHead *head = &file->network.heads[phase];
    for (size_t unit = 0; unit < DAMA_HIDDEN; unit++)
      round_all(head->hidden[unit], from->hidden[unit], DAMA_WIDTH, DAMA_HIDDEN_WEIGHT_BITS);
    round_all(head->hidden_bias, &from->hidden_bias, DAMA_HIDDEN, DAMA_ACTIVATION_BITS);
    round_all(head->output, &from->output, DAMA_HIDDEN, DAMA_OUTPUT_WEIGHT_BITS);
  }
}
