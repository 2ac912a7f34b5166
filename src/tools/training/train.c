/* Fits the network to self-play data with Adam, or with --curve the winning chances. */
#include "tools/training/model.h"
#include "tools/training/weights-file.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { BATCH = 4096, HELD_OUT = 40000, LOOK_AHEAD = 8, REPORTS = 4 };

typedef struct {
  char *output;
  char *from;
  gboolean curve;
  double millions;
  double rate;
  double result_share;
  double foresight;
} Options;

typedef struct {
  const Options *options;
  const DamaSample *samples;
  size_t count; /* to learn from; HELD_OUT more follow them */
  DamaModel *model;
  DamaModel *flat;
  DamaModel *gradient;
  DamaModel *momentum;
  DamaModel *variance;
} Trainer;

static bool read_samples(const char *path, GArray *samples, GError **error) {
  g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
  if (file)
    g_array_append_vals(samples, g_mapped_file_get_contents(file),
                        g_mapped_file_get_length(file) / sizeof(DamaSample));
  return file != NULL;
}

/* Replaces each logit by a mean over the rest of its game, in which each later position counts
 * `foresight` times as much as the one before, and the result stands for all after the end. It sees
 * further than one search, and has less noise than the result. */
static void add_foresight(GArray *samples, double foresight) {
  double later = 0;               /* for White */
  const DamaSample *after = NULL; /* the next position that is no detour */
  for (size_t i = samples->len; i-- > 0;) {
    DamaSample *sample = &g_array_index(samples, DamaSample, i);
    if (sample->result == DAMA_SAMPLE_DETOUR)
      continue;
    const double sign = sample->ply % 2 ? -1 : 1;
    if (!after || after->ply <= sample->ply || after->rules != sample->rules)
      later = sign * sample->result;
    after = sample;
    const double searched = tanh(sample->logit / (2.0 * DAMA_SAMPLE_LOGIT));
    const double mean = (1 - foresight) * searched + foresight * sign * later;
    later = sign * mean;
    if (fabs(mean) < 0.98 && ABS(sample->logit) != DAMA_SAMPLE_PROVEN)
      sample->logit = (int16_t)(2 * DAMA_SAMPLE_LOGIT * atanh(mean));
  }
}

static size_t pick(const Trainer *self, uint64_t draw) {
  return (dama_mix(draw) >> 32) * self->count >> 32;
}

static void mirror(DamaSample *sample) {
  const DamaBoard board = sample->board;
  sample->board = (DamaBoard){dama_flip_files(board.us), dama_flip_files(board.them),
                              dama_flip_files(board.kings)};
  sample->from ^= 7;
  sample->to ^= 7;
}

static void add_batch(Trainer *self, uint64_t step) {
  memset(self->gradient, 0, sizeof *self->gradient);
  for (uint64_t draw = step * BATCH; draw < (step + 1) * BATCH; draw++) {
    __builtin_prefetch(&self->samples[pick(self, draw + LOOK_AHEAD)]);
    DamaSample sample = self->samples[pick(self, draw)];
    if (draw % 2)
      mirror(&sample);
    dama_model_learn(self->flat, &sample, (float)self->options->result_share, self->gradient);
  }
  dama_model_unflatten_gradient(self->gradient);
}

static void adam_step(Trainer *self, size_t first_byte, size_t end_byte, float rate, float decay) {
  float *restrict weights = (float *)self->model;
  const float *restrict gradient = (const float *)self->gradient;
  float *restrict momentum = (float *)self->momentum;
  float *restrict variance = (float *)self->variance;
  for (size_t i = first_byte / sizeof(float); i < end_byte / sizeof(float); i++) {
    /* The tiny terms keep unused weights' sums from becoming subnormal, which is slow. */
    momentum[i] = 0.9F * momentum[i] + 0.1F * gradient[i] + 1e-20F;
    variance[i] = 0.995F * variance[i] + 0.005F * gradient[i] * gradient[i] + 1e-12F;
    weights[i] -= rate * (momentum[i] / sqrtf(variance[i]) + decay * weights[i]);
  }
}

/* The moves' weights have further to go, and a rare shape must soon forget one lucky sample. */
static void take_step(Trainer *self, float rate) {
  const size_t kinds = offsetof(DamaModel, kinds);
  const size_t shapes = offsetof(DamaModel, shapes);
  const size_t squares = offsetof(DamaModel, squares);
  adam_step(self, 0, kinds, rate, 0.01F);
  adam_step(self, kinds, shapes, 4 * rate, 0.03F);
  adam_step(self, shapes, squares, 6 * rate, 0.2F);
  adam_step(self, squares, sizeof(DamaModel), rate, 0);
  dama_model_clip(self->model);
  dama_model_flatten(self->model, self->flat);
}

static DamaLoss mean_loss(const Trainer *self, size_t first) {
  DamaLoss mean = {0};
  for (size_t i = first; i < first + HELD_OUT; i++) {
    const DamaLoss loss =
        dama_model_learn(self->flat, &self->samples[i], (float)self->options->result_share, NULL);
    mean.value += loss.value / HELD_OUT;
    mean.move += loss.move / HELD_OUT;
  }
  return mean;
}

static void report(const Trainer *self, uint64_t percent) {
  const DamaLoss seen = mean_loss(self, self->count - HELD_OUT);
  const DamaLoss unseen = mean_loss(self, self->count);
  printf("%3" PRIu64 "%%  loss %.5f, held out %.5f; of moves %.3f, held out %.3f\n", percent,
         seen.value, unseen.value, seen.move, unseen.move);
}

static void fit(Trainer *self) {
  const uint64_t steps = (uint64_t)(self->options->millions * 1e6) / BATCH / REPORTS * REPORTS;
  dama_model_flatten(self->model, self->flat);
  report(self, 0);
  for (uint64_t step = 1; step <= steps; step++) {
    add_batch(self, step);
    const double warm_up = MIN(1.0, (double)step / 200);
    take_step(self, (float)(self->options->rate * warm_up * (1.002 - (double)step / steps)));
    if (step % (steps / REPORTS) == 0)
      report(self, 100 * step / steps);
  }
}

/* The logits that one man is worth in level middle games, on average. */
static double measure_man(const Trainer *self) {
  double sum = 0;
  double count = 0;
  for (size_t i = 0; i < HELD_OUT; i++) {
    const DamaSample *sample = &self->samples[self->count + i];
    const DamaBoard board = sample->board;
    if (board.kings || dama_count(board.us) != dama_count(board.them) || dama_count(board.us) < 8 ||
        ABS(sample->logit) > DAMA_SAMPLE_LOGIT / 2 || sample->result == DAMA_SAMPLE_DETOUR)
      continue;
    const float level = dama_model_logit(self->flat, board, sample->rules);
    DAMA_FOR_EACH_SQUARE (man, board.them) {
      const DamaBoard ahead = {board.us, board.them ^ dama_bit(man), 0};
      sum += dama_model_logit(self->flat, ahead, sample->rules) - level;
      count++;
    }
  }
  return sum > 0 ? sum / count : 1;
}

static bool train(const Options *options, const DamaWeights *start, const GArray *samples,
                  GError **error) {
  Trainer self = {options,
                  (const DamaSample *)samples->data,
                  samples->len - HELD_OUT,
                  dama_model_new(),
                  dama_model_new(),
                  dama_model_new(),
                  dama_model_new(),
                  dama_model_new()};
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  dama_model_randomise(self.model, random);
  if (start)
    dama_model_restore(self.model, start);
  fit(&self);

  g_autoptr(DamaWeights) weights = dama_weights_new();
  dama_model_quantise(self.flat, weights);
  const double man = measure_man(&self);
  weights->linear.score_per_logit = (int16_t)lround(100 / MAX(man, 0.1));
  printf("%u positions; a man is worth %.2f logits\n", samples->len, man);
  DamaModel *models[] = {self.model, self.flat, self.gradient, self.momentum, self.variance};
  for (size_t i = 0; i < G_N_ELEMENTS(models); i++)
    g_aligned_free(models[i]);
  return dama_weights_write(weights, options->output, error);
}

/* Logistic regression of results on the search's logits, by Newton's method. Returns how many of
 * those make one logit of the results. */
static double fit_curve(const GArray *samples, DamaRules rules) {
  double slope = 0.001;
  for (int32_t round = 0; round < 12; round++) {
    double first = 0;
    double second = 1;
    for (size_t i = 0; i < samples->len; i++) {
      const DamaSample *sample = &g_array_index(samples, DamaSample, i);
      if (sample->rules != rules || sample->result == DAMA_SAMPLE_DETOUR ||
          ABS(sample->logit) == DAMA_SAMPLE_PROVEN)
        continue;
      const double chance = 1 / (1 + exp(-slope * sample->logit));
      first += (chance - (sample->result + 1) / 2.0) * sample->logit;
      second += chance * (1 - chance) * sample->logit * sample->logit;
    }
    slope -= first / second;
  }
  return 1 / (slope * DAMA_SAMPLE_LOGIT);
}

int main(int argc, char **argv) {
  Options options = {.millions = 50, .rate = 0.0015, .result_share = 0.1, .foresight = 0.88};
  const GOptionEntry entries[] = {
      {"output", 0, 0, G_OPTION_ARG_FILENAME, &options.output, "The weights to write", "FILE"},
      {"from", 0, 0, G_OPTION_ARG_FILENAME, &options.from,
       "The weights to start from; with --curve, those that played", "FILE"},
      {"millions", 0, 0, G_OPTION_ARG_DOUBLE, &options.millions, "Of samples to draw", "X"},
      {"rate", 0, 0, G_OPTION_ARG_DOUBLE, &options.rate, "The first learning rate", "X"},
      {"result-share", 0, 0, G_OPTION_ARG_DOUBLE, &options.result_share,
       "The weight of a game's result against the search's score", "X"},
      {"foresight", 0, 0, G_OPTION_ARG_DOUBLE, &options.foresight,
       "The weight of later positions' scores, from 0 to 1", "X"},
      {"curve", 0, 0, G_OPTION_ARG_NONE, &options.curve, "Fit the winning chances", NULL},
      {NULL}};
  g_autoptr(GOptionContext) context = g_option_context_new("DATA-FILE...");
  g_option_context_add_main_entries(context, entries, NULL);
  g_autoptr(GError) error = NULL;
  g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(DamaSample));
  bool good = g_option_context_parse(context, &argc, &argv, &error) && options.millions >= 0.1 &&
              (options.curve ? options.from : options.output);
  g_autoptr(DamaWeights) start = NULL;
  if (good && options.from) {
    start = dama_weights_read(options.from, &error);
    good = start != NULL;
  }
  for (int i = 1; good && i < argc; i++)
    good = read_samples(argv[i], samples, &error);
  if (good && samples->len < 2 * HELD_OUT) {
    g_set_error(&error, G_FILE_ERROR, G_FILE_ERROR_INVAL, "Fewer than %d positions", 2 * HELD_OUT);
    good = false;
  }

  for (DamaRules rules = 0; good && options.curve && rules <= DAMA_RULES_TOURNAMENT; rules++)
    printf("%s: chance = 1 / (1 + exp(-score / %.0f))\n", dama_rules_name(rules),
           fit_curve(samples, rules) * start->linear.score_per_logit);
  if (good && !options.curve)
    add_foresight(samples, options.foresight);
  good = good && (options.curve || train(&options, start, samples, &error));
  if (!good)
    g_printerr("%s\n", error ? error->message : "See --help");
  g_free(options.output);
  g_free(options.from);
  return !good;
}
