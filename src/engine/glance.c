#include "engine/glance.h"

#include "engine/book.h"
#include "rules/generator.h"

enum {
  MAN = 100,
  KING = 330,
  BACKED = 4,          /* for a man that cannot be jumped from the front */
  ALL_TAKEN = 3000,    /* short of a proof, which a glance cannot give */
  MOST_NODES = 200000, /* only composed positions full of kings get there */
};

typedef struct {
  DamaRules rules;
  DamaNotice notices;
  int32_t backed;
  uint64_t nodes;
} Glance;

/* What a beginner knows: count the pieces, head for the far rank, keep together. */
static int32_t worth_of_own(const Glance *self, DamaBoard board) {
  static const int32_t by_rank[7] = {0, 0, 4, 9, 16, 30, 60};
  const DamaBitboard men = board.us & ~board.kings;
  int32_t worth = KING * dama_count(board.us & board.kings) +
                  self->backed * dama_count(men & dama_step(board.us, DAMA_NORTH));
  DAMA_FOR_EACH_SQUARE (square, men)
    worth += MAN + by_rank[dama_square_rank(square)];
  return worth;
}

static DamaBitboard noticed_capturers(const Glance *self, DamaBoard board) {
  const DamaBitboard empty = ~(board.us | board.them);
  switch (self->notices) {
  case DAMA_NOTICE_STRAIGHT:
    return board.us & dama_step(dama_step(empty, DAMA_SOUTH) & board.them, DAMA_SOUTH);
  case DAMA_NOTICE_NEAR:
    return dama_jumping_men(board.us, board.them, empty);
  default:
    return dama_capturers(board);
  }
}

static int32_t look(Glance *self, DamaBoard board, int32_t sight, int32_t alpha, int32_t beta) {
  if (!board.us)
    return -ALL_TAKEN - sight;
  if (dama_count(board.us | board.them) == 2)
    return dama_wins_last_capture(board, self->rules) ? ALL_TAKEN : 0;
  if (++self->nodes > MOST_NODES || sight == 0)
    return CLAMP(worth_of_own(self, board) - worth_of_own(self, dama_board_turn(board)), -ALL_TAKEN,
                 ALL_TAKEN);

  DamaMove moves[DAMA_MAX_QUIET_MOVES];
  const DamaBitboard capturers = noticed_capturers(self, board);
  const size_t count =
      capturers
          ? dama_generate_captures(board, self->rules, capturers, moves, G_N_ELEMENTS(moves)).count
          : dama_generate_quiet(board, moves);
  int32_t best = -ALL_TAKEN - sight;
  for (size_t i = 0; i < count && best < beta; i++) {
    const int32_t score =
        -look(self, dama_board_play(board, moves[i]), sight - 1, -beta, -MAX(alpha, best));
    best = MAX(best, score);
  }
  return best;
}

static bool has_stood(const DamaSearch *search, DamaBoard board) {
  const DamaPosition next =
      dama_board_position(board, dama_opponent(search->position->turn), search->rules);
  for (int32_t back = 1; back <= search->care.idle; back++)
    if (dama_position_equal(search->position - back, &next))
      return true;
  return false;
}

static void glance(const DamaSearch *search, DamaSearchResult *result) {
  const DamaCare *care = &search->care;
  const uint32_t depth = search->limits.depth;
  const int32_t sight = depth && depth < (uint32_t)care->sight ? (int32_t)depth : care->sight;
  /* Who gives the reply no thought does not guard against it either. */
  Glance self = {search->rules, care->notices, sight > 1 ? BACKED : 0};
  DamaLine *line = &result->lines[0];
  int32_t best = -DAMA_INFINITE;
  for (size_t i = 0; i < search->root_count; i++) {
    const DamaRootMove *move = &search->root_moves[i];
    const DamaBoard next = dama_board_play(dama_board_of(search->position), move->move);
    const int32_t score = -look(&self, next, sight - 1, -DAMA_INFINITE, move->bias - best);
    /* Going back to where the game has been is the last thing that a player tries. */
    const int32_t rank = score + move->bias - (has_stood(search, next) ? MAN / 2 : 0);
    if (rank > best) {
      best = rank;
      *line = (DamaLine){.score = score, .length = 1};
      line->moves[0] = dama_move_orient(move->move, search->position->turn);
    }
  }
  result->line_count = 1;
  result->depth = sight;
  result->nodes = self.nodes;
}

bool dama_choose_at_once(const DamaSearch *search, DamaSearchResult *result) {
  DamaBookMove known;
  if (search->care.knows_book && !search->request->only_count &&
      dama_book_pick(search->position, search->request->seed, &known)) {
    *result = (DamaSearchResult){.depth = 1, .line_count = 1};
    result->lines[0] = (DamaLine){.score = known.score, .length = 1, .moves = {known.move}};
    return true;
  }
  if (search->care.sight)
    glance(search, result);
  return search->care.sight != 0;
}
