#include "tools/puzzles/examine.h"

#include "review/trade.h"

enum { ENDING_PLIES = 9, QUIET_ALTERNATIVES = 2 };
enum { SIFT_NODES = 20000, DEEP_NODES = 300000, STEP_NODES = 25000 };

/* Hundredths of a man. */
typedef struct {
  int32_t winning;  /* the first move scores at least this */
  int32_t harmless; /* and no other scores more than this */
  int32_t equal;    /* a later move this close to the solution's must be accepted */
} Margins;

static const Margins mining = {200, 40, 90};
static const Margins verifying = {120, 100, 20};

static DamaLine search(const DamaAppraiser *appraiser, const DamaPosition *position,
                       const DamaMove *only, size_t count, uint64_t nodes) {
  uint32_t depth = DAMA_ANY_DEPTH;
  const DamaAppraiser here = dama_appraiser_at(appraiser, position);
  return dama_appraise(&here, only, count, &depth, nodes);
}

/* The plies of `line` that make a solution, or 0. */
static uint32_t solution_length(const DamaPosition *position, const DamaLine *line, bool ending) {
  if (ending)
    return line->proof == DAMA_PROOF_WIN ? MIN(line->length, ENDING_PLIES) : 0;
  const uint32_t length = dama_combination_length(position, line->moves, line->length);
  const bool ends_in_blow =
      length > 0 && (line->moves[length - 1].captured || line->moves[length - 1].crowns);
  return ends_in_blow && length <= DAMA_PUZZLE_MAX_PLIES ? length : 0;
}

static bool wins_alone(const DamaAppraiser *appraiser, const DamaPosition *position, DamaMove move,
                       const Margins *margins, uint64_t nodes, DamaLine *line) {
  DAMA_LEGAL_MOVES(others, position);
  if (!dama_leave_out_move(&others, move) || others.count == 0)
    return false;
  dama_appraiser_forget(appraiser);
  if (search(appraiser, position, others.moves, others.count, nodes).score > margins->harmless)
    return false;
  *line = search(appraiser, position, &move, 1, nodes / 2);
  return line->score >= margins->winning;
}

/* A slower win is as good as a faster one, and so is any gain that decides the game. */
static bool is_as_good(const DamaLine *other, const DamaLine *solution, bool ending,
                       const Margins *margins) {
  if (ending)
    return other->proof == DAMA_PROOF_WIN;
  return other->score >= MIN(solution->score - margins->equal, 1000 - 4 * margins->equal);
}

/* Adds the moves at `ply` that are as good as the solution's and are not listed yet. Returns false
 * if the solution's move does not win, or there are too many. */
static bool add_alternatives(const DamaAppraiser *appraiser, DamaPuzzle *puzzle, uint32_t ply,
                             const DamaPosition *position, const Margins *margins) {
  DAMA_LEGAL_MOVES(others, position);
  if (!dama_leave_out_move(&others, puzzle->moves[ply]))
    return false;
  for (uint32_t i = 0; i < puzzle->alternative_count; i++)
    if (puzzle->alternatives[i].ply == ply &&
        !dama_leave_out_move(&others, puzzle->alternatives[i].move))
      return false;
  if (others.count == 0)
    return true;
  const DamaLine solution = search(appraiser, position, &puzzle->moves[ply], 1, STEP_NODES);
  while (others.count > 0) {
    const DamaLine other = search(appraiser, position, others.moves, others.count, STEP_NODES);
    if (!is_as_good(&other, &solution, puzzle->ending, margins))
      break;
    if (puzzle->alternative_count == DAMA_PUZZLE_MAX_ALTERNATIVES)
      return false;
    puzzle->alternatives[puzzle->alternative_count++] =
        (DamaPuzzleAlternative){ply, other.moves[0]};
    dama_leave_out_move(&others, other.moves[0]);
  }
  return puzzle->ending ? solution.proof == DAMA_PROOF_WIN : solution.score >= verifying.winning;
}

/* Returns how many plies of the solution hold under these rules. */
static uint32_t follow(const DamaAppraiser *appraiser, DamaPuzzle *puzzle, DamaRules rules,
                       const Margins *margins) {
  DamaPosition position = puzzle->position;
  position.rules = rules;
  for (uint32_t ply = 0; ply < puzzle->length; ply++) {
    DamaMove move = puzzle->moves[ply];
    if (!dama_move_complete(&position, &move) ||
        (ply > 0 && ply % 2 == 0 && !add_alternatives(appraiser, puzzle, ply, &position, margins)))
      return ply;
    position = dama_play(&position, move);
  }
  return puzzle->length;
}

/* The solution up to the first step that is no riddle, since many quiet moves would do. */
static uint32_t sharp_length(const DamaPuzzle *puzzle, uint32_t good_plies) {
  uint32_t per_ply[DAMA_PUZZLE_MAX_PLIES] = {0};
  for (uint32_t i = 0; i < puzzle->alternative_count; i++)
    per_ply[puzzle->alternatives[i].ply] += !puzzle->alternatives[i].move.captured;
  uint32_t length = 1;
  while (length + 1 < good_plies && per_ply[length + 1] <= QUIET_ALTERNATIVES)
    length += 2;
  return length;
}

static void cut(DamaPuzzle *puzzle, uint32_t length) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < puzzle->alternative_count; i++)
    if (puzzle->alternatives[i].ply < length)
      puzzle->alternatives[kept++] = puzzle->alternatives[i];
  puzzle->alternative_count = kept;
  puzzle->length = length;
}

/* The first moves that offer a piece, of which all but one lead astray. */
static int32_t count_offers(const DamaPosition *position) {
  DAMA_LEGAL_MOVES(legal, position);
  int32_t offers = 0;
  for (size_t i = 0; i < legal.count; i++) {
    const DamaPosition after = dama_play(position, legal.moves[i]);
    DAMA_LEGAL_MOVES(replies, &after);
    offers += replies.count > 0 && replies.moves[0].captured;
  }
  return offers;
}

/* An estimate from what players find hard: length, false trails, choices for the defence, sideways
 * moves and kings. */
static int32_t rate(const DamaPuzzle *puzzle, const DamaLine *line) {
  if (puzzle->ending)
    return 600 + 60 * (int32_t)puzzle->length + 30 * (int32_t)MIN(line->plies, 21);
  int32_t rating = 350 + 280 * (int32_t)MIN(puzzle->sacrifices, 7) +
                   20 * MIN(count_offers(&puzzle->position), 8);
  DamaPosition position = puzzle->position;
  bool kings = false;
  for (uint32_t ply = 0; ply < puzzle->length; ply++) {
    const DamaMove move = puzzle->moves[ply];
    DAMA_LEGAL_MOVES(legal, &position);
    if (ply % 2 == 1 && legal.count > 1)
      rating += 50;
    if (!move.captured && dama_square_rank(move.from) == dama_square_rank(move.to))
      rating += 40;
    kings |= (position.kings & dama_bit(move.from)) != 0;
    position = dama_play(&position, move);
  }
  return rating + (kings ? 80 : 0);
}

/* A puzzle must hold under either way of crowning. */
static const DamaRules crownings[] = {DAMA_RULES_CASUAL, DAMA_RULES_TOURNAMENT};

bool dama_puzzle_compose(const DamaAppraiser *appraiser, const DamaPosition *position,
                         DamaMove first, DamaPuzzle *puzzle) {
  DamaPosition casual = *position;
  DamaPosition tournament = *position;
  casual.rules = DAMA_RULES_CASUAL;
  tournament.rules = DAMA_RULES_TOURNAMENT;
  const bool ending = dama_count(dama_position_occupied(position)) <= DAMA_ENDING_PUZZLE_PIECES;
  DamaLine line;
  if (!wins_alone(appraiser, &casual, first, &mining, SIFT_NODES, &line) ||
      solution_length(&casual, &line, ending) == 0 ||
      !wins_alone(appraiser, &casual, first, &mining, DEEP_NODES, &line))
    return false;

  const uint32_t length = solution_length(&casual, &line, ending);
  *puzzle = (DamaPuzzle){dama_position_hash(&casual), casual, .sacrifices = ending ? 0 : length / 2,
                         .ending = ending, .length = length};
  memcpy(puzzle->moves, line.moves, length * sizeof *line.moves);
  for (size_t i = 0; i < G_N_ELEMENTS(crownings); i++) {
    cut(puzzle, sharp_length(puzzle, follow(appraiser, puzzle, crownings[i], &mining)));
    if (puzzle->length < 3 || (!ending && puzzle->length < length))
      return false;
  }
  puzzle->rating = rate(puzzle, &line);
  return wins_alone(appraiser, &tournament, first, &mining, DEEP_NODES, &line) &&
         (!puzzle->ending || line.proof == DAMA_PROOF_WIN);
}

const char *dama_puzzle_verify(const DamaAppraiser *appraiser, const DamaPuzzle *puzzle) {
  for (size_t i = 0; i < G_N_ELEMENTS(crownings); i++) {
    DamaPuzzle copy = *puzzle;
    DamaLine line;
    copy.position.rules = crownings[i];
    if (!wins_alone(appraiser, &copy.position, copy.moves[0], &verifying, DEEP_NODES, &line))
      return "the first move is not the one winning move";
    if (copy.ending && line.proof != DAMA_PROOF_WIN)
      return "the win is not proven";
    if (follow(appraiser, &copy, crownings[i], &verifying) < copy.length)
      return "a later move is illegal or does not win";
    if (copy.alternative_count > puzzle->alternative_count)
      return "an equally good move is not accepted";
  }
  return NULL;
}
