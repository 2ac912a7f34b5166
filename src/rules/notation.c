#include "notation.h"

#include "ascii.h"
#include "route.h"

char *dama_square_format(DamaSquare square, char text[DAMA_SQUARE_TEXT_SIZE]) {
  text[0] = (char)('a' + dama_square_file(square));
  text[1] = (char)('1' + dama_square_rank(square));
  text[2] = '\0';
  return text;
}

char *dama_move_format(const DamaPosition *position, DamaMove move,
                       char text[DAMA_MOVE_TEXT_SIZE]) {
  const DamaRoute route = dama_route(position, move);
  dama_square_format(route.from, text);
  for (size_t i = 0; i < route.length; i++) {
    text[3 * i + 2] = move.captured ? 'x' : '-';
    dama_square_format(route.landings[i], text + 3 * i + 3);
  }
  return text;
}

DamaSquare dama_square_parse(const char *text) {
  const char file = dama_ascii_lower(text[0]);
  if (file < 'a' || file > 'h' || text[1] < '1' || text[1] > '8')
    return DAMA_NO_SQUARE;
  return dama_square(file - 'a', text[1] - '1');
}

enum { MAX_SQUARES = DAMA_MAX_PIECES + 1 };

/* Returns 0 unless the text is a list of squares. Those past MAX_SQUARES are only counted. */
static size_t read_squares(const char *text, DamaSquare squares[MAX_SQUARES]) {
  size_t count = 0;
  while (*text) {
    if (*text == '-' || *text == ':' || dama_ascii_lower(*text) == 'x' || dama_ascii_space(*text)) {
      text++;
      continue;
    }
    const DamaSquare square = dama_square_parse(text);
    if (square == DAMA_NO_SQUARE)
      return 0;
    if (count < MAX_SQUARES)
      squares[count] = square;
    count++;
    text += 2;
  }
  return count;
}

static bool can_mean(const DamaPosition *position, DamaMove move, const DamaSquare *squares,
                     size_t count) {
  if (count > MAX_SQUARES || squares[0] != move.from)
    return false;
  if (count == 2 && squares[1] == move.to)
    return true;
  DamaBitboard listed = 0;
  for (size_t i = 1; i < count; i++)
    listed |= dama_bit(squares[i]);
  if (listed == move.captured && (size_t)dama_count(listed) == count - 1)
    return true;
  return dama_route_exists(position, move, squares + 1, count - 1);
}

bool dama_move_parse(const DamaPosition *position, const char *text, DamaMoveList *matches) {
  DamaSquare squares[MAX_SQUARES];
  const size_t count = read_squares(text, squares);
  dama_moves(position, matches);
  size_t kept = 0;
  for (size_t i = 0; count >= 2 && i < matches->count; i++)
    if (can_mean(position, matches->moves[i], squares, count))
      matches->moves[kept++] = matches->moves[i];
  matches->count = kept;
  return count >= 2;
}

size_t dama_move_find(const DamaPosition *position, const char *text, DamaMove *first) {
  DamaMoveList matches;
  dama_move_parse(position, text, &matches);
  const size_t count = matches.count;
  if (count > 0)
    *first = matches.moves[0];
  dama_move_list_clear(&matches);
  return count;
}
