/* Reads PDN in batches that are ready for dama_store_add_to(). Reading needs no store, so the
 * database is locked only for the short time that each batch takes to write. */
#pragma once

#include "record/pdn.h"
#include "store/games.h"

typedef struct {
  uint32_t game; /* its number in the file; this and the line are 0 for a fault of the file */
  uint32_t line;
  char *cause;
  char *salvaged; /* the PDN of dama_pdn_reader_salvage(), or NULL */
} DamaRefusedGame;

/* A game of a batch that was played in Dama. */
typedef struct {
  uint32_t row;
  int64_t profiles[2]; /* as in DamaDetails */
} DamaPlayedGame;

typedef struct {
  GArray *disowned; /* of DamaPlayedGame: see dama_batch_read() */
  GPtrArray *rows;  /* of DamaPreparedGame */
  GArray *refusals; /* of DamaRefusedGame */
  size_t bytes;
  bool last;
} DamaBatch;

DamaBatch dama_batch_empty(void);
void dama_batch_add(DamaBatch *self, const DamaRecord *record);
bool dama_batch_is_full(const DamaBatch *self);

/* A batch filled from `reader`. The games that were played in Dama become someone else's. */
DamaBatch dama_batch_read(DamaPdnReader *reader);
/* The same, and the first `count` of its refusals are salvaged. */
DamaBatch dama_batch_read_salvaging(DamaPdnReader *reader, uint32_t count);
void dama_batch_clear(DamaBatch *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DamaBatch, dama_batch_clear)
