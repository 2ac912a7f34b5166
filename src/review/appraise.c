#include "review/appraise.h"

/* The engine needs no help with a single sacrifice, nor with an even exchange unless it is long. */
enum { EASY_SACRIFICES = 1, LONG_EXCHANGE = 4 };
enum { MAX_GAIN = 6, HUNT_MOVES = 10000, MAX_LEAVES = 16, LEAF_NODES = 4000 };

typedef struct {
  const DamaAppraiser *appraiser;
  uint32_t depth;
  uint64_t leaf_nodes;
  uint32_t leaves; /* that may still be searched */
  DamaHunt hunt;
} Valuer;

DamaAppraiser dama_appraiser_new(uint32_t hash_mb) {
  return (DamaAppraiser){dama_engine_new(&(DamaEngineOptions){.hash_mb = hash_mb}),
                         g_new0(DamaShotMemory, 1)};
}

void dama_appraiser_free(DamaAppraiser *self) {
  dama_engine_free(self->engine);
  g_free(self->memory);
}

void dama_appraiser_forget(const DamaAppraiser *self) {
  dama_engine_clear(self->engine);
  memset(self->memory, 0, sizeof *self->memory);
}

DamaAppraiser dama_appraiser_at(const DamaAppraiser *self, const DamaPosition *position) {
  return (DamaAppraiser){self->engine, self->memory, position, 1, self->stop};
}

static void keep_finished_depth(const DamaSearchResult *so_far, void *data) {
  *(DamaSearchResult *)data = *so_far;
}

DamaLine dama_appraise_plainly(const DamaAppraiser *self, const DamaMove *only, size_t only_count,
                               uint32_t *depth, uint64_t nodes) {
  const DamaSearchRequest request = {
      .history = self->history,
      .history_count = self->count,
      .limits = {.depth = *depth, .nodes = 2 * nodes, .enough_nodes = nodes / 2},
      .only = only,
      .only_count = only_count,
  };
  DamaSearchResult result;
  DamaSearchResult finished = {0};
  dama_engine_search(self->engine, &request, self->stop, keep_finished_depth, &finished, &result);
  if (finished.depth > 0)
    *depth = finished.depth;
  return finished.line_count > 0 ? finished.lines[0] : result.lines[0];
}

/* Turns a line into that of the move before it. */
static void prepend(DamaLine *line, DamaMove move) {
  line->length = MIN(line->length + 1, DAMA_MAX_LINE_PLIES);
  memmove(line->moves + 1, line->moves, (line->length - 1) * sizeof move);
  line->moves[0] = move;
  line->score = -line->score;
  if (line->proof == DAMA_PROOF_WIN || line->proof == DAMA_PROOF_LOSS) {
    line->proof = line->proof == DAMA_PROOF_WIN ? DAMA_PROOF_LOSS : DAMA_PROOF_WIN;
    line->score += line->proof == DAMA_PROOF_WIN ? -1 : 1;
    line->plies++;
  }
}

static bool value_leaf(Valuer *self, const DamaPosition *position, const DamaMove *only,
                       DamaLine *line) {
  if (self->leaves == 0 || dama_outcome(position, 1, NULL) != DAMA_OUTCOME_NONE)
    return false;
  self->leaves--;
  const DamaAppraiser leaf = dama_appraiser_at(self->appraiser, position);
  uint32_t depth = self->depth;
  *line = dama_appraise_plainly(&leaf, only, only ? 1 : 0, &depth, self->leaf_nodes);
  return true;
}

/* The line of a shot against its best defence. */
static bool value_shot(Valuer *self, const DamaPosition *position, DamaMove move,
                       uint32_t sacrifices, DamaLine *line) {
  const DamaPosition offered = dama_play(position, move);
  DAMA_LEGAL_MOVES(replies, &offered);
  if (sacrifices <= EASY_SACRIFICES || replies.count == 0 || !replies.moves[0].captured)
    return value_leaf(self, position, &move, line);
  for (size_t i = 0; i < replies.count; i++) {
    const DamaPosition taken = dama_play(&offered, replies.moves[i]);
    DamaMove next;
    DamaLine rest;
    const int32_t left = dama_material_lead(&taken) < self->hunt.goal
                             ? dama_shot_find(&self->hunt, &taken, &next)
                             : 0;
    if (!(left > EASY_SACRIFICES ? value_shot(self, &taken, next, left, &rest)
                                 : value_leaf(self, &taken, NULL, &rest)))
      return false;
    prepend(&rest, replies.moves[i]);
    prepend(&rest, move);
    if (i == 0 || rest.score < line->score)
      *line = rest;
  }
  return true;
}

static bool works(Valuer *self, const DamaPosition *position, DamaMove move, int32_t gain,
                  uint32_t sacrifices) {
  self->hunt = (DamaHunt){self->appraiser->memory, dama_material_lead(position) + gain, HUNT_MOVES};
  return dama_shot_works(&self->hunt, position, move, sacrifices);
}

/* Replaces `best` by any shot that begins with `move` and is worth more. It values the greatest
 * gain of each number of sacrifices, wherever one more sacrifice gains more. */
static bool try_shots(Valuer *self, const DamaPosition *position, DamaMove move, DamaLine *best) {
  bool improved = false;
  int32_t gain = -1;
  for (uint32_t sacrifices = EASY_SACRIFICES; sacrifices <= DAMA_MAX_SACRIFICES; sacrifices++) {
    const int32_t before = gain;
    while (gain < MAX_GAIN && works(self, position, move, gain + 1, sacrifices))
      gain++;
    if (gain == before || sacrifices == EASY_SACRIFICES || (!gain && sacrifices < LONG_EXCHANGE))
      continue;
    self->hunt =
        (DamaHunt){self->appraiser->memory, dama_material_lead(position) + gain, 2 * HUNT_MOVES};
    DamaLine line;
    if (value_shot(self, position, move, sacrifices, &line) && line.score > best->score) {
      *best = line;
      improved = true;
    }
  }
  return improved;
}

static bool try_all_shots(Valuer valuer, const DamaPosition *position, const DamaMove *moves,
                          size_t count, DamaLine *best) {
  bool improved = false;
  for (size_t i = 0; i < count; i++) {
    valuer.leaves = MAX_LEAVES;
    improved |= try_shots(&valuer, position, moves[i], best);
  }
  return improved;
}

/* Replaces `line` if its first move allows a shot that makes it worse. */
static void refute(Valuer valuer, const DamaPosition *position, DamaLine *line) {
  const DamaMove move = line->moves[0];
  const DamaPosition after = dama_play(position, move);
  DAMA_LEGAL_MOVES(replies, &after);
  DamaLine reply = {.score = -line->score};
  if (line->proof == DAMA_PROOF_NONE &&
      try_all_shots(valuer, &after, replies.moves, replies.count, &reply)) {
    prepend(&reply, move);
    *line = reply;
  }
}

bool dama_leave_out_move(DamaMoveList *list, DamaMove move) {
  const size_t count = list->count;
  list->count = 0;
  for (size_t i = 0; i < count; i++)
    if (!dama_move_equal(list->moves[i], move))
      list->moves[list->count++] = list->moves[i];
  return list->count < count;
}

/* A shot that only deepens a line which the engine saw changes little, and is no alarm. */
enum { ALARM = 30, MAX_RETRIES = 12 };
/* Past this score no shot changes the outcome, and kings make the hunt slow. */
enum { DECIDED = 700 };

DamaLine dama_appraise(const DamaAppraiser *self, const DamaMove *only, size_t only_count,
                       uint32_t *depth, uint64_t nodes) {
  const DamaPosition *position = &self->history[self->count - 1];
  DAMA_LEGAL_MOVES(moves, position);
  if (only_count > 0) {
    memcpy(moves.moves, only, only_count * sizeof *only);
    moves.count = only_count;
  }
  DamaLine line = dama_appraise_plainly(self, moves.moves, moves.count, depth, nodes);
  if (line.proof != DAMA_PROOF_NONE || ABS(line.score) > DECIDED)
    return line;
  const Valuer valuer = {self, *depth, MAX(nodes / 8, LEAF_NODES)};
  DamaLine best = {.score = -DAMA_SCORE_WIN - 1};
  try_all_shots(valuer, position, moves.moves, moves.count, &best);

  for (uint32_t tries = 0; line.score > best.score; tries++) {
    const int32_t hoped = line.score;
    refute(valuer, position, &line);
    if (line.score > best.score)
      best = line;
    dama_leave_out_move(&moves, line.moves[0]);
    if (hoped - line.score < ALARM || moves.count == 0 || tries == MAX_RETRIES)
      break;
    uint32_t again = *depth;
    line = dama_appraise_plainly(self, moves.moves, moves.count, &again, nodes / 4);
  }
  return best;
}
