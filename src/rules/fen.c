#include "fen.h"

#include "ascii.h"
#include "board.h"
#include "notation.h"

#include <string.h>

typedef struct {
  const char *text;
  size_t at;
  size_t end; /* before any final dot and spaces */
  DamaPosition position;
  DamaFenError error;
} Reader;

/* The next character that is not a space, in lower case; NUL at the end. */
static char peek(Reader *self) {
  while (self->at < self->end && dama_ascii_space(self->text[self->at]))
    self->at++;
  return (char)(self->at < self->end ? dama_ascii_lower(self->text[self->at]) : '\0');
}

static bool accept(Reader *self, char c) {
  if (peek(self) != c)
    return false;
  self->at++;
  return true;
}

/* Blames the item that begins at `offset`. */
static bool fail(Reader *self, DamaFenFault fault, size_t offset) {
  size_t end = offset;
  while (end < self->end && self->text[end] != ',' && self->text[end] != ':')
    end++;
  self->error.fault = fault;
  self->error.offset = offset;
  self->error.length = end - offset;
  return false;
}

static bool read_side(Reader *self, DamaSide *side) {
  *side = peek(self) == 'b' ? DAMA_BLACK : DAMA_WHITE;
  return accept(self, 'w') || accept(self, 'b');
}

static DamaSquare read_square(Reader *self) {
  const DamaSquare square = peek(self) ? dama_square_parse(self->text + self->at) : DAMA_NO_SQUARE;
  if (square != DAMA_NO_SQUARE)
    self->at += 2;
  return square;
}

static bool at_separator(Reader *self) {
  const char next = peek(self);
  return !next || next == ',' || next == ':';
}

/* One square or range. A range runs in the order of the squares: by rank, then file. */
static bool read_item(Reader *self, DamaSide side) {
  const size_t start = self->at;
  const bool king = accept(self, 'k');
  const DamaSquare first = read_square(self);
  DamaSquare last = first;
  if (accept(self, '-')) {
    if (king)
      accept(self, 'k');
    last = read_square(self);
  }
  if (first == DAMA_NO_SQUARE || last == DAMA_NO_SQUARE ||
      !(at_separator(self) || dama_ascii_space(self->text[self->at - 1])))
    return fail(self, DAMA_FEN_BAD_SQUARE, start);

  for (DamaSquare square = first < last ? first : last; square <= first || square <= last;
       square++) {
    if (dama_position_occupied(&self->position) & dama_bit(square)) {
      self->error.square = square;
      return fail(self, DAMA_FEN_SQUARE_TWICE, start);
    }
    self->position.pieces[side] |= dama_bit(square);
    self->position.kings |= king ? dama_bit(square) : 0;
  }
  return true;
}

static bool read_position(Reader *self) {
  if (!peek(self))
    return fail(self, DAMA_FEN_EMPTY, 0);
  const size_t turn_offset = self->at;
  if (!read_side(self, &self->position.turn) || (peek(self) && peek(self) != ':'))
    return fail(self, DAMA_FEN_BAD_TURN, turn_offset);

  bool listed[2] = {false, false};
  while (accept(self, ':') && peek(self)) {
    const size_t start = self->at;
    if (!read_side(self, &self->error.side))
      return fail(self, DAMA_FEN_BAD_SIDE, start);
    const DamaSide side = self->error.side;
    if (listed[side])
      return fail(self, DAMA_FEN_SIDE_TWICE, start);
    listed[side] = true;
    while (peek(self) && peek(self) != ':')
      if (!accept(self, ',') && !read_item(self, side))
        return false;
  }
  if (!listed[DAMA_WHITE] || !listed[DAMA_BLACK]) {
    self->error.side = listed[DAMA_WHITE] ? DAMA_BLACK : DAMA_WHITE;
    return fail(self, DAMA_FEN_SIDE_MISSING, self->end);
  }
  return dama_position_validate(&self->position, &self->error);
}

bool dama_fen_parse(const char *text, DamaRules rules, DamaPosition *position,
                    DamaFenError *error) {
  Reader reader = {.text = text,
                   .end = strnlen(text, DAMA_FEN_MAX_INPUT + 1),
                   .position.rules = rules,
                   .error.square = DAMA_NO_SQUARE};
  if (reader.end > DAMA_FEN_MAX_INPUT) {
    reader.error.fault = DAMA_FEN_TOO_LONG;
  } else {
    while (reader.end && dama_ascii_space(text[reader.end - 1]))
      reader.end--;
    if (reader.end && text[reader.end - 1] == '.')
      reader.end--;
    if (read_position(&reader))
      *position = reader.position;
  }
  if (error)
    *error = reader.error;
  return reader.error.fault == DAMA_FEN_OK;
}

static DamaFenError find_fault(const DamaPosition *position) {
  const DamaBitboard shared = position->pieces[DAMA_WHITE] & position->pieces[DAMA_BLACK];
  if (shared)
    return (DamaFenError){.fault = DAMA_FEN_SQUARE_TWICE, .square = dama_first_square(shared)};
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++) {
    if (dama_count(position->pieces[side]) > DAMA_MAX_PIECES)
      return (DamaFenError){
          .fault = DAMA_FEN_TOO_MANY_PIECES, .square = DAMA_NO_SQUARE, .side = side};
    const DamaBitboard uncrowned = position->pieces[side] & ~position->kings & dama_far_rank(side);
    if (uncrowned)
      return (DamaFenError){
          .fault = DAMA_FEN_UNCROWNED_MAN, .square = dama_first_square(uncrowned), .side = side};
  }
  return (DamaFenError){.fault =
                            dama_position_occupied(position) ? DAMA_FEN_OK : DAMA_FEN_NO_PIECES,
                        .square = DAMA_NO_SQUARE};
}

bool dama_position_validate(const DamaPosition *position, DamaFenError *error) {
  const DamaFenError found = find_fault(position);
  if (error)
    *error = found;
  return found.fault == DAMA_FEN_OK;
}

char *dama_fen_format(const DamaPosition *position, char text[DAMA_FEN_SIZE]) {
  /* A board in an editor can hold more pieces than the text has room for. */
  const char *const limit = text + DAMA_FEN_SIZE - sizeof ",Ka1:B";
  char *out = text;
  *out++ = "WB"[position->turn];
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++) {
    *out++ = ':';
    *out++ = "WB"[side];
    const char *const first = out;
    DAMA_FOR_EACH_SQUARE (square, position->pieces[side]) {
      if (out > limit)
        break;
      if (out != first)
        *out++ = ',';
      if (position->kings & dama_bit(square))
        *out++ = 'K';
      out = dama_square_format(square, out) + 2;
    }
  }
  *out = '\0';
  return text;
}
