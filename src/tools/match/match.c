/* Plays two players against each other, each opening once with either colour. */
#include "rules/generator.h"
#include "tools/match/contestant.h"
#include "tools/match/statistics.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>

enum {
  MAX_PLIES = 1000,
  IDLE_LIMIT = 80, /* the game has no move limit, but a match needs one */
  DECIDED_SCORE = 400,
  DECIDED_PLIES = 6,
  LEVEL_SCORE = 20,
  LEVEL_IDLE_PLIES = 16,
  TEST_ELO = 10,
};

typedef struct {
  DamaContestant *contestants[2];
  gboolean adjudicate;
  DamaPosition history[MAX_PLIES + 1];
  DamaMove moves[MAX_PLIES];
  uint32_t games[3]; /* the first player's losses, draws and wins */
  uint32_t time_losses[2];
  DamaPairCounts tally;
} Match;

/* Random plies that neither make nor offer a capture. In some positions every move offers one, so
 * many misses start it afresh. */
static DamaPosition make_opening(GRand *random, DamaRules rules, int32_t plies) {
  enum { MOST_MISSES = 200 };
  DamaPosition position = dama_position_start(rules);
  for (int32_t ply = 0, misses = 0; ply < plies;) {
    DAMA_LEGAL_MOVES(legal, &position);
    const DamaPosition next =
        dama_play(&position, legal.moves[g_rand_int_range(random, 0, (int32_t)legal.count)]);
    if (!dama_capturers(dama_board_of(&next))) {
      position = next;
      ply++;
    } else if (++misses == MOST_MISSES) {
      position = dama_position_start(rules);
      ply = misses = 0;
    }
  }
  return position;
}

/* From `history[0]`, with the first player as `own`. Returns its half points, or -1 for an error.
 */
static int32_t play_game(Match *self, DamaSide own, GError **error) {
  DamaLimits limits[2] = {dama_contestant_limits(self->contestants[0]),
                          dama_contestant_limits(self->contestants[1])};
  int32_t idle = 0;
  int32_t lead = 0;
  for (size_t plies = 0; plies < MAX_PLIES && idle < IDLE_LIMIT; plies++) {
    const DamaPosition *position = &self->history[plies];
    DamaSide winner = DAMA_WHITE;
    const DamaOutcome outcome = dama_outcome(self->history, plies + 1, &winner);
    if (outcome == DAMA_OUTCOME_NO_PIECES || outcome == DAMA_OUTCOME_BLOCKED)
      return winner == own ? 2 : 0;
    if (outcome != DAMA_OUTCOME_NONE)
      return 1;

    const size_t seat = position->turn != own;
    DamaLimits *clock = &limits[seat];
    DAMA_LEGAL_MOVES(legal, position);
    DamaMove move = legal.moves[0];
    if (legal.count > 1 || clock->clock_ms) {
      const int64_t start = g_get_monotonic_time();
      int32_t score = 0;
      if (!dama_contestant_choose(self->contestants[seat], self->history, self->moves, plies,
                                  *clock, &move, &score, error))
        return -1;
      if (clock->clock_ms) {
        clock->clock_ms -= (g_get_monotonic_time() - start + 999) / 1000;
        if (clock->clock_ms <= 0) {
          self->time_losses[seat]++;
          return seat ? 2 : 0;
        }
        clock->clock_ms += clock->increment_ms;
      }
      lead = ABS(score) < DECIDED_SCORE ? 0 : lead + ((score > 0) == (seat == 0) ? 1 : -1);
      if (self->adjudicate && ABS(lead) >= DECIDED_PLIES)
        return lead > 0 ? 2 : 0;
      if (self->adjudicate && idle >= LEVEL_IDLE_PLIES && ABS(score) <= LEVEL_SCORE)
        return 1;
    }
    idle = dama_move_is_progress(position, move) ? 0 : idle + 1;
    self->moves[plies] = move;
    self->history[plies + 1] = dama_play(position, move);
  }
  return 1;
}

static bool play_pair(Match *self, GRand *random, DamaRules rules, int32_t opening_plies,
                      GError **error) {
  self->history[0] = make_opening(random, rules, opening_plies);
  int32_t half_points = 0;
  for (DamaSide own = DAMA_WHITE; own <= DAMA_BLACK; own++) {
    for (size_t seat = 0; seat < 2; seat++)
      dama_contestant_begin_game(self->contestants[seat], rules, g_rand_int(random));
    const int32_t result = play_game(self, own, error);
    if (result < 0)
      return false;
    self->games[result]++;
    half_points += result;
  }
  self->tally.pairs[half_points]++;
  return true;
}

static void print_standing(const Match *self, FILE *out) {
  const DamaEstimate estimate = dama_pairs_estimate(&self->tally);
  fprintf(out, "+%u =%u -%u  %.1f%%  Elo %+.0f [%+.0f, %+.0f]  lost on time %u:%u\n",
          self->games[2], self->games[1], self->games[0], 100 * estimate.score, estimate.elo,
          estimate.elo_low, estimate.elo_high, self->time_losses[0], self->time_losses[1]);
}

typedef struct {
  int pairs;
  int seed;
  int opening_plies;
  double elo0;
  double elo1;
  char *rules;
} Options;

static bool play_match(Match *self, const Options *options, GError **error) {
  DamaRules rules = DAMA_RULES_TOURNAMENT;
  const bool both = !g_strcmp0(options->rules, "both");
  if (options->rules && !both && !dama_rules_parse(options->rules, &rules)) {
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "Unknown rules: %s",
                options->rules);
    return false;
  }
  g_autoptr(GRand) random = g_rand_new_with_seed(options->seed);
  double ratio = 0;
  for (int pair = 1; pair <= options->pairs && fabs(ratio) < DAMA_DECISIVE_RATIO; pair++) {
    if (!play_pair(self, random,
                   !both      ? rules
                   : pair % 2 ? DAMA_RULES_TOURNAMENT
                              : DAMA_RULES_CASUAL,
                   options->opening_plies, error))
      return false;
    ratio = dama_pairs_likelihood_ratio(&self->tally, options->elo0, options->elo1);
    if (pair % 50 == 0 && pair < options->pairs)
      print_standing(self, stderr);
  }
  print_standing(self, stdout);
  printf("Processor time a move: %.2f ms and %.2f ms\n",
         dama_contestant_cpu_ms(self->contestants[0]),
         dama_contestant_cpu_ms(self->contestants[1]));
  if (options->elo0 != options->elo1)
    printf("SPRT of %g against %g Elo: %s (log-likelihood ratio %.2f)\n", options->elo1,
           options->elo0,
           fabs(ratio) < DAMA_DECISIVE_RATIO ? "undecided"
           : ratio > 0                       ? "elo1 accepted"
                                             : "elo0 accepted",
           ratio);
  return true;
}

int main(int argc, char **argv) {
  g_autofree Match *match = g_new0(Match, 1);
  Options options = {.seed = 1, .opening_plies = 8};
  const GOptionEntry entries[] = {
      {"pairs", 0, 0, G_OPTION_ARG_INT, &options.pairs,
       "Play this many openings; without it, an SPRT decides when to stop", "N"},
      {"rules", 0, 0, G_OPTION_ARG_STRING, &options.rules,
       "A rule set, or both ways of crowning in turn", "RULES"},
      {"seed", 0, 0, G_OPTION_ARG_INT, &options.seed, "For openings and levels", "N"},
      {"opening", 0, 0, G_OPTION_ARG_INT, &options.opening_plies, "Random plies, up to 16", "N"},
      {"elo0", 0, 0, G_OPTION_ARG_DOUBLE, &options.elo0, "The SPRT's lower hypothesis; 0", "ELO"},
      {"elo1", 0, 0, G_OPTION_ARG_DOUBLE, &options.elo1,
       "Its upper one; 10 more, or with --pairs no test", "ELO"},
      {"adjudicate", 0, 0, G_OPTION_ARG_NONE, &match->adjudicate,
       "End games early on the players' scores", NULL},
      {NULL}};
  g_autoptr(GOptionContext) context = g_option_context_new("PLAYER PLAYER");
  g_option_context_add_main_entries(context, entries, NULL);
  g_option_context_set_description(context, DAMA_CONTESTANT_HELP);
  g_autoptr(GError) error = NULL;
  signal(SIGPIPE, SIG_IGN);
  bool good = g_option_context_parse(context, &argc, &argv, &error) && argc == 3 &&
              options.opening_plies <= 16;
  if (!options.pairs && options.elo1 == 0)
    options.elo1 = options.elo0 + TEST_ELO;
  if (!options.pairs)
    options.pairs = INT32_MAX - 1;
  for (size_t seat = 0; good && seat < 2; seat++) {
    match->contestants[seat] = dama_contestant_new(argv[1 + seat], &error);
    good = match->contestants[seat] != NULL;
  }
  good = good && play_match(match, &options, &error);
  if (!good)
    g_printerr("%s\n", error ? error->message : "See --help");
  for (size_t seat = 0; seat < 2; seat++)
    g_clear_pointer(&match->contestants[seat], dama_contestant_free);
  g_free(options.rules);
  return !good;
}
