#include "session/game/mentor.h"

#include "session/library/questions.h"
#include "session/signals.h"

struct _DamaMentor {
  GObject parent_instance;
  DamaReviewer *reviewer;
  DamaGame *game;
  DamaReferee *referee;
  uint32_t ply; /* of the watched move, or 0 */
  GCancellable *judging;
  DamaAdvice advice;
};

G_DEFINE_FINAL_TYPE(DamaMentor, dama_mentor, G_TYPE_OBJECT)

static guint changed_signal;

const DamaAdvice *dama_mentor_get_advice(DamaMentor *self) {
  return &self->advice;
}

static void say(DamaMentor *self, DamaAdvice advice) {
  const bool changed = advice.kind != DAMA_ADVICE_NONE || self->advice.kind != DAMA_ADVICE_NONE;
  g_free(self->advice.sentence);
  self->advice = advice;
  if (changed)
    g_signal_emit(self, changed_signal, 0);
}

static void forget(DamaMentor *self) {
  dama_cancellable_clear(&self->judging);
  self->ply = 0;
  say(self, (DamaAdvice){DAMA_ADVICE_NONE});
}

/* Whoever is far ahead or behind loses few chances with a piece, and still wants to know. */
static bool is_costly(const DamaVerdict *verdict) {
  return verdict->judgement == DAMA_JUDGEMENT_BLUNDER ||
         (dama_judgement_is_bad(verdict->judgement) &&
          (verdict->kind == DAMA_MISTAKE_LOSES_MAN ||
           verdict->kind == DAMA_MISTAKE_ALLOWS_COMBINATION));
}

/* A warning is of use only where the move can be taken back. */
static DamaAdvice advice_on(DamaMentor *self, const DamaVerdict *verdict) {
  const DamaPosition *before = &dama_game_get_tip(self->game)->parent->position;
  if (verdict->judgement == DAMA_JUDGEMENT_COMBINATION)
    return (DamaAdvice){DAMA_ADVICE_PRAISE, dama_verdict_sentence(verdict, before)};
  if (is_costly(verdict) && verdict->played.length > 1 &&
      dama_referee_can_offer(self->referee, before->turn, DAMA_OFFER_TAKE_BACK))
    return (DamaAdvice){DAMA_ADVICE_WARNING, dama_verdict_refutation(verdict, before),
                        verdict->played.moves[1]};
  return (DamaAdvice){DAMA_ADVICE_NONE};
}

static void on_judged(GObject *source, GAsyncResult *result, void *data) {
  g_autofree DamaVerdict *verdict = dama_reviewer_judge_finish(result);
  if (!verdict)
    return;
  DamaMentor *self = data;
  g_clear_object(&self->judging);
  say(self, advice_on(self, verdict));
  if (self->advice.kind != DAMA_ADVICE_WARNING)
    dama_referee_set_waiting(self->referee, false);
}

void dama_mentor_watch(DamaMentor *self) {
  const DamaNode *played = dama_game_get_tip(self->game);
  forget(self);
  if (!dama_referee_is_live(self->referee))
    return;
  self->ply = played->ply;
  g_autoptr(GArray) history = dama_node_history(played->parent);
  dama_reviewer_judge_async(self->reviewer, history, played->move, NULL, 0,
                            dama_cancellable_renew(&self->judging), on_judged, self);
  dama_referee_set_waiting(self->referee, true);
}

void dama_mentor_overrule(DamaMentor *self) {
  forget(self);
  dama_referee_set_waiting(self->referee, false);
}

static void on_settled(DamaMentor *self) {
  const uint32_t ply = dama_game_get_tip(self->game)->ply;
  const uint32_t last = self->ply + (self->advice.kind == DAMA_ADVICE_PRAISE);
  if (!dama_referee_is_live(self->referee) || ply < self->ply || ply > last)
    forget(self);
}

DamaMentor *dama_mentor_new(DamaReviewer *reviewer, DamaGame *game, DamaReferee *referee) {
  DamaMentor *self = g_object_new(DAMA_TYPE_MENTOR, NULL);
  self->reviewer = g_object_ref(reviewer);
  self->game = g_object_ref(game);
  self->referee = g_object_ref(referee);
  g_signal_connect_object(referee, "settled", G_CALLBACK(on_settled), self, G_CONNECT_SWAPPED);
  return self;
}

static void finalize(GObject *object) {
  DamaMentor *self = DAMA_MENTOR(object);
  dama_cancellable_clear(&self->judging);
  g_free(self->advice.sentence);
  g_object_unref(self->referee);
  g_object_unref(self->game);
  g_object_unref(self->reviewer);
  G_OBJECT_CLASS(dama_mentor_parent_class)->finalize(object);
}

static void dama_mentor_class_init(DamaMentorClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
  changed_signal = dama_signal_new(klass, "changed", G_TYPE_NONE);
}

static void dama_mentor_init(DamaMentor *self) {}
