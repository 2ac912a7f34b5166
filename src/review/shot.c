#include "review/shot.h"

#include "review/trade.h"
#include "rules/generator.h"

int32_t dama_material_lead(const DamaPosition *position) {
  const DamaBitboard own = position->pieces[position->turn];
  const DamaBitboard other = position->pieces[dama_opponent(position->turn)];
  return dama_count(own) - dama_count(other) +
         DAMA_KING_BONUS *
             (dama_count(own & position->kings) - dama_count(other & position->kings));
}

/* Most moves neither gain nor offer anything, and bitboards tell that quickest. */
static bool is_forcing(DamaBoard board, DamaMove move, uint32_t sacrifices) {
  return move.captured || move.crowns ||
         (sacrifices > 0 && dama_capturers(dama_board_play(board, move)));
}

static bool try_moves(DamaHunt *hunt, const DamaPosition *position, uint32_t sacrifices,
                      DamaMove *first) {
  const DamaBoard board = dama_board_of(position);
  DAMA_LEGAL_MOVES(legal, position);
  for (size_t i = 0; i < legal.count; i++) {
    *first = legal.moves[i];
    if (is_forcing(board, dama_move_orient(*first, position->turn), sacrifices) &&
        dama_shot_works(hunt, position, *first, sacrifices))
      return true;
  }
  return false;
}

static bool attack(DamaHunt *hunt, const DamaPosition *position, uint32_t sacrifices,
                   DamaMove *first) {
  const DamaBoard board = dama_board_of(position);
  if (sacrifices == 0)
    return (dama_capturers(board) || board.us & ~board.kings & DAMA_TOP_RANK >> 8) &&
           try_moves(hunt, position, 0, first);

  const uint64_t hash = dama_position_hash(position) + position->rules;
  const uint32_t check = (uint32_t)(hash >> 32);
  DamaShotFailure *known = &hunt->memory->failures[hash % DAMA_SHOT_MEMORY_SIZE];
  if (known->check == check && known->goal <= hunt->goal && known->sacrifices >= sacrifices)
    return false;
  if (try_moves(hunt, position, sacrifices, first))
    return true;
  if (hunt->budget > 0)
    *known = (DamaShotFailure){check, (int16_t)hunt->goal, (uint16_t)sacrifices};
  return false;
}

bool dama_shot_works(DamaHunt *hunt, const DamaPosition *position, DamaMove move,
                     uint32_t sacrifices) {
  if (hunt->budget == 0)
    return false;
  hunt->budget--;
  const DamaPosition offered = dama_play(position, move);
  const bool ahead = -dama_material_lead(&offered) >= hunt->goal;
  if (!ahead && sacrifices == 0)
    return false;
  DAMA_LEGAL_MOVES(replies, &offered);
  if (replies.count == 0 || !replies.moves[0].captured)
    return ahead;
  for (size_t i = 0; i < replies.count; i++) {
    const DamaPosition taken = dama_play(&offered, replies.moves[i]);
    DamaMove next;
    if (dama_material_lead(&taken) < hunt->goal &&
        (sacrifices == 0 || !attack(hunt, &taken, sacrifices - 1, &next)))
      return false;
  }
  return true;
}

int32_t dama_shot_find(DamaHunt *hunt, const DamaPosition *position, DamaMove *first) {
  for (int32_t sacrifices = 0; sacrifices <= DAMA_MAX_SACRIFICES; sacrifices++)
    if (attack(hunt, position, sacrifices, first))
      return sacrifices;
  return -1;
}
