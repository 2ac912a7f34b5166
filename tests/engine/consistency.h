/* Checks endgame tables against the rules. */
#pragma once

#include "engine/tables/probe.h"

/* Asserts that every `stride`th entry is what the best of its successors makes it, and that its
 * mirror image shares it. Returns how many it checked, and the longest win's plies. */
uint64_t check_table(const DamaTables *tables, int32_t pieces, DamaRules rules, uint32_t stride,
                     int32_t *longest);
