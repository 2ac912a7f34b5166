#include "review/judge.h"

#include "review/explain.h"
#include "review/grade.h"
#include "review/line.h"
#include "review/search.h"
#include "review/trade.h"

/* However won or lost the game stays, a try is not as good as the solution if it falls short by a
 * man and by a third, unless it is overwhelming itself. */
enum { SHORTFALL = 100, SHORTFALL_PARTS = 3, OVERWHELMING = 700 };

/* Whoever takes as much as the solution does has seen it all. Where the piece lands matters only if
 * that costs chances. */
static bool takes_as_much(const DamaPosition *position, DamaMove move, DamaMove solution) {
  return move.captured && move.crowns == solution.crowns &&
         dama_count(move.captured & position->kings) >=
             dama_count(solution.captured & position->kings);
}

static bool falls_short(const DamaVerdict *verdict, const DamaPosition *position, bool last) {
  if (last && takes_as_much(position, verdict->played.moves[0], verdict->best.moves[0]))
    return false;
  const int32_t best = CLAMP(verdict->best.score, -2 * OVERWHELMING, 2 * OVERWHELMING);
  return verdict->played.score < OVERWHELMING && best > -OVERWHELMING &&
         best - verdict->played.score >= MAX(SHORTFALL, ABS(best) / SHORTFALL_PARTS);
}

/* A review would show the greater combination, but whoever finds another has not missed it. */
static bool combines_too(const DamaVerdict *verdict, const DamaPosition *position) {
  return dama_verdict_loss(verdict, position->rules) < DAMA_INACCURACY_LOSS &&
         dama_combination_length(position, verdict->played.moves, verdict->played.length) > 0;
}

static DamaLine search_try(DamaJudge *self, DamaQuestion question, DamaMove move) {
  g_autofree DamaPosition *history = g_new(DamaPosition, question.count + 1);
  memcpy(history, question.history, question.count * sizeof *history);
  history[question.count] = dama_play(&history[question.count - 1], move);
  question.history = history;
  question.count++;
  DamaLine line = dama_search_best(self, &question, NULL);
  dama_line_prepend(&line, move);
  return line;
}

bool dama_judge_try(DamaJudge *self, const DamaPosition *history, size_t count, DamaMove move,
                    const DamaMove *solution, size_t solution_length, const atomic_bool *stop,
                    DamaVerdict *verdict) {
  const DamaPosition *position = &history[count - 1];
  const DamaQuestion question = {history, count, DAMA_LOOK_LAST, dama_judge_effort(self), stop};
  DAMA_LEGAL_MOVES(legal, position);
  const bool has_solution = solution_length > 0;
  *verdict = (DamaVerdict){legal.count == 1 ? DAMA_JUDGEMENT_FORCED : DAMA_JUDGEMENT_BEST};
  if (has_solution && dama_move_equal(move, solution[0])) {
    verdict->best = verdict->played = dama_search_along(self, &question, solution, solution_length);
  } else if (legal.count == 1) {
    verdict->best = verdict->played = search_try(self, question, move);
  } else {
    verdict->played = search_try(self, question, move);
    const DamaLine other = has_solution
                               ? dama_search_along(self, &question, solution, solution_length)
                               : dama_search_best(self, &question, &move);
    dama_verdict_grade(verdict, history, count, &other);
    if (has_solution &&
        (!dama_judgement_is_bad(verdict->judgement) || combines_too(verdict, position)))
      verdict->judgement = falls_short(verdict, position, solution_length == 1)
                               ? DAMA_JUDGEMENT_INACCURACY
                           : other.score > verdict->played.score ? DAMA_JUDGEMENT_GOOD
                                                                 : DAMA_JUDGEMENT_BEST;
    if (dama_judgement_is_bad(verdict->judgement))
      dama_verdict_explain(verdict, history, count);
  }
  return !stop || !atomic_load(stop);
}
