/* What is kept of an open table for the program's next start. */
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

/* `*resting` gets the new record that the result points to, if any. Damaged keys count as a closed
 * table: the game is in the library, and can be offered anew. */
DamaKept dama_kept_read(GKeyFile *keys, DamaRecord **resting);
void dama_kept_write(const DamaKept *self, GKeyFile *keys);
