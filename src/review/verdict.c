#include "review/verdict.h"

#include "base/i18n.h"

static const struct {
  const char *id;
  const char *sign;
  const char *name;
} judgements[DAMA_JUDGEMENTS] = {
    {"pending", "", NULL},
    {"forced", "", N_("Forced move")},
    {"good", "", N_("Good move")},
    {"best", "", N_("Best move")},
    {"only-move", "!", N_("Only move")},
    {"combination", "!!", N_("Combination")},
    {"inaccuracy", "?!", N_("Inaccuracy")},
    {"mistake", "?", N_("Mistake")},
    {"blunder", "??", N_("Blunder")},
};

static const struct {
  const char *id;
  const char *name;
  const char *advice;
} kinds[DAMA_MISTAKE_KINDS] = {
    {"allows-combination",
     /* Translators: a kind of mistake, as a heading over how often it was made. */
     N_("Combinations allowed"),
     N_("Before each move, look at what your opponent could sacrifice.")},
    {"misses-combination",
     /* Translators: a kind of mistake, as a heading over how often it was made. */
     N_("Combinations missed"), N_("Look for sacrifices that force your opponent to capture.")},
    {"loses-man",
     /* Translators: a kind of mistake, as a heading over how often it was made. */
     N_("Pieces lost"), N_("Before each move, check what can be captured after it.")},
    {"lets-through",
     /* Translators: a kind of mistake, as a heading over how often it was made. */
     N_("Men let through"), N_("Stop your opponent’s men before they near your back rank.")},
    {"spoils-ending",
     /* Translators: a kind of mistake, as a heading over how often it was made. */
     N_("Endings spoiled"), N_("Practise the basic endings.")},
    {"misses-win",
     /* Translators: a kind of mistake, as a heading over how often it was made. */
     N_("Wins missed"), N_("Before each move, look for something to win.")},
    {"positional",
     /* Translators: a kind of mistake, as a heading over how often it was made. */
     N_("Weakening moves"), N_("Keep your men together, so that they protect each other.")},
    {"repetition",
     /* Translators: a kind of mistake, as a heading over how often it was made. */
     N_("Repetitions misjudged"),
     N_("Remember that the third time a position occurs, it is a draw.")},
    {"opens-back-rank",
     /* Translators: a kind of mistake, as a heading over how often it was made. */
     N_("Back ranks opened"), N_("Keep men at home to guard your back rank.")},
    {"runaway",
     /* Translators: a kind of mistake, as a heading over how often it was made. */
     N_("Unstoppable men allowed"),
     N_("Stop your opponent’s men before they near your back rank.")},
    {"shuts-in",
     /* Translators: a kind of mistake, as a heading over how often it was made. */
     N_("Pieces shut in"), N_("Leave your pieces a safe square to go to.")},
    {"bad-exchange",
     /* Translators: a kind of mistake, as a heading over how often it was made. */
     N_("Bad exchanges"), N_("Before an exchange, picture the position that it leaves.")},
    {"misses-crowning",
     /* Translators: a kind of mistake, as a heading over how often it was made. */
     N_("Crownings missed"), N_("Look for a way to take a man through to crown.")},
    {"cedes-ground",
     /* Translators: a kind of mistake, as a heading over how often it was made. */
     N_("Ground given up"), N_("Watch the squares where a man could settle in your half.")},
    {"allows-win",
     /* Translators: a kind of mistake, as a heading over how often it was made. */
     N_("Forced wins allowed"), N_("Before each move, look for your opponent’s strongest reply.")},
    {"misses-exchange",
     /* Translators: a kind of mistake, as a heading over how often it was made. */
     N_("Good exchanges missed"), N_("Before an exchange, picture the position that it leaves.")},
    {"misses-advance",
     /* Translators: a kind of mistake, as a heading over how often it was made. */
     N_("Advances missed"), N_("Look for squares in the other half where a man would be safe.")},
};

const char *dama_judgement_id(DamaJudgement judgement) {
  return judgements[judgement].id;
}

const char *dama_judgement_name(DamaJudgement judgement) {
  return judgements[judgement].name ? _(judgements[judgement].name) : "";
}

const char *dama_judgement_sign(DamaJudgement judgement) {
  return judgements[judgement].sign;
}

const char *dama_mistake_kind_id(DamaMistakeKind kind) {
  return kinds[kind].id;
}

const char *dama_mistake_kind_name(DamaMistakeKind kind) {
  return _(kinds[kind].name);
}

const char *dama_mistake_kind_advice(DamaMistakeKind kind) {
  return _(kinds[kind].advice);
}

const DamaLine *dama_verdict_proof(const DamaVerdict *self) {
  switch (self->kind) {
  case DAMA_MISTAKE_MISSES_COMBINATION:
  case DAMA_MISTAKE_MISSES_WIN:
  case DAMA_MISTAKE_MISSES_CROWNING:
  case DAMA_MISTAKE_MISSES_EXCHANGE:
  case DAMA_MISTAKE_MISSES_ADVANCE:
    return &self->best;
  case DAMA_MISTAKE_REPETITION:
    return self->played.score < 0 ? &self->best : &self->played;
  default:
    return &self->played;
  }
}

double dama_verdict_loss(const DamaVerdict *self, DamaRules rules) {
  return MAX(0, 100 * (dama_winning_chance(self->best.score, rules) -
                       dama_winning_chance(self->played.score, rules)));
}
