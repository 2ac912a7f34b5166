#include "engine/tables/slice.h"

#include <stdio.h>

size_t dama_materials_list(int32_t pieces, DamaMaterial *materials) {
  size_t count = 0;
  for (int32_t men = 0; men <= pieces; men++)
    for (int32_t ours = 1; ours < pieces; ours++)
      for (int32_t our_men = 0; our_men <= men && our_men <= ours; our_men++) {
        const int32_t their_kings = pieces - ours - (men - our_men);
        const DamaMaterial material = {{our_men, ours - our_men, men - our_men, their_kings}};
        if (their_kings >= 0 && !dama_material_is_behind(material))
          materials[count++] = material;
      }
  return count;
}

static bool side_leads_to(DamaMaterial from, size_t side, DamaMaterial to, size_t other) {
  return to.counts[2 * other] <= from.counts[2 * side] &&
         dama_material_side(to, other) <= dama_material_side(from, side);
}

bool dama_material_leads_to(DamaMaterial from, DamaMaterial to) {
  return (side_leads_to(from, 0, to, 0) && side_leads_to(from, 1, to, 1)) ||
         (side_leads_to(from, 0, to, 1) && side_leads_to(from, 1, to, 0));
}

char *dama_material_format(DamaMaterial material, char text[DAMA_MATERIAL_TEXT_SIZE]) {
  const uint8_t *n = material.counts;
  snprintf(text, DAMA_MATERIAL_TEXT_SIZE, "%.*s%.*s-%.*s%.*s", n[DAMA_OUR_KINGS], "KKKK",
           n[DAMA_OUR_MEN], "MMMM", n[DAMA_THEIR_KINGS], "KKKK", n[DAMA_THEIR_MEN], "MMMM");
  return text;
}

static uint32_t choose(uint32_t n, uint32_t k) {
  uint32_t ways = 1;
  for (uint32_t i = 0; i < k; i++)
    ways = ways * (n - i) / (i + 1);
  return ways;
}

/* The kind with the fewest pieces; among equals, the first in `order`. */
static uint32_t rarest(DamaMaterial material, const uint32_t order[DAMA_KINDS]) {
  uint32_t best = order[0];
  for (size_t i = 1; i < DAMA_KINDS; i++) {
    const uint8_t count = material.counts[order[i]];
    if (count && (!material.counts[best] || count < material.counts[best]))
      best = order[i];
  }
  return best;
}

/* A king's square matters less to a value than a man's. So kings take the low digits, where they
 * make neighbours alike. A runner with a twin has each board stand twice, hence the rarest kind. */
DamaSlice dama_slice_new(DamaMaterial material) {
  static const uint32_t kings_first[] = {DAMA_THEIR_KINGS, DAMA_OUR_KINGS, DAMA_THEIR_MEN,
                                         DAMA_OUR_MEN};
  static const uint32_t men_first[] = {DAMA_OUR_MEN, DAMA_THEIR_MEN, DAMA_OUR_KINGS,
                                       DAMA_THEIR_KINGS};
  DamaSlice self = {material, rarest(material, kings_first), .others = material, .rows = 1};
  self.others.counts[self.runner]--;
  self.lead = rarest(self.others, men_first);
  for (size_t i = 0; i <= DAMA_KINDS; i++) {
    const uint32_t kind = i < DAMA_KINDS ? kings_first[i] : self.lead;
    if (i < DAMA_KINDS && kind == self.lead)
      continue;
    self.ranks[kind] = choose(dama_count(dama_kind_squares(kind)), self.others.counts[kind]);
    self.strides[kind] = self.rows;
    self.rows *= self.ranks[kind];
  }
  return self;
}

DamaBitboard dama_slice_set(const DamaSlice *self, uint32_t kind, uint32_t rank) {
  DamaBitboard set = 0;
  for (uint32_t count = self->others.counts[kind]; count > 0; count--) {
    uint32_t square = 0;
    for (uint32_t step = DAMA_SQUARES / 2; step; step /= 2)
      square += choose(square + step, count) <= rank ? step : 0;
    rank -= choose(square, count);
    set |= dama_bit(square);
  }
  return kind == DAMA_THEIR_MEN ? set << 8 : set;
}

DamaBitboard dama_slice_runner_squares(const DamaSlice *self, const DamaPieceSets *others) {
  const DamaBitboard *sets = others->sets;
  const DamaBitboard occupied = sets[0] | sets[1] | sets[2] | sets[3];
  if (dama_flip_files(sets[self->lead]) < sets[self->lead] ||
      dama_count(occupied) != dama_material_pieces(self->others))
    return 0;
  return dama_kind_squares(self->runner) & ~occupied;
}

void dama_slice_foreach(const DamaSlice *self, uint32_t stride, DamaSliceBoardFunc *func,
                        void *data) {
  for (uint32_t row = 0; row < 2 * self->rows; row += stride) {
    DamaPieceSets others;
    for (uint32_t kind = 0; kind < DAMA_KINDS; kind++)
      others.sets[kind] = dama_slice_set(self, kind, row / self->strides[kind] % self->ranks[kind]);
    DAMA_FOR_EACH_SQUARE (runner, dama_slice_runner_squares(self, &others))
      func(dama_slice_board(self, others, runner, row >= self->rows),
           (uint64_t)row * DAMA_ROW_VALUES + runner, data);
  }
}
