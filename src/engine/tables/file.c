#include "engine/tables/file.h"

#include "base/i18n.h"
#include "engine/builtin.h"
#include "engine/tables/solve.h"
#include "engine/tables/tables.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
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

struct DamaTableFile {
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

static bool load_block(const DamaTableFile *self, uint32_t number, Block *block) {
  return pread(self->descriptor, block, sizeof *block, (off_t)(number * sizeof *block)) ==
             sizeof *block &&
         block->checksum == checksum(block, number, self->rules);
}

char *dama_tables_default_dir(void) {
  return g_build_filename(g_get_user_cache_dir(), "dama", "tables", NULL);
}

uint64_t dama_tables_file_size(void) {
  return BLOCKS * sizeof(Block);
}

char *dama_table_file_path(const char *dir, DamaRules rules) {
  return g_strdup_printf("%s/four-pieces-%s.%d", dir, dama_rules_name(rules), FORMAT);
}

void dama_table_file_free(DamaTableFile *self) {
  if (self->descriptor >= 0)
    close(self->descriptor);
  g_free(self->blocks);
  g_free(self);
}

void dama_table_file_refresh(DamaTableFile **file, const char *path, DamaRules rules) {
  struct stat status;
  const bool present = stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
                       (uint64_t)status.st_size == dama_tables_file_size();
  if (present && *file && (*file)->status.st_ino == status.st_ino &&
      (*file)->status.st_mtime == status.st_mtime)
    return;
  g_clear_pointer(file, dama_table_file_free);
  if (!present)
    return;
  DamaTableFile *self = g_new0(DamaTableFile, 1);
  self->descriptor = open(path, O_RDONLY | O_CLOEXEC);
  self->status = status;
  self->rules = rules;
  self->blocks = g_try_new(Block, BLOCKS);
  if (self->descriptor >= 0 && self->blocks)
    *file = self;
  else
    dama_table_file_free(self);
}

bool dama_table_file_read(DamaTableFile *self, uint32_t index, DamaTableValue *value) {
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

bool dama_table_file_write(const char *path, DamaRules rules, const DamaTableValue *values,
                           GError **error) {
  g_autofree Block *blocks = g_new0(Block, BLOCKS);
  for (uint32_t number = 0; number < BLOCKS; number++) {
    const uint32_t first = number * BLOCK_VALUES;
    memcpy(blocks[number].values, values + first,
           MIN(BLOCK_VALUES, DAMA_FOUR_PIECE_ENTRIES - first));
    blocks[number].checksum = checksum(&blocks[number], number, rules);
  }
  return g_file_set_contents(path, (const char *)blocks, (gssize)dama_tables_file_size(), error);
}

DamaTablesState dama_tables_check(const char *dir, DamaRules rules) {
  g_autofree char *path = dama_table_file_path(dir, rules);
  g_autoptr(DamaTableFile) file = NULL;
  dama_table_file_refresh(&file, path, rules);
  if (!file)
    return g_file_test(path, G_FILE_TEST_EXISTS) ? DAMA_TABLES_DAMAGED : DAMA_TABLES_MISSING;
  Block block;
  for (uint32_t number = 0; number < BLOCKS; number++)
    if (!load_block(file, number, &block))
      return DAMA_TABLES_DAMAGED;
  return DAMA_TABLES_READY;
}

typedef struct {
  const atomic_bool *cancel;
  DamaTablesProgressFunc progress;
  void *data;
  bool cancelled;
} Build;

static bool report(double fraction, void *data) {
  Build *build = data;
  if (build->progress)
    build->progress(fraction, build->data);
  build->cancelled = build->cancel && atomic_load(build->cancel);
  return !build->cancelled;
}

static bool fail(const char *dir, int code, GError **error) {
  g_autofree char *name = g_filename_display_name(dir);
  /* Translators: the first %s is a folder, the second is the cause. */
  g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code),
              _("Cannot build the endgame tables in “%s”: %s"), name, g_strerror(code));
  return false;
}

bool dama_tables_build(const char *dir, DamaRules rules, const atomic_bool *cancel,
                       DamaTablesProgressFunc progress, void *data, GError **error) {
  if (g_mkdir_with_parents(dir, 0700) != 0 || g_access(dir, W_OK) != 0)
    return fail(dir, errno, error);
  Build build = {cancel, progress, data, false};
  DamaTableValue *values =
      dama_table_solve(4, rules, dama_three_piece_tables[rules], report, &build);
  if (!values)
    return build.cancelled ? false : fail(dir, ENOMEM, error);
  g_autofree char *path = dama_table_file_path(dir, rules);
  const bool written = dama_table_file_write(path, rules, values, error);
  free(values);
  if (written)
    report(1, &build);
  return written;
}
