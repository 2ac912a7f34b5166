#include "tools/puzzles/examine.h"

#include "rules/generator.h"

enum { GLANCE_NODES = 3000, SIFT_NODES = 20000, STEP_NODES = 8000, DEEP_NODES = 150000 };
enum { ENDING_PLIES = 9, PROVEN_PLIES = 21, QUIET_REPLIES = 2, DEFENDER_MOVES = 8 };

/* Hundredths of a man. */
typedef struct {
  int32_t least; /* the first move scores at least this */
  int32_t most;  /* no other scores more than this */
  int32_t gap;   /* and they are this far apart */
} Margins;

static const Margins to_mine[] = {{140, 80, 150}, {-60, -130, 140}};
static const Margins to_verify[] = {{100, 140, 90}, {-110, -90, 80}};

/* A later quiet move this close to the solution's leaves no riddle. */
enum { AS_GOOD = 90, DECIDED = 600 };

/* A puzzle must hold under either way of crowning. */
static const DamaRules crownings[] = {DAMA_RULES_CASUAL, DAMA_RULES_TOURNAMENT};

static bool is_defence(const DamaPuzzle *puzzle) {
  return dama_themes_have(puzzle->themes, DAMA_THEME_DEFENCE);
}

static bool is_ending(const DamaPuzzle *puzzle) {
  return dama_themes_have(puzzle->themes, DAMA_THEME_ENDING);
}

static bool must_capture(const DamaPosition *position) {
  return dama_capturers(dama_board_of(position)) != 0;
}

static DamaLine search(DamaEngine *engine, const DamaPosition *position, const DamaMove *only,
                       size_t count, uint64_t nodes) {
  const DamaSearchRequest request = {
      position, 1, {.depth = DAMA_MAX_DEPTH, .nodes = nodes}, .only = only, .only_count = count};
  DamaSearchResult result;
  dama_engine_search(engine, &request, NULL, NULL, NULL, &result);
  return result.lines[0];
}

/* The score of the best move but `move`; with `quiet`, of those alone that offer nothing. */
static int32_t best_other(DamaEngine *engine, const DamaPosition *position, DamaMove move,
                          bool quiet, uint64_t nodes) {
  DAMA_LEGAL_MOVES(legal, position);
  size_t count = 0;
  for (size_t i = 0; i < legal.count; i++) {
    const DamaPosition after = dama_play(position, legal.moves[i]);
    if (!dama_move_equal(legal.moves[i], move) && !(quiet && must_capture(&after)))
      legal.moves[count++] = legal.moves[i];
  }
  return count ? search(engine, position, legal.moves, count, nodes).score : -DAMA_SCORE_WIN;
}

static int32_t material(const DamaPosition *position, DamaSide side) {
  const int32_t lead = dama_board_lead(dama_board_of(position));
  return side == position->turn ? lead : -lead;
}

/* The plies of a line up to the blow that gains most, before the captures stop; or 0. */
static uint32_t length_to_blow(const DamaPosition *start, const DamaLine *line) {
  DamaPosition position = *start;
  int32_t most = material(start, start->turn);
  uint32_t length = 0;
  uint32_t quiet = 0;
  for (uint32_t ply = 0; ply < MIN(line->length, DAMA_PUZZLE_MAX_PLIES); ply += 2) {
    const DamaMove move = line->moves[ply];
    position = dama_play(&position, move);
    const bool taken_back = must_capture(&position);
    const bool goes_on = ply + 1 < line->length;
    if (taken_back && !goes_on)
      break;
    DamaPosition settled = position;
    if (goes_on)
      position = dama_play(&position, line->moves[ply + 1]);
    if (taken_back)
      settled = position;
    if (ply > 0 && (move.captured || move.crowns) && material(&settled, start->turn) > most) {
      most = material(&settled, start->turn);
      length = ply + 1;
    }
    if (!taken_back && (length > 0 || ++quiet > QUIET_REPLIES))
      break;
  }
  return length;
}

/* A line can stop short where the search remembered the rest, even amid captures. */
static void complete(DamaEngine *engine, const DamaPosition *start, DamaLine *line) {
  DamaPosition end = *start;
  for (uint32_t ply = 0; ply < DAMA_PUZZLE_MAX_PLIES; ply++) {
    if (ply == line->length) {
      if (!must_capture(&end) || dama_outcome(&end, 1, NULL) != DAMA_OUTCOME_NONE)
        return;
      line->moves[line->length++] = search(engine, &end, NULL, 0, GLANCE_NODES / 2).moves[0];
    }
    end = dama_play(&end, line->moves[ply]);
  }
}

void dama_puzzle_name_themes(DamaPuzzle *puzzle) {
  if (is_defence(puzzle))
    return;
  const DamaThemes shown = dama_themes_of_line(&puzzle->position, puzzle->moves, puzzle->length);
  /* Nearly every ending begins quietly. */
  puzzle->themes = is_ending(puzzle) ? (shown & ~dama_theme_bit(DAMA_THEME_QUIET_MOVE)) |
                                           dama_theme_bit(DAMA_THEME_ENDING)
                                     : shown;
}

/* Takes the solution from a line that begins with the puzzle's first move. */
static bool take_solution(DamaEngine *engine, DamaPuzzle *puzzle, DamaLine *line) {
  complete(engine, &puzzle->position, line);
  uint32_t length = 1;
  if (is_defence(puzzle))
    while (length + 1 < MIN(line->length, DAMA_PUZZLE_MAX_PLIES) && line->moves[length].captured &&
           line->moves[length + 1].captured)
      length += 2;
  else if (!is_ending(puzzle))
    length = length_to_blow(&puzzle->position, line);
  else if (line->proof == DAMA_PROOF_WIN && line->plies <= PROVEN_PLIES)
    length = dama_solution_length(MIN(line->length, ENDING_PLIES));
  if (length > line->length || (length < 3 && !is_defence(puzzle)))
    return false;
  puzzle->length = length;
  memcpy(puzzle->moves, line->moves, length * sizeof *line->moves);
  dama_puzzle_name_themes(puzzle);
  return true;
}

/* Whether the first move, whose line it gives, is the only one that will do. */
static bool stands_alone(DamaEngine *engine, const DamaPuzzle *puzzle, DamaRules rules,
                         const Margins *all_margins, uint64_t nodes, DamaLine *line) {
  const Margins margins = all_margins[is_defence(puzzle)];
  DamaPosition position = puzzle->position;
  position.rules = rules;
  const int32_t other = best_other(engine, &position, puzzle->moves[0], false, nodes);
  if (other > margins.most)
    return false;
  *line = search(engine, &position, puzzle->moves, 1, nodes / 4);
  return line->score >= MAX(margins.least, other + margins.gap) &&
         (!is_ending(puzzle) || line->proof == DAMA_PROOF_WIN);
}

static DamaPuzzle blank_puzzle(const DamaPosition *position, DamaThemes themes) {
  DamaPuzzle puzzle = {dama_position_hash(position), *position, .themes = themes};
  puzzle.position.rules = DAMA_RULES_CASUAL;
  return puzzle;
}

static bool sketch_any_win(DamaEngine *engine, const DamaPosition *position, const DamaMove *first,
                           DamaPuzzle *puzzle) {
  const bool few = dama_count(dama_position_occupied(position)) <= DAMA_ENDING_PUZZLE_PIECES;
  *puzzle = blank_puzzle(position, few ? dama_theme_bit(DAMA_THEME_ENDING) : 0);
  DamaLine line = search(engine, &puzzle->position, first, first != NULL, GLANCE_NODES);
  return line.score >= to_mine[false].least && take_solution(engine, puzzle, &line);
}

static bool seems_alone(DamaEngine *engine, const DamaPuzzle *puzzle) {
  return best_other(engine, &puzzle->position, puzzle->moves[0], false, GLANCE_NODES) <=
         to_mine[is_defence(puzzle)].most;
}

bool dama_puzzle_sketch_win(DamaEngine *engine, const DamaPosition *position, const DamaMove *first,
                            DamaPuzzle *puzzle) {
  return sketch_any_win(engine, position, first, puzzle) && seems_alone(engine, puzzle);
}

/* The combination that the opponent would win by, if it were their move. */
static bool sketch_threat(DamaEngine *engine, const DamaPosition *position, DamaPuzzle *threat) {
  DamaPosition passed = *position;
  passed.turn = dama_opponent(position->turn);
  return !must_capture(&passed) && dama_outcome(&passed, 1, NULL) == DAMA_OUTCOME_NONE &&
         sketch_any_win(engine, &passed, NULL, threat) && !is_ending(threat) &&
         threat->moves[1].captured;
}

bool dama_puzzle_sketch_defence(DamaEngine *engine, const DamaPosition *position,
                                DamaPuzzle *puzzle) {
  DAMA_LEGAL_MOVES(legal, position);
  if (legal.count < DEFENDER_MOVES)
    return false;
  *puzzle = blank_puzzle(position, dama_theme_bit(DAMA_THEME_DEFENCE));
  DamaLine line = search(engine, &puzzle->position, NULL, 0, GLANCE_NODES);
  return line.score >= to_mine[true].least && line.score < to_verify[false].least &&
         take_solution(engine, puzzle, &line) && seems_alone(engine, puzzle);
}

/* How many plies of the solution hold under these rules; with `sharp`, only up to the first step
 * where a quiet move would do as well. */
static uint32_t follow(DamaEngine *engine, const DamaPuzzle *puzzle, DamaRules rules, bool sharp,
                       uint64_t nodes) {
  DamaPosition position = puzzle->position;
  position.rules = rules;
  for (uint32_t ply = 0; ply < puzzle->length; ply++) {
    DamaMove move = puzzle->moves[ply];
    if (dama_outcome(&position, 1, NULL) != DAMA_OUTCOME_NONE ||
        !dama_move_complete(&position, &move))
      return ply;
    if (ply > 0 && ply % 2 == 0 && (!move.captured || ply + 1 == puzzle->length)) {
      const int32_t score = search(engine, &position, &move, 1, nodes).score;
      if (score < to_verify[is_defence(puzzle)].least ||
          (sharp && !move.captured && !move.crowns &&
           best_other(engine, &position, move, true, nodes) >= MIN(score - AS_GOOD, DECIDED)))
        return ply;
    }
    position = dama_play(&position, move);
  }
  return puzzle->length;
}

/* The first moves that offer a piece, of which all but one lead astray. */
static int32_t count_offers(const DamaPosition *position) {
  DAMA_LEGAL_MOVES(legal, position);
  int32_t offers = 0;
  for (size_t i = 0; i < legal.count; i++) {
    const DamaPosition after = dama_play(position, legal.moves[i]);
    offers += must_capture(&after);
  }
  return offers;
}

/* An estimate from what players find hard: length, false trails, choices for the defence, quiet and
 * sideways moves, and kings. */
static int32_t rate_combination(const DamaPuzzle *puzzle) {
  int32_t rating = 350 + 280 * (int32_t)MIN(dama_puzzle_sacrifices(puzzle), 7) +
                   20 * MIN(count_offers(&puzzle->position), 8);
  DamaPosition position = puzzle->position;
  bool kings = false;
  for (uint32_t ply = 0; ply < puzzle->length; ply++) {
    const DamaMove move = puzzle->moves[ply];
    DAMA_LEGAL_MOVES(legal, &position);
    if (ply % 2 == 1 && legal.count > 1)
      rating += move.captured ? 50 : 450;
    if (!move.captured && dama_square_rank(move.from) == dama_square_rank(move.to))
      rating += 40;
    kings |= (position.kings & dama_bit(move.from)) != 0;
    position = dama_play(&position, move);
  }
  return rating + (kings ? 80 : 0);
}

static int32_t rate(const DamaPuzzle *puzzle, const DamaLine *line) {
  return is_ending(puzzle) ? 600 + 60 * (int32_t)puzzle->length + 30 * (int32_t)line->plies
                           : rate_combination(puzzle);
}

static bool holds_throughout(DamaEngine *engine, DamaPuzzle *puzzle, DamaRules rules) {
  const uint32_t good = follow(engine, puzzle, rules, true, STEP_NODES);
  if (good < puzzle->length && is_ending(puzzle) && good >= 3) {
    puzzle->length = dama_solution_length(good);
    dama_puzzle_name_themes(puzzle);
  }
  return good >= puzzle->length;
}

bool dama_puzzle_compose(DamaEngine *engine, DamaPuzzle *puzzle) {
  static const uint64_t stages[] = {SIFT_NODES, DEEP_NODES};
  DamaLine line;
  DamaPuzzle threat;
  if (is_defence(puzzle) && !sketch_threat(engine, &puzzle->position, &threat))
    return false;
  for (size_t i = 0; i < G_N_ELEMENTS(stages); i++)
    if (!stands_alone(engine, puzzle, DAMA_RULES_CASUAL, to_mine, stages[i], &line) ||
        !take_solution(engine, puzzle, &line) ||
        !holds_throughout(engine, puzzle, DAMA_RULES_CASUAL))
      return false;
  DamaLine other;
  if (follow(engine, puzzle, DAMA_RULES_TOURNAMENT, false, STEP_NODES) < puzzle->length ||
      !stands_alone(engine, puzzle, DAMA_RULES_TOURNAMENT, to_mine, SIFT_NODES * 2, &other))
    return false;
  /* A defence is as hard as seeing the threat, and somewhat more. */
  puzzle->rating = is_defence(puzzle) ? rate(&threat, &line) + 200 : rate(puzzle, &line);
  return true;
}

const char *dama_puzzle_verify(DamaEngine *engine, const DamaPuzzle *puzzle, uint32_t effort) {
  dama_engine_clear(engine);
  for (size_t i = 0; i < G_N_ELEMENTS(crownings); i++) {
    DamaLine line;
    if (!stands_alone(engine, puzzle, crownings[i], to_verify, (uint64_t)effort * DEEP_NODES,
                      &line))
      return "the first move is not the one good move";
    if (follow(engine, puzzle, crownings[i], false, (uint64_t)effort * 2 * SIFT_NODES) <
        puzzle->length)
      return "a later move is illegal or not good";
  }
  return NULL;
}
