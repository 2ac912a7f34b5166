/* A Dama that joins: a scripted session with a visitor. */
#pragma once

#include "net/visitor.h"
#include "session/fixture.h"

typedef struct {
  Fixture f;
  const char *seats; /* the file */
  DamaVisitor *visitor;
  uint32_t joins;
  uint32_t delays;
  uint32_t unkept;
  GError *error; /* the last "refused" or "left" */
} Joiner;

/* scratch_init(), without a line of log for every frame. */
void joiner_init(int *argc, char ***argv);

void joiner_start(Joiner *self);
void joiner_stop(Joiner *self);
/* Cleanly, or as if the program had died with all its writes done. */
void joiner_restart(Joiner *self, bool cleanly);

/* As Deniz. */
void joiner_join(Joiner *self, const char *link);
/* Waits for an error with that code and those words in it, and forgets it. */
void joiner_expect_error(Joiner *self, DamaVisitError code, const char *words);

bool joiner_sees_host(const Joiner *self);
DamaOffer joiner_offer(const Joiner *self);

/* All that a session's library holds, as a new text. */
char *dup_stored_games(Fixture *f);
uint32_t count_stored_games(Fixture *f);
