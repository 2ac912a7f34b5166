/* Alpha-beta below the root. Compiled once for each instruction set. */
#include "engine/ordering.h"

enum { FADE_PLIES = 160, MOST_FADED_PLIES = 100 };

/* Each kind of pruning has the depths at which it applies, and a margin: a base, more for each ply,
 * and sixteenths of the swing that the network expects. All were tuned together by matches. */
enum { FUTILE_DEPTH = 4, FUTILE_BASE = 18, FUTILE_SLOPE = 46 };
enum { BEHIND = 37, BEHIND_DEPTH = 9, BEHIND_BASE = 26, BEHIND_SLOPE = 14 };
enum { AHEAD_DEPTH = 4, AHEAD_SLOPE = 4, AHEAD_SWING = 14 };
enum { PROBE_DEPTH = 4, PROBE_SLOPE = 6, PROBE_SWING = 13 };
enum { LOST_BASE = 178, LOST_SLOPE = 7 };

/* A leaf hunts if its upside is above the least, and so many eighths of it would reach the window.
 */
enum { LEAST_UPSIDE = 8, UPSIDE_EIGHTHS = 84, TWO_SACRIFICES_UPSIDE = 48 };

/* A hunt asks for one man for each so many points that its evaluation lacks. */
enum { POINTS_PER_GOAL = 164, ROOT_GOAL = 2 };

/* The most nodes for a hunt, which double with each ply of depth; and for all hunts from the root,
 * against each other node. */
enum { HUNT_NODES = 256, HUNT_DOUBLINGS = 20, ROOT_HUNT_RATIO = 6 };

/* A move is dropped if its priority is further below the top than this. */
enum { DROP_BASE = 2550, DROP_SLOPE = 400, DROP_FORCING = 1020, DROP_LATE = 62 };

/* In 256ths of a ply: for any later move; for each logit below the top, and that again for each
 * doubling of the depth; for each 16 points below the window; and what is spared. */
enum { REDUCE_BASE = 180, REDUCE_GAP = 55, REDUCE_DEEP_GAP = 22, REDUCE_BELOW = 20 };
enum { SPARE_PRINCIPAL = 430, SPARE_FORCING = 295, SPARE_BEHIND = 139 };
enum { CAPTURE_REDUCTION_DEPTH = 3 };

typedef struct {
  DamaBoard board;
  int32_t ply;
  int32_t depth;
  int32_t alpha;
  int32_t beta;
  DamaBitboard capturers;
  uint64_t key;
  DamaMove *moves;
  size_t count;
  DamaHashData known;
  int32_t evaluation; /* where there are no capturers */
} Node;

DAMA_INLINE int32_t search(DamaSearcher *self, const DamaBoard *board, int32_t ply, int32_t depth,
                           int32_t alpha, int32_t beta) {
  return DAMA_ISA_NAME(dama_search_node)(self, board, ply, depth, alpha, beta);
}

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
  const DamaWeights *weights = self->search->weights;
  DamaFrame *frame = &self->frames[ply];
  if (!frame->accumulated) {
    int32_t above = ply - 1;
    while (!self->frames[above].accumulated)
      above--;
    dama_accumulator_update(&frame->accumulator, weights, *board, &self->frames[above].accumulator,
                            (ply - above) & 1);
    frame->accumulated = true;
  }
  return dama_evaluate(weights, &frame->accumulator, &frame->activations);
}

/* For a board that has just been evaluated. */
DAMA_INLINE int32_t swing(const DamaSearcher *self, DamaBoard board, int32_t ply, DamaSwing way) {
  return dama_swing(self->search->weights, &self->frames[ply].activations, board, way);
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

/* Eight times the base-2 logarithm, on straight lines between the powers of two. */
DAMA_INLINE int32_t log2_eighths(uint32_t n) {
  const int32_t whole = 31 - __builtin_clz(n);
  return 8 * whole + (int32_t)((n << 3 >> whole) & 7);
}

DAMA_INLINE bool is_principal(const Node *node) {
  return node->beta - node->alpha > 1;
}

DAMA_INLINE void store(const DamaSearcher *self, const Node *node, int32_t score, size_t move) {
  const DamaBound bound = score >= node->beta   ? DAMA_BOUND_LOWER
                          : score > node->alpha ? DAMA_BOUND_EXACT
                                                : DAMA_BOUND_UPPER;
  dama_hash_store(self->search->hash, node->key,
                  (DamaHashData){(int16_t)shift_proven(score, node->ply), MIN(move, DAMA_NO_MOVE),
                                 node->depth, bound});
}

/* Whether the side to move has just lost a piece and is `margin` below the window, as in the midst
 * of a combination. */
DAMA_INLINE bool is_behind(const DamaSearcher *self, const Node *node, int32_t margin) {
  return !node->capturers && self->frames[node->ply].after_capture &&
         node->evaluation + margin < node->alpha;
}

/* The most that a move which forces nothing and crowns nothing is likely to score. */
DAMA_INLINE int32_t plain_move_hope(const Node *node, bool behind) {
  if (is_principal(node) || node->capturers || is_proven(node->alpha))
    return DAMA_INFINITE;
  if (behind && node->depth <= BEHIND_DEPTH)
    return node->evaluation + BEHIND_BASE + BEHIND_SLOPE * node->depth;
  if (node->depth <= FUTILE_DEPTH)
    return node->evaluation + FUTILE_BASE + FUTILE_SLOPE * node->depth;
  return DAMA_INFINITE;
}

DAMA_INLINE bool is_unlikely(const Node *node, int32_t gap, size_t tried, bool forces) {
  return !is_principal(node) && !node->capturers &&
         gap > DROP_BASE + DROP_SLOPE * node->depth + forces * DROP_FORCING -
                   DROP_LATE * (int32_t)tried;
}

/* The plies that a move after the first loses, the more the less the network likes it. */
DAMA_INLINE int32_t late_reduction(const Node *node, int32_t gap, bool forces, bool behind) {
  if (node->capturers)
    return node->depth >= CAPTURE_REDUCTION_DEPTH;
  const int32_t per_logit = REDUCE_GAP + REDUCE_DEEP_GAP * log2_eighths(node->depth) / 8;
  const int32_t below = CLAMP(node->alpha - node->evaluation, -100, 100);
  const int32_t spared =
      is_principal(node) * SPARE_PRINCIPAL + forces * (SPARE_FORCING + behind * SPARE_BEHIND);
  const int32_t parts =
      REDUCE_BASE + gap * per_logit / (1 << DAMA_LOGIT_BITS) + below * REDUCE_BELOW / 16 - spared;
  return CLAMP(parts / 256, 0, node->depth - 1);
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
  const bool behind = is_behind(self, node, BEHIND);
  const int32_t hope = plain_move_hope(node, behind);
  int32_t alpha = node->alpha;
  int32_t best = hope < alpha ? hope : -DAMA_INFINITE;
  size_t best_index = DAMA_NO_MOVE;
  DamaClaims *claims = node->depth >= DAMA_CLAIM_DEPTH ? self->search->claims : NULL;
  DamaPicker picker;
  dama_picker_init(&picker, self, node->board, ply, node->moves, node->count, node->known.move,
                   hope < alpha);

  for (size_t tried = 0; alpha < node->beta; tried++) {
    const size_t index = dama_picker_next(&picker);
    /* A loss is proven only if every move was searched. */
    const bool may_drop = tried > 0 && !is_proven(best);
    if (index == node->count)
      break;
    if (may_drop && is_unlikely(node, picker.gap, tried, true)) {
      dama_picker_close(&picker);
      continue;
    }
    const DamaMove move = node->moves[index];
    const DamaBoard next = dama_path_enter(self, node->board, ply, move);
    const bool forces = dama_capturers(next);
    if (may_drop && is_unlikely(node, picker.gap, tried, forces)) {
      dama_picker_skip(&picker);
      continue;
    }
    const bool shared = claims && dama_picker_can_put_off(&picker);
    const uint64_t key = node->key + (index + 1) * UINT64_C(0x9e3779b97f4a7c15);
    if (shared && !dama_claim(claims, key)) {
      dama_picker_put_off(&picker, index);
      continue;
    }
    const int32_t score =
        tried == 0
            ? -search(self, &next, ply + 1, node->depth - (node->count > 1), -node->beta, -alpha)
            : search_later_move(self, node, &next, late_reduction(node, picker.gap, forces, behind),
                                alpha);
    if (shared)
      dama_claim_release(claims, key);
    if (self->stopped)
      return 0;

    best = MAX(best, score);
    if (score > alpha) {
      alpha = score;
      best_index = index;
      if (is_principal(node))
        dama_path_keep(&self->frames[ply], move);
      if (score >= node->beta && !node->capturers)
        dama_picker_reward(&picker, index, node->depth);
    }
  }
  if (node->count > 1)
    store(self, node, best, best_index);
  return best;
}

/* Tries the `count` captures on top of the stack at no cost in depth. They are compulsory, so there
 * is no standing pat. */
DAMA_INLINE int32_t search_captures(DamaSearcher *self, DamaBoard board, int32_t ply, size_t count,
                                    int32_t depth, int32_t alpha, int32_t beta) {
  const DamaMove *moves = self->stack + self->stack_used;
  const bool principal = beta - alpha > 1;
  int32_t best = -DAMA_INFINITE;
  self->stack_used += count;
  for (size_t i = 0; i < count && best < beta && !self->stopped; i++) {
    const DamaBoard next = dama_path_enter(self, board, ply, moves[i]);
    const int32_t score = -search(self, &next, ply + 1, depth, -beta, -MAX(alpha, best));
    if (principal && score > MAX(alpha, best))
      dama_path_keep(&self->frames[ply], moves[i]);
    best = MAX(best, score);
  }
  self->stack_used -= count;
  return best;
}

DAMA_INLINE int32_t hunt_goal(DamaBoard board, int32_t lack, int32_t least_gain) {
  return dama_board_lead(board) + MAX(least_gain, lack / POINTS_PER_GOAL);
}

/* Among many kings every leaf looks sharp and no hunt ends, so each further pair halves its nodes.
 */
DAMA_INLINE uint64_t hunt_nodes(DamaBoard board, uint64_t usual) {
  return usual >> MAX(0, dama_count(board.kings) / 2 - 1);
}

/* Where the network suspects a combination that would matter, the evaluation gets a short hunt. */
DAMA_INLINE int32_t search_leaf(DamaSearcher *self, const DamaBoard *board, int32_t ply,
                                int32_t depth, int32_t alpha, int32_t beta) {
  const int32_t score = fade(evaluate(self, board, ply), self->frames[ply].idle);
  if (score > alpha || depth < 0 || is_proven(alpha))
    return score;
  const int32_t upside = swing(self, *board, ply, DAMA_UPSIDE);
  if (upside <= LEAST_UPSIDE || score + upside * UPSIDE_EIGHTHS / 8 <= alpha)
    return score;
  DamaHunt hunt = {self, hunt_goal(*board, alpha - score, 1), -1,
                   self->nodes + hunt_nodes(*board, HUNT_NODES)};
  const int32_t sacrifices = 1 + (upside > TWO_SACRIFICES_UPSIDE);
  const int32_t found = DAMA_ISA_NAME(dama_hunt)(&hunt, board, ply, sacrifices, alpha, beta);
  return MAX(score, found);
}

/* Whether a node has lost so much that nothing but a combination can save it, and if so its score.
 */
DAMA_INLINE bool is_far_behind(DamaSearcher *self, const Node *node, int32_t *score) {
  const int32_t margin = LOST_BASE + LOST_SLOPE * node->depth;
  if (is_principal(node) || is_proven(node->alpha) || !is_behind(self, node, margin))
    return false;
  DamaHunt hunt = {self, hunt_goal(node->board, node->alpha - node->evaluation, 1),
                   MIN(1 + node->depth * 3 / 4, node->depth - 1),
                   self->nodes +
                       hunt_nodes(node->board, HUNT_NODES << MIN(node->depth, HUNT_DOUBLINGS))};
  const int32_t found = DAMA_ISA_NAME(dama_hunt)(
      &hunt, &node->board, node->ply, (10 * node->depth + 5) / 8, node->alpha, node->beta);
  *score = MAX(found, node->evaluation + margin);
  if (!self->stopped)
    store(self, node, *score, DAMA_NO_MOVE);
  return true;
}

/* Whether a node is so far ahead, by its evaluation or a shallow search, that its moves need no
 * full one. Nodes with captures are exempt: cutting them hides combinations. */
DAMA_INLINE bool is_far_ahead(DamaSearcher *self, const Node *node, int32_t *score) {
  const int32_t lead = node->evaluation - node->beta;
  if (is_principal(node) || node->capturers || is_proven(node->beta) || lead < 0)
    return false;
  const int32_t downside = swing(self, node->board, node->ply, DAMA_DOWNSIDE);
  if (node->depth <= AHEAD_DEPTH &&
      lead >= AHEAD_SLOPE * node->depth + AHEAD_SWING * downside / 16 &&
      !dama_capturers(dama_board_turn(node->board))) {
    *score = (node->evaluation + node->beta) / 2;
    return true;
  }
  if (node->depth < PROBE_DEPTH)
    return false;
  const int32_t margin = PROBE_SLOPE * node->depth + PROBE_SWING * downside / 16;
  const int32_t bar = node->beta + margin;
  const int32_t shallow = search(self, &node->board, node->ply, node->depth * 2 / 5, bar - 1, bar);
  *score = is_proven(shallow) ? shallow : shallow - margin;
  return shallow >= bar;
}

static int32_t search_deep(DamaSearcher *self, Node *node) {
  /* Evaluating first gives the table's entry time to arrive from memory. */
  __builtin_prefetch(dama_hash_bucket(self->search->hash, node->key));
  if (!node->capturers)
    node->evaluation = fade(evaluate(self, &node->board, node->ply), self->frames[node->ply].idle);
  dama_hash_find(self->search->hash, node->key, &node->known);
  int32_t score = shift_proven(node->known.score, -node->ply);
  if (!is_principal(node) && node->known.depth >= node->depth &&
      node->known.bound & (score >= node->beta ? DAMA_BOUND_LOWER : DAMA_BOUND_UPPER))
    return score;
  if (is_far_behind(self, node, &score) || is_far_ahead(self, node, &score))
    return score;

  if (!node->capturers)
    node->count = dama_generate_quiet(node->board, node->moves);
  self->stack_used += dama_picker_room(node->count);
  score = search_moves(self, node);
  self->stack_used -= dama_picker_room(node->count);
  return score;
}

DAMA_INLINE bool is_blocked(DamaBoard board) {
  return !(dama_step(board.us, DAMA_NORTH) & ~(board.us | board.them)) && !dama_count_quiet(board);
}

int32_t DAMA_ISA_NAME(dama_search_node)(DamaSearcher *self, const DamaBoard *board, int32_t ply,
                                        int32_t depth, int32_t alpha, int32_t beta) {
  int32_t score = 0;
  if (!dama_path_visit(self, ply))
    return 0;
  if (!board->us)
    return ply - DAMA_SCORE_WIN;
  if (dama_tables_score(&self->search->tables, *board, ply, &score))
    return score;
  if (dama_path_is_full(self, ply))
    return fade(evaluate(self, board, ply), self->frames[ply].idle);

  const DamaBitboard capturers = dama_capturers(*board);
  const size_t count = capturers ? dama_path_captures(self, *board, capturers) : 0;
  uint64_t key = 0;
  if (self->frames[ply].idle >= 4 || (depth > 0 && count != 1)) {
    key = self->keys[DAMA_PAST_PLIES + ply] = dama_board_key(*board, self->search->rules);
    if (is_repetition(self, ply))
      return 0;
  }
  /* A forced reply costs no depth, and past the full depth only captures are played. */
  if (count == 1 || (capturers && depth <= 0))
    return search_captures(self, *board, ply, count, depth, alpha, beta);
  if (!capturers && is_blocked(*board))
    return ply - DAMA_SCORE_WIN;
  if (depth <= 0)
    return search_leaf(self, board, ply, depth, alpha, beta);

  /* No line from here can beat a win that is already nearer. */
  if (alpha >= DAMA_SCORE_WIN - ply - 1)
    return alpha;
  if (beta <= ply - DAMA_SCORE_WIN)
    return beta;
  Node node = {*board, ply, depth, alpha, beta, capturers, key, self->stack + self->stack_used,
               count};
  return search_deep(self, &node);
}

/* A move that forces a capture may begin a combination that is far longer than the depth. */
static int32_t hunt_from_root(DamaSearcher *self, DamaBoard board, DamaMove move, int32_t depth,
                              int32_t alpha, int32_t beta) {
  const uint64_t nodes = self->nodes;
  DamaFrame *root = &self->frames[0];
  const int32_t evaluation =
      dama_evaluate(self->search->weights, &root->accumulator, &root->activations);
  const uint64_t others = nodes - self->hunted_nodes;
  DamaHunt hunt = {self, hunt_goal(board, alpha - evaluation, ROOT_GOAL), depth / 3,
                   others + hunt_nodes(board, ROOT_HUNT_RATIO * others)};
  const int32_t found =
      DAMA_ISA_NAME(dama_hunt_move)(&hunt, move, self->root_sacrifices, alpha, beta);
  self->hunted_nodes += self->nodes - nodes;
  return found;
}

int32_t DAMA_ISA_NAME(dama_search_move)(DamaSearcher *self, DamaMove move, int32_t depth,
                                        int32_t alpha, int32_t beta) {
  DamaFrame *root = &self->frames[0];
  const DamaBoard board = dama_board_of(self->search->position);
  if (!root->accumulated) {
    DamaAccumulator empty;
    dama_accumulator_init(&empty, self->search->weights, self->search->rules);
    dama_accumulator_update(&root->accumulator, self->search->weights, board, &empty, false);
    root->accumulated = true;
  }
  const DamaBoard next = dama_path_enter(self, board, 0, move);
  const int32_t score = -search(self, &next, 1, depth, -beta, -alpha);
  dama_path_keep(root, move);
  const int32_t bar = MAX(alpha, score);
  if (!self->root_sacrifices || score >= beta || is_proven(score) || is_proven(bar) ||
      !dama_capturers(next))
    return score;
  const int32_t found = hunt_from_root(self, board, move, depth, bar, beta);
  return found > bar ? found : score;
}
