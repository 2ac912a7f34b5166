#include "review/judge.h"

#include "review/appraise.h"
#include "review/explain.h"
#include "review/trade.h"

/* Points of winning chance. */
enum { SUSPECT = 3, INACCURACY = 5, MISTAKE = 10, BLUNDER = 15, HOPELESS = 20 };

/* Nodes for the best move: in the first look at every move, for a suspect one, and to confirm a
 * mistake. Nodes, unlike time, give the same verdict everywhere. */
enum { LOOK_NODES = 16000, SUSPECT_NODES = 64000, CONFIRM_NODES = 640000, TAIL_NODES = 3000 };

/* The hash table is emptied for each move, so a small one is quickest. */
enum { HASH_MB = 2, SHOWN_PLIES = 6, MAN = 100, MAX_TAILS = 8 };

struct DamaJudge {
  DamaAppraiser appraiser;
  uint32_t effort;
};

/* The move being judged. */
typedef struct {
  DamaAppraiser appraiser;
  uint32_t effort;
  const DamaPosition *position;
  DamaMove move;
  uint32_t depth; /* of the last comparison */
} Case;

DamaJudge *dama_judge_new(uint32_t effort) {
  DamaJudge *self = g_new(DamaJudge, 1);
  self->appraiser = dama_appraiser_new(HASH_MB * effort);
  self->effort = effort;
  return self;
}

void dama_judge_free(DamaJudge *self) {
  if (!self)
    return;
  dama_appraiser_free(&self->appraiser);
  g_free(self);
}

static DamaLine search(const Case *self, const DamaMove *only, size_t only_count, uint32_t *depth,
                       uint64_t nodes) {
  return dama_appraise(&self->appraiser, only, only_count, depth, nodes * self->effort);
}

static double chance(const Case *self, const DamaLine *line) {
  return 100 * dama_winning_chance(line->score, self->position->rules);
}

static double drop(const Case *self, const DamaLine *from, const DamaLine *to) {
  return chance(self, from) - chance(self, to);
}

/* The best move and the played one, at the same depth. */
static void compare(Case *self, uint64_t nodes, DamaVerdict *verdict) {
  self->depth = DAMA_ANY_DEPTH;
  verdict->best = search(self, NULL, 0, &self->depth, nodes);
  verdict->played = verdict->best;
  if (dama_move_equal(verdict->best.moves[0], self->move))
    return;
  /* A proof can end a search early, and the played move must not be judged so shallowly. */
  const bool proven = verdict->best.proof != DAMA_PROOF_NONE;
  uint32_t depth = proven ? DAMA_ANY_DEPTH : self->depth;
  verdict->played = search(self, &self->move, 1, &depth, nodes);
  /* A clear win is searched far deeper than a quiet line can be in the same time. */
  if (!proven && verdict->played.proof == DAMA_PROOF_NONE && depth < self->depth) {
    const DamaMove best = verdict->best.moves[0];
    self->depth = depth;
    verdict->best = search(self, &best, 1, &depth, nodes);
  }
  if (verdict->played.score >= verdict->best.score)
    verdict->best = verdict->played;
}

static uint32_t combination_in(const Case *self, const DamaLine *line) {
  return dama_combination_length(self->position, line->moves, line->length);
}

/* A line can stop short where the search remembered the rest, even amid captures. */
static void complete_line(const Case *self, DamaLine *line) {
  for (uint32_t round = 0; round < MAX_TAILS && line->length < DAMA_MAX_LINE_PLIES; round++) {
    DamaPosition end = *self->position;
    for (uint32_t i = 0; i < line->length; i++)
      end = dama_play(&end, line->moves[i]);
    DAMA_LEGAL_MOVES(legal, &end);
    if (legal.count == 0 || dama_outcome(&end, 1, NULL) != DAMA_OUTCOME_NONE ||
        (line->length >= SHOWN_PLIES && !legal.moves[0].captured &&
         !line->moves[line->length - 1].captured))
      return;
    const DamaAppraiser tail = dama_appraiser_at(&self->appraiser, &end);
    uint32_t depth = DAMA_ANY_DEPTH;
    const DamaLine more = dama_appraise_plainly(&tail, NULL, 0, &depth, TAIL_NODES);
    for (uint32_t i = 0; i < more.length && line->length < DAMA_MAX_LINE_PLIES; i++)
      line->moves[line->length++] = more.moves[i];
  }
}

/* In a game that is all but decided the chances hardly move, yet a combination worth a man is
 * still worth showing. */
static bool misses_combination(const Case *self, DamaVerdict *verdict) {
  if (verdict->best.score - verdict->played.score < MAN || verdict->played.proof != DAMA_PROOF_NONE)
    return false;
  complete_line(self, &verdict->best);
  return combination_in(self, &verdict->best) > 0;
}

/* Whether a deeper look at the played move alone finds trouble. That is how the move that allows a
 * combination gets the blame, when the combination lies just past the first look's horizon. */
static bool hides_trouble(const Case *self, const DamaVerdict *verdict) {
  uint32_t depth = self->depth + 2;
  const DamaLine deeper =
      dama_appraise_plainly(&self->appraiser, &self->move, 1, &depth, LOOK_NODES * self->effort);
  return drop(self, &verdict->best, &deeper) >= INACCURACY;
}

static DamaJudgement judge_loss(Case *self, DamaVerdict *verdict) {
  compare(self, LOOK_NODES, verdict);
  if (drop(self, &verdict->best, &verdict->played) < SUSPECT &&
      !misses_combination(self, verdict) && !hides_trouble(self, verdict))
    return DAMA_JUDGEMENT_GOOD;

  compare(self, SUSPECT_NODES, verdict);
  if (drop(self, &verdict->best, &verdict->played) >= MISTAKE)
    compare(self, CONFIRM_NODES, verdict);

  const double loss = drop(self, &verdict->best, &verdict->played);
  if (loss >= MISTAKE)
    return loss >= BLUNDER ? DAMA_JUDGEMENT_BLUNDER : DAMA_JUDGEMENT_MISTAKE;
  return loss >= INACCURACY || misses_combination(self, verdict) ? DAMA_JUDGEMENT_INACCURACY
                                                                 : DAMA_JUDGEMENT_GOOD;
}

static bool follows_capture(const Case *self) {
  return self->appraiser.count > 1 && dama_count(dama_position_occupied(self->position - 1)) >
                                          dama_count(dama_position_occupied(self->position));
}

/* The best move is a find if the others are clearly worse. The later moves of a combination, and
 * the choice of how to take back, are not finds of their own. */
static DamaJudgement judge_best(const Case *self, DamaMoveList *legal, DamaVerdict *verdict) {
  if (self->move.captured || chance(self, &verdict->best) < HOPELESS)
    return DAMA_JUDGEMENT_BEST;
  dama_leave_out_move(legal, self->move);
  uint32_t depth = self->depth;
  const DamaLine second = search(self, legal->moves, legal->count, &depth, SUSPECT_NODES);
  const double margin = drop(self, &verdict->best, &second);
  if (margin < INACCURACY && verdict->best.score - second.score < MAN)
    return DAMA_JUDGEMENT_BEST;

  complete_line(self, &verdict->best);
  const uint32_t length = combination_in(self, &verdict->best);
  if (length == 0)
    return margin >= BLUNDER && legal->count > 1 ? DAMA_JUDGEMENT_ONLY_MOVE : DAMA_JUDGEMENT_BEST;
  if (follows_capture(self))
    return DAMA_JUDGEMENT_BEST;
  verdict->best.length = length;
  verdict->played = verdict->best;
  return DAMA_JUDGEMENT_COMBINATION;
}

bool dama_judge_move(DamaJudge *self, const DamaPosition *history, size_t count, DamaMove move,
                     const atomic_bool *stop, DamaVerdict *verdict) {
  Case judged = {{self->appraiser.engine, self->appraiser.memory, history, count, stop},
                 self->effort,
                 &history[count - 1],
                 move};
  DAMA_LEGAL_MOVES(legal, judged.position);
  *verdict = (DamaVerdict){DAMA_JUDGEMENT_FORCED};
  dama_appraiser_forget(&self->appraiser);
  if (legal.count == 1)
    compare(&judged, LOOK_NODES / 2, verdict); /* only for the graph */
  else
    verdict->judgement = judge_loss(&judged, verdict);

  if (verdict->judgement == DAMA_JUDGEMENT_GOOD && dama_move_equal(verdict->best.moves[0], move))
    verdict->judgement = judge_best(&judged, &legal, verdict);
  if (dama_judgement_is_bad(verdict->judgement)) {
    complete_line(&judged, &verdict->best);
    complete_line(&judged, &verdict->played);
    dama_verdict_explain(verdict, judged.position);
  } else if (verdict->judgement != DAMA_JUDGEMENT_COMBINATION) {
    verdict->best.length = MIN(verdict->best.length, SHOWN_PLIES);
    verdict->played.length = MIN(verdict->played.length, SHOWN_PLIES);
  }
  return !stop || !atomic_load(stop);
}
