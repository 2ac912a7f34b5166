#include "tools/puzzles/shot.h"

#include "engine/policy.h"

enum { GAIN = 2, MOST_SACRIFICES = 6, MOST_MOVES = DAMA_MAX_QUIET_MOVES };

typedef struct {
  int32_t goal;   /* the lead to reach */
  int32_t budget; /* forcing moves left to try */
  DamaMove first; /* the move that worked last, which in the end is the first of the shot */
} Hunt;

static size_t list_captures(DamaBoard board, DamaBitboard capturers, DamaMove *moves) {
  return dama_generate_captures(board, DAMA_RULES_CASUAL, capturers, moves, MOST_MOVES).count;
}

static int32_t count_ways(Hunt *hunt, DamaBoard board, int32_t sacrifices, int32_t enough);

/* Whether the goal is reached against every reply of the side to move. */
static bool loses(Hunt *hunt, DamaBoard board, int32_t sacrifices) {
  const bool behind = -dama_board_lead(board) >= hunt->goal;
  const DamaBitboard capturers = dama_capturers(board);
  if (!capturers || (!behind && sacrifices == 0))
    return behind;
  if (--hunt->budget < 0)
    return false;
  DamaMove replies[MOST_MOVES];
  const size_t count = list_captures(board, capturers, replies);
  for (size_t i = 0; i < count; i++) {
    const DamaBoard taken = dama_board_play(board, replies[i]);
    if (dama_board_lead(taken) < hunt->goal &&
        (sacrifices == 0 || !count_ways(hunt, taken, sacrifices - 1, 1)))
      return false;
  }
  return true;
}

static int32_t count_ways(Hunt *hunt, DamaBoard board, int32_t sacrifices, int32_t enough) {
  const DamaBitboard capturers = dama_capturers(board);
  if (!capturers && sacrifices == 0 && !(board.us & ~board.kings & DAMA_TOP_RANK >> 8))
    return 0;
  DamaMove moves[MOST_MOVES];
  const size_t count =
      capturers ? list_captures(board, capturers, moves) : dama_generate_quiet(board, moves);
  const DamaExposure exposure = capturers ? (DamaExposure){0} : dama_exposure(board);
  DamaMove worked = {0};
  int32_t ways = 0;
  for (size_t i = 0; i < count && ways < enough && hunt->budget > 0; i++)
    if ((capturers || moves[i].crowns || dama_move_forces(board, exposure, moves[i])) &&
        loses(hunt, dama_board_play(board, moves[i]), sacrifices)) {
      worked = moves[i];
      ways++;
    }
  hunt->first = worked;
  return ways;
}

DamaShot dama_shot_find(DamaBoard board, int32_t budget) {
  Hunt hunt = {dama_board_lead(board) + GAIN, budget};
  for (int32_t sacrifices = 1; sacrifices <= MOST_SACRIFICES && hunt.budget > 0; sacrifices++) {
    const int32_t ways = count_ways(&hunt, board, sacrifices, 2);
    if (ways > 0)
      return (DamaShot){(uint32_t)sacrifices, ways, hunt.first};
  }
  return (DamaShot){0};
}
