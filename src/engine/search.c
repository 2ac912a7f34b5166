/* Alpha-beta below the root. Compiled once for each instruction set. */
#include "engine/search.h"

#include "engine/ordering.h"
#include "rules/generator.h"

enum {
  STACK_RESERVE = 2048,
  FADE_PLIES = 160,
  MOST_FADED_PLIES = 100,
};

/* The depths at which each kind of pruning applies, and its margin: a base, and more for each ply.
 */
enum { FUTILE_DEPTH = 3, FUTILE_BASE = 30, FUTILE_SLOPE = 30 };
enum { BEHIND = 40, BEHIND_DEPTH = 9, BEHIND_BASE = 60, BEHIND_SLOPE = 10 };
enum { AHEAD_DEPTH = 3, AHEAD_BASE = 20, AHEAD_SLOPE = 30 };
enum { PROBE_DEPTH = 3, PROBE_BASE = 10, PROBE_SLOPE = 8 };

typedef struct {
  DamaBoard board;
  int32_t ply;
  int32_t depth;
  int32_t alpha;
  int32_t beta;
  DamaBitboard capturers;
  uint64_t key;
  DamaHashData known;
  int32_t evaluation;
  DamaMove *moves;
  size_t count;
} Node;

static int32_t search(DamaSearcher *self, const DamaBoard *board, int32_t ply, int32_t depth,
                      int32_t alpha, int32_t beta);

DAMA_INLINE bool is_proven(int32_t score) {
  return score > DAMA_SCORE_PROVEN || score < -DAMA_SCORE_PROVEN;
}

/* The table counts a proven score's plies from its own position, the search from the root. */
DAMA_INLINE int32_t shift_proven(int32_t score, int32_t plies) {
  return !is_proven(score) ? score : score > 0 ? score + plies : score - plies;
}

/* Most nodes have a capture to make and are never evaluated, so the accumulator is brought up to
 * date only here, from the nearest one above. */
static int32_t evaluate(DamaSearcher *self, const DamaBoard *board, int32_t ply) {
  const DamaWeights *weights = &self->search->weights;
  DamaFrame *frame = &self->frames[ply];
  if (!frame->accumulated) {
    int32_t above = ply - 1;
    while (!self->frames[above].accumulated)
      above--;
    dama_accumulator_update(&frame->accumulator, weights, *board, &self->frames[above].accumulator,
                            (ply - above) & 1);
    frame->accumulated = true;
  }
  return dama_evaluate(weights, &frame->accumulator);
}

/* An advantage that leads to no progress fades, which makes the side that has it get on. */
DAMA_INLINE int32_t fade(int32_t evaluation, int32_t idle) {
  return evaluation * (FADE_PLIES - MIN(idle, MOST_FADED_PLIES)) / FADE_PLIES;
}

/* A position that comes again within the search could be repeated at will, so once is enough. */
DAMA_INLINE bool is_repetition(const DamaSearcher *self, int32_t ply) {
  const uint64_t *key = &self->keys[DAMA_PAST_PLIES + ply];
  const int32_t reach = MIN(self->frames[ply].idle, DAMA_PAST_PLIES);
  bool seen = false;
  for (int32_t back = 4; back <= reach; back += 2)
    if (key[-back] == *key) {
      if (back < ply || seen)
        return true;
      seen = true;
    }
  return false;
}

DAMA_INLINE DamaBoard enter(DamaSearcher *self, DamaBoard board, int32_t ply, DamaMove move) {
  DamaFrame *next = &self->frames[ply + 1];
  next->idle = dama_board_is_progress(board, move) ? 0 : self->frames[ply].idle + 1;
  next->accumulated = false;
  self->frames[ply].slot = dama_move_slot(board, move);
  return dama_board_play(board, move);
}

DAMA_INLINE void extend_line(DamaFrame *frame, DamaMove move) {
  const DamaFrame *next = frame + 1;
  frame->line[0] = move;
  frame->line_length = 1 + MIN(next->line_length, DAMA_MAX_LINE_PLIES - 1);
  memcpy(frame->line + 1, next->line, (frame->line_length - 1) * sizeof move);
}

/* Eight times the base-2 logarithm, on straight lines between the powers of two. */
DAMA_INLINE int32_t log2_eighths(uint32_t n) {
  const int32_t whole = 31 - __builtin_clz(n);
  return 8 * whole + (int32_t)((n << 3 >> whole) & 7);
}

DAMA_INLINE bool is_principal(const Node *node) {
  return node->beta - node->alpha > 1;
}

DAMA_INLINE int32_t late_reduction(const Node *node, size_t tried) {
  if (node->depth < 2 || tried < 2)
    return 0;
  const int32_t plies = (128 + log2_eighths(node->depth) * log2_eighths(tried) * 7 / 8) / 256;
  return CLAMP(plies - is_principal(node), 0, node->depth - 1);
}

/* Whether the side to move has just lost a piece and is behind, as in the midst of a combination.
 */
DAMA_INLINE bool is_behind(const DamaSearcher *self, const Node *node, int32_t alpha) {
  return !node->capturers && self->frames[node->ply - 1].slot >= DAMA_FIRST_CAPTURE_SLOT &&
         node->evaluation + BEHIND < alpha;
}

/* The most that a move which forces nothing and crowns nothing is likely to score. */
DAMA_INLINE int32_t plain_move_hope(const Node *node, bool behind) {
  if (is_principal(node) || node->capturers)
    return DAMA_INFINITE;
  if (behind && node->depth <= BEHIND_DEPTH)
    return node->evaluation + BEHIND_BASE + BEHIND_SLOPE * node->depth;
  if (node->depth <= FUTILE_DEPTH)
    return node->evaluation + FUTILE_BASE + FUTILE_SLOPE * node->depth;
  return DAMA_INFINITE;
}

/* A move after the first is expected to fail, so the cheapest searches that can show it go first.
 */
DAMA_INLINE int32_t search_later_move(DamaSearcher *self, const Node *node, const DamaBoard *next,
                                      int32_t reduction, int32_t alpha) {
  const int32_t ply = node->ply + 1;
  const int32_t depth = node->depth - 1;
  int32_t score = -search(self, next, ply, depth - reduction, -alpha - 1, -alpha);
  if (score > alpha && reduction)
    score = -search(self, next, ply, depth, -alpha - 1, -alpha);
  if (score > alpha && is_principal(node))
    score = -search(self, next, ply, depth, -node->beta, -alpha);
  return score;
}

DAMA_INLINE int32_t search_moves(DamaSearcher *self, const Node *node) {
  const int32_t ply = node->ply;
  DamaPicker picker;
  dama_picker_init(&picker, self, node->board, ply, node->moves, node->count, node->known.move);
  int32_t alpha = node->alpha;
  int32_t best = -DAMA_INFINITE;
  size_t best_index = DAMA_NO_MOVE;
  const bool behind = is_behind(self, node, alpha);
  const int32_t hope = plain_move_hope(node, behind);

  for (size_t tried = 0; tried < node->count; tried++) {
    const size_t index = dama_picker_next(&picker);
    const DamaMove move = node->moves[index];
    const DamaBoard next = enter(self, node->board, ply, move);
    const bool forces = (behind || hope < alpha) && dama_capturers(next);
    int32_t score = hope;
    if (tried == 0) {
      score = -search(self, &next, ply + 1, node->depth - (node->count > 1), -node->beta, -alpha);
    } else if (hope >= alpha || forces || move.crowns || is_proven(best)) {
      const bool in_full = behind && forces;
      score =
          search_later_move(self, node, &next, in_full ? 0 : late_reduction(node, tried), alpha);
    }
    if (self->stopped)
      return 0;

    best = MAX(best, score);
    if (score <= alpha)
      continue;
    alpha = score;
    best_index = index;
    if (is_principal(node))
      extend_line(&self->frames[ply], move);
    if (score >= node->beta) {
      if (!node->capturers)
        dama_picker_reward(&picker, index, node->depth);
      break;
    }
  }

  if (node->count > 1) {
    const DamaBound bound = best >= node->beta   ? DAMA_BOUND_LOWER
                            : best > node->alpha ? DAMA_BOUND_EXACT
                                                 : DAMA_BOUND_UPPER;
    dama_hash_store(self->search->hash, node->key,
                    (DamaHashData){shift_proven(best, ply), node->known.evaluation,
                                   MIN(best_index, DAMA_NO_MOVE), node->depth, bound});
  }
  return best;
}

/* Past the full depth only captures are played. They are compulsory, so there is no standing pat.
 */
static int32_t quiesce(DamaSearcher *self, const DamaBoard *start, int32_t ply,
                       DamaBitboard capturers, int32_t alpha, int32_t beta) {
  const DamaBoard board = *start;
  DamaMove *moves = self->stack + self->stack_used;
  const size_t count =
      dama_generate_captures(board, self->search->rules, capturers, moves, STACK_RESERVE).count;
  const bool principal = beta - alpha > 1;
  int32_t best = -DAMA_INFINITE;
  self->stack_used += count;
  for (size_t i = 0; i < count && best < beta && !self->stopped; i++) {
    const DamaBoard next = enter(self, board, ply, moves[i]);
    const int32_t score = -search(self, &next, ply + 1, 0, -beta, -MAX(alpha, best));
    if (principal && score > MAX(alpha, best))
      extend_line(&self->frames[ply], moves[i]);
    best = MAX(best, score);
  }
  self->stack_used -= count;
  return best;
}

/* Whether a node is so far ahead, by its evaluation or a shallow search, that its moves need no
 * full one. Nodes with captures are exempt: cutting them hides combinations. */
DAMA_INLINE bool is_far_ahead(DamaSearcher *self, Node *node, int32_t *score) {
  if (is_principal(node) || node->capturers || is_proven(node->beta))
    return false;
  if (node->depth <= AHEAD_DEPTH &&
      node->evaluation - AHEAD_BASE - AHEAD_SLOPE * node->depth >= node->beta &&
      !dama_capturers(dama_board_turn(node->board))) {
    *score = (node->evaluation + node->beta) / 2;
    return true;
  }
  if (node->depth < PROBE_DEPTH)
    return false;
  const int32_t margin = PROBE_BASE + PROBE_SLOPE * node->depth;
  const int32_t bar = node->beta + margin;
  const int32_t shallow = search(self, &node->board, node->ply, node->depth * 2 / 5, bar - 1, bar);
  *score = is_proven(shallow) ? shallow : shallow - margin;
  return shallow >= bar;
}

/* A forced reply costs no depth: this is what lets the search see long combinations. */
DAMA_INLINE int32_t search_sole_capture(DamaSearcher *self, const Node *node) {
  const DamaMove move = node->moves[0];
  const DamaBoard next = enter(self, node->board, node->ply, move);
  const int32_t score = -search(self, &next, node->ply + 1, node->depth, -node->beta, -node->alpha);
  if (is_principal(node))
    extend_line(&self->frames[node->ply], move);
  return score;
}

static int32_t search_deep(DamaSearcher *self, Node *node) {
  const DamaSearch *shared = self->search;
  if (node->capturers)
    node->count = dama_generate_captures(node->board, shared->rules, node->capturers, node->moves,
                                         STACK_RESERVE)
                      .count;
  if (node->count == 1)
    return search_sole_capture(self, node);

  const bool found = dama_hash_find(shared->hash, node->key, &node->known);
  int32_t score = shift_proven(node->known.score, -node->ply);
  if (!is_principal(node) && node->known.depth >= node->depth &&
      node->known.bound & (score >= node->beta ? DAMA_BOUND_LOWER : DAMA_BOUND_UPPER))
    return score;
  if (!node->capturers) {
    if (!found)
      node->known.evaluation = evaluate(self, &node->board, node->ply);
    node->evaluation = fade(node->known.evaluation, self->frames[node->ply].idle);
  }
  if (is_far_ahead(self, node, &score))
    return score;

  if (!node->capturers)
    node->count = dama_generate_quiet(node->board, node->moves);
  self->stack_used += dama_picker_room(node->count);
  score = search_moves(self, node);
  self->stack_used -= dama_picker_room(node->count);
  return score;
}

static int32_t search(DamaSearcher *self, const DamaBoard *board, int32_t ply, int32_t depth,
                      int32_t alpha, int32_t beta) {
  const DamaSearch *shared = self->search;
  DamaFrame *frame = &self->frames[ply];
  frame->line_length = 0;
  if (++self->nodes >= self->next_poll)
    dama_searcher_poll(self);
  if (self->stopped)
    return 0;
  if (!board->us)
    return ply - DAMA_SCORE_WIN;

  uint64_t key = 0;
  if (depth > 0 || frame->idle >= 4) {
    key = self->keys[DAMA_PAST_PLIES + ply] = dama_board_key(*board, shared->rules);
    __builtin_prefetch(dama_hash_bucket(shared->hash, key));
    if (is_repetition(self, ply))
      return 0;
  }
  int32_t score = 0;
  if (dama_tables_score(&shared->tables, *board, ply, &score))
    return score;

  const DamaBitboard capturers = dama_capturers(*board);
  if (!capturers && !dama_count_quiet(*board))
    return ply - DAMA_SCORE_WIN;
  if ((depth <= 0 && !capturers) || ply >= DAMA_MAX_PLY ||
      self->stack_used > DAMA_MOVE_STACK - STACK_RESERVE)
    return fade(evaluate(self, board, ply), frame->idle);
  if (depth <= 0)
    return quiesce(self, board, ply, capturers, alpha, beta);

  /* No line from here can beat a win that is already nearer. */
  if (alpha >= DAMA_SCORE_WIN - ply - 1)
    return alpha;
  if (beta <= ply - DAMA_SCORE_WIN)
    return beta;
  Node node = {
      *board, ply, depth, alpha, beta, capturers, key, {0}, 0, self->stack + self->stack_used, 0};
  return search_deep(self, &node);
}

int32_t DAMA_ISA_NAME(dama_search_move)(DamaSearcher *self, DamaMove move, int32_t depth,
                                        int32_t alpha, int32_t beta) {
  DamaFrame *root = &self->frames[0];
  const DamaBoard board = dama_board_of(self->search->position);
  if (!root->accumulated) {
    DamaAccumulator empty;
    dama_accumulator_init(&empty, &self->search->weights, self->search->rules);
    dama_accumulator_update(&root->accumulator, &self->search->weights, board, &empty, false);
    root->accumulated = true;
  }
  const DamaBoard next = enter(self, board, 0, move);
  const int32_t score = -search(self, &next, 1, depth, -beta, -alpha);
  extend_line(root, move);
  return score;
}
