/* Reads PDN in batches that are ready for dama_store_add(). Reading needs no store, so the
 * database is locked only for the short time that each batch takes to write. */
#pragma once

#include "record/pdn.h"
#include "store/games.h"

typedef struct {
  uint32_t game; /* its number in the file, or 0 if the fault is in no game */
  uint32_t line;
  char *cause;
} DamaRefusal;

typedef struct {
  GPtrArray *rows;  /* of DamaRow */
  GArray *refusals; /* of DamaRefusal */
  bool last;
} DamaBatch;

DamaBatch dama_batch_read(DamaPdnReader *reader);
void dama_batch_clear(DamaBatch *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DamaBatch, dama_batch_clear)
