#include "record/pdn/meaning.h"

#include "record/details.h"
#include "record/pdn/meaning-private.h"
#include "record/pdn/tree.h"

/* Of a wrong number and an illegal move, the earlier is the cause. */
static DamaRecord *play(DamaPdnGame *game, const DamaHeader *header, DamaFault *fault) {
  DamaFault numbering = {NULL};
  uint32_t first_number;
  guint at = 0;
  guint reached;
  dama_numbering_check(game, header, &first_number, &numbering, &at);
  DamaRecord *record = dama_tree_build(game, header, first_number, fault, &reached);
  if (numbering.error && (record || at <= reached)) {
    g_clear_pointer(&record, dama_record_free);
    g_clear_error(&fault->error);
    *fault = numbering;
  } else {
    g_clear_error(&numbering.error);
  }
  return record;
}

/* A game without a Result tag may end where the board does. Every export has that tag, and so
 * comes back as it went. */
static void take_result_from_board(const DamaPdnGame *game, DamaRecord *record) {
  if (game->result || dama_pdn_find_tag(game, "Result"))
    return;
  DamaResult result;
  dama_node_ending(dama_record_last(record), &result);
  dama_record_set_result(record, result);
}

bool dama_pdn_prepare(DamaPdnGame *game, DamaHeader *header, DamaFault *fault) {
  if (!dama_headings_read(game, fault))
    return false;
  dama_squares_name(game);
  return dama_header_read(game, header, fault) && dama_chat_read(game, header, fault);
}

DamaRecord *dama_pdn_interpret(const DamaPdnGame *game, DamaFault *fault) {
  g_auto(DamaPdnGame) draft = dama_pdn_game_draft(game);
  DamaHeader header;
  if (!dama_pdn_prepare(&draft, &header, fault))
    return NULL;
  DamaRecord *record = play(&draft, &header, fault);
  if (!record)
    return NULL;
  dama_header_apply(&draft, record);
  if (!game->own) {
    take_result_from_board(&draft, record);
    dama_former_note(game, record);
  }
  return record;
}
