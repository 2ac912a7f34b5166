/* Writes a review into its game. The user's own marks, comments and variations stay, and doing it
 * twice changes nothing more. */
#include "review/review.h"

static void add_mark(DamaNode *node, DamaJudgement judgement) {
  static const DamaMoveMark marks[DAMA_JUDGEMENTS] = {
      [DAMA_JUDGEMENT_ONLY_MOVE] = DAMA_MARK_GOOD,
      [DAMA_JUDGEMENT_MISTAKE] = DAMA_MARK_MISTAKE,
      [DAMA_JUDGEMENT_COMBINATION] = DAMA_MARK_BRILLIANT,
      [DAMA_JUDGEMENT_BLUNDER] = DAMA_MARK_BLUNDER,
      [DAMA_JUDGEMENT_INACCURACY] = DAMA_MARK_DUBIOUS,
  };
  if (dama_node_mark(node) == DAMA_MARK_NONE && !node->nags[DAMA_MAX_NAGS - 1])
    dama_node_set_mark(node, marks[judgement]);
}

static void add_sentence(DamaNode *node, const DamaVerdict *verdict) {
  g_autofree char *sentence = dama_verdict_sentence(verdict, &node->parent->position);
  if (node->comment && strstr(node->comment, sentence))
    return;
  g_autofree char *comment =
      node->comment ? g_strconcat(node->comment, " ", sentence, NULL) : g_strdup(sentence);
  dama_node_set_comment(node, comment);
}

static void add_line(DamaNode *node, const DamaLine *line) {
  for (uint32_t i = 0; i < line->length; i++)
    node = dama_node_play(node, line->moves[i]);
}

/* As a variation where it leaves the game. At the game's end it has to repeat the last move. */
static void add_refutation(DamaNode *blamed, const DamaLine *line) {
  DamaNode *node = blamed;
  uint32_t i = 1;
  for (; i < line->length && node->next && dama_move_equal(node->next->move, line->moves[i]); i++)
    node = node->next;
  if (i < line->length && !node->next)
    node = dama_node_twin(node);
  for (; i < line->length; i++)
    node = dama_node_play(node, line->moves[i]);
}

void dama_review_annotate(const DamaReview *self, DamaRecord *record) {
  g_return_if_fail(dama_review_matches(self, record));
  for (DamaNode *node = dama_record_root(record)->next; node; node = node->next) {
    const DamaVerdict *verdict = dama_review_verdict(self, node->ply);
    if (!dama_judgement_is_marked(verdict->judgement))
      continue;
    add_mark(node, verdict->judgement);
    add_sentence(node, verdict);
    if (!dama_judgement_is_bad(verdict->judgement))
      continue;
    add_line(node->parent, &verdict->best);
    if (dama_verdict_proof(verdict) == &verdict->played && verdict->kind != DAMA_MISTAKE_POSITIONAL)
      add_refutation(node, &verdict->played);
  }

  static const char *const tags[] = {DAMA_TAG_WHITE_ACCURACY, DAMA_TAG_BLACK_ACCURACY};
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++) {
    const double accuracy = dama_review_summary(self, side).accuracy;
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    dama_record_set_tag(record, tags[side],
                        accuracy >= 0 ? g_ascii_formatd(text, sizeof text, "%.0f", accuracy)
                                      : NULL);
  }
}
