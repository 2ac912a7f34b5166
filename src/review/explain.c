#include "review/explain.h"

#include "review/line.h"
#include "review/motifs.h"
#include "review/trade.h"

/* What a line wins later than the near plies is the least certain, so it is named only where
 * nothing nearer is, and the scores are far enough apart to bear it out. */
enum { NEAR_PLIES = 6, THROUGH_PLIES = 12, FAR_PLIES = 18, FAR_GAP = 40 };
enum { MAN = 100, NEARLY_A_MAN = 75, ENDING_PIECES = 8 };

typedef struct {
  DamaVerdict *verdict;
  const DamaPosition *history;
  size_t count;
  const DamaPosition *before;
} Case;

/* Sets the kind, and cuts the line that shows it to `length` and the other to its near plies. */
static bool conclude(const Case *self, DamaMistakeKind kind, DamaLine *shown, uint32_t length) {
  DamaVerdict *verdict = self->verdict;
  DamaLine *other = shown == &verdict->best ? &verdict->played : &verdict->best;
  const uint32_t combination = dama_combination_length(self->before, other->moves, other->length);
  verdict->kind = kind;
  shown->length = length;
  if (other == &verdict->best && combination)
    other->length = combination;
  else if (other->proof != DAMA_PROOF_WIN)
    other->length = dama_line_calm_length(other, NEAR_PLIES);
  return true;
}

static bool ends_in_repetition(const Case *self, const DamaLine *line) {
  g_autofree DamaPosition *path = g_new(DamaPosition, self->count + line->length);
  memcpy(path, self->history, self->count * sizeof *path);
  for (uint32_t i = 0; i < line->length; i++)
    path[self->count + i] = dama_play(&path[self->count + i - 1], line->moves[i]);
  return line->score == 0 &&
         dama_outcome(path, self->count + line->length, NULL) == DAMA_OUTCOME_REPETITION;
}

/* The longer the way to it, the less a repetition is the point of a line. */
static bool explain_repetition(const Case *self, uint32_t plies) {
  DamaVerdict *verdict = self->verdict;
  DamaLine *drawn = verdict->played.score < 0 ? &verdict->best : &verdict->played;
  return drawn->length <= plies && ends_in_repetition(self, drawn) &&
         conclude(self, DAMA_MISTAKE_REPETITION, drawn, drawn->length);
}

static bool explain_ending(const Case *self) {
  const DamaLine *best = &self->verdict->best;
  DamaLine *played = &self->verdict->played;
  const bool spoiled = best->proof == DAMA_PROOF_WIN
                           ? played->proof == DAMA_PROOF_DRAW || played->proof == DAMA_PROOF_LOSS
                           : best->proof == DAMA_PROOF_DRAW && played->proof == DAMA_PROOF_LOSS;
  return spoiled && dama_count(dama_position_occupied(self->before)) <= ENDING_PIECES &&
         conclude(self, DAMA_MISTAKE_SPOILS_ENDING, played,
                  played->proof == DAMA_PROOF_LOSS ? played->length
                                                   : dama_line_calm_length(played, NEAR_PLIES));
}

static int32_t score_gap(const Case *self) {
  return self->verdict->best.score - self->verdict->played.score;
}

static int32_t balance_after(const Case *self, const DamaLine *line, uint32_t length) {
  const DamaTrade trade = dama_trade_of(self->before, line->moves, length);
  return dama_trade_balance(&trade);
}

/* How much better the best line does in material, when both have run for `plies`. */
static int32_t material_gap(const Case *self, uint32_t plies) {
  const DamaLine *best = &self->verdict->best;
  const DamaLine *played = &self->verdict->played;
  return balance_after(self, best, dama_line_calm_length(best, plies)) -
         balance_after(self, played, dama_line_calm_length(played, plies));
}

/* The length of the opponent's combination after the line's first move, and its trade. */
static uint32_t reply_combination(const Case *self, const DamaLine *line, DamaTrade *trade) {
  const DamaPosition after = dama_play(self->before, line->moves[0]);
  const uint32_t length = dama_combination_length(&after, line->moves + 1, line->length - 1);
  *trade = dama_trade_of(&after, line->moves + 1, length);
  return length;
}

/* The man that a combination takes to the last rank but one, if that is all that it wins. */
static void note_breakthrough(const Case *self, const DamaLine *line, uint32_t length,
                              DamaSide side) {
  const DamaTrade *trade = &self->verdict->trade;
  const DamaPosition end = dama_line_position(self->before, line->moves, length);
  const DamaBitboard men = dama_men_about_to_crown(&end, side) & ~self->before->pieces[side];
  if (men && !trade->crowns && !trade->takes_king && trade->takes <= trade->gives)
    self->verdict->square = dama_first_square(men);
}

static bool explain_combination(const Case *self) {
  DamaVerdict *verdict = self->verdict;
  DamaTrade suffered;
  DamaTrade anyway;
  const uint32_t allowed = reply_combination(self, &verdict->played, &suffered);
  const bool avoidable = !reply_combination(self, &verdict->best, &anyway) ||
                         dama_trade_balance(&anyway) < dama_trade_balance(&suffered) ||
                         anyway.crowns < suffered.crowns || material_gap(self, NEAR_PLIES) > 0;
  const uint32_t missed =
      dama_combination_length(self->before, verdict->best.moves, verdict->best.length);
  const bool suffers_more = -verdict->played.score > verdict->best.score;
  if (allowed && avoidable && (!missed || suffers_more)) {
    verdict->trade = suffered;
    note_breakthrough(self, &verdict->played, allowed + 1, dama_opponent(self->before->turn));
    return conclude(self, DAMA_MISTAKE_ALLOWS_COMBINATION, &verdict->played, allowed + 1);
  }
  /* Where the move also throws men away, that is what its player needs to hear. */
  if (!missed || dama_gift(self->before, &verdict->played) > (suffers_more ? 0 : 1))
    return false;
  verdict->trade = dama_trade_of(self->before, verdict->best.moves, missed);
  note_breakthrough(self, &verdict->best, missed, self->before->turn);
  return conclude(self, DAMA_MISTAKE_MISSES_COMBINATION, &verdict->best, missed);
}

/* The shortest part of a line, within `plies`, after which the mover has gained material (`sign` is
 * 1) or lost some (-1) that does not come back; or 0. Where the scores are a man apart, what is
 * given back much later is given for something. */
static uint32_t lasting_change(const Case *self, const DamaLine *line, int32_t sign,
                               uint32_t plies) {
  const uint32_t reach = dama_line_calm_length(line, plies);
  const uint32_t horizon = score_gap(self) >= NEARLY_A_MAN ? plies + 2 : FAR_PLIES;
  /* Where a capture is due, what the move that was played took as well is no gain. */
  const int32_t due = sign > 0 ? balance_after(self, &self->verdict->played, 1) : 0;
  uint32_t shortest = 0;
  int32_t least = INT32_MAX;
  for (uint32_t length = dama_line_calm_length(line, horizon); length > 0; length--) {
    if (length < line->length && line->moves[length].captured)
      continue;
    const int32_t change = sign * balance_after(self, line, length) - due;
    if (change > 0 && change <= least && length <= reach)
      shortest = length;
    if (dama_line_calm_length(line, length) == length)
      least = MIN(least, change);
  }
  return shortest;
}

static bool name_loss(const Case *self, uint32_t length) {
  DamaLine *played = &self->verdict->played;
  const DamaPosition after = dama_play(self->before, played->moves[0]);
  const DamaTrade own = dama_trade_of(self->before, played->moves, length);
  self->verdict->trade = (DamaTrade){
      .takes = own.gives - MIN(own.takes, own.gives),
      .takes_king = own.gives_king && !own.takes_king,
      .crowns = dama_trade_of(&after, played->moves + 1, length - 1).crowns,
  };
  return conclude(self, DAMA_MISTAKE_LOSES_MAN, played, length);
}

static bool explain_gift(const Case *self) {
  const DamaLine *played = &self->verdict->played;
  const int32_t gift = dama_gift(self->before, played);
  const uint32_t length = dama_line_pause(played, 1);
  return gift > dama_gift(self->before, &self->verdict->best) &&
         gift == -balance_after(self, played, length) && name_loss(self, length);
}

static bool explain_loss(const Case *self, uint32_t plies) {
  const uint32_t length = lasting_change(self, &self->verdict->played, -1, plies);
  return length && material_gap(self, plies) > 0 && name_loss(self, length);
}

/* Men that go at once, and that the line wins back only at a price. */
static bool explain_dear_gift(const Case *self) {
  const DamaLine *played = &self->verdict->played;
  const DamaLine *best = &self->verdict->best;
  const uint32_t length = dama_line_pause(played, 1);
  const int32_t balance = balance_after(self, played, length);
  return score_gap(self) >= 2 * NEARLY_A_MAN && balance < -1 &&
         balance < balance_after(self, best, dama_line_pause(best, 1)) && name_loss(self, length);
}

static bool explain_gain(const Case *self, uint32_t plies) {
  DamaLine *best = &self->verdict->best;
  if (best->proof == DAMA_PROOF_WIN)
    return conclude(self, DAMA_MISTAKE_MISSES_WIN, best, best->length);
  const uint32_t length = lasting_change(self, best, 1, plies);
  return length && material_gap(self, plies) > 0 &&
         conclude(self, DAMA_MISTAKE_MISSES_WIN, best, length);
}

static bool explain_forced_loss(const Case *self) {
  DamaLine *played = &self->verdict->played;
  return played->proof == DAMA_PROOF_LOSS && self->verdict->best.proof != DAMA_PROOF_LOSS &&
         conclude(self, DAMA_MISTAKE_ALLOWS_WIN, played, played->length);
}

static bool adopt(const Case *self, DamaMotif motif) {
  DamaVerdict *verdict = self->verdict;
  if (motif.length == 0)
    return false;
  verdict->square = motif.square;
  return conclude(self, motif.kind, motif.missed ? &verdict->best : &verdict->played, motif.length);
}

/* Whether the line's score is well above the material on the board (`sign` is 1) or below it. */
static bool score_foretells(const Case *self, const DamaLine *line, int32_t sign) {
  return sign * (line->score - MAN * dama_material_lead(self->before)) >= FAR_GAP;
}

static void explain_mistake(const Case *self) {
  DamaVerdict *verdict = self->verdict;
  const bool far_apart = score_gap(self) >= FAR_GAP;
  if (explain_repetition(self, 2) || explain_ending(self) || explain_combination(self) ||
      explain_gift(self) || explain_loss(self, NEAR_PLIES) || explain_dear_gift(self) ||
      adopt(self, dama_motif_crowning(verdict, self->before, far_apart ? THROUGH_PLIES : 2)) ||
      explain_forced_loss(self) || explain_repetition(self, NEAR_PLIES) ||
      explain_gain(self, NEAR_PLIES))
    return;
  if (far_apart &&
      ((score_foretells(self, &verdict->played, -1) && explain_loss(self, FAR_PLIES)) ||
       adopt(self, dama_motif_crowning(verdict, self->before, FAR_PLIES)) ||
       (score_foretells(self, &verdict->best, 1) && explain_gain(self, FAR_PLIES))))
    return;
  if (!adopt(self, dama_motif_quiet(verdict, self->before)))
    conclude(self, DAMA_MISTAKE_POSITIONAL, &verdict->played,
             dama_line_calm_length(&verdict->played, NEAR_PLIES));
}

void dama_verdict_explain(DamaVerdict *self, const DamaPosition *history, size_t count) {
  const Case judged = {self, history, count, &history[count - 1]};
  if (dama_judgement_is_bad(self->judgement)) {
    explain_mistake(&judged);
  } else if (self->judgement == DAMA_JUDGEMENT_COMBINATION) {
    self->best.length = dama_combination_length(judged.before, self->best.moves, self->best.length);
    self->trade = dama_trade_of(judged.before, self->best.moves, self->best.length);
    self->played = self->best;
  } else {
    self->best.length = dama_line_calm_length(&self->best, NEAR_PLIES);
    self->played.length = dama_line_calm_length(&self->played, NEAR_PLIES);
  }
}
