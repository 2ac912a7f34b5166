#include "tools/puzzles/mine.h"

#include "engine/levels.h"
#include "review/shot.h"
#include "tools/puzzles/examine.h"
#include "tools/puzzles/twins.h"

#include <stdio.h>

/* Endings, and then combinations of one sacrifice to five and more. */
enum { KINDS = 6 };
static const uint32_t shares[KINDS] = {40, 140, 170, 130, 55, 35};

/* Middling players make natural positions, and leave combinations in them. */
enum { LOW_LEVEL = 2, HIGH_LEVEL = 4, MAX_PLIES = 200, OPENING_PLIES = 10, GLANCE_NODES = 6000 };
enum { DECIDED_LEAD = 3, GAIN = 2, HUNT_MOVES = 3000 };

typedef struct {
  const DamaAppraiser *appraiser;
  GRand *random;
  GArray *puzzles;
  uint32_t counts[KINDS];
} Miner;

static uint32_t kind_of(bool ending, uint32_t sacrifices) {
  return ending ? 0 : MIN(sacrifices, KINDS - 1);
}

static bool is_wanted(const Miner *self, uint32_t kind) {
  return self->counts[kind] < shares[kind];
}

static bool wants_combinations(const Miner *self) {
  for (uint32_t kind = 1; kind < KINDS; kind++)
    if (is_wanted(self, kind))
      return true;
  return false;
}

static bool find_first_move(Miner *self, const DamaPosition *position, bool ending,
                            DamaMove *first) {
  if (!ending) {
    DamaHunt hunt = {self->appraiser->memory, dama_material_lead(position) + GAIN, HUNT_MOVES};
    const int32_t sacrifices = dama_shot_find(&hunt, position, first);
    return sacrifices > 0 && is_wanted(self, kind_of(false, sacrifices));
  }
  const DamaSearchRequest glance = {position, 1, {.nodes = GLANCE_NODES}};
  DamaSearchResult result;
  dama_engine_search(self->appraiser->engine, &glance, NULL, NULL, NULL, &result);
  *first = result.lines[0].moves[0];
  return result.lines[0].proof == DAMA_PROOF_WIN;
}

static bool try_position(Miner *self, const DamaPosition *position, bool ending) {
  DAMA_LEGAL_MOVES(legal, position);
  DamaPuzzle puzzle = {.position = *position};
  DamaMove first;
  if (legal.count < 3 || legal.moves[0].captured ||
      !find_first_move(self, position, ending, &first) ||
      dama_puzzle_has_twin(&puzzle, self->puzzles, self->puzzles->len) ||
      !dama_puzzle_compose(self->appraiser, position, first, &puzzle) ||
      dama_puzzle_has_twin(&puzzle, self->puzzles, self->puzzles->len))
    return false;
  self->counts[kind_of(puzzle.ending, puzzle.sacrifices)]++;
  g_array_append_val(self->puzzles, puzzle);
  return true;
}

/* A game gives at most one combination and one ending, since its positions resemble each other. */
static void play_game(Miner *self) {
  DamaPosition history[MAX_PLIES + 1] = {dama_position_start(g_rand_boolean(self->random))};
  const uint32_t level = g_rand_int_range(self->random, LOW_LEVEL, HIGH_LEVEL + 1);
  bool seeks[2] = {wants_combinations(self), is_wanted(self, 0)};
  for (size_t ply = 0; ply < MAX_PLIES && (seeks[false] || seeks[true]); ply++) {
    const DamaPosition *position = &history[ply];
    const int32_t lead = dama_count(position->pieces[0]) - dama_count(position->pieces[1]);
    if (dama_outcome(history, ply + 1, NULL) != DAMA_OUTCOME_NONE || ABS(lead) > DECIDED_LEAD)
      return;
    const bool ending = dama_count(dama_position_occupied(position)) <= DAMA_ENDING_PUZZLE_PIECES;
    if (ply >= OPENING_PLIES && seeks[ending] && (ending || ABS(lead) <= 1) &&
        try_position(self, position, ending))
      seeks[ending] = false;

    const DamaSearchRequest request = {history, ply + 1, .strength = dama_level_strength(level),
                                       .seed = g_rand_int(self->random)};
    DamaSearchResult result;
    dama_engine_search(self->appraiser->engine, &request, NULL, NULL, NULL, &result);
    history[ply + 1] = dama_play(position, result.lines[0].moves[0]);
  }
}

void dama_puzzles_mine(const DamaAppraiser *appraiser, uint32_t seed, uint32_t games,
                       GArray *puzzles) {
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  Miner self = {appraiser, random, puzzles};
  for (guint i = 0; i < puzzles->len; i++) {
    const DamaPuzzle *puzzle = &g_array_index(puzzles, DamaPuzzle, i);
    self.counts[kind_of(puzzle->ending, puzzle->sacrifices)]++;
  }
  for (uint32_t game = 1; game <= games && (is_wanted(&self, 0) || wants_combinations(&self));
       game++) {
    play_game(&self);
    if (game % 100 == 0)
      fprintf(stderr, "%u games: %u endings; by sacrifices %u, %u, %u, %u, %u\n", game,
              self.counts[0], self.counts[1], self.counts[2], self.counts[3], self.counts[4],
              self.counts[5]);
  }
}
