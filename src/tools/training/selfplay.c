/* Plays the engine against itself, with each way of crowning in turn, and appends the positions to
 * a data file. Run again with the same file, it goes on where it was. */
#include "engine/builtin.h"
#include "engine/tuning.h"
#include "rules/generator.h"
#include "tools/training/sample.h"
#include "tools/training/weights-file.h"

#include <stdio.h>
#include <unistd.h>

enum { MAX_PLIES = 400, IDLE_LIMIT = 30, HOPELESS_LOGITS = 5, HOPELESS_PLIES = 4 };

/* One position in so many gets a detour of up to so many moves, unless its game is decided. */
enum { DETOUR_EVERY = 3, DETOUR_MOVES = 3, DETOUR_NODES = 1000, DECIDED_LOGITS = 3 };

typedef struct {
  DamaEngine *engine;
  GRand *random;
  uint64_t nodes;
  int32_t score_per_logit;
  DamaPosition history[MAX_PLIES + 1];
  size_t plies;
  DamaSample samples[2 * MAX_PLIES];
  size_t sample_count;
} Game;

static DamaSquare random_square(GRand *random, DamaBitboard set) {
  for (int32_t skip = g_rand_int_range(random, 0, dama_count(set)); skip > 0; skip--)
    set &= set - 1;
  return dama_first_square(set);
}

/* Mostly the usual start, but also handicaps, thinned ranks and scattered endings, which people
 * reach and the engine alone would not. */
static DamaPosition choose_start(GRand *random, DamaRules rules) {
  DamaPosition position = dama_position_start(rules);
  const int32_t kind = g_rand_int_range(random, 0, 100);
  const int32_t each = kind < 12 ? g_rand_int_range(random, 2, 8) : g_rand_int_range(random, 7, 16);
  if (kind < 12)
    position.pieces[DAMA_WHITE] = position.pieces[DAMA_BLACK] = 0;
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK && kind < 30; side++) {
    const int32_t count = each + (g_rand_int_range(random, 0, 3) == 0);
    while (dama_count(position.pieces[side]) > count)
      position.pieces[side] ^= dama_bit(random_square(random, position.pieces[side]));
    while (dama_count(position.pieces[side]) < count) {
      const bool king = g_rand_int_range(random, 0, 5) == 0;
      const DamaBitboard room = ~dama_position_occupied(&position) & ~dama_far_rank(side);
      const DamaBitboard piece = dama_bit(random_square(random, room));
      position.pieces[side] |= piece;
      position.kings |= king ? piece : 0;
    }
  }
  return position;
}

/* A random move, which mostly offers a capture if `offers`, and otherwise mostly does not. */
static DamaMove random_move(GRand *random, const DamaPosition *position, const DamaMoveList *legal,
                            bool offers) {
  for (int32_t tries = 1;; tries++) {
    const DamaMove move = legal->moves[g_rand_int_range(random, 0, (int32_t)legal->count)];
    const DamaPosition next = dama_play(position, move);
    if (tries == 3 || (dama_capturers(dama_board_of(&next)) != 0) == offers)
      return move;
  }
}

static void add_sample(Game *game, const DamaPosition *position, const DamaLine *line,
                       int8_t result) {
  const int32_t logit = ABS(line->score) > DAMA_SCORE_PROVEN
                            ? (line->score > 0 ? 1 : -1) * DAMA_SAMPLE_PROVEN
                            : line->score * DAMA_SAMPLE_LOGIT / game->score_per_logit;
  const DamaMove move = dama_move_orient(line->moves[0], position->turn);
  game->samples[game->sample_count++] = (DamaSample){
      dama_board_of(position), logit, move.from, move.to, result, position->rules, game->plies};
}

/* Good players give pieces away only when it works. From their games alone, the network would learn
 * that being behind is good. */
static void add_detour(Game *game, const DamaSample *start) {
  DamaPosition position = dama_board_position(start->board, DAMA_WHITE, start->rules);
  int32_t moves = g_rand_int_range(game->random, 1, DETOUR_MOVES + 1);
  while (!dama_outcome(&position, 1, NULL)) {
    DAMA_LEGAL_MOVES(legal, &position);
    if (!legal.moves[0].captured && moves-- == 0) {
      DamaSearchResult result;
      dama_engine_search(game->engine, &(DamaSearchRequest){&position, 1, {.nodes = DETOUR_NODES}},
                         NULL, NULL, NULL, &result);
      add_sample(game, &position, &result.lines[0], DAMA_SAMPLE_DETOUR);
      return;
    }
    position = dama_play(&position, random_move(game->random, &position, &legal, true));
  }
}

/* Returns the result for White. */
static int32_t play(Game *game, DamaRules rules) {
  const size_t random_plies = g_rand_int_range(game->random, 4, 15);
  const bool play_out = g_rand_int_range(game->random, 0, 8) == 0;
  int32_t idle = 0;
  int32_t lead = 0; /* plies for which White, or if negative Black, has been far ahead */
  game->history[0] = choose_start(game->random, rules);
  game->sample_count = 0;
  dama_engine_clear(game->engine);
  for (game->plies = 0; game->plies < MAX_PLIES && idle < IDLE_LIMIT; game->plies++) {
    const DamaPosition *position = &game->history[game->plies];
    const int32_t sign = position->turn == DAMA_WHITE ? 1 : -1;
    DamaLine exact;
    if (dama_engine_probe(game->engine, position, &exact))
      return sign * ((exact.score > 0) - (exact.score < 0));
    if (dama_outcome(game->history, game->plies + 1, NULL))
      return 0;

    DAMA_LEGAL_MOVES(legal, position);
    DamaMove move = legal.moves[0];
    if (game->plies < random_plies) {
      move = random_move(game->random, position, &legal, false);
    } else if (legal.count > 1) {
      const DamaSearchRequest request = {
          game->history, game->plies + 1, {.nodes = 8 * game->nodes, .enough_nodes = game->nodes}};
      DamaSearchResult result;
      dama_engine_search(game->engine, &request, NULL, NULL, NULL, &result);
      const DamaLine *line = &result.lines[0];
      move = line->moves[0];
      if (line->proof == DAMA_PROOF_DRAW)
        return 0;
      if (!move.captured)
        add_sample(game, position, line, 0);
      const int32_t leader = sign * (line->score > 0 ? 1 : -1);
      lead = ABS(line->score) > HOPELESS_LOGITS * game->score_per_logit ? lead + leader : 0;
      if (line->proof || (!play_out && ABS(lead) >= HOPELESS_PLIES))
        return leader;
    }
    idle = dama_move_is_progress(position, move) ? 0 : idle + 1;
    game->history[game->plies + 1] = dama_play(position, move);
  }
  return 0;
}

static bool fill(Game *game, FILE *out, int64_t wanted, uint32_t seed) {
  /* A run that was killed can have left part of a sample. */
  fseeko(out, 0, SEEK_END);
  int64_t count = ftello(out) / (off_t)sizeof(DamaSample);
  if (ftruncate(fileno(out), count * (off_t)sizeof(DamaSample)) != 0)
    return false;
  const uint32_t seeds[] = {seed, (uint32_t)count};
  g_rand_set_seed_array(game->random, seeds, G_N_ELEMENTS(seeds));
  for (uint32_t number = 0; count < wanted; number++) {
    const int32_t result = play(game, number % 2 ? DAMA_RULES_TOURNAMENT : DAMA_RULES_CASUAL);
    for (size_t i = 0, played = game->sample_count; i < played; i++) {
      DamaSample *sample = &game->samples[i];
      sample->result = (int8_t)(sample->ply % 2 ? -result : result);
      if (i % DETOUR_EVERY == 0 && ABS(sample->logit) <= DECIDED_LOGITS * DAMA_SAMPLE_LOGIT)
        add_detour(game, sample);
    }
    if (fwrite(game->samples, sizeof(DamaSample), game->sample_count, out) != game->sample_count)
      return false;
    count += (int64_t)game->sample_count;
  }
  return true;
}

int main(int argc, char **argv) {
  g_autofree char *weights_path = NULL;
  g_autofree char *tables_dir = NULL;
  gint64 positions = 1000000;
  int nodes = 500;
  int seed = 1;
  const GOptionEntry options[] = {
      {"weights", 0, 0, G_OPTION_ARG_FILENAME, &weights_path, "Instead of the built-in", "FILE"},
      {"tables", 0, 0, G_OPTION_ARG_FILENAME, &tables_dir, "Endgame tables", "DIR"},
      {"positions", 0, 0, G_OPTION_ARG_INT64, &positions, "How many the file should hold", "N"},
      {"nodes", 0, 0, G_OPTION_ARG_INT, &nodes, "Begin no new depth past these", "N"},
      {"seed", 0, 0, G_OPTION_ARG_INT, &seed, "Give each file its own", "N"},
      {NULL}};
  g_autoptr(GOptionContext) context = g_option_context_new("DATA-FILE");
  g_option_context_add_main_entries(context, options, NULL);
  g_autoptr(GError) error = NULL;
  const bool good = g_option_context_parse(context, &argc, &argv, &error) && argc == 2 && nodes > 0;
  g_autoptr(DamaWeights) read =
      good && weights_path ? dama_weights_read(weights_path, &error) : NULL;
  if (!good || error) {
    g_printerr("%s\n", error ? error->message : "See --help");
    return 2;
  }

  g_autoptr(DamaEngine) engine =
      dama_engine_new(&(DamaEngineOptions){.hash_mb = 1, .tables_dir = tables_dir});
  g_autoptr(GRand) random = g_rand_new();
  const DamaWeights *weights = read ? read : dama_builtin_weights;
  dama_engine_set_weights(engine, weights);
  Game game = {engine, random, nodes, weights->linear.score_per_logit};
  FILE *out = fopen(argv[1], "ab");
  const bool filled = out && fill(&game, out, positions, seed);
  if (!out || fclose(out) != 0 || !filled) {
    perror(argv[1]);
    return 1;
  }
  return 0;
}
