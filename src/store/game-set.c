#include "store/game-set.h"

#include "rules/rules.h"

enum { BLOCK_SIZE = 64 };

static DamaGameBlock *block_at(const DamaGameSet *self, uint32_t index) {
  return &g_array_index(self, DamaGameBlock, index);
}

static DamaGameBlock block_of(int64_t id) {
  return (DamaGameBlock){(int64_t)((uint64_t)id / BLOCK_SIZE), UINT64_C(1)
                                                                   << (uint64_t)id % BLOCK_SIZE};
}

/* The index of the first block from `number` on. Numbers rise by one or more, so in a set with few
 * gaps, its ends leave little to search. */
static uint32_t place_of(const DamaGameBlock *blocks, uint32_t count, int64_t number) {
  if (count == 0 || number > blocks[count - 1].number)
    return count;
  if (number <= blocks[0].number)
    return 0;
  int64_t low = MAX(0, count - 1 - (blocks[count - 1].number - number));
  int64_t high = MIN(count - 1, number - blocks[0].number);
  while (low < high) {
    const int64_t middle = (low + high) / 2;
    if (blocks[middle].number < number)
      low = middle + 1;
    else
      high = middle;
  }
  return (uint32_t)low;
}

static uint64_t bits_of(const DamaGameBlock *blocks, uint32_t count, int64_t number) {
  const uint32_t place = place_of(blocks, count, number);
  return place < count && blocks[place].number == number ? blocks[place].bits : 0;
}

DamaGameSet *dama_game_set_new(void) {
  return g_array_sized_new(FALSE, FALSE, sizeof(DamaGameBlock), 1);
}

DamaGameSet *dama_game_set_of(const GArray *ids) {
  DamaGameSet *self = dama_game_set_new();
  for (uint32_t i = 0; i < ids->len; i++)
    dama_game_set_add(self, g_array_index(ids, int64_t, i));
  return self;
}

void dama_game_set_add(DamaGameSet *self, int64_t id) {
  dama_game_set_add_block(self, block_of(id));
}

void dama_game_set_add_block(DamaGameSet *self, DamaGameBlock block) {
  const uint32_t place = place_of(block_at(self, 0), self->len, block.number);
  if (place < self->len && block_at(self, place)->number == block.number)
    block_at(self, place)->bits |= block.bits;
  else if (block.bits)
    g_array_insert_val(self, place, block);
}

static void keep(DamaGameSet *self, const DamaGameSet *other, bool shared) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < self->len; i++) {
    DamaGameBlock block = *block_at(self, i);
    const uint64_t theirs = bits_of(block_at(other, 0), other->len, block.number);
    block.bits &= shared ? theirs : ~theirs;
    if (block.bits)
      *block_at(self, kept++) = block;
  }
  g_array_set_size(self, kept);
}

void dama_game_set_intersect(DamaGameSet *self, const DamaGameSet *other) {
  keep(self, other, true);
}

void dama_game_set_subtract(DamaGameSet *self, const DamaGameSet *other) {
  keep(self, other, false);
}

void dama_game_set_fill_gaps(DamaGameSet *self) {
  enum { MOST_GROWTH = 8 };
  uint32_t left = self->len;
  const int64_t first = left ? block_at(self, 0)->number : 0;
  const int64_t span = left ? block_at(self, left - 1)->number - first + 1 : 0;
  if (span > (int64_t)left * MOST_GROWTH)
    return;
  g_array_set_size(self, (uint32_t)span);
  for (uint32_t i = self->len; i-- > 0;) {
    const bool there = block_at(self, left - 1)->number == first + i;
    *block_at(self, i) = there ? *block_at(self, --left) : (DamaGameBlock){first + i};
  }
}

bool dama_game_blocks_have(const DamaGameBlock *blocks, uint32_t count, int64_t id) {
  const DamaGameBlock wanted = block_of(id);
  return bits_of(blocks, count, wanted.number) & wanted.bits;
}

uint32_t dama_game_set_count(const DamaGameSet *self) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < self->len; i++)
    count += (uint32_t)dama_count(block_at(self, i)->bits);
  return count;
}

GArray *dama_game_set_ids(const DamaGameSet *self) {
  GArray *ids = g_array_sized_new(FALSE, FALSE, sizeof(int64_t), dama_game_set_count(self));
  for (uint32_t i = 0; i < self->len; i++) {
    for (uint64_t bits = block_at(self, i)->bits; bits; bits &= bits - 1) {
      const int64_t id =
          (int64_t)((uint64_t)block_at(self, i)->number * BLOCK_SIZE) + __builtin_ctzll(bits);
      g_array_append_val(ids, id);
    }
  }
  return ids;
}
