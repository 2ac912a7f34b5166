#include "engine/tables/file.h"

#include <fcntl.h>
#include <gio/gio.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
  FORMAT = 2,
  BLOCK_ROWS = 128,
  BLOCK_VALUES = BLOCK_ROWS * DAMA_ROW_VALUES,
  PACKING_LEVEL = 6,
};

/* As it stands in the file, where `bytes` is cut to its length. */
typedef struct {
  uint64_t checksum;                 /* little-endian */
  uint8_t bytes[BLOCK_VALUES + 256]; /* Deflate adds a little to what it cannot shrink */
} Packed;

struct DamaSliceFile {
  DamaSlice slice;
  DamaRules rules;
  int descriptor;
  struct stat status;
  _Atomic int64_t *room;
  DamaTableValue damaged; /* its address stands for a block that is not to be tried again */
  DamaTableValue *_Atomic *blocks;
};

/* With equal sides, the second half repeats the first. */
static uint32_t count_rows(const DamaSlice *slice) {
  const uint8_t *counts = slice->material.counts;
  return counts[0] == counts[2] && counts[1] == counts[3] ? slice->rows : 2 * slice->rows;
}

static uint32_t count_blocks(const DamaSlice *slice) {
  return (count_rows(slice) + BLOCK_ROWS - 1) / BLOCK_ROWS;
}

/* It covers the block's place too, so a block of another file or offset fails. */
static uint64_t checksum(const DamaSlice *slice, DamaRules rules, uint32_t number,
                         const Packed *packed, size_t length) {
  uint64_t sum = dama_mix((uint64_t)FORMAT << 56 | (uint64_t)rules << 48 |
                          (uint64_t)dama_material_number(slice->material) << 32 | number) ^
                 length;
  for (size_t i = 0; i < length; i += sizeof sum) {
    uint64_t word = 0;
    if (length - i >= sizeof word)
      memcpy(&word, packed->bytes + i, sizeof word);
    else
      memcpy(&word, packed->bytes + i, length - i);
    sum = dama_mix(sum) ^ GUINT64_FROM_LE(word);
  }
  return GUINT64_TO_LE(dama_mix(sum));
}

char *dama_slice_file_path(const char *dir, DamaRules rules, DamaMaterial material) {
  char name[DAMA_MATERIAL_TEXT_SIZE];
  return g_strdup_printf("%s/%s-%s.%d", dir, dama_material_format(material, name),
                         dama_rules_name(rules), FORMAT);
}

/* A place that is no board, or has a capture due, is never read. It gets the value that is likely
 * to pack best. Returns whether any other is in the block. */
static bool gather(const DamaSolution *solution, uint32_t first_row, uint32_t rows,
                   DamaTableValue block[BLOCK_VALUES]) {
  DamaBitboard any = 0;
  DamaTableValue last = DAMA_VALUE_DRAW;
  for (uint32_t row = first_row; row < first_row + BLOCK_ROWS; row++) {
    const DamaBitboard quiet = row < rows ? solution->quiet[row] : 0;
    const DamaTableValue *values = solution->values + (quiet ? (size_t)row * DAMA_ROW_VALUES : 0);
    any |= quiet;
    if (quiet)
      last = values[dama_first_square(quiet)];
    for (size_t i = 0; i < DAMA_ROW_VALUES; i++)
      *block++ = last = quiet >> i & 1 ? values[i] : last;
  }
  return any != 0;
}

/* Returns the length of the output, or 0 on failure. */
static size_t convert(GConverter *converter, const void *in, size_t length, void *out,
                      size_t capacity) {
  gsize read = 0;
  gsize written = 0;
  const GConverterResult result = g_converter_convert(
      converter, in, length, out, capacity, G_CONVERTER_INPUT_AT_END, &read, &written, NULL);
  g_converter_reset(converter);
  return result == G_CONVERTER_FINISHED ? written : 0;
}

GBytes *dama_slice_file_pack(const DamaSolveTask *task, const DamaSolution *solution) {
  const uint32_t blocks = count_blocks(&task->slice);
  g_autoptr(GZlibCompressor) compressor =
      g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_RAW, PACKING_LEVEL);
  g_autoptr(GByteArray) file = g_byte_array_new();
  g_byte_array_set_size(file, (blocks + 1) * sizeof(uint32_t));
  for (uint32_t number = 0;; number++) {
    const uint32_t offset = GUINT32_TO_LE(file->len);
    memcpy(file->data + number * sizeof offset, &offset, sizeof offset);
    if (number == blocks)
      return g_byte_array_free_to_bytes(g_steal_pointer(&file));
    if (task->progress && !task->progress((double)number / blocks, task->progress_data))
      return NULL;
    DamaTableValue values[BLOCK_VALUES];
    Packed packed;
    size_t length = 0;
    if (gather(solution, number * BLOCK_ROWS, count_rows(&task->slice), values)) {
      length = convert(G_CONVERTER(compressor), values, sizeof values, packed.bytes,
                       sizeof packed.bytes);
      g_assert(length > 0);
    }
    packed.checksum = checksum(&task->slice, task->rules, number, &packed, length);
    g_byte_array_append(file, (const guint8 *)&packed, sizeof packed.checksum + length);
  }
}

DamaSliceFile *dama_slice_file_open(const char *path, DamaRules rules, DamaMaterial material,
                                    _Atomic int64_t *room) {
  struct stat status;
  const int descriptor =
      stat(path, &status) == 0 && S_ISREG(status.st_mode) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
  if (descriptor < 0)
    return NULL;
  DamaSliceFile *self = g_new(DamaSliceFile, 1);
  *self = (DamaSliceFile){dama_slice_new(material), rules, descriptor, status, room};
  self->blocks = g_malloc0_n(count_blocks(&self->slice), sizeof *self->blocks);
  return self;
}

void dama_slice_file_free(DamaSliceFile *self) {
  for (uint32_t number = count_blocks(&self->slice); number-- > 0;) {
    DamaTableValue *block = atomic_load_explicit(&self->blocks[number], memory_order_relaxed);
    if (block && block != &self->damaged) {
      g_free(block);
      *self->room += BLOCK_VALUES;
    }
  }
  close(self->descriptor);
  g_free((void *)self->blocks);
  g_free(self);
}

bool dama_slice_file_is_current(const DamaSliceFile *self, const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && status.st_ino == self->status.st_ino &&
         status.st_mtime == self->status.st_mtime && status.st_size == self->status.st_size;
}

static bool read_at(const DamaSliceFile *self, void *to, size_t size, size_t offset) {
  return pread(self->descriptor, to, size, (off_t)offset) == (ssize_t)size;
}

/* The size of the block between two offsets, or 0 if no block can have it. */
static size_t size_between(const uint32_t offsets[2]) {
  const uint32_t size = GUINT32_FROM_LE(offsets[1]) - GUINT32_FROM_LE(offsets[0]);
  return size >= offsetof(Packed, bytes) && size <= sizeof(Packed) ? size : 0;
}

static bool passes(const DamaSliceFile *self, uint32_t number, const Packed *packed, size_t size) {
  return packed->checksum ==
         checksum(&self->slice, self->rules, number, packed, size - sizeof packed->checksum);
}

/* Blocks are small, so it reads many at a time. */
bool dama_slice_file_is_sound(const DamaSliceFile *self) {
  enum { BATCH = 256 };
  const uint32_t blocks = count_blocks(&self->slice);
  g_autofree uint8_t *bytes = g_malloc(BATCH * sizeof(Packed));
  for (uint32_t first = 0; first < blocks; first += BATCH) {
    const uint32_t count = MIN(BATCH, blocks - first);
    uint32_t offsets[BATCH + 1];
    if (!read_at(self, offsets, (count + 1) * sizeof *offsets, first * sizeof *offsets))
      return false;
    const uint32_t total = GUINT32_FROM_LE(offsets[count]) - GUINT32_FROM_LE(offsets[0]);
    if (total > BATCH * sizeof(Packed) || !read_at(self, bytes, total, GUINT32_FROM_LE(offsets[0])))
      return false;
    for (size_t i = 0, at = 0; i < count; i++) {
      const size_t size = size_between(offsets + i);
      Packed packed;
      if (!size || at + size > total ||
          !passes(self, first + i, memcpy(&packed, bytes + at, size), size))
        return false;
      at += size;
    }
  }
  return true;
}

static bool read_packed(const DamaSliceFile *self, uint32_t number, Packed *packed,
                        size_t *length) {
  uint32_t offsets[2];
  if (!read_at(self, offsets, sizeof offsets, number * sizeof *offsets))
    return false;
  const size_t size = size_between(offsets);
  *length = size - sizeof packed->checksum;
  return size && read_at(self, packed, size, GUINT32_FROM_LE(offsets[0])) &&
         passes(self, number, packed, size);
}

/* Threads that want the same block each unpack it, and all but the first drop theirs. */
static DamaTableValue *load(DamaSliceFile *self, uint32_t number) {
  if (*self->room < BLOCK_VALUES)
    return &self->damaged;
  g_autoptr(GZlibDecompressor) decompressor = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_RAW);
  g_autofree DamaTableValue *values = g_malloc(BLOCK_VALUES);
  Packed packed;
  size_t length = 0;
  const bool sound = read_packed(self, number, &packed, &length) &&
                     convert(G_CONVERTER(decompressor), packed.bytes, length, values,
                             BLOCK_VALUES) == BLOCK_VALUES;
  DamaTableValue *earlier = NULL;
  if (!atomic_compare_exchange_strong(&self->blocks[number], &earlier,
                                      sound ? values : &self->damaged))
    return earlier;
  if (!sound)
    return &self->damaged;
  *self->room -= BLOCK_VALUES;
  return g_steal_pointer(&values);
}

bool dama_slice_file_read(DamaSliceFile *self, DamaBoard board, bool weaker_to_move,
                          DamaTableValue *value) {
  const uint64_t index = dama_slice_index(&self->slice, board, weaker_to_move);
  const uint32_t number = index / BLOCK_VALUES;
  const DamaTableValue *block = atomic_load_explicit(&self->blocks[number], memory_order_acquire);
  if (!block)
    block = load(self, number);
  if (block == &self->damaged)
    return false;
  *value = block[index % BLOCK_VALUES];
  return true;
}
