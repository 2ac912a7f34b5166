#include "learn/puzzle-check.h"

#include "base/i18n.h"
#include "review/line.h"
#include "review/search.h"
#include "review/trade.h"

/* So much of a proven win is played out, unless it begins with a combination and goes on longer. */
enum { SHORT_WIN_PLIES = 9 };

typedef struct {
  DamaJudge *judge;
  const atomic_bool *stop;
  DamaCheckedFunc told;
  void *data;
  uint32_t steps, done;
  DamaPuzzleCheck *check;
} Checker;

/* Returns whether to go on. */
static bool step(Checker *self) {
  self->done++;
  if (self->told)
    self->told(MIN((double)self->done / self->steps, 1), self->data);
  return !self->stop || !atomic_load(self->stop);
}

static DamaLine search(Checker *self, const DamaPosition *position, DamaLook look,
                       const DamaMove *except) {
  const DamaQuestion question = {position, 1, look, dama_judge_effort(self->judge), self->stop};
  return dama_search_best(self->judge, &question, except);
}

static void find_solution(Checker *self) {
  DamaPuzzle *puzzle = &self->check->puzzle;
  const DamaLine line = search(self, &puzzle->position, DAMA_LOOK_LAST, NULL);
  if (!step(self))
    return;
  const uint32_t plies = MIN(line.length, DAMA_PUZZLE_MAX_PLIES);
  if (line.proof == DAMA_PROOF_WIN && line.plies <= SHORT_WIN_PLIES)
    puzzle->length = dama_solution_length(plies);
  else
    puzzle->length = dama_combination_length(&puzzle->position, line.moves, plies);
  if (puzzle->length == 0 && line.proof == DAMA_PROOF_WIN)
    puzzle->length = dama_solution_length(MIN(plies, SHORT_WIN_PLIES));
  if (puzzle->length == 0)
    puzzle->length = dama_forcing_length(line.moves, plies);
  memcpy(puzzle->moves, line.moves, puzzle->length * sizeof *line.moves);
}

/* The side that loses may defend a little worse than it could. */
static void find_flaw(Checker *self) {
  DamaPuzzleCheck *check = self->check;
  DamaPosition history[DAMA_PUZZLE_MAX_PLIES + 1] = {check->puzzle.position};
  for (uint32_t ply = 0; ply < check->puzzle.length; ply++) {
    const DamaMove move = check->puzzle.moves[ply];
    DAMA_LEGAL_MOVES(legal, &history[ply]);
    DamaVerdict verdict = {DAMA_JUDGEMENT_FORCED};
    if (legal.count > 1)
      dama_judge_move(self->judge, history, ply + 1, move, self->stop, &verdict);
    if (!step(self))
      return;
    if (verdict.judgement >= (ply % 2 ? DAMA_JUDGEMENT_MISTAKE : DAMA_JUDGEMENT_INACCURACY)) {
      check->finding = DAMA_FINDING_FLAWED;
      check->flawed_ply = ply;
      check->better = verdict.best.moves[0];
      return;
    }
    history[ply + 1] = dama_play(&history[ply], move);
  }
}

static bool is_as_good(Checker *self, DamaMove move) {
  const DamaPuzzle *puzzle = &self->check->puzzle;
  DamaVerdict verdict;
  return dama_judge_try(self->judge, &puzzle->position, 1, move, puzzle->moves, puzzle->length,
                        self->stop, &verdict) &&
         step(self) && !dama_judgement_is_bad(verdict.judgement);
}

typedef struct {
  DamaMove move;
  int32_t score; /* for the opponent */
} Candidate;

static int compare_candidates(const void *a, const void *b) {
  return ((const Candidate *)a)->score - ((const Candidate *)b)->score;
}

/* The moves besides the solution's and the first rival, the most promising first. */
static GArray *rank_the_rest(Checker *self, const DamaMoveList *legal) {
  const DamaPuzzleCheck *check = self->check;
  GArray *rest = g_array_new(FALSE, FALSE, sizeof(Candidate));
  for (size_t i = 0; i < legal->count && !(self->stop && atomic_load(self->stop)); i++) {
    const DamaMove move = legal->moves[i];
    if (dama_move_equal(move, check->puzzle.moves[0]) || dama_move_equal(move, check->rivals[0]))
      continue;
    const DamaPosition after = dama_play(&check->puzzle.position, move);
    const Candidate candidate = {move, search(self, &after, DAMA_LOOK_FIRST, NULL).score};
    g_array_append_val(rest, candidate);
  }
  g_array_sort(rest, compare_candidates);
  return rest;
}

static DamaFinding find_rivals(Checker *self) {
  DamaPuzzleCheck *check = self->check;
  DAMA_LEGAL_MOVES(legal, &check->puzzle.position);
  if (legal.count == 1)
    return DAMA_FINDING_FORCED;
  const DamaLine second =
      search(self, &check->puzzle.position, DAMA_LOOK_LAST, check->puzzle.moves);
  if (!step(self) || !is_as_good(self, second.moves[0]))
    return DAMA_FINDING_ONE_MOVE;
  check->rivals[check->rival_count++] = second.moves[0];

  g_autoptr(GArray) rest = rank_the_rest(self, &legal);
  for (uint32_t i = 0; i < rest->len; i++) {
    const DamaMove move = g_array_index(rest, Candidate, i).move;
    if (!is_as_good(self, move))
      return DAMA_FINDING_SEVERAL;
    if (check->rival_count == DAMA_MAX_RIVALS_NAMED)
      break;
    check->rivals[check->rival_count++] = move;
  }
  return DAMA_FINDING_NONE;
}

bool dama_puzzle_check(DamaJudge *judge, const DamaPuzzle *given, const atomic_bool *stop,
                       DamaCheckedFunc told, void *data, DamaPuzzleCheck *check) {
  Checker self = {
      judge, stop, told, data, MAX(given->length, 1) + DAMA_MAX_RIVALS_NAMED + 2, .check = check};
  *check = (DamaPuzzleCheck){DAMA_FINDING_ONE_MOVE, *given};
  if (given->length == 0)
    find_solution(&self);
  else
    find_flaw(&self);
  if (check->puzzle.length > 0 && check->finding != DAMA_FINDING_FLAWED)
    check->finding = find_rivals(&self);
  return !stop || !atomic_load(stop);
}

static char *flaw_sentence(const DamaPuzzleCheck *self) {
  const DamaPosition position = dama_puzzle_position(&self->puzzle, self->flawed_ply);
  char played[DAMA_MOVE_TEXT_SIZE], better[DAMA_MOVE_TEXT_SIZE];
  /* Translators: each %s is a move, such as e3-e4. */
  return g_strdup_printf(self->flawed_ply % 2
                             ? _("The opponent need not play %s: %s is a better defence.")
                             : _("%s is not the right move: %s is better."),
                         dama_puzzle_format_move(&self->puzzle, self->flawed_ply, played),
                         dama_move_format(&position, self->better, better));
}

static char *rivals_sentence(const DamaPuzzleCheck *self) {
  char text[DAMA_MOVE_TEXT_SIZE];
  g_autoptr(GString) moves = g_string_new(dama_puzzle_format_move(&self->puzzle, 0, text));
  for (uint32_t i = 0; i < self->rival_count; i++)
    g_string_append_printf(moves, ", %s",
                           dama_move_format(&self->puzzle.position, self->rivals[i], text));
  g_autofree char *list = dama_isolate(moves->str);
  /* Translators: %s is a list of moves. */
  return g_strdup_printf(_("Several moves are equally good: %s. Each will count as a solution."),
                         list);
}

char *dama_puzzle_check_sentence(const DamaPuzzleCheck *self) {
  char move[DAMA_MOVE_TEXT_SIZE];
  switch (self->finding) {
  case DAMA_FINDING_ONE_MOVE:
    /* Translators: %s is a move, such as e3-e4. */
    return g_strdup_printf(_("A sound puzzle: only %s solves it."),
                           dama_puzzle_format_move(&self->puzzle, 0, move));
  case DAMA_FINDING_SEVERAL:
    return rivals_sentence(self);
  case DAMA_FINDING_NONE:
    return g_strdup(_("No move stands out here, so there is little to find."));
  case DAMA_FINDING_FORCED:
    return g_strdup(_("There is only one legal move here, so there is little to find."));
  default:
    return flaw_sentence(self);
  }
}
