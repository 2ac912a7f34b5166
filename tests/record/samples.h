/* Games for the tests of this layer. */
#pragma once

#include "record/pdn.h"

/* The first game or error of a text, read as a user's file is. */
static inline DamaRecord *read_first(const char *text, GError **error) {
  g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
  g_autoptr(DamaPdnReader) reader = dama_pdn_reader_new(bytes, NULL, NULL);
  DamaRecord *record;
  g_assert_true(dama_pdn_reader_next(reader, &record, error));
  return record;
}

/* Adds random moves after `node`, up to `plies` of them, and returns the last. */
static inline DamaNode *play_randomly(DamaNode *node, GRand *random, uint32_t plies) {
  for (uint32_t i = 0; i < plies; i++) {
    DAMA_LEGAL_MOVES(legal, &node->position);
    if (legal.count == 0)
      break;
    node = dama_node_branch(node, legal.moves[g_rand_int_range(random, 0, (gint32)legal.count)]);
  }
  return node;
}
