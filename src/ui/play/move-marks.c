#include "ui/play/move-marks.h"

#include "base/i18n.h"

/* By NAG. */
static const DamaMark marks[] = {
    {""},
    {"!", "good", N_("Good move")},
    {"?", "mistake", N_("Mistake")},
    {"!!", "good", N_("Brilliant move")},
    {"??", "blunder", N_("Blunder")},
    {"!?", NULL, N_("Interesting move")},
    {"?!", "inaccuracy", N_("Inaccuracy")},
};

uint8_t dama_own_mark(const DamaNode *node) {
  for (size_t i = 0; i < DAMA_MAX_NAGS && node->nags[i]; i++)
    if (node->nags[i] < G_N_ELEMENTS(marks))
      return (uint8_t)node->nags[i];
  return 0;
}

DamaMark dama_mark_of(const DamaNode *node, const DamaReview *review) {
  DamaMark mark = marks[dama_own_mark(node)];
  if (mark.meaning) {
    mark.meaning = _(mark.meaning);
    return mark;
  }
  const DamaJudgement judgement =
      review ? dama_review_verdict(review, node->ply)->judgement : DAMA_JUDGEMENT_PENDING;
  if (!dama_judgement_is_marked(judgement))
    return mark;
  return (DamaMark){dama_judgement_sign(judgement), dama_judgement_id(judgement),
                    dama_judgement_name(judgement)};
}
