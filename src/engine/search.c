/* Alpha-beta below the root. Compiled once for each instruction set. */
#include "engine/search.h"

#include "engine/ordering.h"
#include "rules/generator.h"

#ifdef TUNE
extern int P[64];
#define T(i, v) (P[i] == -9999 ? (v) : P[i])
#else
#define T(i, v) (v)
#endif

enum { STACK_RESERVE = 2048 };

typedef struct {
  DamaBoard board;
  int32_t ply;
  int32_t depth;
  int32_t alpha;
  int32_t beta;
  bool expect_cut;
  DamaBitboard capturers;
  uint64_t key;
  DamaHashData known;
  int32_t evaluation;
  DamaMove *moves;
  size_t count;
} Node;

static int32_t search(DamaSearcher *self, const DamaBoard *board, int32_t ply, int32_t depth,
                      int32_t alpha, int32_t beta, bool expect_cut);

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
  return evaluation * (T(0, 160) - MIN(idle, 100)) / T(0, 160);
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
  next->idle = dama_move_is_final(board, move) ? 0 : self->frames[ply].idle + 1;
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

DAMA_INLINE int32_t late_reduction(const Node *node, size_t tried, int32_t priority, bool gives) {
  if (node->depth < T(1, 2) || tried < (size_t)T(2, 2) || (node->capturers && T(3, 0)))
    return 0;
  int32_t amount = T(4, 128) + log2_eighths(node->depth) * log2_eighths(tried) * T(5, 14) / 16;
  amount -= node->beta - node->alpha > 1 ? T(6, 256) : 0;
  amount += node->expect_cut ? T(7, 0) : 0;
  amount += gives ? T(8, 0) : 0;
  amount -= CLAMP(priority, -2 * DAMA_HISTORY_LIMIT, 2 * DAMA_HISTORY_LIMIT) * T(9, 0) / 1024;
  return CLAMP(amount / 256, 0, node->depth - T(10, 1));
}

DAMA_INLINE int32_t search_moves(DamaSearcher *self, Node *node) {
  const int32_t ply = node->ply;
  const bool principal = node->beta - node->alpha > 1;
  DamaPicker picker;
  dama_picker_init(&picker, self, node->board, ply, node->moves, node->count, node->known.move);
  /* A forced reply costs no depth: this is what lets the search see long combinations. */
  const int32_t base = node->depth - (node->count > 1 && !(node->capturers && T(11, 0)));
  int32_t alpha = node->alpha;
  const bool chain =
      !node->capturers && self->frames[ply - 1].slot >= 512 && node->evaluation + T(38, 40) < alpha;
  int32_t best = -DAMA_INFINITE;
  size_t best_index = DAMA_NO_MOVE;

  for (size_t tried = 0; tried < node->count; tried++) {
    const size_t index = dama_picker_next(&picker);
    const DamaMove move = node->moves[index];
    const DamaBoard next = enter(self, node->board, ply, move);
    int32_t score = -DAMA_INFINITE;
    const bool gives = dama_capturers(next);
    const int32_t depth = base + (chain && gives && ply < T(36, 0) * self->root_depth / 2 &&
                                  node->depth <= T(39, 99) && node->depth >= T(40, 0));
    if (tried > 0) {
      if (!principal && !node->capturers && !is_proven(best) && !move.crowns &&
          (!gives || T(19, 0))) {
        if (node->depth <= T(12, 3) &&
            node->evaluation + T(13, 30) + T(14, 30) * node->depth < alpha)
          continue;
        if (chain && node->depth <= T(34, 9) &&
            node->evaluation + T(37, 10) * node->depth + 60 < alpha)
          continue;
        if (node->depth <= T(15, 0) && (int32_t)tried >= T(16, 4) + T(17, 3) * node->depth)
          continue;
      }
      const int32_t reduction = self->search->sight.plies || (chain && gives && T(33, 1))
                                    ? 0
                                    : late_reduction(node, tried, picker.priority, gives);
      score = -search(self, &next, ply + 1, depth - reduction, -alpha - 1, -alpha, true);
      if (score > alpha && reduction)
        score = -search(self, &next, ply + 1, depth, -alpha - 1, -alpha, !node->expect_cut);
    }
    if (tried == 0 || (principal && score > alpha))
      score = -search(self, &next, ply + 1, depth, -node->beta, -alpha,
                      !principal && !node->expect_cut);
    if (self->stopped)
      return 0;

    best = MAX(best, score);
    if (score > alpha) {
      alpha = score;
      best_index = index;
      if (principal)
        extend_line(&self->frames[ply], move);
      if (score >= node->beta) {
        if (!node->capturers)
          dama_picker_reward(&picker, index, node->depth);
        break;
      }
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

DAMA_INLINE DamaBitboard visible_capturers(const DamaSearcher *self, DamaBoard board) {
  if (self->search->sight.misses_far_captures)
    return dama_jumping_men(board.us, board.them, ~(board.us | board.them));
  return dama_capturers(board);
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
    const int32_t score = -search(self, &next, ply + 1, 0, -beta, -MAX(alpha, best), false);
    if (principal && score > MAX(alpha, best))
      extend_line(&self->frames[ply], moves[i]);
    best = MAX(best, score);
  }
  self->stack_used -= count;
  return best;
}

/* Whether a node off the principal line is so far ahead that its moves need no full search. */
DAMA_INLINE bool is_far_ahead(DamaSearcher *self, const Node *node, int32_t *score) {
  if (is_proven(node->beta) || self->search->sight.plies)
    return false;
  if (!node->capturers && node->depth <= T(20, 3) &&
      node->evaluation - T(21, 20) - T(22, 30) * node->depth >= node->beta &&
      (T(23, 0) || !dama_capturers(dama_board_turn(node->board)))) {
    *score = (node->evaluation + node->beta) / 2;
    return true;
  }
  if (node->depth >= T(24, 3) &&
      (node->capturers ? T(35, 0) : node->evaluation >= node->beta - T(28, 9999))) {
    const int32_t margin = T(25, 10) + T(26, 8) * node->depth;
    const int32_t bar = node->beta + margin;
    const int32_t shallow = search(self, &node->board, node->ply, node->depth * T(27, 40) / 100,
                                   bar - 1, bar, node->expect_cut);
    *score = is_proven(shallow) ? shallow : shallow - margin;
    return shallow >= bar;
  }
  return false;
}

static int32_t search_deep(DamaSearcher *self, Node *node) {
  const DamaSearch *shared = self->search;
  const bool principal = node->beta - node->alpha > 1;
  if (node->capturers)
    node->count = dama_generate_captures(node->board, shared->rules, node->capturers, node->moves,
                                         STACK_RESERVE)
                      .count;
  if (node->count == 1) {
    const DamaMove move = node->moves[0];
    const DamaBoard next = enter(self, node->board, node->ply, move);
    const int32_t score = -search(self, &next, node->ply + 1, node->depth, -node->beta,
                                  -node->alpha, !principal && !node->expect_cut);
    if (principal)
      extend_line(&self->frames[node->ply], move);
    return score;
  }

  const bool found = dama_hash_find(shared->hash, node->key, &node->known);
  if (found && !principal && node->known.depth >= node->depth) {
    const int32_t score = shift_proven(node->known.score, -node->ply);
    if (node->known.bound & (score >= node->beta ? DAMA_BOUND_LOWER : DAMA_BOUND_UPPER))
      return score;
  }
  if (!node->capturers) {
    if (!found)
      node->known.evaluation = evaluate(self, &node->board, node->ply);
    node->evaluation = fade(node->known.evaluation, self->frames[node->ply].idle);
  }

  self->stack_used += dama_picker_room(node->count);
  int32_t score = 0;
  if (principal || !is_far_ahead(self, node, &score)) {
    if (node->known.move == DAMA_NO_MOVE && node->depth >= T(24, 3) && T(29, 1)) {
      DamaHashData again;
      dama_hash_find(shared->hash, node->key, &again);
      node->known.move = again.move;
    }
    if (node->known.move == DAMA_NO_MOVE && node->depth >= T(30, 99))
      node->depth--;
    if (!node->capturers) {
      node->count = dama_generate_quiet(node->board, node->moves);
      self->stack_used += dama_picker_room(node->count);
    }
    score = search_moves(self, node);
  }
  self->stack_used -= dama_picker_room(node->count);
  return score;
}

static int32_t search(DamaSearcher *self, const DamaBoard *board, int32_t ply, int32_t depth,
                      int32_t alpha, int32_t beta, bool expect_cut) {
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

  const DamaBitboard capturers = visible_capturers(self, *board);
  if (!capturers && !dama_count_quiet(*board) && !dama_capturers(*board))
    return ply - DAMA_SCORE_WIN;
  if (depth == 0 && !capturers && T(31, 0) && ply < 2 * self->root_depth + 2 &&
      self->frames[ply - 1].idle + T(32, 0) > 0 && dama_capturers(dama_board_turn(*board)) &&
      frame->idle == 0) {
    depth = 1;
    key = self->keys[DAMA_PAST_PLIES + ply] = dama_board_key(*board, shared->rules);
  }
  if ((depth <= 0 && !capturers) || ply >= shared->sight.horizon ||
      self->stack_used > DAMA_MOVE_STACK - STACK_RESERVE)
    return fade(evaluate(self, board, ply), frame->idle);
  if (depth <= 0)
    return quiesce(self, board, ply, capturers, alpha, beta);

  /* No line from here can beat a win that is already nearer. */
  if (alpha >= DAMA_SCORE_WIN - ply - 1)
    return alpha;
  if (beta <= ply - DAMA_SCORE_WIN)
    return beta;
  Node node = {*board,
               ply,
               depth,
               alpha,
               beta,
               expect_cut,
               capturers,
               key,
               {0},
               0,
               self->stack + self->stack_used,
               0};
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
  const int32_t score = -search(self, &next, 1, depth, -beta, -alpha, beta - alpha == 1);
  extend_line(root, move);
  return score;
}
