#pragma once

#include "engine/tables/probe.h"

typedef struct {
  uint64_t boards;
  int32_t longest; /* the plies of the longest win */
} Checked;

/* Asserts that each board in every `stride`th row of a slice has the value of its best move, and of
 * its mirror image. */
Checked check_slice(const DamaTables *tables, DamaMaterial material, uint32_t stride);
