/* Iterative deepening, and the best lines at the root. */
#include "engine/search.h"

enum { POLL_NODES = 1024, FIRST_WINDOW = 13, WINDOW_DEPTH = 4, FORCED_MOVE_DEPTH = 4 };

/* Hunts from the root begin after this depth, and go further while their share of the nodes is
 * small. */
enum { HUNT_DEPTH = 2, FIRST_SACRIFICES = 5, MOST_SACRIFICES = 17, HUNT_PERCENT = 55 };

typedef struct {
  DamaSearcher *searcher;
  DamaRootMove *moves; /* the best first */
  size_t count;
} Root;

void dama_line_set_score(DamaLine *line, int32_t score) {
  const bool proven = ABS(score) > DAMA_SCORE_PROVEN;
  line->score = score;
  line->proof = !proven ? DAMA_PROOF_NONE : score > 0 ? DAMA_PROOF_WIN : DAMA_PROOF_LOSS;
  line->plies = proven ? DAMA_SCORE_WIN - ABS(score) : 0;
}

static uint64_t count_nodes(DamaSearcher *self) {
  const uint64_t fresh = self->nodes - self->reported_nodes;
  self->reported_nodes = self->nodes;
  return atomic_fetch_add_explicit(&self->search->nodes, fresh, memory_order_relaxed) + fresh;
}

void dama_searcher_poll(DamaSearcher *self) {
  const DamaSearch *search = self->search;
  const uint64_t nodes = count_nodes(self);
  const uint64_t limit = search->limits.nodes;
  self->next_poll = self->nodes + (limit > nodes ? MIN(limit - nodes, POLL_NODES) : POLL_NODES);
  /* The first depth takes microseconds and gives a sound move, so it is let finish, unless a
   * composed position makes it take long. */
  if (!self->may_stop && self->nodes < 4 * POLL_NODES)
    return;
  self->stopped |= (limit && nodes >= limit) || atomic_load(&search->finished) ||
                   (search->stop && atomic_load(search->stop)) ||
                   dama_timing_is_over(&search->timing);
}

static void remember_game(DamaSearcher *self) {
  const DamaSearchRequest *request = self->search->request;
  const DamaPosition *now = self->search->position;
  const int32_t pieces = dama_count(dama_position_occupied(now));
  self->keys[DAMA_PAST_PLIES] = dama_board_key(dama_board_of(now), now->rules);
  int32_t idle = 0;
  for (; idle < DAMA_PAST_PLIES && (size_t)idle + 1 < request->history_count; idle++) {
    const DamaPosition *before = now - idle - 1;
    const DamaBitboard men_moved = (dama_position_occupied(before) & ~before->kings) ^
                                   (dama_position_occupied(before + 1) & ~before[1].kings);
    const bool sideways = !men_moved || (men_moved & men_moved >> 1);
    if (!sideways || dama_count(dama_position_occupied(before)) != pieces)
      break;
    self->keys[DAMA_PAST_PLIES - idle - 1] = dama_board_key(dama_board_of(before), now->rules);
  }
  self->frames[0].idle = idle;
}

/* A bias moves ordinary scores only. It keeps their order, so windows can be converted back. */
static int32_t add_bias(int32_t score, int32_t bias) {
  return ABS(score) > DAMA_SCORE_PROVEN / 2 ? score : score + bias;
}

static int32_t search_move(Root *root, DamaRootMove *move, int32_t depth, int32_t alpha,
                           int32_t beta) {
  DamaSearcher *self = root->searcher;
  const uint64_t nodes = self->nodes;
  const int32_t score = self->search->search_move(
      self, move->move, depth, add_bias(alpha, -move->bias), add_bias(beta, -move->bias));
  move->nodes += self->nodes - nodes;
  return add_bias(score, move->bias);
}

static void promote(Root *root, size_t from, size_t to) {
  if (from == to)
    return;
  const DamaRootMove move = root->moves[from];
  memmove(&root->moves[to + 1], &root->moves[to], (from - to) * sizeof move);
  root->moves[to] = move;
}

/* A move after the first is expected to fail, and another thread may have shown that it does. */
static int32_t search_later_move(Root *root, DamaRootMove *move, int32_t depth, int32_t alpha,
                                 int32_t beta) {
  _Atomic DamaCeiling *ceilings = root->searcher->search->ceilings;
  const DamaCeiling known = ceilings ? atomic_load(&ceilings[move->place]) : (DamaCeiling){0};
  if (known.depth >= depth && known.rank <= alpha)
    return known.rank;
  const int32_t rank = search_move(root, move, depth - 1, alpha, alpha + 1);
  if (rank > alpha)
    return search_move(root, move, depth - 1, alpha, beta);
  if (ceilings && !root->searcher->stopped && known.depth <= depth)
    atomic_store(&ceilings[move->place], ((DamaCeiling){(int16_t)depth, (int16_t)rank}));
  return rank;
}

/* Brings the best of the moves from `first` on to that place, if it is above `alpha`. A second
 * round takes those that another thread had claimed in the first. */
static int32_t search_window(Root *root, size_t first, int32_t depth, int32_t alpha, int32_t beta) {
  DamaSearcher *self = root->searcher;
  int32_t best = -DAMA_INFINITE;
  for (size_t i = first; i < root->count; i++)
    root->moves[i].searched = false;
  for (size_t round = 0; round < 2; round++)
    for (size_t i = first; i < root->count && alpha < beta; i++) {
      DamaRootMove *move = &root->moves[i];
      DamaClaims *claims = round == 0 && i > first ? self->search->claims : NULL;
      const uint64_t key = dama_mix(move->place + 1);
      if (move->searched || (claims && !dama_claim(claims, key)))
        continue;
      const int32_t rank = i == first ? search_move(root, move, depth - 1, alpha, beta)
                                      : search_later_move(root, move, depth, alpha, beta);
      if (claims)
        dama_claim_release(claims, key);
      if (self->stopped)
        return best;
      move->searched = true;
      best = MAX(best, rank);
      if (rank > alpha) {
        alpha = move->rank = rank;
        dama_line_set_score(&move->line, add_bias(rank, -move->bias));
        move->line.length = self->frames[0].line_length;
        memcpy(move->line.moves, self->frames[0].line, move->line.length * sizeof(DamaMove));
        promote(root, i, first);
      }
    }
  return best;
}

/* Tries a narrow window around the last score first. */
static void search_line(Root *root, size_t first, int32_t depth) {
  const int32_t guess = root->moves[first].rank;
  const bool narrow = depth >= WINDOW_DEPTH && ABS(guess) < DAMA_SCORE_PROVEN;
  int32_t width = FIRST_WINDOW + ABS(guess) / 16;
  int32_t alpha = narrow ? guess - width : -DAMA_INFINITE;
  int32_t beta = narrow ? guess + width : DAMA_INFINITE;
  for (;; width *= 2) {
    const int32_t best = search_window(root, first, depth, alpha, beta);
    if (root->searcher->stopped || (best > alpha && best < beta))
      break;
    if (best <= alpha)
      alpha = ABS(best - width) < DAMA_MAX_EVALUATION ? best - width : -DAMA_INFINITE;
    else
      beta = ABS(best + width) < DAMA_MAX_EVALUATION ? best + width : DAMA_INFINITE;
  }
  size_t place = first;
  while (!root->searcher->stopped && place > 0 &&
         root->moves[place - 1].rank < root->moves[first].rank)
    place--;
  promote(root, first, place);
}

static void publish(const Root *root, size_t lines, DamaSearchResult *result) {
  const DamaSearch *search = root->searcher->search;
  result->line_count = lines;
  for (size_t i = 0; i < lines; i++) {
    DamaLine *line = &result->lines[i];
    *line = root->moves[i].line;
    for (uint32_t ply = 0; ply < line->length; ply++)
      line->moves[ply] = dama_move_orient(line->moves[ply], (search->position->turn + ply) & 1);
  }
  result->nodes = count_nodes(root->searcher);
  result->elapsed_ms = dama_timing_elapsed_ms(&search->timing);
}

/* Whether each line is proven, by a search so deep that a shorter way would have shown. */
static bool is_settled(const Root *root, size_t lines, int32_t depth) {
  for (size_t i = 0; i < lines; i++)
    if (!root->moves[i].line.proof || (uint32_t)depth < root->moves[i].line.plies + 6)
      return false;
  return true;
}

static bool is_enough(const Root *root, int32_t depth, int32_t score_drop) {
  const DamaSearcher *self = root->searcher;
  const DamaSearch *search = self->search;
  const bool playing = search->request->strength.plays || search->limits.clock_ms;
  if (playing && root->count == 1 && depth >= FORCED_MOVE_DEPTH)
    return true;
  if (search->limits.enough_nodes && self->nodes >= search->limits.enough_nodes)
    return true;
  const double share = (double)root->moves[0].nodes / (double)self->nodes;
  return dama_timing_is_enough(&search->timing, share, score_drop);
}

static void deepen_hunts(DamaSearcher *self) {
  const uint64_t allowed = self->nodes * HUNT_PERCENT / 100;
  const int32_t more = (self->hunted_nodes < allowed) + (3 * self->hunted_nodes < allowed);
  self->root_sacrifices =
      self->root_sacrifices ? MIN(self->root_sacrifices + more, MOST_SACRIFICES) : FIRST_SACRIFICES;
}

void dama_searcher_run(DamaSearcher *self, DamaSearch *search, DamaProgressFunc progress,
                       void *data, DamaSearchResult *result) {
  self->search = search;
  self->nodes = self->reported_nodes = self->hunted_nodes = self->next_poll = self->stack_used = 0;
  self->root_sacrifices = 0;
  self->stopped = false;
  self->may_stop = !result;
  self->frames[0].accumulated = false;
  remember_game(self);

  g_autofree DamaRootMove *moves =
      g_memdup2(search->root_moves, search->root_count * sizeof *moves);
  Root root = {self, moves, search->root_count};
  const size_t lines = MIN(CLAMP(search->request->lines, 1, DAMA_MAX_LINES), root.count);
  const uint32_t last_depth = search->limits.depth ? search->limits.depth : DAMA_MAX_DEPTH;
  for (int32_t depth = 1; depth <= (int32_t)MIN(last_depth, DAMA_MAX_DEPTH); depth++) {
    const int32_t last_score = moves[0].line.score;
    for (size_t i = 0; i < lines && !self->stopped; i++)
      search_line(&root, i, depth);
    self->may_stop = true;
    /* An unfinished depth can still have found a better move, but its lines cannot be compared. */
    if (result && (!self->stopped || lines == 1 || depth == 1))
      publish(&root, lines, result);
    if (self->stopped)
      break;
    if (depth >= HUNT_DEPTH)
      deepen_hunts(self);
    if (!result)
      continue;
    result->depth = depth;
    if (progress)
      progress(result, data);
    if (is_settled(&root, lines, depth) ||
        is_enough(&root, depth, last_score - moves[0].line.score))
      break;
    self->next_poll = 0;
  }
  count_nodes(self);
  if (result)
    atomic_store(&search->finished, true);
}
