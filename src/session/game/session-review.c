/* The review of the game on the board: starting it, its key moments and its lines. */
#include "session/game/session-private.h"

const DamaReview *dama_session_get_review(DamaSession *self) {
  const DamaReview *review = dama_reviewer_get_review(self->reviewer);
  return review && dama_review_matches(review, self->record) ? review : NULL;
}

const DamaNode *dama_session_main_node(DamaSession *self, uint32_t ply) {
  const DamaNode *node = dama_record_root(self->record);
  while (node->ply < ply && node->next)
    node = node->next;
  return node;
}

uint32_t dama_session_get_main_ply(DamaSession *self) {
  const DamaNode *branch = self->shown;
  for (const DamaNode *node = self->shown; node->parent; node = node->parent)
    if (node->parent->next != node)
      branch = node->parent;
  return branch->ply;
}

uint32_t dama_session_get_explained(DamaSession *self) {
  const DamaReview *review = dama_session_get_review(self);
  if (!review || self->state.retry != DAMA_RETRY_OFF)
    return 0;
  const uint32_t shown = dama_node_is_main_line(self->shown) ? self->shown->ply : 0;
  const uint32_t ply = self->explained ? self->explained : shown;
  return ply && dama_judgement_is_marked(dama_review_verdict(review, ply)->judgement) ? ply : 0;
}

void dama_session_review(DamaSession *self) {
  if (self->state.loading) {
    self->review_wanted = true;
    return;
  }
  dama_session_note_help(self, DAMA_HELP_LINES);
  self->explained = 0;
  /* The review's own panel needs the room. */
  self->state.lines_shown = self->state.infinite = self->state.threat = false;
  dama_reviewer_start(self->reviewer, self->entry, self->record);
  dama_session_publish(self);
}

uint32_t dama_session_key_moment(DamaSession *self, bool forward) {
  const DamaReview *review = dama_session_get_review(self);
  if (!review)
    return 0;
  const uint32_t from = self->explained ? self->explained : dama_session_get_main_ply(self);
  const uint32_t ply = dama_review_key_moment(review, from, forward);
  /* A game opens at its end, from where "next" should find the first. */
  return ply || !forward ? ply : dama_review_key_moment(review, 0, true);
}

const DamaVerdict *dama_session_explained_verdict(DamaSession *self) {
  const uint32_t ply = self->state.live ? 0 : dama_session_get_explained(self);
  return ply ? dama_review_verdict(dama_session_get_review(self), ply) : NULL;
}

void dama_session_play_verdict(DamaSession *self, bool better) {
  const DamaVerdict verdict = *dama_session_explained_verdict(self);
  const DamaLine *line = better ? &verdict.best : &verdict.played;
  self->explained = dama_session_get_explained(self);
  dama_session_play_line(self, dama_session_main_node(self, self->explained - 1), line->moves,
                         line->length);
}
