#include "engine/tables/released.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
  FORMAT = 1,
  BLOCK_VALUES = 4088,
  BLOCKS = (DAMA_FOUR_PIECE_ENTRIES + BLOCK_VALUES - 1) / BLOCK_VALUES,
};

typedef struct {
  DamaTableValue values[BLOCK_VALUES];
  uint64_t checksum; /* little-endian */
} Block;

typedef enum { BLOCK_UNREAD, BLOCK_UNUSABLE, BLOCK_READY } BlockState;

struct DamaReleasedFile {
  int descriptor;
  struct stat status;
  DamaRules rules;
  /* A copy and not a mapping, which a later change to the file would reach. Untouched pages take no
   * memory. */
  Block *blocks;
  atomic_uchar states[BLOCKS];
};

/* It covers the block's place too, so a block of another file or offset fails. */
static uint64_t checksum(const Block *block, uint32_t number, DamaRules rules) {
  uint64_t sum = (uint64_t)FORMAT << 40 | (uint64_t)rules << 32 | number;
  for (size_t i = 0; i < BLOCK_VALUES; i += sizeof sum) {
    uint64_t word;
    memcpy(&word, block->values + i, sizeof word);
    sum = dama_mix(sum) ^ GUINT64_FROM_LE(word);
  }
  return GUINT64_TO_LE(dama_mix(sum));
}

static bool load_block(const DamaReleasedFile *self, uint32_t number, Block *block) {
  return pread(self->descriptor, block, sizeof *block, (off_t)(number * sizeof *block)) ==
             sizeof *block &&
         block->checksum == checksum(block, number, self->rules);
}

char *dama_released_file_path(const char *dir, DamaRules rules) {
  return g_strdup_printf("%s/four-pieces-%s.%d", dir, dama_rules_name(rules), FORMAT);
}

void dama_released_file_free(DamaReleasedFile *self) {
  if (self->descriptor >= 0)
    close(self->descriptor);
  g_free(self->blocks);
  g_free(self);
}

void dama_released_file_refresh(DamaReleasedFile **file, const char *path, DamaRules rules) {
  struct stat status;
  const bool present = stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
                       status.st_size == BLOCKS * sizeof(Block);
  if (present && *file && (*file)->status.st_ino == status.st_ino &&
      (*file)->status.st_mtime == status.st_mtime)
    return;
  g_clear_pointer(file, dama_released_file_free);
  if (!present)
    return;
  DamaReleasedFile *self = g_new0(DamaReleasedFile, 1);
  self->descriptor = open(path, O_RDONLY | O_CLOEXEC);
  self->status = status;
  self->rules = rules;
  self->blocks = g_try_new(Block, BLOCKS);
  if (self->descriptor >= 0 && self->blocks)
    *file = self;
  else
    dama_released_file_free(self);
}

bool dama_released_file_read(DamaReleasedFile *self, uint32_t index, DamaTableValue *value) {
  const uint32_t number = index / BLOCK_VALUES;
  atomic_uchar *state = &self->states[number];
  unsigned char seen = atomic_load_explicit(state, memory_order_acquire);
  if (seen == BLOCK_UNREAD && atomic_compare_exchange_strong(state, &seen, BLOCK_UNUSABLE) &&
      load_block(self, number, &self->blocks[number])) {
    seen = BLOCK_READY;
    atomic_store_explicit(state, seen, memory_order_release);
  }
  if (seen != BLOCK_READY)
    return false;
  *value = self->blocks[number].values[index % BLOCK_VALUES];
  return true;
}

bool dama_released_file_is_sound(const char *path, DamaRules rules) {
  g_autoptr(DamaReleasedFile) file = NULL;
  dama_released_file_refresh(&file, path, rules);
  Block block;
  for (uint32_t number = 0; file && number < BLOCKS; number++)
    if (!load_block(file, number, &block))
      return false;
  return file != NULL;
}
