#include "engine/hash.h"

#include <glib.h>
#include <sys/mman.h>

enum { BUCKET_BYTES = DAMA_HASH_WAYS * sizeof(DamaHashEntry) };

DamaHash dama_hash_new(size_t bytes) {
  return (DamaHash){.buckets = bytes / BUCKET_BYTES};
}

void dama_hash_free(DamaHash *self) {
  if (self->entries)
    munmap(self->entries, self->buckets * BUCKET_BYTES);
  self->entries = NULL;
}

void dama_hash_clear(DamaHash *self) {
  if (self->entries)
    memset(self->entries, 0, self->buckets * BUCKET_BYTES);
  self->age = 0;
}

void dama_hash_begin(DamaHash *self) {
  self->age++;
  /* Mapped, so that a short search pays only for the pages that it touches. Where memory is short,
   * a smaller table will do. */
  while (!self->entries) {
    void *memory = mmap(NULL, self->buckets * BUCKET_BYTES, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory != MAP_FAILED) {
      self->entries = memory;
    } else if ((self->buckets /= 2) == 0) {
      g_error("No memory for the transposition table");
    }
  }
}

/* Huge pages are faster to use, but so slow to fault in that a search must not be the one to do it:
 * it would overrun its time. */
void dama_hash_prepare(DamaHash *self) {
  dama_hash_begin(self);
  madvise(self->entries, self->buckets * BUCKET_BYTES, MADV_HUGEPAGE);
  dama_hash_clear(self);
}
