#include "learn/worksheet.h"

#include "learn/own-puzzles.h"

/* So many times as many as are wanted take part in the draw. */
enum { CHOICE = 4 };

static DamaRecord *record_of(const DamaPuzzleEntry *entry) {
  const DamaPuzzle puzzle = dama_puzzle_read(entry);
  return dama_own_puzzle_new(&puzzle.position, puzzle.moves, puzzle.length, NULL);
}

GPtrArray *dama_worksheet_choose(int32_t rating, uint32_t count, GRand *rand) {
  g_autoptr(GArray) all = dama_puzzles_list();
  /* The sheet asks for the winning move. */
  for (guint i = all->len; i-- > 0;)
    if (dama_themes_have(g_array_index(all, DamaPuzzleEntry, i).themes, DAMA_THEME_DEFENCE))
      g_array_remove_index(all, i);
  const DamaPuzzleEntry *puzzles = (const DamaPuzzleEntry *)all->data;
  const uint32_t pool = MIN(count * CHOICE, all->len);
  uint32_t first = 0;
  while (first + pool < all->len &&
         rating - puzzles[first].rating > puzzles[first + pool].rating - rating)
    first++;
  GPtrArray *chosen = g_ptr_array_new_with_free_func((GDestroyNotify)dama_record_free);
  for (uint32_t i = 0; i < pool; i++)
    if ((uint32_t)g_rand_int_range(rand, 0, (int32_t)(pool - i)) < count - chosen->len)
      g_ptr_array_add(chosen, record_of(&puzzles[first + i]));
  return chosen;
}
