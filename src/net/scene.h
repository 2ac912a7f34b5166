/* The game as the guest and the watchers are told it: the messages "state" and "refusal". */
#pragma once

#include "net/role.h"
#include "session/game/referee.h"

typedef struct {
  DamaGame *game;
  DamaReferee *referee; /* NULL while the game rests */
  uint32_t epoch;       /* counts take-backs and new games */
  bool standing;        /* the clocks wait for the guest */
  DamaPresence presence;
  uint32_t watchers;
} DamaScene;

DamaSide dama_scene_guest_side(const DamaScene *self);
/* Whether the game is on, and not paused. */
bool dama_scene_is_in_play(const DamaScene *self);

/* Whether `at` is what the state said when the game had come to this node of its main line. */
bool dama_scene_is_at(const DamaScene *self, const DamaNode *node, const char *at);

char *dama_scene_state(const DamaScene *self, DamaRole role);
/* Why a move cannot go by these squares, of which there is at least one; NULL if it can. */
char *dama_scene_refusal(const DamaScene *self, const DamaSquare *path, size_t count);
