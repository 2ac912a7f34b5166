#include "review/shot.h"

#include "review/trade.h"

enum { MAX_DEFICIT = 9 };

int32_t dama_material_lead(const DamaPosition *position) {
  const DamaBitboard own = position->pieces[position->turn];
  const DamaBitboard other = position->pieces[dama_opponent(position->turn)];
  return dama_count(own) - dama_count(other) +
         DAMA_KING_BONUS *
             (dama_count(own & position->kings) - dama_count(other & position->kings));
}

static bool attack(DamaHunt *hunt, const DamaPosition *position, uint32_t sacrifices,
                   DamaMove *first) {
  if (dama_material_lead(position) < hunt->goal - MAX_DEFICIT)
    return false;
  DAMA_LEGAL_MOVES(legal, position);
  for (size_t i = 0; i < legal.count; i++) {
    *first = legal.moves[i];
    if ((sacrifices > 0 || first->captured || first->crowns) &&
        dama_shot_works(hunt, position, *first, sacrifices))
      return true;
  }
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
