#include "engine/book.h"

#include "engine/builtin.h"

/* Turns an entry's squares into their mirror images. */
enum { MIRROR = 7 * DAMA_SQUARES + 7 };

static size_t first_entry(uint64_t key) {
  size_t low = 0;
  for (size_t high = dama_book_size; low < high;) {
    const size_t middle = low + (high - low) / 2;
    if (dama_book_entry_key(&dama_book_entries[middle]) < key)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static bool find_score(uint64_t key, uint16_t squares, int32_t *score) {
  for (size_t i = first_entry(key);
       i < dama_book_size && dama_book_entry_key(&dama_book_entries[i]) == key; i++)
    if (dama_book_entries[i].squares == squares) {
      *score = dama_book_entries[i].score;
      return true;
    }
  return false;
}

size_t dama_book_moves(const DamaPosition *position, DamaBookMove moves[DAMA_MAX_BOOK_MOVES]) {
  const DamaPosition mirrored = dama_position_mirror(position);
  const uint64_t key = dama_book_key(position);
  const uint64_t mirrored_key = dama_book_key(&mirrored);
  DAMA_LEGAL_MOVES(legal, position);
  size_t count = 0;
  for (size_t i = 0; i < legal.count && count < DAMA_MAX_BOOK_MOVES; i++) {
    const uint16_t squares = dama_book_squares(legal.moves[i]);
    int32_t score = 0;
    if (!find_score(key, squares, &score) && !find_score(mirrored_key, squares ^ MIRROR, &score))
      continue;
    size_t place = count++;
    for (; place > 0 && moves[place - 1].score < score; place--)
      moves[place] = moves[place - 1];
    moves[place] = (DamaBookMove){legal.moves[i], score};
  }
  return count;
}

/* The best move comes three times as often as one at the margin. */
static uint32_t weight(const DamaBookMove *move, const DamaBookMove *best) {
  return 3 * DAMA_BOOK_MARGIN - 2 * (best->score - move->score);
}

bool dama_book_pick(const DamaPosition *position, uint64_t random, DamaBookMove *choice) {
  DamaBookMove moves[DAMA_MAX_BOOK_MOVES];
  const size_t count = dama_book_moves(position, moves);
  uint64_t roll = dama_mix(random) ^ dama_position_hash(position);
  uint32_t total = 0;
  for (size_t i = 0; i < count; i++) {
    total += weight(&moves[i], moves);
    roll = dama_mix(roll);
    if (roll % total < weight(&moves[i], moves))
      *choice = moves[i];
  }
  return count > 0;
}
