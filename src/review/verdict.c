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
} kinds[DAMA_MISTAKE_KINDS] = {
    {"allows-combination", N_("Allowed a combination")},
    {"misses-combination", N_("Missed a combination")},
    {"loses-man", N_("Lost a piece")},
    {"lets-through", N_("Let a man through")},
    {"spoils-ending", N_("Spoiled an ending")},
    {"misses-win", N_("Missed a win")},
    {"positional", N_("Weakened the position")},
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

double dama_verdict_loss(const DamaVerdict *self, DamaRules rules) {
  return MAX(0, 100 * (dama_winning_chance(self->best.score, rules) -
                       dama_winning_chance(self->played.score, rules)));
}

/* Counts of men would mislead where a king changes hands. */
static bool is_all_men(const DamaTrade *trade) {
  return !trade->gives_king && !trade->takes_king && trade->takes > 0;
}

static char *tell_allowed(const DamaVerdict *self, const DamaPosition *before) {
  const DamaPosition after = dama_play(before, self->played.moves[0]);
  const uint32_t gives = self->trade.gives;
  const uint32_t takes = self->trade.takes;
  char move[DAMA_MOVE_TEXT_SIZE];
  if (!is_all_men(&self->trade))
    return g_strdup_printf(_("This allows a combination that begins with %s."),
                           dama_move_format(&after, self->played.moves[1], move));
  const char *side = after.turn == DAMA_WHITE ? _("White") : _("Black");
  if (self->trade.crowns)
    return g_strdup_printf(
        /* Translators: the first %s is White or Black. The plural follows the first number. */
        ngettext("This allows a combination: %s gives %u man, takes %u and crowns.",
                 "This allows a combination: %s gives %u men, takes %u and crowns.", gives),
        side, gives, takes);
  return g_strdup_printf(
      /* Translators: the first %s is White or Black. The plural follows the first number. */
      ngettext("This allows a combination: %s gives %u man and takes %u.",
               "This allows a combination: %s gives %u men and takes %u.", gives),
      side, gives, takes);
}

static char *tell_missed(const DamaTrade *trade, const char *best) {
  if (!is_all_men(trade))
    return g_strdup_printf(_("This misses a combination that begins with %s."), best);
  if (trade->crowns)
    return g_strdup_printf(
        /* Translators: %s is a move, such as e3-e4. The plural follows the first number. */
        ngettext("This misses a combination: %s gives %u man, takes %u and crowns.",
                 "This misses a combination: %s gives %u men, takes %u and crowns.", trade->gives),
        best, trade->gives, trade->takes);
  return g_strdup_printf(
      /* Translators: %s is a move, such as e3-e4. The plural follows the first number. */
      ngettext("This misses a combination: %s gives %u man and takes %u.",
               "This misses a combination: %s gives %u men and takes %u.", trade->gives),
      best, trade->gives, trade->takes);
}

static char *tell_mistake(const DamaVerdict *self, const DamaPosition *before) {
  char best[DAMA_MOVE_TEXT_SIZE];
  dama_move_format(before, self->best.moves[0], best);
  switch (self->kind) {
  case DAMA_MISTAKE_ALLOWS_COMBINATION:
    return tell_allowed(self, before);
  case DAMA_MISTAKE_MISSES_COMBINATION:
    return tell_missed(&self->trade, best);
  case DAMA_MISTAKE_LOSES_MAN:
    if (self->trade.takes_king)
      return g_strdup(_("This loses a king."));
    return g_strdup_printf(ngettext("This loses %u man.", "This loses %u men.", self->trade.takes),
                           self->trade.takes);
  case DAMA_MISTAKE_LETS_THROUGH:
    return g_strdup(_("This lets a man through to crown."));
  case DAMA_MISTAKE_SPOILS_ENDING:
    return g_strdup(self->best.proof == DAMA_PROOF_WIN
                        ? _("This turns a won ending into a draw.")
                        : _("This turns a drawn ending into a loss."));
  case DAMA_MISTAKE_MISSES_WIN:
    return self->best.proof == DAMA_PROOF_WIN
               ? g_strdup_printf(_("This misses a forced win with %s."), best)
               : g_strdup_printf(_("This misses a gain of material with %s."), best);
  default:
    return g_strdup_printf(_("This weakens the position; %s was better."), best);
  }
}

char *dama_verdict_sentence(const DamaVerdict *self, const DamaPosition *before) {
  if (dama_judgement_is_bad(self->judgement))
    return tell_mistake(self, before);
  if (self->judgement == DAMA_JUDGEMENT_ONLY_MOVE)
    return g_strdup(_("Every other move is much worse."));
  if (self->judgement == DAMA_JUDGEMENT_COMBINATION)
    return g_strdup(_("This starts a sound combination."));
  return NULL;
}
