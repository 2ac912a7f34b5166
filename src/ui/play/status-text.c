#include "ui/play/status-text.h"

#include "base/i18n.h"

static const char *turn_text(DamaSide turn) {
  return turn == DAMA_WHITE ? _("White to move") : _("Black to move");
}

static const char *rules_text(DamaRules rules) {
  return rules == DAMA_RULES_CASUAL ? _("Casual rules") : _("Tournament rules");
}

static const char *result_text(const DamaDetails *details, DamaResult result) {
  const DamaSide winner = result == DAMA_RESULT_WHITE ? DAMA_WHITE : DAMA_BLACK;
  if (result == DAMA_RESULT_DRAW)
    return _("Draw");
  if (details->mode == DAMA_MODE_COMPUTER)
    return winner == details->own_side ? _("You win") : _("The computer wins");
  return winner == DAMA_WHITE ? _("White wins") : _("Black wins");
}

static const char *reason_text(DamaEnding ending, DamaResult result) {
  const bool white_lost = result == DAMA_RESULT_BLACK;
  switch (ending) {
  case DAMA_ENDING_NO_PIECES:
    return white_lost ? _("White has no pieces left") : _("Black has no pieces left");
  case DAMA_ENDING_BLOCKED:
    return white_lost ? _("White cannot move") : _("Black cannot move");
  case DAMA_ENDING_RESIGNATION:
    return white_lost ? _("White resigned") : _("Black resigned");
  case DAMA_ENDING_TIME:
    return white_lost ? _("White ran out of time") : _("Black ran out of time");
  case DAMA_ENDING_ONE_EACH:
    return _("Each side has one piece left");
  case DAMA_ENDING_REPETITION:
    return _("The same position came up three times");
  case DAMA_ENDING_AGREEMENT:
    return _("Both sides agreed");
  case DAMA_ENDING_NONE:
    break;
  }
  return _("The game is over");
}

static const char *offer_text(const DamaSessionState *state) {
  if (state->details.mode == DAMA_MODE_COMPUTER)
    return _("The computer offers a draw");
  return state->offered_by == DAMA_WHITE ? _("White offers a draw") : _("Black offers a draw");
}

static const char *mover_text(const DamaDetails *details, DamaSide turn) {
  if (details->mode != DAMA_MODE_COMPUTER)
    return turn_text(turn);
  return turn == details->own_side ? _("Your move") : _("Thinking…");
}

static DamaStatusText live_status(const DamaSessionState *state, const DamaNode *tip,
                                  const DamaNode *shown) {
  const DamaPosition *position = &tip->position;
  const char *mover = mover_text(&state->details, position->turn);
  if (state->offer == DAMA_OFFER_TO_PLAYER)
    return (DamaStatusText){offer_text(state), turn_text(position->turn)};
  if (state->paused)
    return (DamaStatusText){_("Paused"), turn_text(position->turn)};
  if (shown != tip)
    return (DamaStatusText){_("Looking back"), mover};

  DAMA_LEGAL_MOVES(legal, position);
  if (legal.count > 0 && legal.moves[0].captured && !state->details.levels[position->turn])
    return (DamaStatusText){mover, _("A capture is compulsory")};
  return (DamaStatusText){mover, rules_text(position->rules)};
}

DamaStatusText dama_status_text(DamaSession *session) {
  const DamaSessionState *state = dama_session_get_state(session);
  const DamaRecord *record = dama_session_get_record(session);
  const DamaNode *shown = dama_session_get_shown(session);
  if (state->live)
    return live_status(state, dama_record_last(record), shown);

  DamaResult result = dama_record_result(record);
  const DamaEnding ending =
      result == DAMA_RESULT_NONE ? dama_node_ending(shown, &result) : state->details.ending;
  if (result == DAMA_RESULT_NONE)
    return (DamaStatusText){_("Analysis"), turn_text(shown->position.turn)};
  return (DamaStatusText){result_text(&state->details, result), reason_text(ending, result)};
}
