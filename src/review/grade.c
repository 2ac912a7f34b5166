#include "review/grade.h"

#include "review/trade.h"

/* Scores: a man; a fall that is a blunder even where few chances were left; and a lead so great
 * that nothing more is worth finding. */
enum { MAN = 100, RUIN = 300, OVERWHELMING = 1000 };

/* The chances below which no move is a find. */
enum { HOPELESS = 20 };

static double chance(const DamaLine *line, const DamaPosition *before) {
  return 100 * dama_winning_chance(line->score, before->rules);
}

static bool begins_combination(const DamaLine *line, const DamaPosition *before) {
  return dama_combination_length(before, line->moves, line->length) > 0;
}

/* In a game that is all but decided the chances hardly move, yet men given away for nothing and a
 * combination worth a man are still worth showing. */
static bool wastes_material(const DamaVerdict *self, const DamaPosition *before) {
  if (self->played.score >= OVERWHELMING || self->played.proof == DAMA_PROOF_DRAW)
    return false;
  const int32_t gap = self->best.score - self->played.score;
  const int32_t gift = dama_gift(before, &self->played) - dama_gift(before, &self->best);
  if (gift > 0 && dama_gift(before, &self->played) > 1 && self->played.score < 0)
    return true;
  if (gift > 0 && gap >= (self->played.score < 0 ? MAN / 2 : MAN))
    return true;
  return gap >= MAN && self->best.score > -RUIN && begins_combination(&self->best, before) &&
         !begins_combination(&self->played, before);
}

static DamaJudgement grade_loss(const DamaVerdict *self, const DamaPosition *before) {
  const double loss = dama_verdict_loss(self, before->rules);
  if (loss >= DAMA_MISTAKE_LOSS)
    return loss >= DAMA_BLUNDER_LOSS || self->best.score - self->played.score >= RUIN
               ? DAMA_JUDGEMENT_BLUNDER
               : DAMA_JUDGEMENT_MISTAKE;
  return loss >= DAMA_INACCURACY_LOSS || wastes_material(self, before) ? DAMA_JUDGEMENT_INACCURACY
                                                                       : DAMA_JUDGEMENT_GOOD;
}

static bool follows_capture(const DamaPosition *history, size_t count) {
  return count > 1 && dama_count(dama_position_occupied(&history[count - 2])) >
                          dama_count(dama_position_occupied(&history[count - 1]));
}

static bool goes_back(const DamaPosition *history, size_t count, DamaMove move) {
  const DamaSide side = history[count - 1].turn;
  const DamaPosition after = dama_play(&history[count - 1], move);
  return count > 2 && after.pieces[side] == history[count - 3].pieces[side];
}

/* The best move is a find if the others are clearly worse. The later moves of a combination, the
 * choice of how to take back, and going to and fro are not finds of their own. */
static DamaJudgement grade_best(const DamaLine *line, const DamaPosition *history, size_t count,
                                const DamaLine *other) {
  const DamaPosition *before = &history[count - 1];
  const double margin = chance(line, before) - chance(other, before);
  if (line->moves[0].captured || chance(line, before) < HOPELESS)
    return DAMA_JUDGEMENT_BEST;
  if (begins_combination(line, before)) {
    const bool gains = margin >= DAMA_INACCURACY_LOSS ||
                       (line->score - other->score >= MAN && other->score < 4 * MAN);
    return gains && !follows_capture(history, count) ? DAMA_JUDGEMENT_COMBINATION
                                                     : DAMA_JUDGEMENT_BEST;
  }
  DAMA_LEGAL_MOVES(legal, before);
  return margin >= DAMA_BLUNDER_LOSS && legal.count > 2 &&
                 !goes_back(history, count, line->moves[0])
             ? DAMA_JUDGEMENT_ONLY_MOVE
             : DAMA_JUDGEMENT_BEST;
}

void dama_verdict_grade(DamaVerdict *self, const DamaPosition *history, size_t count,
                        const DamaLine *other) {
  const bool is_best = self->played.score >= other->score;
  self->best = is_best ? self->played : *other;
  self->judgement = is_best ? grade_best(&self->played, history, count, other)
                            : grade_loss(self, &history[count - 1]);
}
