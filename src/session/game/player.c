#include "session/game/player.h"

#include "session/signals.h"

enum { GLANCE_MS = 500 };

G_DEFINE_ENUM_TYPE(DamaOffer, dama_offer, G_DEFINE_ENUM_VALUE(DAMA_OFFER_NONE, "none"),
                   G_DEFINE_ENUM_VALUE(DAMA_OFFER_DRAW, "draw"),
                   G_DEFINE_ENUM_VALUE(DAMA_OFFER_TAKE_BACK, "take-back"),
                   G_DEFINE_ENUM_VALUE(DAMA_OFFER_REMATCH, "rematch"))

G_DEFINE_INTERFACE(DamaPlayer, dama_player, G_TYPE_OBJECT)

typedef enum { DECIDED, MOVED, OFFERED, ANSWERED, RESIGNED, PRESENCE_CHANGED, SIGNALS } Signal;
static guint signals[SIGNALS];

static void dama_player_default_init(DamaPlayerInterface *interface) {
  signals[DECIDED] = dama_signal_new(interface, "decided", G_TYPE_NONE);
  signals[MOVED] = dama_signal_new(interface, "moved", G_TYPE_POINTER);
  signals[OFFERED] = dama_signal_new(interface, "offered", G_TYPE_NONE);
  signals[ANSWERED] = dama_signal_new(interface, "answered", G_TYPE_BOOLEAN);
  signals[RESIGNED] = dama_signal_new(interface, "resigned", G_TYPE_NONE);
  signals[PRESENCE_CHANGED] = dama_signal_new(interface, "presence-changed", G_TYPE_NONE);
}

void dama_player_ask(DamaPlayer *self, const DamaTurn *turn) {
  DAMA_PLAYER_GET_IFACE(self)->ask(self, turn);
}

void dama_player_consider(DamaPlayer *self, DamaOffer offer, const DamaTurn *turn) {
  DAMA_PLAYER_GET_IFACE(self)->consider(self, offer, turn);
}

void dama_player_withdraw(DamaPlayer *self) {
  DAMA_PLAYER_GET_IFACE(self)->withdraw(self);
}

void dama_player_hear_answer(DamaPlayer *self, DamaOffer offer, bool accepted) {
  if (DAMA_PLAYER_GET_IFACE(self)->hear_answer)
    DAMA_PLAYER_GET_IFACE(self)->hear_answer(self, offer, accepted);
}

DamaPresence dama_player_get_presence(DamaPlayer *self) {
  const DamaPlayerInterface *interface = DAMA_PLAYER_GET_IFACE(self);
  return interface->get_presence ? interface->get_presence(self) : DAMA_PRESENCE_HERE;
}

void dama_player_decide(DamaPlayer *self) {
  g_signal_emit(self, signals[DECIDED], 0);
}

void dama_player_move(DamaPlayer *self, DamaMove move) {
  g_signal_emit(self, signals[MOVED], 0, &move);
}

void dama_player_offer_draw(DamaPlayer *self) {
  g_signal_emit(self, signals[OFFERED], 0);
}

void dama_player_answer(DamaPlayer *self, bool accepted) {
  g_signal_emit(self, signals[ANSWERED], 0, (gboolean)accepted);
}

void dama_player_resign(DamaPlayer *self) {
  g_signal_emit(self, signals[RESIGNED], 0);
}

void dama_player_tell_presence(DamaPlayer *self) {
  g_signal_emit(self, signals[PRESENCE_CHANGED], 0);
}

int64_t dama_turn_glance_ms(const DamaTurn *turn) {
  return GLANCE_MS + (turn->node->parent ? dama_move_travel_ms(turn->node->move) : 0);
}
