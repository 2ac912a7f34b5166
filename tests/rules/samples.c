#include "rules/samples.h"

DamaPosition sample_position(const char *fen, DamaRules rules) {
  DamaPosition position;
  g_assert_true(dama_fen_parse(fen, rules, &position, NULL));
  return position;
}

DamaMove sample_move(const DamaPosition *position, const char *text) {
  DamaMove move = {0};
  g_assert_cmpuint(dama_move_find(position, text, &move), ==, 1);
  return move;
}

GPtrArray *sample_table(const char *name) {
  g_autofree char *path = g_test_build_filename(G_TEST_DIST, "data", name, NULL);
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  for (size_t i = 1; lines[i] && *lines[i]; i++)
    g_ptr_array_add(rows, g_strsplit(lines[i], "\t", -1));
  g_assert_cmpuint(rows->len, >, 0);
  return rows;
}

DamaPosition sample_random_position(GRand *random, int32_t most) {
  DamaPosition position = {.turn = g_rand_boolean(random), .rules = g_rand_boolean(random)};
  const int32_t king_percent = g_rand_int_range(random, 0, 60);
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++) {
    const int32_t count = g_rand_int_range(random, 1, most + 1);
    while (dama_count(position.pieces[side]) < count) {
      const DamaBitboard piece = dama_bit(g_rand_int_range(random, 0, DAMA_SQUARES));
      if (piece & dama_position_occupied(&position))
        continue;
      position.pieces[side] |= piece;
      if ((piece & dama_far_rank(side)) || g_rand_int_range(random, 0, 100) < king_percent)
        position.kings |= piece;
    }
  }
  return position;
}

char *sample_move_key(DamaMove move) {
  char from[DAMA_SQUARE_TEXT_SIZE];
  char square[DAMA_SQUARE_TEXT_SIZE];
  GString *key = g_string_new(NULL);
  g_string_printf(key, "%s:%s:", dama_square_format(move.from, from),
                  dama_square_format(move.to, square));
  const size_t bare = key->len;
  for (int32_t i = 0; i < DAMA_SQUARES; i++)
    if (move.captured & dama_bit(dama_square(i / 8, i % 8)))
      g_string_append_printf(key, "%s%s", key->len > bare ? "," : "",
                             dama_square_format(dama_square(i / 8, i % 8), square));
  return g_string_free(key, FALSE);
}
