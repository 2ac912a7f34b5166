/* Whoever sits on one side of a game. A player knows nothing of the other one, and the referee
 * nothing of what kind a player is.
 *
 * A player speaks by signals, never from within dama_player_ask():
 *   "decided" ()                 the move is chosen and only waits to be seen, which costs no time
 *   "moved" (const DamaMove *)
 *   "offered" ()                 a draw
 *   "answered" (gboolean)        the offer that it was asked to consider
 *   "resigned" ()
 *   "presence-changed" () */
#pragma once

#include "record/record.h"

#include <glib-object.h>

typedef enum {
  DAMA_OFFER_NONE,
  DAMA_OFFER_DRAW,
  DAMA_OFFER_TAKE_BACK,
  DAMA_OFFER_REMATCH, /* between friends, once the game is over */
} DamaOffer;

typedef enum {
  DAMA_PRESENCE_HERE,
  DAMA_PRESENCE_AWAITED, /* has not come yet */
  DAMA_PRESENCE_AWAY,
} DamaPresence;

#define DAMA_TYPE_OFFER (dama_offer_get_type())
GType dama_offer_get_type(void);

/* The game as a player is told it. The node is lent for the call. */
typedef struct {
  const DamaNode *node; /* the end of the game so far */
  DamaSide side;        /* the player's own */
  int64_t clock_ms;     /* left to the player, or DAMA_NO_CLOCK */
  int64_t increment_ms;
  bool taken_back; /* the position was reached by taking moves back */
} DamaTurn;

#define DAMA_TYPE_PLAYER (dama_player_get_type())
G_DECLARE_INTERFACE(DamaPlayer, dama_player, DAMA, PLAYER, GObject)

struct _DamaPlayerInterface {
  GTypeInterface parent_interface;
  void (*ask)(DamaPlayer *self, const DamaTurn *turn);
  void (*consider)(DamaPlayer *self, DamaOffer offer, const DamaTurn *turn);
  void (*withdraw)(DamaPlayer *self);
  /* Only a player at another screen needs these. */
  void (*hear_answer)(DamaPlayer *self, DamaOffer offer, bool accepted);
  DamaPresence (*get_presence)(DamaPlayer *self);
  bool presides; /* the referee that counts is at that screen, so the one here is a deputy */
};

/* Asks for a move. */
void dama_player_ask(DamaPlayer *self, const DamaTurn *turn);
/* Asks for an answer to the other side's offer, which may come at once. */
void dama_player_consider(DamaPlayer *self, DamaOffer offer, const DamaTurn *turn);
/* Neither the move nor the answer is wanted any more. */
void dama_player_withdraw(DamaPlayer *self);
/* Tells how the player's own offer was answered, before anything follows from that. */
void dama_player_hear_answer(DamaPlayer *self, DamaOffer offer, bool accepted);
DamaPresence dama_player_get_presence(DamaPlayer *self);

/* For implementations: each emits its signal. */
void dama_player_decide(DamaPlayer *self);
void dama_player_move(DamaPlayer *self, DamaMove move);
void dama_player_offer_draw(DamaPlayer *self);
void dama_player_answer(DamaPlayer *self, bool accepted);
void dama_player_resign(DamaPlayer *self);
void dama_player_tell_presence(DamaPlayer *self);

/* For how long the last move of a game should stand before a machine makes the next. */
int64_t dama_turn_glance_ms(const DamaTurn *turn);
