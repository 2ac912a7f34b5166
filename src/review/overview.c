#include "review/overview.h"

#include "base/i18n.h"
#include "review/grade.h"

/* Points of winning chance: a side stands better from the first, until it falls below the second.
 */
enum { LEAD_BEGINS = 68, LEAD_ENDS = 58 };

static double chance_for(const DamaReview *review, uint32_t ply, DamaSide side) {
  double white = 0.5;
  dama_review_chance(review, ply, &white);
  return 100 * (side == DAMA_WHITE ? white : 1 - white);
}

static DamaSide mover(const DamaReview *review, uint32_t ply) {
  return dama_review_positions(review)[ply - 1].turn;
}

static bool is_own(const DamaReview *review, uint32_t ply, const DamaSide *own) {
  return !own || mover(review, ply) == *own;
}

static double loss_at(const DamaReview *review, uint32_t ply) {
  return dama_verdict_loss(dama_review_verdict(review, ply), dama_review_positions(review)->rules);
}

static bool is_bad(const DamaReview *review, uint32_t ply) {
  return ply > 0 && dama_judgement_is_bad(dama_review_verdict(review, ply)->judgement);
}

static void add_lead(DamaOverview *self, DamaLead lead) {
  DamaLead *leads = self->leads;
  if (self->lead_count < G_N_ELEMENTS(self->leads))
    self->lead_count++;
  else if (leads[1].last - leads[1].first > leads[0].last - leads[0].first)
    leads[0] = leads[1];
  leads[self->lead_count - 1] = lead;
}

static void find_leads(DamaOverview *self, const DamaReview *review) {
  const uint32_t plies = dama_review_plies(review);
  for (uint32_t ply = 0; ply <= plies; ply++) {
    const DamaSide side = chance_for(review, ply, DAMA_WHITE) > 50 ? DAMA_WHITE : DAMA_BLACK;
    if (chance_for(review, ply, side) < LEAD_BEGINS)
      continue;
    const uint32_t first = ply;
    /* A slip that is handed back at once does not end it. */
    while (ply < plies &&
           (chance_for(review, ply + 1, side) >= LEAD_ENDS ||
            (ply + 2 <= plies && chance_for(review, ply + 1, side) > 100 - LEAD_BEGINS &&
             chance_for(review, ply + 2, side) >= LEAD_BEGINS)))
      ply++;
    add_lead(self, (DamaLead){side, first, ply});
  }
}

static bool is_moment(const DamaOverview *self, uint32_t ply) {
  for (uint32_t i = 0; i < self->moment_count; i++)
    if (self->moments[i] == ply)
      return true;
  return false;
}

static void add_moment(DamaOverview *self, uint32_t ply) {
  if (ply == 0 || is_moment(self, ply) || self->moment_count == DAMA_MAX_MOMENTS)
    return;
  uint32_t place = self->moment_count++;
  for (; place > 0 && self->moments[place - 1] > ply; place--)
    self->moments[place] = self->moments[place - 1];
  self->moments[place] = ply;
}

/* The worst bad move that lost at least so much and is not yet a moment, or 0. */
static uint32_t worst_left(const DamaOverview *self, const DamaReview *review, const DamaSide *own,
                           double least) {
  uint32_t worst = 0;
  for (uint32_t ply = 1; ply <= dama_review_plies(review); ply++)
    if (is_bad(review, ply) && is_own(review, ply, own) && !is_moment(self, ply) &&
        loss_at(review, ply) >= least && (!worst || loss_at(review, ply) > loss_at(review, worst)))
      worst = ply;
  return worst;
}

/* One's own worst move, the one that gave away the last lead, and then the costliest. */
static void find_moments(DamaOverview *self, const DamaReview *review, const DamaSide *own) {
  add_moment(self, worst_left(self, review, own, DAMA_INACCURACY_LOSS));
  if (self->lead_count > 0) {
    const DamaLead *lead = &self->leads[self->lead_count - 1];
    const uint32_t turn = lead->last < dama_review_plies(review) ? lead->last + 1 : lead->first;
    if (is_bad(review, turn))
      add_moment(self, turn);
  }
  for (uint32_t i = 0; i < DAMA_MAX_MOMENTS; i++)
    add_moment(self, worst_left(self, review, NULL,
                                self->moment_count < 2 ? DAMA_INACCURACY_LOSS : DAMA_MISTAKE_LOSS));
}

/* Combinations by their length, then only moves by the chances that they keep, then the best
 * answers to mistakes by what those cost. 0 for any other move. */
static double merit(const DamaReview *review, uint32_t ply) {
  const DamaVerdict *verdict = dama_review_verdict(review, ply);
  if (verdict->judgement == DAMA_JUDGEMENT_COMBINATION)
    return 200 + verdict->best.length;
  if (verdict->judgement == DAMA_JUDGEMENT_ONLY_MOVE)
    return 100 + chance_for(review, ply, mover(review, ply));
  const bool answers = verdict->judgement == DAMA_JUDGEMENT_BEST && is_bad(review, ply - 1) &&
                       loss_at(review, ply - 1) >= DAMA_MISTAKE_LOSS;
  return answers ? loss_at(review, ply - 1) : 0;
}

static void find_best(DamaOverview *self, const DamaReview *review, const DamaSide *own) {
  for (uint32_t ply = 1; ply <= dama_review_plies(review); ply++)
    if (is_own(review, ply, own) &&
        merit(review, ply) > (self->find ? merit(review, self->find) : 0))
      self->find = ply;
}

static void find_practice(DamaOverview *self, const DamaReview *review, const DamaSide *own) {
  double costs[DAMA_MISTAKE_KINDS] = {0};
  uint32_t worst[DAMA_MISTAKE_KINDS] = {0};
  for (uint32_t ply = 1; ply <= dama_review_plies(review); ply++) {
    if (!is_bad(review, ply) || !is_own(review, ply, own))
      continue;
    const DamaMistakeKind kind = dama_review_verdict(review, ply)->kind;
    /* A weakness without a name is the hardest to practise. */
    costs[kind] +=
        MAX(loss_at(review, ply), DAMA_INACCURACY_LOSS) / (kind == DAMA_MISTAKE_POSITIONAL ? 4 : 1);
    if (!worst[kind] || loss_at(review, ply) > loss_at(review, worst[kind]))
      worst[kind] = ply;
    if (costs[kind] > costs[self->practice])
      self->practice = kind;
  }
  self->practice_ply = worst[self->practice];
  self->has_practice = self->practice_ply > 0;
}

DamaOverview dama_overview_of(const DamaReview *review, const DamaSide *own) {
  DamaOverview self = {0};
  find_leads(&self, review);
  find_moments(&self, review, own);
  find_best(&self, review, own);
  find_practice(&self, review, own);
  return self;
}

static char *tell_lead(const DamaLead *lead, bool again, const DamaReview *review) {
  const bool white = lead->side == DAMA_WHITE;
  const uint32_t from = dama_review_move_number(review, MAX(lead->first, 1));
  if (lead->first == 0 && lead->last == dama_review_plies(review))
    return g_strdup(white ? _("White stood better throughout.")
                          : _("Black stood better throughout."));
  if (again && lead->last == dama_review_plies(review))
    return g_strdup_printf(white ? _("White was ahead again from move %u to the end.")
                                 : _("Black was ahead again from move %u to the end."),
                           from);
  if (lead->last == dama_review_plies(review))
    return g_strdup_printf(white ? _("White stood better from move %u to the end.")
                                 : _("Black stood better from move %u to the end."),
                           from);
  const uint32_t to = dama_review_move_number(review, lead->last + 1);
  if (from == to)
    return g_strdup_printf(
        white ? _("White stood better at move %u.") : _("Black stood better at move %u."), from);
  return g_strdup_printf(white ? _("White stood better from move %u to move %u.")
                               : _("Black stood better from move %u to move %u."),
                         from, to);
}

char *dama_overview_course(const DamaOverview *self, const DamaReview *review) {
  if (self->lead_count == 0)
    return g_strdup(_("Neither side ever stood clearly better."));
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (uint32_t i = 0; i < self->lead_count; i++) {
    g_autofree char *sentence =
        tell_lead(&self->leads[i], i > 0 && self->leads[i].side == self->leads[0].side, review);
    g_strv_builder_add(builder, sentence);
  }
  if (self->leads[self->lead_count - 1].last < dama_review_plies(review))
    g_strv_builder_add(builder, _("Then it was even."));
  g_auto(GStrv) sentences = g_strv_builder_end(builder);
  return g_strjoinv(" ", sentences);
}

char *dama_overview_find(const DamaOverview *self, const DamaReview *review) {
  if (self->find == 0)
    return NULL;
  char *sentence = dama_verdict_sentence(dama_review_verdict(review, self->find),
                                         &dama_review_positions(review)[self->find - 1]);
  return sentence ? sentence : g_strdup(_("This move is the best answer to a mistake."));
}
