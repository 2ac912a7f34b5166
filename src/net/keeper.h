/* Keeps an open table for the program's next start, in a file that only the user can read. The disk
 * is used by a worker. */
#pragma once

#include "net/role.h"
#include "net/secret.h"
#include "record/record.h"

/* Of a table that was closed only the port is left, so that a rule in a firewall stays good. */
typedef struct {
  uint16_t port;
  DamaSecret tokens[DAMA_ROLES];
  DamaSecret seat;
  uint32_t epoch;
  const DamaRecord *resting; /* the game, unless it is on Play */
  int64_t resting_id;        /* its place in the library */
} DamaKept;

/* What they are given is lent for the call. */
typedef struct {
  void (*read)(const DamaKept *kept, void *data);  /* zeroed, if nothing is kept */
  void (*failed)(const GError *error, void *data); /* to write */
} DamaKeeperFuncs;

typedef struct DamaKeeper DamaKeeper;

/* Begins to read the file. */
DamaKeeper *dama_keeper_new(const char *path, const DamaKeeperFuncs *funcs, void *data);
/* Waits for what is being written, and calls nobody. */
void dama_keeper_free(DamaKeeper *self);

/* Does nothing if that is what the file has. */
void dama_keeper_write(DamaKeeper *self, const DamaKept *kept);
/* Blocks until the file is read and written, for tests. */
void dama_keeper_flush(DamaKeeper *self);
