/* The games stay level, and from each of their positions a few careless moves are tried. That
 * leaves far more combinations than a game's own mistakes do. */
#include "tools/puzzles/mine.h"

#include "rules/generator.h"
#include "tools/puzzles/examine.h"
#include "tools/puzzles/shot.h"
#include "tools/puzzles/twins.h"

#include <stdio.h>

typedef enum { ONE, TWO, THREE, FOUR, MORE, QUIET, DEFENCE, ENDING, KINDS } Kind;
static const uint32_t shares[KINDS] = {750, 1500, 1300, 900, 300, 125, 200, 200};
/* A puzzle with a theme that has fewer is taken whatever its kind. */
enum { THEME_SHARE = 200 };

/* The games. */
enum { MAX_PLIES = 160, OPENING_PLIES = 18, IDLE_PLIES = 12 };
enum { CARELESS_LINES = 2, CARELESS_PLIES = 6 };
enum { PLAYING_NODES = 500, WHIM = 15, LEVEL_SCORE = 80, DECIDED_SCORE = 300 };
/* The positions that are worth a look, and the threats. */
enum { FEWEST_MOVES = 3, MOST_LEAD = 2, THREAT_PIECES = 12, SAFE_MOVES = 5, NUDGES = 50 };
/* After a find, since the positions of a game resemble each other. */
enum { REST_PLIES = 3 };

/* Forcing moves for a search; and tries after which a drift starts over, to stay natural. */
enum { BUDGET = 300, DRIFT_TRIES = 1000 };

/* Where men stand in real games. */
#define INNER_RANKS UINT64_C(0x00ffffffffffff00)
static const DamaDirection retreats[] = {DAMA_SOUTH, DAMA_EAST, DAMA_WEST};

typedef struct {
  DamaEngine *engine;
  GRand *random;
  GArray *puzzles;
  uint32_t kinds[KINDS];
  uint32_t themes[DAMA_PUZZLE_THEMES];
} Miner;

static Kind kind_of(const DamaPuzzle *puzzle) {
  if (dama_themes_have(puzzle->themes, DAMA_THEME_ENDING))
    return ENDING;
  if (dama_themes_have(puzzle->themes, DAMA_THEME_DEFENCE))
    return DEFENCE;
  if (dama_themes_have(puzzle->themes, DAMA_THEME_QUIET_MOVE))
    return QUIET;
  return (Kind)(CLAMP(dama_puzzle_sacrifices(puzzle), 1, MORE + 1) - 1);
}

static void count(Miner *self, const DamaPuzzle *puzzle) {
  self->kinds[kind_of(puzzle)]++;
  for (DamaPuzzleTheme theme = 0; theme < DAMA_PUZZLE_THEMES; theme++)
    self->themes[theme] += dama_themes_have(puzzle->themes, theme);
}

static bool lacks(const Miner *self, Kind kind) {
  return self->kinds[kind] < shares[kind];
}

static bool is_wanted(const Miner *self, const DamaPuzzle *puzzle) {
  for (DamaPuzzleTheme theme = DAMA_THEME_OPEN_LINE; theme <= DAMA_THEME_KING_SACRIFICE; theme++)
    if (dama_themes_have(puzzle->themes, theme) && self->themes[theme] < THEME_SHARE)
      return true;
  return lacks(self, kind_of(puzzle));
}

static bool is_new_and_wanted(const Miner *self, const DamaPuzzle *puzzle) {
  return is_wanted(self, puzzle) &&
         !dama_puzzle_has_twin(puzzle, self->puzzles, self->puzzles->len);
}

static bool is_open_choice(const DamaPosition *position) {
  const DamaBoard board = dama_board_of(position);
  return !dama_capturers(board) && dama_count_quiet(board) >= FEWEST_MOVES &&
         ABS(dama_count(board.us) - dama_count(board.them)) <= MOST_LEAD &&
         dama_outcome(position, 1, NULL) == DAMA_OUTCOME_NONE;
}

static bool try_sketch(Miner *self, DamaPuzzle puzzle) {
  if (!is_new_and_wanted(self, &puzzle) || !dama_puzzle_compose(self->engine, &puzzle) ||
      dama_puzzle_has_twin(&puzzle, self->puzzles, self->puzzles->len))
    return false;
  count(self, &puzzle);
  g_array_append_val(self->puzzles, puzzle);
  return true;
}

static bool try_position(Miner *self, const DamaPosition *position, bool defence) {
  DamaPuzzle sketch;
  return (defence ? dama_puzzle_sketch_defence(self->engine, position, &sketch)
                  : dama_puzzle_sketch_win(self->engine, position, NULL, &sketch)) &&
         try_sketch(self, sketch);
}

/* The moves that neither offer a piece nor leave a shot, counted up to `most`. */
static uint32_t count_safe_moves(const DamaPosition *position, uint32_t most) {
  DAMA_LEGAL_MOVES(legal, position);
  uint32_t safe = 0;
  for (size_t i = 0; i < legal.count && safe < most; i++) {
    const DamaPosition after = dama_play(position, legal.moves[i]);
    const DamaBoard board = dama_board_of(&after);
    safe += !dama_capturers(board) && dama_shot_find(board, BUDGET).ways == 0;
  }
  return safe;
}

/* Takes back each step of a man, in search of the quiet move that made a winning threat. */
static bool try_before(Miner *self, const DamaPosition *threatening) {
  const DamaBoard board = dama_board_of(threatening);
  const DamaBitboard empty = ~(board.us | board.them) & INNER_RANKS;
  DAMA_FOR_EACH_SQUARE (man, board.us & ~board.kings)
    for (size_t i = 0; i < G_N_ELEMENTS(retreats); i++) {
      const DamaBitboard from = dama_step(dama_bit(man), retreats[i]) & empty;
      const DamaBoard earlier = {board.us ^ dama_bit(man) ^ from, board.them, board.kings};
      const DamaPosition before =
          dama_board_position(earlier, threatening->turn, DAMA_RULES_CASUAL);
      if (from && is_open_choice(&before) && dama_shot_find(earlier, BUDGET).ways == 0 &&
          try_position(self, &before, false))
        return true;
    }
  return false;
}

/* A piece that hangs would be no natural sight. */
static bool is_calm(const DamaPosition *position) {
  return !dama_capturers(dama_board_turn(dama_board_of(position))) && is_open_choice(position);
}

/* One square of the set, if it has any. */
static DamaBitboard any_square(Miner *self, DamaBitboard set) {
  for (int32_t n = set ? g_rand_int_range(self->random, 0, dama_count(set)) : 0; n > 0; n--)
    set &= set - 1;
  return set & -set;
}

/* The position with one piece of either side a step away, where that is possible. */
static bool nudge(Miner *self, const DamaPosition *position, DamaPosition *nudged) {
  const DamaSide side = g_rand_boolean(self->random) ? DAMA_WHITE : DAMA_BLACK;
  const DamaBitboard from = any_square(self, position->pieces[side]);
  const bool king = (position->kings & from) != 0;
  const DamaBitboard to = dama_step(from, g_rand_int_range(self->random, 0, DAMA_NO_DIRECTION)) &
                          ~dama_position_occupied(position) & (king ? UINT64_MAX : INNER_RANKS);
  *nudged = *position;
  nudged->pieces[side] ^= from | to;
  nudged->kings ^= king ? from | to : 0;
  return to && is_calm(nudged);
}

static DamaPosition pass(DamaPosition position) {
  position.turn = dama_opponent(position.turn);
  return position;
}

/* With the other side to move, a shot is a threat. If one move meets it, that is a defence; if none
 * does, the move that made the threat was a quiet winner. Nudges take the safe moves away. */
static bool try_as_threat(Miner *self, const DamaPosition *position) {
  DamaPosition passed = pass(*position);
  if (!(lacks(self, DEFENCE) || lacks(self, QUIET)) || !is_open_choice(&passed) ||
      dama_count(dama_position_occupied(position)) < THREAT_PIECES)
    return false;
  uint32_t safe = count_safe_moves(&passed, SAFE_MOVES + 1);
  for (uint32_t tries = 0; tries < NUDGES && safe > 0 && safe <= SAFE_MOVES; tries++) {
    DamaPosition nudged;
    if (!nudge(self, &passed, &nudged) ||
        dama_shot_find(dama_board_turn(dama_board_of(&nudged)), BUDGET).ways == 0)
      continue;
    const uint32_t fewer = count_safe_moves(&nudged, safe);
    if (fewer == safe)
      continue;
    passed = nudged;
    safe = fewer;
    if (safe == 1 && lacks(self, DEFENCE))
      break;
  }
  const DamaPosition threatening = pass(passed);
  return (safe <= 1 && lacks(self, DEFENCE) && try_position(self, &passed, true)) ||
         (safe == 0 && lacks(self, QUIET) && try_before(self, &threatening));
}

/* Levels the sides after a man of the solver's has returned. */
static DamaBoard even_out(Miner *self, DamaBoard board, DamaBitboard kept) {
  const DamaBitboard home = DAMA_TOP_RANK >> 8 | DAMA_TOP_RANK >> 16;
  if (dama_count(board.us) > DAMA_MAX_PIECES || dama_count(board.them) == DAMA_MAX_PIECES ||
      g_rand_boolean(self->random))
    board.us ^= any_square(self, board.us & ~(board.kings | kept));
  else
    board.them |= any_square(self, home & ~(board.us | board.them));
  return board;
}

/* A position two plies earlier, where that is possible: an enemy man jumps back, the man that it
 * took returns, and some man takes back the step that offered it. */
static bool unsacrifice(Miner *self, const DamaPosition *position, DamaPosition *before) {
  const DamaBoard board = dama_board_of(position);
  const DamaBitboard empty = ~(board.us | board.them) & INNER_RANKS;
  const DamaBitboard landing = any_square(self, board.them & ~board.kings);
  const DamaDirection back = g_rand_int_range(self->random, DAMA_EAST, DAMA_NORTH + 1);
  const DamaBitboard victim = dama_step(landing, back) & empty;
  const DamaBitboard start = dama_step(victim, back) & empty;
  if (!start)
    return false;
  DamaBoard earlier = {board.us | victim, board.them ^ landing ^ start, board.kings};
  const DamaBitboard mover =
      g_rand_boolean(self->random) ? victim : any_square(self, earlier.us & ~board.kings);
  const DamaBitboard from = dama_step(mover, retreats[g_rand_int_range(self->random, 0, 3)]) &
                            ~(earlier.us | earlier.them) & INNER_RANKS;
  earlier.us ^= mover | from;
  *before = dama_board_position(even_out(self, earlier, from), position->turn, DAMA_RULES_CASUAL);
  return from && is_calm(before);
}

static bool sketch_shot(Miner *self, const DamaPosition *position, DamaShot shot,
                        DamaPuzzle *sketch) {
  const DamaMove first = dama_move_orient(shot.first, position->turn);
  return shot.ways == 1 && dama_puzzle_sketch_win(self->engine, position, &first, sketch);
}

/* Replaces a sketch by one with more sacrifices. A position has few ways to be lengthened, so it
 * drifts by nudges that keep its shot. The longer that is, the more it is worth trying. */
static bool lengthen(Miner *self, DamaPuzzle *sketch) {
  static const uint32_t efforts[] = {0, 500, 6000, 40000, 6000};
  const uint32_t sacrifices = dama_puzzle_sacrifices(sketch);
  DamaPosition base = sketch->position;
  uint32_t glances = 0;
  for (uint32_t tries = 1; tries <= efforts[sacrifices] && glances < 3 * sacrifices; tries++) {
    const bool drifts = tries % 12 == 0;
    DamaPosition other;
    if (tries % DRIFT_TRIES == 0)
      base = sketch->position;
    if (!(drifts ? nudge : unsacrifice)(self, &base, &other))
      continue;
    const DamaShot shot = dama_shot_find(dama_board_of(&other), BUDGET * (int32_t)sacrifices);
    if (drifts && shot.ways == 1 && shot.sacrifices == sacrifices)
      base = other;
    if (shot.ways != 1 || shot.sacrifices <= sacrifices)
      continue;
    DamaPuzzle longer;
    if (sketch_shot(self, &other, shot, &longer) && dama_puzzle_sacrifices(&longer) > sacrifices) {
      *sketch = longer;
      return true;
    }
    glances++;
    base = sketch->position;
  }
  return false;
}

/* Short shots are common, and long ones are made of them. It takes the longest that holds. */
static bool try_lengthened(Miner *self, const DamaPuzzle *sketch) {
  DamaPuzzle longer = *sketch;
  bool room = false;
  for (Kind kind = kind_of(sketch) + 1; kind <= MORE; kind++)
    room |= lacks(self, kind);
  return (room && lengthen(self, &longer) && try_lengthened(self, &longer)) ||
         try_sketch(self, *sketch);
}

static bool try_shot(Miner *self, const DamaPosition *position, DamaShot shot) {
  DamaPuzzle sketch;
  return (shot.sacrifices > 1 || lacks(self, ONE)) && sketch_shot(self, position, shot, &sketch) &&
         try_lengthened(self, &sketch);
}

/* Plays on with a few careless moves, and takes the first shot that they leave. */
static bool try_careless_play(Miner *self, DamaPosition position) {
  for (uint32_t ply = 0; ply < CARELESS_PLIES && is_open_choice(&position); ply++) {
    DAMA_LEGAL_MOVES(legal, &position);
    DamaPosition after;
    uint32_t tries = 0;
    do
      after = dama_play(&position,
                        legal.moves[g_rand_int_range(self->random, 0, (int32_t)legal.count)]);
    while (!is_open_choice(&after) && ++tries < legal.count);
    position = after;
    const DamaShot shot = is_open_choice(&position)
                              ? dama_shot_find(dama_board_of(&position), BUDGET)
                              : (DamaShot){0};
    if (shot.ways > 0)
      return try_shot(self, &position, shot) || try_as_threat(self, &position);
  }
  return false;
}

static bool try_around(Miner *self, const DamaPosition *position) {
  for (uint32_t i = 0; i < CARELESS_LINES; i++)
    if (try_careless_play(self, *position))
      return true;
  return false;
}

/* No shot shows a won ending, so the engine must glance at some. */
static bool try_ending(Miner *self, const DamaPosition *position) {
  if (dama_count(dama_position_occupied(position)) > DAMA_ENDING_PUZZLE_PIECES ||
      !lacks(self, ENDING))
    return false;
  DAMA_LEGAL_MOVES(legal, position);
  const DamaPosition after =
      dama_play(position, legal.moves[g_rand_int_range(self->random, 0, (int32_t)legal.count)]);
  return is_open_choice(&after) && try_position(self, &after, false);
}

/* Any of the best few moves that is nearly as good as the best, or that keeps the game level. */
static DamaLine choose(Miner *self, const DamaPosition *history, size_t length) {
  const DamaSearchRequest request = {
      history, length, {.nodes = PLAYING_NODES}, .lines = DAMA_MAX_LINES};
  DamaSearchResult result;
  dama_engine_search(self->engine, &request, NULL, NULL, NULL, &result);
  const DamaLine *best = &result.lines[0];
  const DamaLine *other = &best[g_rand_int_range(self->random, 0, (int32_t)result.line_count)];
  return other->score >= MIN(best->score - WHIM, length < OPENING_PLIES ? -WHIM : 0) ? *other
                                                                                     : *best;
}

static void play_game(Miner *self) {
  DamaPosition history[MAX_PLIES + 1] = {dama_position_start(DAMA_RULES_CASUAL)};
  size_t rested = OPENING_PLIES;
  size_t progressed = 0;
  for (size_t ply = 0; ply < MAX_PLIES && ply < progressed + IDLE_PLIES; ply++) {
    const DamaPosition *position = &history[ply];
    if (dama_outcome(history, ply + 1, NULL) != DAMA_OUTCOME_NONE)
      return;
    const DamaLine line = choose(self, history, ply + 1);
    if (ABS(line.score) > DECIDED_SCORE)
      return;
    if (ply >= rested && ABS(line.score) < LEVEL_SCORE &&
        (try_around(self, position) || try_ending(self, position)))
      rested = ply + REST_PLIES;
    if (dama_move_is_progress(position, line.moves[0]))
      progressed = ply;
    history[ply + 1] = dama_play(position, line.moves[0]);
  }
}

bool dama_puzzles_mine(DamaEngine *engine, GRand *random, uint32_t games, GArray *puzzles) {
  Miner self = {engine, random, puzzles};
  for (guint i = 0; i < puzzles->len; i++)
    count(&self, &g_array_index(puzzles, DamaPuzzle, i));
  for (uint32_t game = 0; game < games; game++)
    play_game(&self);
  const uint32_t *kinds = self.kinds;
  fprintf(stderr,
          "%u puzzles: by sacrifices %u, %u, %u, %u, %u; %u quiet, %u defences, %u endings\n",
          puzzles->len, kinds[ONE], kinds[TWO], kinds[THREE], kinds[FOUR], kinds[MORE],
          kinds[QUIET], kinds[DEFENCE], kinds[ENDING]);
  for (Kind kind = 0; kind < KINDS; kind++)
    if (lacks(&self, kind))
      return true;
  return false;
}
