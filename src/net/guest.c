#include "net/guest.h"

struct _DamaGuest {
  GObject parent_instance;
  DamaPresence presence;
};

static void player_init(DamaPlayerInterface *interface);
G_DEFINE_FINAL_TYPE_WITH_CODE(DamaGuest, dama_guest, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(DAMA_TYPE_PLAYER, player_init))

static void ask(DamaPlayer *player, const DamaTurn *turn) {}

static void consider(DamaPlayer *player, DamaOffer offer, const DamaTurn *turn) {}

static void withdraw(DamaPlayer *player) {}

static DamaPresence get_presence(DamaPlayer *player) {
  return DAMA_GUEST(player)->presence;
}

static void player_init(DamaPlayerInterface *interface) {
  interface->ask = ask;
  interface->consider = consider;
  interface->withdraw = withdraw;
  interface->get_presence = get_presence;
}

DamaPlayer *dama_guest_new(void) {
  return g_object_new(DAMA_TYPE_GUEST, NULL);
}

void dama_guest_set_presence(DamaGuest *self, DamaPresence presence) {
  if (presence == self->presence)
    return;
  self->presence = presence;
  dama_player_tell_presence(DAMA_PLAYER(self));
}

static void dama_guest_class_init(DamaGuestClass *klass) {}

static void dama_guest_init(DamaGuest *self) {
  self->presence = DAMA_PRESENCE_AWAITED;
}
