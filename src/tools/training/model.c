#include "tools/training/model.h"

#include "engine/evaluate.h"

#include <math.h>

enum { HALF = DAMA_WIDTH / 2, LANES = 8 };

typedef float Vector __attribute__((vector_size(LANES * sizeof(float)), may_alias));

/* A little of the loss is in logits, where a won position still differs from a crushing one. */
#define LOGIT_LOSS 0.0002F
/* How much the other outputs' losses count, against the value's. */
#define MOVE_LOSS 0.003F
#define SWING_LOSS 0.003F
#define MAX_SWING 3.0F
#define MAX_FEATURE_WEIGHT 1.9F
#define MAX_SHARED_WEIGHT 0.3F
#define MAX_WEIGHT 7.0F

#define COUNT(array) (sizeof(array) / sizeof(float))

typedef struct {
  alignas(64) DamaModelRow clipped[2];
  DamaModelRow inputs;
  DamaModelRow input_slopes;
  float hidden[DAMA_HIDDEN];
  DamaFeatureList list;
  size_t rules_feature;
  int32_t phase;
} Pass;

DamaModel *dama_model_new(void) {
  return g_aligned_alloc0(1, sizeof(DamaModel), alignof(DamaModel));
}

DAMA_INLINE void add_row(float *restrict to, const float *restrict row, float factor) {
#pragma GCC unroll 32
  for (size_t k = 0; k < DAMA_WIDTH / LANES; k++)
    ((Vector *)to)[k] += ((const Vector *)row)[k] * factor;
}

DAMA_INLINE float dot(const float *a, const float *b) {
  Vector sums[2] = {0};
#pragma GCC unroll 32
  for (size_t k = 0; k < DAMA_WIDTH / LANES; k++)
    sums[k % 2] += ((const Vector *)a)[k] * ((const Vector *)b)[k];
  const Vector sum = sums[0] + sums[1];
  return ((sum[0] + sum[4]) + (sum[1] + sum[5])) + ((sum[2] + sum[6]) + (sum[3] + sum[7]));
}

static void fill(float *numbers, size_t count, GRand *random, double middle, double spread) {
  for (size_t i = 0; i < count; i++)
    numbers[i] = (float)g_rand_double_range(random, middle - spread, middle + spread);
}

void dama_model_randomise(DamaModel *self, GRand *random) {
  for (size_t feature = 0; feature < DAMA_RULES_FEATURE; feature++)
    fill(self->features[feature], DAMA_WIDTH, random, 0, 0.08);
  for (size_t feature = DAMA_RULES_FEATURE; feature < DAMA_FEATURES; feature++)
    fill(self->features[feature], DAMA_WIDTH, random, 0.4, 0.001);
  for (size_t unit = 0; unit < DAMA_HIDDEN; unit++) {
    fill(self->heads[0].hidden[unit], DAMA_WIDTH, random, 0, 0.2);
    self->heads[0].output[unit] = unit % 2 ? 0.3F : -0.3F;
  }
  fill(self->heads[0].hidden_bias, DAMA_HIDDEN, random, 0.5, 0.1);
  for (size_t phase = 1; phase < DAMA_PHASES; phase++)
    self->heads[phase] = self->heads[0];
  for (size_t i = 0; i < COUNT(self->squares); i++)
    self->squares[i] = i < DAMA_SQUARES ? 1 : 3;
}

void dama_model_flatten(const DamaModel *self, DamaModel *flat) {
  *flat = *self;
  for (size_t i = 0; i < DAMA_RULES_FEATURE; i++)
    add_row(flat->features[i], self->shared_features[i / DAMA_SQUARES], 1);
  for (size_t i = 0; i < DAMA_MOVE_KINDS; i++)
    add_row(flat->kinds[i], self->shared_kinds[i / DAMA_SQUARES], 1);
  for (size_t i = 0; i < COUNT(self->squares); i++)
    flat->squares[i] += self->shared_squares[i / DAMA_SQUARES];
}

void dama_model_unflatten_gradient(DamaModel *gradient) {
  for (size_t i = 0; i < DAMA_RULES_FEATURE; i++)
    add_row(gradient->shared_features[i / DAMA_SQUARES], gradient->features[i], 1);
  for (size_t i = 0; i < DAMA_MOVE_KINDS; i++)
    add_row(gradient->shared_kinds[i / DAMA_SQUARES], gradient->kinds[i], 1);
  for (size_t i = 0; i < COUNT(gradient->squares); i++)
    gradient->shared_squares[i / DAMA_SQUARES] += gradient->squares[i];
}

static void clip(void *weights, size_t bytes, float limit) {
  float *numbers = weights;
  for (size_t i = 0; i < bytes / sizeof(float); i++)
    numbers[i] = CLAMP(numbers[i], -limit, limit);
}

void dama_model_clip(DamaModel *self) {
  clip(self->features, sizeof self->features, MAX_FEATURE_WEIGHT - MAX_SHARED_WEIGHT);
  clip(self->shared_features, sizeof self->shared_features, MAX_SHARED_WEIGHT);
  clip(self->heads, offsetof(DamaModel, squares) - offsetof(DamaModel, heads), MAX_WEIGHT);
}

static float network_forward(const DamaModel *self, Pass *pass) {
  for (size_t view = 0; view < 2; view++) {
    alignas(Vector) DamaModelRow sums;
    memcpy(sums, self->features[pass->rules_feature], sizeof sums);
    for (uint32_t i = 0; i < pass->list.count; i++)
      add_row(sums, self->features[pass->list.features[i] ^ view * DAMA_OTHER_VIEW], 1);
    for (size_t k = 0; k < DAMA_WIDTH; k++)
      pass->clipped[view][k] = fminf(fmaxf(sums[k], 0), 1);
    for (size_t k = 0; k < HALF; k++)
      pass->inputs[view * HALF + k] = pass->clipped[view][k] * pass->clipped[view][HALF + k];
  }
  const DamaModelHead *head = &self->heads[pass->phase];
  float output = 0;
  for (size_t unit = 0; unit < DAMA_HIDDEN; unit++) {
    const float sum = dot(head->hidden[unit], pass->inputs) + head->hidden_bias[unit];
    pass->hidden[unit] = fminf(fmaxf(sum, 0), DAMA_HIDDEN_CEILING);
    output += pass->hidden[unit] * head->output[unit];
  }
  return output;
}

static float forward(const DamaModel *self, DamaBoard board, DamaRules rules, Pass *pass) {
  dama_list_features(board, (DamaBoard){0}, &pass->list);
  pass->rules_feature = dama_rules_feature(rules);
  pass->phase = dama_phase((int32_t)pass->list.count);
  float logit = self->tempo;
  for (uint32_t i = 0; i < pass->list.count; i++) {
    const uint8_t feature = pass->list.features[i];
    logit += feature < 128 ? self->squares[feature] : -self->squares[feature ^ DAMA_OTHER_VIEW];
  }
  return logit + network_forward(self, pass);
}

static void head_backward(const DamaModelHead *head, Pass *pass, float slope,
                          DamaModelHead *gradient) {
  for (size_t unit = 0; unit < DAMA_HIDDEN; unit++) {
    gradient->output[unit] += pass->hidden[unit] * slope;
    if (pass->hidden[unit] <= 0 || pass->hidden[unit] >= DAMA_HIDDEN_CEILING)
      continue;
    const float unit_slope = head->output[unit] * slope;
    gradient->hidden_bias[unit] += unit_slope;
    add_row(gradient->hidden[unit], pass->inputs, unit_slope);
    add_row(pass->input_slopes, head->hidden[unit], unit_slope);
  }
}

static void features_backward(const Pass *pass, DamaModel *gradient) {
  for (size_t view = 0; view < 2; view++) {
    const float *clipped = pass->clipped[view];
    alignas(Vector) DamaModelRow slopes;
    for (size_t k = 0; k < HALF; k++) {
      slopes[k] = pass->input_slopes[view * HALF + k] * clipped[HALF + k];
      slopes[HALF + k] = pass->input_slopes[view * HALF + k] * clipped[k];
    }
    for (size_t k = 0; k < DAMA_WIDTH; k++)
      slopes[k] = clipped[k] > 0 && clipped[k] < 1 ? slopes[k] : 0;
    add_row(gradient->features[pass->rules_feature], slopes, 1);
    for (uint32_t i = 0; i < pass->list.count; i++)
      add_row(gradient->features[pass->list.features[i] ^ view * DAMA_OTHER_VIEW], slopes, 1);
  }
}

/* A softmax over the legal moves. Returns the loss. */
static float learn_move(const DamaModel *self, const DamaSample *sample, Pass *pass,
                        DamaModel *gradient) {
  DamaMove moves[DAMA_MAX_QUIET_MOVES];
  DamaMoveTraits traits[DAMA_MAX_QUIET_MOVES];
  float odds[DAMA_MAX_QUIET_MOVES];
  const size_t count = dama_generate_quiet(sample->board, moves);
  const DamaExposure exposure = dama_exposure(sample->board);
  float total = 0;
  size_t best = count;
  for (size_t i = 0; i < count; i++) {
    traits[i] = dama_move_traits(sample->board, moves[i],
                                 dama_move_forces(sample->board, exposure, moves[i]));
    float logit = dot(self->kinds[traits[i].kind], pass->inputs) + self->biases[traits[i].kind];
    for (size_t shape = 0; shape < G_N_ELEMENTS(traits[i].shapes); shape++)
      logit += self->shapes[traits[i].shapes[shape]];
    odds[i] = expf(CLAMP(logit, -40, 40));
    total += odds[i];
    if (moves[i].from == sample->from && moves[i].to == sample->to)
      best = i;
  }
  if (best == count)
    return 0;
  for (size_t i = 0; gradient && i < count; i++) {
    const float slope = MOVE_LOSS * (odds[i] / total - (float)(i == best));
    gradient->biases[traits[i].kind] += slope;
    for (size_t shape = 0; shape < G_N_ELEMENTS(traits[i].shapes); shape++)
      gradient->shapes[traits[i].shapes[shape]] += slope;
    add_row(gradient->kinds[traits[i].kind], pass->inputs, slope);
    add_row(pass->input_slopes, self->kinds[traits[i].kind], slope);
  }
  return logf(total / odds[best]);
}

float dama_model_logit(const DamaModel *self, DamaBoard board, DamaRules rules) {
  Pass pass;
  return forward(self, board, rules, &pass);
}

static float sigmoid(float logit) {
  return 1 / (1 + expf(-CLAMP(logit, -30, 30)));
}

/* Poisson regression, so that the exponential of the output is the mean of `found`. */
static void learn_swing(const DamaModel *self, DamaSwing way, float found, Pass *pass,
                        DamaModel *gradient) {
  const float *row = self->swings[way][pass->phase];
  const float output = dot(row, pass->inputs) + self->swing_biases[way][pass->phase];
  const float expected = expf(fminf(output + DAMA_SWING_OFFSET, MAX_SWING));
  const float slope = SWING_LOSS * (expected - CLAMP(found, 0, MAX_SWING));
  gradient->swing_biases[way][pass->phase] += slope;
  add_row(gradient->swings[way][pass->phase], pass->inputs, slope);
  add_row(pass->input_slopes, row, slope);
}

static void value_backward(const DamaModel *self, Pass *pass, float slope, DamaModel *gradient) {
  gradient->tempo += slope;
  for (uint32_t i = 0; i < pass->list.count; i++) {
    const uint8_t feature = pass->list.features[i];
    gradient->squares[feature < 128 ? feature : feature ^ DAMA_OTHER_VIEW] +=
        feature < 128 ? slope : -slope;
  }
  head_backward(&self->heads[pass->phase], pass, slope, &gradient->heads[pass->phase]);
}

/* In a game, a position in the midst of a combination is nearly always one where it works. In a
 * search it is not, so the value must learn nothing from it. */
static bool misleads(const DamaSample *sample) {
  const DamaMove move = {0, sample->from, sample->to};
  return sample->result != DAMA_SAMPLE_DETOUR &&
         dama_capturers(dama_board_play(sample->board, move));
}

DamaLoss dama_model_learn(const DamaModel *self, const DamaSample *sample, float result_share,
                          DamaModel *gradient) {
  Pass pass;
  memset(pass.input_slopes, 0, sizeof pass.input_slopes);
  const float logit = forward(self, sample->board, sample->rules, &pass);
  const float searched = (float)sample->logit / DAMA_SAMPLE_LOGIT;
  const float share = sample->result == DAMA_SAMPLE_DETOUR ? 0 : result_share;
  const float target = (1 - share) * sigmoid(searched) + share * (float)(sample->result + 1) / 2;
  const float chance = sigmoid(logit);
  const bool valued = !misleads(sample);
  const float error = valued ? chance - target : 0;
  const DamaLoss loss = {error * error, learn_move(self, sample, &pass, gradient)};
  if (!gradient)
    return loss;

  const float gap = ABS(sample->logit) == DAMA_SAMPLE_PROVEN ? 0 : logit - searched;
  if (valued)
    value_backward(self, &pass,
                   error * (chance * (1 - chance) + 0.02F) + LOGIT_LOSS * CLAMP(gap, -2, 2),
                   gradient);
  const float rise = CLAMP(searched, -8, 8) - CLAMP(logit, -8, 8);
  learn_swing(self, DAMA_UPSIDE, rise, &pass, gradient);
  learn_swing(self, DAMA_DOWNSIDE, -rise, &pass, gradient);
  features_backward(&pass, gradient);
  return loss;
}

/* A run of weights, where it lies in the model and in the file, and the bits of its 1.0. */
typedef struct {
  size_t in_model;
  size_t in_file;
  size_t count;
  int32_t bits;
} Part;

#define PART(model_field, file_field, bits)                                                        \
  {                                                                                                \
    offsetof(DamaModel, model_field), offsetof(DamaWeights, file_field),                           \
        COUNT(((DamaModel *)NULL)->model_field), (bits)                                            \
  }
#define HEAD_PARTS(phase)                                                                          \
  PART(heads[phase].hidden, heads[phase].hidden, DAMA_HIDDEN_WEIGHT_BITS),                         \
      PART(heads[phase].hidden_bias, heads[phase].hidden_bias, DAMA_ACTIVATION_BITS),              \
      PART(heads[phase].output, heads[phase].output, DAMA_OUTPUT_WEIGHT_BITS)

G_STATIC_ASSERT(DAMA_PHASES == 4);
static const Part parts[] = {
    PART(squares, linear.squares, DAMA_LOGIT_BITS),
    PART(tempo, linear.tempo, DAMA_LOGIT_BITS),
    PART(features, features, DAMA_ACTIVATION_BITS),
    HEAD_PARTS(0),
    HEAD_PARTS(1),
    HEAD_PARTS(2),
    HEAD_PARTS(3),
    PART(kinds, policy.kinds, DAMA_LOGIT_BITS),
    PART(biases, policy.biases, DAMA_LOGIT_BITS),
    PART(swings, swings, DAMA_LOGIT_BITS),
    PART(swing_biases, swing_biases, DAMA_LOGIT_BITS),
    PART(shapes, policy.shapes, DAMA_LOGIT_BITS),
};

void dama_model_quantise(const DamaModel *self, DamaWeights *weights) {
  for (const Part *part = parts; part < parts + G_N_ELEMENTS(parts); part++) {
    const float *from = G_STRUCT_MEMBER_P(self, part->in_model);
    int16_t *to = G_STRUCT_MEMBER_P(weights, part->in_file);
    for (size_t i = 0; i < part->count; i++) {
      const long rounded = lroundf(ldexpf(from[i], part->bits));
      to[i] = (int16_t)CLAMP(rounded, INT16_MIN, INT16_MAX);
    }
  }
}

void dama_model_restore(DamaModel *self, const DamaWeights *weights) {
  for (const Part *part = parts; part < parts + G_N_ELEMENTS(parts); part++) {
    const int16_t *from = G_STRUCT_MEMBER_P(weights, part->in_file);
    float *to = G_STRUCT_MEMBER_P(self, part->in_model);
    for (size_t i = 0; i < part->count; i++)
      to[i] = ldexpf(from[i], -part->bits);
  }
}
