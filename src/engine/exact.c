#include "engine/exact.h"

#include "rules/generator.h"

enum { MOST_PIECES = 8, DRAWN_LINE_PLIES = 6 };

bool dama_exact_score(const DamaTables *tables, const DamaPosition *position, int32_t *score) {
  DamaSide winner = DAMA_WHITE;
  const DamaOutcome outcome = dama_outcome(position, 1, &winner);
  if (outcome == DAMA_OUTCOME_NONE)
    return dama_tables_score(tables, dama_board_of(position), 0, score);
  *score = outcome == DAMA_OUTCOME_ONE_EACH ? 0
           : winner == position->turn       ? DAMA_SCORE_WIN
                                            : -DAMA_SCORE_WIN;
  return true;
}

static bool score_move(const DamaTables *tables, const DamaPosition *position, DamaMove move,
                       int32_t *score);

static bool best_move(const DamaTables *tables, const DamaPosition *position, DamaMove *move,
                      int32_t *score) {
  DAMA_LEGAL_MOVES(legal, position);
  *score = -DAMA_INFINITE;
  for (size_t i = 0; i < legal.count; i++) {
    int32_t candidate = 0;
    if (!score_move(tables, position, legal.moves[i], &candidate))
      return false;
    if (candidate > *score) {
      *score = candidate;
      *move = legal.moves[i];
    }
  }
  return legal.count > 0;
}

static bool score_move(const DamaTables *tables, const DamaPosition *position, DamaMove move,
                       int32_t *score) {
  const DamaPosition next = dama_play(position, move);
  DamaMove reply;
  if (!dama_exact_score(tables, &next, score) &&
      !(dama_count(dama_position_occupied(&next)) <= MOST_PIECES &&
        dama_capturers(dama_board_of(&next)) && best_move(tables, &next, &reply, score)))
    return false;
  *score = -*score + (*score > 0) - (*score < 0);
  return true;
}

void dama_exact_extend(const DamaTables *tables, const DamaPosition *start, DamaLine *line) {
  if (line->proof == DAMA_PROOF_NONE)
    return;
  DamaPosition position = *start;
  for (uint32_t ply = 0; ply < line->length; ply++)
    position = dama_play(&position, line->moves[ply]);
  const uint32_t length = line->proof == DAMA_PROOF_DRAW ? DRAWN_LINE_PLIES : line->plies;
  int32_t score = 0;
  while (line->length < MIN(length, DAMA_MAX_LINE_PLIES) &&
         dama_outcome(&position, 1, NULL) == DAMA_OUTCOME_NONE &&
         best_move(tables, &position, &line->moves[line->length], &score))
    position = dama_play(&position, line->moves[line->length++]);
}

/* The thousandths of the replies to a drawing move that lose. */
static int32_t count_traps(const DamaTables *tables, const DamaPosition *next) {
  DAMA_LEGAL_MOVES(replies, next);
  size_t losing = 0;
  for (size_t i = 0; i < replies.count; i++) {
    int32_t score = 0;
    losing += score_move(tables, next, replies.moves[i], &score) && score < 0;
  }
  return replies.count ? (int32_t)(1000 * losing / replies.count) : 0;
}

static size_t count_occurrences(const DamaSearchRequest *request, const DamaPosition *position) {
  size_t count = 0;
  for (size_t i = 0; i < request->history_count; i++)
    count += dama_position_equal(&request->history[i], position);
  return count;
}

static int compare_ranks(const void *a, const void *b, void *data) {
  return ((const DamaRootMove *)b)->rank - ((const DamaRootMove *)a)->rank;
}

bool dama_exact_result(const DamaSearch *search, DamaSearchResult *result) {
  const DamaPosition *position = search->position;
  if (dama_count(dama_position_occupied(position)) > MOST_PIECES &&
      !search->root_moves->move.captured)
    return false;
  g_autofree DamaRootMove *moves =
      g_memdup2(search->root_moves, search->root_count * sizeof *moves);
  for (size_t i = 0; i < search->root_count; i++) {
    DamaLine *line = &moves[i].line;
    line->moves[0] = dama_move_orient(moves[i].move, position->turn);
    const DamaPosition next = dama_play(position, line->moves[0]);
    int32_t score = 0;
    if (!score_move(&search->tables, position, line->moves[0], &score))
      return false;
    if (count_occurrences(search->request, &next) >= 2)
      score = 0;
    dama_line_set_score(line, score);
    moves[i].rank = score ? score : count_traps(&search->tables, &next);
    if (!score)
      line->proof = DAMA_PROOF_DRAW;
  }

  /* Unlike qsort(), this keeps equal moves in order on every machine. */
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  g_qsort_with_data(moves, (int)search->root_count, sizeof *moves, compare_ranks, NULL);
  G_GNUC_END_IGNORE_DEPRECATIONS
  result->line_count = MIN(CLAMP(search->request->lines, 1, DAMA_MAX_LINES), search->root_count);
  for (size_t i = 0; i < result->line_count; i++)
    result->lines[i] = moves[i].line;
  result->depth = MAX(moves[0].line.plies, 1);
  result->nodes = search->root_count;
  return true;
}

static int compare_lines(const void *a, const void *b) {
  return ((const DamaLine *)b)->score - ((const DamaLine *)a)->score;
}

GArray *dama_exact_moves(const DamaTables *tables, const DamaPosition *position) {
  g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(DamaLine));
  DAMA_LEGAL_MOVES(legal, position);
  for (size_t i = 0; i < legal.count; i++) {
    int32_t score = 0;
    if (!score_move(tables, position, legal.moves[i], &score))
      return NULL;
    DamaLine line = {.length = 1, .moves = {legal.moves[i]}};
    dama_line_set_score(&line, score);
    if (score)
      dama_exact_extend(tables, position, &line);
    else
      line.proof = DAMA_PROOF_DRAW;
    g_array_append_val(lines, line);
  }
  g_array_sort(lines, compare_lines);
  return g_steal_pointer(&lines);
}
