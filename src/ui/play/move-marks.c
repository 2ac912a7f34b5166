#include "ui/play/move-marks.h"

#include "record/annotation.h"
#include "ui/common/figures.h"

DamaMark dama_mark_of(const DamaNode *node, const DamaReview *review) {
  static const char *const styles[] = {
      [DAMA_MARK_GOOD] = "good",          [DAMA_MARK_BRILLIANT] = "good",
      [DAMA_MARK_DUBIOUS] = "inaccuracy", [DAMA_MARK_MISTAKE] = "mistake",
      [DAMA_MARK_BLUNDER] = "blunder",
  };
  const DamaMoveMark own = dama_node_mark(node);
  if (own != DAMA_MARK_NONE)
    return (DamaMark){dama_nag_sign(own), styles[own], dama_nag_meaning(own)};
  const DamaJudgement judgement =
      review ? dama_review_verdict(review, node->ply)->judgement : DAMA_JUDGEMENT_PENDING;
  if (!dama_judgement_is_marked(judgement))
    return (DamaMark){""};
  return (DamaMark){dama_judgement_sign(judgement), dama_judgement_id(judgement),
                    dama_judgement_name(judgement)};
}

static void append_sign(char signs[DAMA_SIGNS_SIZE], const char *sign) {
  if (strlen(signs) + strlen(sign) + 1 >= DAMA_SIGNS_SIZE)
    return;
  g_strlcat(signs, *signs ? " " : "", DAMA_SIGNS_SIZE);
  g_strlcat(signs, sign, DAMA_SIGNS_SIZE);
}

const char *dama_signs_of(const DamaNode *node, char signs[DAMA_SIGNS_SIZE]) {
  const char *meaning = NULL;
  *signs = '\0';
  for (size_t i = 0; i < DAMA_MAX_NAGS && node->nags[i]; i++) {
    if (dama_nag_is_mark(node->nags[i]) || !dama_nag_sign(node->nags[i]))
      continue;
    append_sign(signs, dama_nag_sign(node->nags[i]));
    meaning = meaning ? meaning : dama_nag_meaning(node->nags[i]);
  }
  DamaNotedScore score;
  if (dama_comment_score(node->comment, &score)) {
    g_autofree char *text =
        score.decided ? dama_decided_text(score.value) : dama_men_text(score.value);
    append_sign(signs, text);
  }
  return meaning;
}
