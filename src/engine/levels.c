#include "engine/levels.h"

#include "engine/care.h"

enum { LAPSES = 5, OPENING_WHIM = 12 };
enum { RESIGNS_FROM_ELO = 790, TABLES_FROM_ELO = 990, BOOK_FROM_ELO = 1440 };

/* From the least care to the most. No whim comes near a man's worth, so a piece is lost only to
 * what was overlooked. */
static const DamaCare lapses[LAPSES] = {
    {.sight = 1, .whim = 32},
    {.sight = 2, .notices = DAMA_NOTICE_STRAIGHT, .whim = 24},
    {.sight = 2, .notices = DAMA_NOTICE_NEAR, .whim = 24},
    {.sight = 3, .notices = DAMA_NOTICE_NEAR, .whim = 24},
    {.sight = 4, .whim = 24},
};

typedef struct {
  int32_t rating;
  int32_t lapse_permilles[LAPSES];
  int32_t nodes; /* this and `whim` are for the other moves */
  int32_t whim;
} Point;

/* Strengths between two points mix them. The last point is only approached: at its rating the
 * engine has no limit of nodes. */
static const Point points[DAMA_BEGINNER_STEPS + DAMA_LEVELS] = {
    {0, {1000, 0, 0, 0, 0}, 1000, 30},       /* step 0 */
    {200, {260, 240, 500, 0, 0}, 1000, 30},  /* step 1 */
    {400, {85, 165, 750, 0, 0}, 1000, 30},   /* step 2 */
    {600, {25, 95, 690, 145, 45}, 1000, 30}, /* level 1 */
    {790, {0, 65, 515, 200, 120}, 1000, 30}, /* level 2 */
    {990, {0, 30, 300, 140, 100}, 2000, 20}, /* level 3 */
    {1190, {0, 10, 150, 80, 70}, 6000, 10},  /* level 4 */
    {1440, {0, 0, 40, 30, 40}, 12000, 5},    /* level 5 */
    {1710, {0, 0, 10, 10, 10}, 22000, 5},    /* level 6 */
    {1920, {0, 0, 0, 0, 0}, 42000, 0},       /* level 7 */
    {2210, {0, 0, 0, 0, 0}, 500000, 0},      /* level 8 */
};

int32_t dama_beginner_rating(uint32_t step) {
  return points[MIN(step, DAMA_BEGINNER_STEPS - 1)].rating;
}

int32_t dama_level_rating(uint32_t level) {
  return points[DAMA_BEGINNER_STEPS + CLAMP(level, 1, DAMA_LEVELS) - 1].rating;
}

DamaStrength dama_level_strength(uint32_t level) {
  return level ? dama_elo_strength(dama_level_rating(level)) : (DamaStrength){0};
}

bool dama_strength_is_full(DamaStrength strength) {
  return !strength.plays || strength.elo >= dama_level_rating(DAMA_LEVELS);
}

/* In integers, so that every machine gets the same. */
static Point point_at(int32_t elo) {
  const Point *above = &points[1];
  while (above->rating <= elo)
    above++;
  const Point *below = above - 1;
  const int64_t span = above->rating - below->rating;
  const int64_t part = MAX(elo, 0) - below->rating;
  Point point = *below;
  for (size_t i = 0; i < LAPSES; i++)
    point.lapse_permilles[i] +=
        (int32_t)((above->lapse_permilles[i] - below->lapse_permilles[i]) * part / span);
  /* Strength grows with the logarithm of the nodes, which a square follows well enough. */
  point.nodes += (int32_t)((above->nodes - below->nodes) * part * part / (span * span));
  point.whim += (int32_t)((above->whim - below->whim) * part / span);
  return point;
}

static const DamaPosition *position_of(const DamaSearchRequest *request) {
  return &request->history[request->history_count - 1];
}

static uint64_t roll(const DamaSearchRequest *request, DamaBoard board) {
  const uint64_t turn = dama_mix(dama_mix(request->seed) + request->history_count);
  return dama_mix(dama_mix(dama_mix(turn ^ board.us) ^ board.them) ^ board.kings);
}

/* It changes with every capture and every man's step forward, and with no other move. */
static int32_t progress_mark(const DamaPosition *position) {
  const DamaBitboard occupied = dama_position_occupied(position);
  int32_t mark = 1024 * dama_count(occupied) + 512 * dama_count(position->kings);
  DAMA_FOR_EACH_SQUARE (square, occupied & ~position->kings)
    mark += dama_square_rank(square);
  return mark;
}

static int32_t idle_plies(const DamaSearchRequest *request) {
  const DamaPosition *now = position_of(request);
  const int32_t mark = progress_mark(now);
  int32_t idle = 0;
  while (now - idle > request->history && progress_mark(now - idle - 1) == mark)
    idle++;
  return idle;
}

/* Anyone who is far ahead looks harder when the last pieces are to be caught, or nothing happens.
 */
static bool wants_to_finish(DamaBoard board, int32_t idle) {
  return dama_board_lead(board) >= 3 && (dama_count(board.them) <= 3 || idle >= 8);
}

DamaCare dama_care_choose(const DamaSearchRequest *request) {
  if (dama_strength_is_full(request->strength))
    return (DamaCare){.knows_book = request->strength.plays};
  const DamaBoard board = dama_board_of(position_of(request));
  const Point point = point_at(request->strength.elo);
  const int32_t idle = idle_plies(request);
  if (wants_to_finish(board, idle))
    return (DamaCare){.nodes = MAX(point.nodes, 10000), .idle = idle};

  DamaCare care = {.nodes = point.nodes, .whim = point.whim};
  int32_t permille = (int32_t)(roll(request, board) % 1000);
  for (size_t i = 0; i < LAPSES && !care.sight; i++) {
    permille -= point.lapse_permilles[i];
    if (permille < 0)
      care = lapses[i];
  }
  /* At two plies an exchange looks like a loss, and a blocked position would be shuffled in. */
  if (care.sight == 2 && idle >= 4)
    care.sight = 3;
  care.ignores_tables = request->strength.elo < TABLES_FROM_ELO;
  care.knows_book = request->strength.elo >= BOOK_FROM_ELO;
  care.idle = idle;
  return care;
}

static bool is_opening(DamaBoard board) {
  return dama_count(board.us & dama_position_start(DAMA_RULES_CASUAL).pieces[DAMA_WHITE]) > 12;
}

int32_t dama_care_bias(const DamaCare *self, const DamaSearchRequest *request, DamaMove move) {
  const DamaBoard board = dama_board_of(position_of(request));
  const int32_t whim = is_opening(board) ? MAX(self->whim, OPENING_WHIM) : self->whim;
  const uint64_t chance = roll(request, dama_board_play(board, move));
  /* The difference of two dice: small slips are common and large ones rare. */
  const int32_t slip =
      (int32_t)((uint32_t)chance % (whim + 1)) - (int32_t)((chance >> 32) % (whim + 1));
  /* Left to chance, two moves in three would be sideways, which no person plays. The longer nothing
   * has happened, the less such a move appeals. */
  const int32_t impatience = self->whim * (3 + MIN(self->idle, 9)) / 8;
  return dama_board_is_progress(board, move) ? slip : slip - impatience;
}

bool dama_should_resign(DamaStrength strength, const int32_t *scores, size_t count) {
  if (strength.elo < RESIGNS_FROM_ELO)
    return false;
  /* A weaker player is slower to see that all is lost, and has more reason to hope. */
  const bool strong = strength.elo >= dama_level_rating(5);
  const size_t moves = strong ? 3 : 5;
  const int32_t hopeless = strong ? -600 : -800;
  /* With the end in sight, the winner gets to play it. */
  if (count < moves || scores[count - 1] <= 6 - DAMA_SCORE_WIN)
    return false;
  for (size_t i = count - moves; i < count; i++)
    if (scores[i] > hopeless)
      return false;
  return true;
}

/* In percent of an ordinary move's time. */
static int64_t difficulty(const DamaSearchRequest *request, const DamaLine *choice) {
  const DamaPosition *position = position_of(request);
  DAMA_LEGAL_MOVES(legal, position);
  if (legal.count <= 1)
    return 0;
  if (choice->moves[0].captured || choice->proof != DAMA_PROOF_NONE)
    return 25;
  if (is_opening(dama_board_of(position)) || ABS(choice->score) > 500)
    return 40;
  /* A sacrifice is checked twice; a careless move was made in haste. */
  if (choice->length > 1 && choice->moves[1].captured)
    return 180;
  return dama_care_choose(request).sight ? 70 : 110;
}

int64_t dama_thinking_ms(const DamaSearchRequest *request, const DamaLine *choice) {
  enum { REACH_MS = 300, UNTIMED_MS = 600, LONGEST_USUAL_MS = 4000, MOVES_AHEAD = 60 };
  const DamaLimits *limits = &request->limits;
  /* Nobody likes to wait for a computer, so even a long game's clock is used sparingly. */
  const int64_t usual =
      limits->clock_ms
          ? MIN(limits->clock_ms / MOVES_AHEAD + limits->increment_ms / 2, LONGEST_USUAL_MS)
          : UNTIMED_MS;
  const uint64_t chance = dama_mix(roll(request, dama_board_of(position_of(request))));
  const int64_t mood = 40 + (int64_t)((uint32_t)chance % 61 + (chance >> 32) % 61);
  const int64_t ms = REACH_MS + usual * difficulty(request, choice) * mood / 10000;
  return limits->clock_ms ? CLAMP(limits->clock_ms / 25, 0, ms) : ms;
}
