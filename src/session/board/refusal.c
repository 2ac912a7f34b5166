#include "session/board/refusal.h"

#include "base/i18n.h"

/* The difference between neighbouring squares on the way, or 0 if that is no rank or file. */
static int32_t direction(DamaSquare from, DamaSquare to) {
  const int32_t sign = (to > from) - (to < from);
  if (dama_square_rank(from) == dama_square_rank(to))
    return sign;
  return dama_square_file(from) == dama_square_file(to) ? 8 * sign : 0;
}

static DamaBitboard between(DamaSquare from, DamaSquare to) {
  const int32_t step = direction(from, to);
  DamaBitboard squares = 0;
  for (int32_t at = from + step; step != 0 && at != to; at += step)
    squares |= dama_bit((DamaSquare)at);
  return squares;
}

static bool is_backward(const DamaPosition *board, DamaSquare from, DamaSquare to) {
  return !(board->kings & dama_bit(from)) &&
         direction(from, to) == (board->turn == DAMA_WHITE ? -8 : 8);
}

/* Whether the player will take this for a capture. */
static bool looks_like_jump(const DamaPosition *board, DamaSquare from, DamaSquare to) {
  const DamaBitboard way = between(from, to);
  const DamaBitboard passed = way & dama_position_occupied(board);
  return dama_count(passed) == 1 && !(passed & board->pieces[board->turn]) &&
         !(dama_position_occupied(board) & dama_bit(to)) && !is_backward(board, from, to) &&
         ((board->kings & dama_bit(from)) || way == passed);
}

DamaReason dama_reason_against_piece(const DamaMoveEntry *entry, DamaSquare square) {
  const DamaPosition *board = &entry->position;
  if (!(dama_position_occupied(board) & dama_bit(square)))
    return DAMA_REASON_NO_PIECE;
  if (!(board->pieces[board->turn] & dama_bit(square)))
    return DAMA_REASON_NOT_YOUR_TURN;
  if (entry->captures == 0)
    return DAMA_REASON_PIECE_BLOCKED;
  for (int32_t to = 0; to < DAMA_SQUARES; to++)
    if (looks_like_jump(board, square, (DamaSquare)to))
      return DAMA_REASON_MUST_CAPTURE_MORE;
  return DAMA_REASON_MUST_CAPTURE;
}

static DamaReason against_capture(const DamaMoveEntry *entry, const DamaPosition *board,
                                  DamaSquare square) {
  const uint8_t legs = entry->path.length;
  const DamaSquare at = dama_route_square(&entry->path, legs);
  if (legs > 0 && direction(at, square) == direction(at, dama_route_square(&entry->path, legs - 1)))
    return DAMA_REASON_NO_TURNING_BACK;

  bool stops_early = legs > 0;
  for (guint i = 0; i < entry->routes->len; i++) {
    const DamaRoute *route = &g_array_index(entry->routes, DamaRoute, i);
    if (route->victims[legs] == square)
      return DAMA_REASON_JUMP_BEHIND;
    for (uint8_t leg = legs; leg < route->length; leg++)
      stops_early = stops_early || route->landings[leg] == square;
  }
  return stops_early || looks_like_jump(board, at, square) ? DAMA_REASON_MUST_CAPTURE_MORE
                                                           : DAMA_REASON_MUST_CAPTURE;
}

DamaReason dama_reason_against_target(const DamaMoveEntry *entry, DamaSquare square) {
  const DamaPosition board =
      dama_route_position(&entry->position, &entry->path, entry->path.length);
  const DamaSquare at = dama_route_square(&entry->path, entry->path.length);

  DamaBitboard shared;
  dama_move_entry_ends(entry, &shared);
  if (shared & dama_bit(square))
    return DAMA_REASON_AMBIGUOUS;
  if (is_backward(&board, at, square))
    return DAMA_REASON_BACKWARD;
  if (entry->captures > 0)
    return against_capture(entry, &board, square);
  if (direction(at, square) == 0 && at != square)
    return DAMA_REASON_DIAGONAL;
  if (dama_position_occupied(&board) & (dama_bit(square) | between(at, square)))
    return DAMA_REASON_IN_THE_WAY;
  return DAMA_REASON_ONE_SQUARE;
}

static DamaRefusalKind say(DamaRefusalKind kind, const char *text, char **message) {
  *message = g_strdup(text);
  return kind;
}

static DamaRefusalKind explain(const DamaMoveEntry *entry, DamaReason reason, char **message) {
  const int32_t n = entry->captures;
  switch (reason) {
  case DAMA_REASON_NO_PIECE:
    return say(DAMA_REFUSAL_NO_PIECE, _("There is no piece on that square"), message);
  case DAMA_REASON_NOT_YOUR_TURN:
    return say(DAMA_REFUSAL_NOT_YOUR_TURN,
               entry->position.turn == DAMA_WHITE ? _("It is White’s turn")
                                                  : _("It is Black’s turn"),
               message);
  case DAMA_REASON_PIECE_BLOCKED:
    return say(DAMA_REFUSAL_BLOCKED, _("That piece is blocked"), message);
  case DAMA_REASON_MUST_CAPTURE:
    *message =
        g_strdup_printf(ngettext("You must capture %d piece", "You must capture %d pieces", n), n);
    return DAMA_REFUSAL_MUST_CAPTURE;
  case DAMA_REASON_MUST_CAPTURE_MORE:
    *message = g_strdup_printf(ngettext("You must capture %d piece, the most you can",
                                        "You must capture %d pieces, the most you can", n),
                               n);
    return DAMA_REFUSAL_MUST_CAPTURE_MORE;
  case DAMA_REASON_NO_TURNING_BACK:
    return say(DAMA_REFUSAL_NO_TURNING_BACK, _("A capture cannot turn straight back"), message);
  case DAMA_REASON_JUMP_BEHIND:
    return say(DAMA_REFUSAL_MUST_CAPTURE, _("Jump to an empty square behind that piece"), message);
  case DAMA_REASON_AMBIGUOUS:
    return say(DAMA_REFUSAL_AMBIGUOUS, _("Several captures end there: go jump by jump"), message);
  case DAMA_REASON_BACKWARD:
    return say(DAMA_REFUSAL_BAD_STEP, _("A man never goes backward"), message);
  case DAMA_REASON_DIAGONAL:
    return say(DAMA_REFUSAL_BAD_STEP, _("Pieces never move diagonally"), message);
  case DAMA_REASON_IN_THE_WAY:
    return say(DAMA_REFUSAL_BLOCKED, _("Another piece is in the way"), message);
  case DAMA_REASON_ONE_SQUARE:
    return say(DAMA_REFUSAL_BAD_STEP, _("A man moves one square at a time"), message);
  }
  g_assert_not_reached();
}

DamaRefusalKind dama_explain_piece(const DamaMoveEntry *entry, DamaSquare square, char **message) {
  return explain(entry, dama_reason_against_piece(entry, square), message);
}

DamaRefusalKind dama_explain_target(const DamaMoveEntry *entry, DamaSquare square, char **message) {
  return explain(entry, dama_reason_against_target(entry, square), message);
}

/* The next square named in `*text`, which is moved past it. */
static DamaSquare next_square(const char **text) {
  for (; **text; (*text)++) {
    const DamaSquare square = dama_square_parse(*text);
    if (square != DAMA_NO_SQUARE) {
      *text += 2;
      return square;
    }
  }
  return DAMA_NO_SQUARE;
}

DamaRefusalKind dama_explain_text(DamaMoveEntry *entry, const char *text, char **message) {
  DamaMoveList matches;
  const bool squares = dama_move_parse(&entry->position, text, &matches);
  const size_t count = matches.count;
  dama_move_list_clear(&matches);
  if (count > 1)
    return explain(entry, DAMA_REASON_AMBIGUOUS, message);

  const DamaSquare from = next_square(&text);
  DamaSquare to = next_square(&text);
  if (squares && from != DAMA_NO_SQUARE && to != DAMA_NO_SQUARE) {
    if (!(entry->pickable & dama_bit(from)))
      return dama_explain_piece(entry, from, message);
    dama_move_entry_pick(entry, from);
    bool complete = false;
    for (; to != DAMA_NO_SQUARE && !complete; to = next_square(&text)) {
      if (!(dama_move_entry_landings(entry) & dama_bit(to)))
        return dama_explain_target(entry, to, message);
      complete = dama_move_entry_advance(entry, to);
    }
    if (!complete)
      return explain(entry, DAMA_REASON_MUST_CAPTURE_MORE, message);
  }
  /* Translators: keep the moves as they are. */
  return say(DAMA_REFUSAL_NOT_A_MOVE, _("Type a move such as e3-e4 or c4xc6xc8"), message);
}

const char *dama_refusal_lesson(DamaRefusalKind kind) {
  switch (kind) {
  case DAMA_REFUSAL_MUST_CAPTURE:
    return "must-capture";
  case DAMA_REFUSAL_MUST_CAPTURE_MORE:
    return "greatest-capture";
  case DAMA_REFUSAL_NO_TURNING_BACK:
    return "no-turning-back";
  case DAMA_REFUSAL_BAD_STEP:
  case DAMA_REFUSAL_BLOCKED:
    return "moving";
  default:
    return NULL;
  }
}
