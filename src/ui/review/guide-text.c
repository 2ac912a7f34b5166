#include "ui/review/guide-text.h"

#include "base/i18n.h"
#include "ui/common/figures.h"

#include <math.h>

static const DamaReview *review_of(DamaDesk *desk) {
  return dama_guide_get_review(dama_desk_get_guide(desk));
}

static char *move_text(const DamaPosition *before, DamaMove move) {
  char text[DAMA_MOVE_TEXT_SIZE];
  return g_strdup(dama_move_format(before, move, text));
}

char *dama_numbered_move_text(DamaDesk *desk, uint32_t ply) {
  const DamaNode *node = dama_record_node_at(dama_game_get_record(dama_desk_get_game(desk)), ply);
  const DamaPosition *before = &node->parent->position;
  g_autofree char *move = move_text(before, node->move);
  return g_strdup_printf("%u%s %s", node->number, before->turn == DAMA_WHITE ? "." : "…", move);
}

static DamaGuideText judged(DamaJudgement judgement, char *move, char *body) {
  return (DamaGuideText){g_strdup(dama_judgement_name(judgement)), judgement, move, body};
}

static DamaGuideText praise(char *move, char *body) {
  return (DamaGuideText){g_strdup(_("Well done")), DAMA_JUDGEMENT_GOOD, move, body};
}

static DamaGuideText retry_text(DamaDesk *desk, uint32_t ply, const DamaRetryState *retry) {
  const DamaPosition *before = &retry->position;
  if (retry->stage == DAMA_RETRY_ASKING) {
    g_autofree char *played = move_text(before, retry->played);
    return judged(dama_review_verdict(review_of(desk), ply)->judgement,
                  dama_numbered_move_text(desk, ply),
                  /* Translators: %s is a move, such as e3-e4 */
                  g_strdup_printf(_("%s was played here. Find a better move."), played));
  }
  char *tried = move_text(before, retry->tried);
  if (retry->stage == DAMA_RETRY_JUDGING)
    return (DamaGuideText){g_strdup(_("Thinking…")), .move = tried};
  if (retry->stage == DAMA_RETRY_SOLVED)
    return praise(tried, g_strdup(_("That is a good move.")));
  g_autofree char *refutation = dama_verdict_refutation(&retry->refutation, before);
  /* Translators: %s is a sentence on what is wrong with a move */
  return judged(retry->refutation.judgement, tried,
                g_strdup_printf(_("%s Try again."), refutation));
}

static char *chances_text(const DamaReview *review, uint32_t ply) {
  double chance = 0.5;
  dama_review_chance(review, ply, &chance);
  const int32_t percent = (int32_t)lround(100 * chance);
  return percent >= 50 ? g_strdup_printf(_("White’s chances: %d%%"), percent)
                       : g_strdup_printf(_("Black’s chances: %d%%"), 100 - percent);
}

static DamaGuideText verdict_text(DamaDesk *desk, const DamaWalkState *state) {
  const DamaReview *review = review_of(desk);
  const DamaVerdict *verdict = dama_review_verdict(review, state->ply);
  const DamaPosition *before = &dama_review_positions(review)[state->ply - 1];
  g_autofree char *sentence = state->ply == state->overview.find
                                  ? dama_overview_find(&state->overview, review)
                                  : dama_verdict_sentence(verdict, before);
  if (!sentence)
    sentence = chances_text(review, state->ply);
  if (state->answer == DAMA_ANSWER_NONE)
    return judged(verdict->judgement, dama_numbered_move_text(desk, state->ply),
                  g_steal_pointer(&sentence));

  g_autofree char *played = move_text(before, dama_review_move(review, state->ply));
  /* Translators: the move that was played, such as e3-e4, and a sentence on what was wrong with it
   */
  char *body = g_strdup_printf(_("In the game: %s. %s"), played, sentence);
  if (state->answer == DAMA_ANSWER_FOUND)
    return praise(NULL, body);
  return (DamaGuideText){g_strdup(_("Best move")), DAMA_JUDGEMENT_GOOD,
                         move_text(before, verdict->best.moves[0]), body};
}

static DamaGuideText summary_text(DamaDesk *desk, const DamaWalkState *state) {
  const DamaDetails *details = dama_game_get_details(dama_desk_get_game(desk));
  const double accuracy = dama_mode_has_own_side(details->mode)
                              ? dama_review_summary(review_of(desk), details->own_side).accuracy
                              : -1;
  g_autofree char *percent = dama_percent_text(MAX(accuracy, 0));
  return (DamaGuideText){accuracy < 0 ? g_strdup(_("Summary"))
                                      /* Translators: %s is a percentage */
                                      : g_strdup_printf(_("Your accuracy: %s"), percent),
                         .body = dama_overview_course(&state->overview, review_of(desk))};
}

static DamaGuideText end_text(const DamaWalkState *state) {
  if (!state->overview.has_practice)
    return (DamaGuideText){g_strdup(_("Well played")), DAMA_JUDGEMENT_GOOD,
                           .body = g_strdup(_("The review found no mistake to learn from."))};
  g_autofree char *score =
      g_strdup_printf(_("Better moves found: %u of %u"), state->found, state->asked);
  return (DamaGuideText){g_strdup(_("One thing to practise")),
                         .body = g_strjoin("\n", dama_mistake_kind_advice(state->overview.practice),
                                           state->asked > 0 ? score : NULL, NULL)};
}

DamaGuideText dama_guide_text(DamaDesk *desk) {
  const DamaWalkState *state = dama_walk_get_state(dama_desk_get_walk(desk));
  DamaRetry *retry = dama_desk_get_retry(desk);
  switch (state->page) {
  case DAMA_WALK_SUMMARY:
    return summary_text(desk, state);
  case DAMA_WALK_MOVE:
    return retry ? retry_text(desk, state->ply, dama_retry_get_state(retry))
                 : verdict_text(desk, state);
  case DAMA_WALK_END:
    return end_text(state);
  default:
    return (DamaGuideText){g_strdup(_("Reviewing the game…"))};
  }
}

void dama_guide_text_clear(DamaGuideText *self) {
  g_free(self->title);
  g_free(self->move);
  g_free(self->body);
}
