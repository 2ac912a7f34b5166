#include "session/game/person.h"

struct _DamaPerson {
  GObject parent_instance;
  DamaEnvironment *environment;
  DamaAlarm *alarm;
  DamaMove capture;
  bool apart;
};

static void player_init(DamaPlayerInterface *interface);
G_DEFINE_FINAL_TYPE_WITH_CODE(DamaPerson, dama_person, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(DAMA_TYPE_PLAYER, player_init))

static void capture(void *data) {
  dama_player_move(data, DAMA_PERSON(data)->capture);
}

/* After a take-back the player would only be carried forward again, so then nothing is played. */
static void ask(DamaPlayer *player, const DamaTurn *turn) {
  DamaPerson *self = DAMA_PERSON(player);
  if (!dama_environment_get_options(self->environment)->auto_capture || turn->taken_back)
    return;
  DAMA_LEGAL_MOVES(legal, &turn->node->position);
  if (legal.count != 1 || !legal.moves[0].captured)
    return;
  self->capture = legal.moves[0];
  dama_alarm_set(self->alarm, dama_environment_now(self->environment) + dama_turn_glance_ms(turn));
}

/* Whoever shares the screen has seen the other press Undo. */
static void consider(DamaPlayer *player, DamaOffer offer, const DamaTurn *turn) {
  if (offer == DAMA_OFFER_TAKE_BACK && !DAMA_PERSON(player)->apart)
    dama_player_answer(player, true);
}

static void withdraw(DamaPlayer *player) {
  dama_alarm_unset(DAMA_PERSON(player)->alarm);
}

static void player_init(DamaPlayerInterface *interface) {
  interface->ask = ask;
  interface->consider = consider;
  interface->withdraw = withdraw;
}

DamaPlayer *dama_person_new(DamaEnvironment *environment) {
  DamaPerson *self = g_object_new(DAMA_TYPE_PERSON, NULL);
  self->environment = g_object_ref(environment);
  self->alarm = dama_environment_new_alarm(environment, capture, self);
  return DAMA_PLAYER(self);
}

DamaPlayer *dama_person_new_apart(DamaEnvironment *environment) {
  DamaPlayer *self = dama_person_new(environment);
  DAMA_PERSON(self)->apart = true;
  return self;
}

static void finalize(GObject *object) {
  DamaPerson *self = DAMA_PERSON(object);
  dama_alarm_free(self->alarm);
  g_object_unref(self->environment);
  G_OBJECT_CLASS(dama_person_parent_class)->finalize(object);
}

static void dama_person_class_init(DamaPersonClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
}

static void dama_person_init(DamaPerson *self) {}
