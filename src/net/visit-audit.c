#include "net/visit-audit.h"

#include "base/i18n.h"
#include "net/visit-error.h"
#include "record/setup.h"
#include "render/wording.h"

static bool dispute(GError **error, const char *text) {
  g_set_error_literal(error, DAMA_VISIT_ERROR, DAMA_VISIT_ERROR_DISPUTED, text);
  return false;
}

static char *dup_move(const DamaNode *node) {
  g_autofree char *text = dama_wording_move(node, true);
  return dama_isolate(text);
}

static bool has_lost_by_resigning(const DamaRecord *record, DamaEnding ending, DamaSide side) {
  return ending == DAMA_ENDING_RESIGNATION && dama_record_result(record) == dama_loss_of(side);
}

bool dama_has_resigned(const DamaRecord *own) {
  const DamaDetails details = dama_record_details(own);
  return has_lost_by_resigning(own, details.ending, details.own_side);
}

static bool has_terms(const DamaToldState *state, const DamaRecord *own) {
  const DamaDetails details = dama_record_details(own);
  const DamaPosition *start = &dama_record_root(own)->position;
  const DamaPosition *told = &dama_record_root(state->record)->position;
  return state->own_side == details.own_side && told->rules == start->rules &&
         dama_position_equal(told, start) && state->base_ms == details.base_ms &&
         state->increment_ms == details.increment_ms;
}

/* From `node` on, the host's line may hold one move of its own, and none of the guest's. */
static bool check_additions(const DamaToldState *state, const DamaNode *node, GError **error) {
  while (node->next && node->position.turn != state->own_side)
    node = node->next;
  if (!node->next)
    return true;
  g_autofree char *move = dup_move(node->next);
  g_set_error(error, DAMA_VISIT_ERROR, DAMA_VISIT_ERROR_DISPUTED,
              /* Translators: %s is a move with its number, such as 12. e3-e4 */
              _("The host has played %s for you."), move);
  return false;
}

/* An offer lapses when it is played past, but that of a draw outlasts the offerer's own move. */
static bool holds(const DamaToldState *state, const DamaAccord *accord, DamaOffer offer,
                  DamaSide by) {
  const DamaConsent *consent = &accord->consents[offer][by];
  const DamaNode *tip = dama_record_last(state->record);
  return consent->given &&
         tip->ply <= consent->ply + (offer == DAMA_OFFER_DRAW && tip->position.turn != by);
}

static bool check_ending(const DamaToldState *state, const DamaRecord *own,
                         const DamaAccord *accord, GError **error) {
  if (has_lost_by_resigning(state->record, state->ending, state->own_side) &&
      !dama_has_resigned(own))
    return dispute(error, _("The host says that you resigned, but you did not."));
  if (state->ending == DAMA_ENDING_AGREEMENT &&
      !holds(state, accord, DAMA_OFFER_DRAW, DAMA_WHITE) &&
      !holds(state, accord, DAMA_OFFER_DRAW, DAMA_BLACK))
    return dispute(error, _("The host says that a draw was agreed, but you did not agree."));
  return true;
}

void dama_accord_note_outcome(DamaAccord *self, const DamaToldState *state) {
  self->settled = state->ending != DAMA_ENDING_NONE;
  self->result = dama_record_result(state->record);
  self->ending = state->ending;
}

static bool is_unchanged(const DamaToldState *state, const DamaRecord *own,
                         const DamaAccord *accord) {
  return dama_line_hash(state->record) == dama_line_hash(own) &&
         dama_record_result(state->record) == accord->result && state->ending == accord->ending;
}

/* Whether the host's line, which parts from the guest's after `common`, is what a take-back for
 * that side leaves, with at most a new move of the host's. */
static bool is_taken_back(const DamaToldState *state, const DamaAccord *accord, DamaSide by,
                          const DamaNode *common) {
  const DamaConsent *consent = &accord->consents[DAMA_OFFER_TAKE_BACK][by];
  const DamaSide first = dama_record_root(state->record)->position.turn;
  const DamaSide turn = consent->ply % 2 ? dama_opponent(first) : first;
  const uint32_t undone = turn == by ? 2 : 1;
  if (!consent->given || common->ply >= consent->ply || common->ply + undone < consent->ply ||
      consent->ply < undone)
    return false;
  return check_additions(state, dama_record_node_at(state->record, consent->ply - undone), NULL);
}

static DamaAudit audit_moves(const DamaToldState *state, const DamaRecord *own, uint32_t confirmed,
                             const DamaAccord *accord, GError **error) {
  const DamaNode *told = dama_record_root(state->record);
  const DamaNode *kept = dama_record_root(own);
  while (told->next && kept->next && dama_move_equal(told->next->move, kept->next->move)) {
    told = told->next;
    kept = kept->next;
  }
  if (!kept->next)
    return check_additions(state, told, error) ? DAMA_AUDIT_AGREED : DAMA_AUDIT_FAILED;

  if (is_taken_back(state, accord, DAMA_WHITE, told) ||
      is_taken_back(state, accord, DAMA_BLACK, told))
    return DAMA_AUDIT_TAKEN_BACK;
  if (!told->next && !kept->next->next && kept->position.turn == state->own_side &&
      kept->ply >= confirmed)
    return state->ending == DAMA_ENDING_NONE ? DAMA_AUDIT_BEHIND : DAMA_AUDIT_AGREED;
  g_autofree char *move = dup_move(kept->next);
  g_set_error(error, DAMA_VISIT_ERROR, DAMA_VISIT_ERROR_DISPUTED,
              /* Translators: %s is a move with its number, such as 12. e3-e4 */
              _("The host has undone %s, though no take-back was agreed."), move);
  return DAMA_AUDIT_FAILED;
}

/* A wish for a rematch lasts: an answer may cross another wish, and a new game changes no old one.
 */
static void spend_consents(const DamaToldState *state, DamaAudit audit, DamaAccord *accord) {
  for (DamaOffer offer = DAMA_OFFER_DRAW; offer <= DAMA_OFFER_TAKE_BACK; offer++)
    for (DamaSide by = DAMA_WHITE; by <= DAMA_BLACK; by++) {
      DamaConsent *consent = &accord->consents[offer][by];
      const bool standing = state->offer == offer && state->offered_by == by;
      consent->given = holds(state, accord, offer, by) && audit != DAMA_AUDIT_TAKEN_BACK &&
                       (standing || !consent->shown);
      consent->shown = consent->given && standing;
    }
}

DamaAudit dama_audit_state(const DamaToldState *state, const DamaRecord *own, uint32_t confirmed,
                           DamaAccord *accord, GError **error) {
  if (!has_terms(state, own)) {
    dispute(error, _("The host has changed the colours, the rules, the clocks or the first "
                     "position of the game."));
    return DAMA_AUDIT_FAILED;
  }
  /* A copy from a backup may be older than the result. */
  accord->settled &= dama_record_result(own) != DAMA_RESULT_NONE;
  if (accord->settled && !is_unchanged(state, own, accord)) {
    dispute(error, _("The host has changed a game that is over."));
    return DAMA_AUDIT_FAILED;
  }
  const DamaAudit audit = audit_moves(state, own, confirmed, accord, error);
  if (audit == DAMA_AUDIT_FAILED || (!accord->settled && !check_ending(state, own, accord, error)))
    return DAMA_AUDIT_FAILED;
  spend_consents(state, audit, accord);
  dama_accord_note_outcome(accord, state);
  return audit;
}

bool dama_audit_rematch(const DamaToldState *state, const DamaRecord *own, const DamaAccord *accord,
                        GError **error) {
  g_autoptr(DamaRecord) as_told = dama_record_copy(own);
  dama_record_set_result(as_told, accord->result);
  const DamaSetup setup = dama_setup_rematch(as_told);
  g_autoptr(DamaRecord) agreed = dama_setup_begin(&setup);
  const DamaConsent *consents = accord->consents[DAMA_OFFER_REMATCH];
  const DamaAccord none = {.settled = false};
  if (!accord->settled || !(consents[DAMA_WHITE].given || consents[DAMA_BLACK].given) ||
      !has_terms(state, agreed) || memcmp(&state->score, &setup.score, sizeof setup.score) != 0)
    return dispute(error, _("The host has begun a game that you did not agree to."));
  return check_additions(state, dama_record_root(state->record), error) &&
         check_ending(state, agreed, &none, error);
}
