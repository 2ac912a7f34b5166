#include "session/board/commands.h"

static const DamaNode *tip_of(DamaDesk *desk) {
  return dama_game_get_tip(dama_desk_get_game(desk));
}

/* `side` if a person plays it, or else the other one. */
static DamaSide person_of(DamaDesk *desk, DamaSide side) {
  return dama_desk_is_seated(desk, side) ? side : dama_opponent(side);
}

/* Of two people at one board, the one to move. */
static DamaSide speaker(DamaDesk *desk) {
  return person_of(desk, tip_of(desk)->position.turn);
}

/* Of two people at one board, the one who acted last. */
static DamaSide regretter(DamaDesk *desk) {
  DamaGame *game = dama_desk_get_game(desk);
  const bool white_won = dama_record_result(dama_game_get_record(game)) == DAMA_RESULT_WHITE;
  if (dama_game_get_details(game)->ending == DAMA_ENDING_RESIGNATION)
    return person_of(desk, white_won ? DAMA_BLACK : DAMA_WHITE);
  return person_of(desk, dama_opponent(tip_of(desk)->position.turn));
}

/* The live game */

bool dama_desk_can_say(DamaDesk *desk, DamaSide side, DamaDeskCommand command) {
  DamaReferee *referee = dama_desk_get_referee(desk);
  return dama_desk_is_seated(desk, side) && dama_referee_can_resign(referee) &&
         (command == DAMA_COMMAND_RESIGN || dama_referee_can_offer(referee, side, DAMA_OFFER_DRAW));
}

void dama_desk_say(DamaDesk *desk, DamaSide side, DamaDeskCommand command) {
  if (!dama_desk_can_say(desk, side, command))
    return;
  if (command == DAMA_COMMAND_RESIGN)
    dama_referee_resign(dama_desk_get_referee(desk), side);
  else
    dama_referee_offer(dama_desk_get_referee(desk), side, DAMA_OFFER_DRAW);
}

static bool can_hint(DamaDesk *desk) {
  return dama_desk_is_live(desk) && dama_desk_is_movable(desk) && !dama_desk_bars_help(desk);
}

static bool can_pause(DamaDesk *desk) {
  DamaReferee *referee = dama_desk_get_referee(desk);
  return referee && dama_referee_can_pause(referee) &&
         (tip_of(desk)->parent || dama_referee_is_paused(referee) ||
          !dama_desk_is_seated(desk, speaker(desk)));
}

static void toggle_pause(DamaDesk *desk) {
  DamaReferee *referee = dama_desk_get_referee(desk);
  dama_referee_set_paused(referee, !dama_referee_is_paused(referee));
}

static bool can_resign(DamaDesk *desk) {
  return dama_desk_can_say(desk, speaker(desk), DAMA_COMMAND_RESIGN);
}

static void resign(DamaDesk *desk) {
  dama_desk_say(desk, speaker(desk), DAMA_COMMAND_RESIGN);
}

static bool can_offer_draw(DamaDesk *desk) {
  return dama_desk_can_say(desk, speaker(desk), DAMA_COMMAND_OFFER_DRAW);
}

static void offer_draw(DamaDesk *desk) {
  dama_desk_say(desk, speaker(desk), DAMA_COMMAND_OFFER_DRAW);
}

static bool is_warned(DamaDesk *desk) {
  return dama_desk_get_stage(desk) == DAMA_STAGE_WARNED;
}

static bool is_offered(DamaDesk *desk) {
  DamaSide by;
  if (dama_desk_get_far(desk))
    return dama_referee_get_offer(dama_desk_get_referee(desk), &by) != DAMA_OFFER_NONE &&
           !dama_desk_is_seated(desk, by);
  return dama_desk_get_stage(desk) == DAMA_STAGE_OFFERED;
}

static bool can_offer_rematch(DamaDesk *desk) {
  return dama_desk_get_far(desk) &&
         dama_referee_can_offer(dama_desk_get_referee(desk), speaker(desk), DAMA_OFFER_REMATCH);
}

static void offer_rematch(DamaDesk *desk) {
  dama_referee_offer(dama_desk_get_referee(desk), speaker(desk), DAMA_OFFER_REMATCH);
}

static void answer(DamaDesk *desk, bool accepted) {
  DamaSide by;
  dama_referee_get_offer(dama_desk_get_referee(desk), &by);
  dama_referee_answer(dama_desk_get_referee(desk), dama_opponent(by), accepted);
}

static void accept_draw(DamaDesk *desk) {
  answer(desk, true);
}

static void decline_draw(DamaDesk *desk) {
  answer(desk, false);
}

/* Undo */

static bool is_trying_beside_play(DamaDesk *desk) {
  return dama_desk_is_live(desk) && dama_analysis_is_trying(dama_desk_get_analysis(desk));
}

static bool can_take_back(DamaDesk *desk) {
  return dama_desk_is_seated(desk, regretter(desk)) &&
         dama_referee_can_offer(dama_desk_get_referee(desk), regretter(desk), DAMA_OFFER_TAKE_BACK);
}

static bool can_undo(DamaDesk *desk) {
  return !dama_desk_get_retry(desk) && (is_trying_beside_play(desk) || can_take_back(desk) ||
                                        dama_game_can_undo(dama_desk_get_game(desk)));
}

/* Whoever tries moves beside a live game means those, and not the game's. */
static void undo(DamaDesk *desk) {
  if (is_trying_beside_play(desk)) {
    dama_desk_show(desk, dama_desk_get_shown(desk)->parent);
  } else if (can_take_back(desk)) {
    dama_referee_offer(dama_desk_get_referee(desk), regretter(desk), DAMA_OFFER_TAKE_BACK);
    dama_desk_show(desk, tip_of(desk));
    /* Redo would otherwise step into a trial, and not bring back a resignation. */
    dama_analysis_return(dama_desk_get_analysis(desk), tip_of(desk));
  } else {
    dama_desk_show(desk, dama_game_undo(dama_desk_get_game(desk)));
  }
}

static const DamaNode *next_trial_move(DamaDesk *desk) {
  DamaAnalysis *analysis = dama_desk_get_analysis(desk);
  return dama_analysis_get_trial(analysis) ? dama_analysis_get_next(analysis) : NULL;
}

static bool can_redo(DamaDesk *desk) {
  if (!dama_desk_is_live(desk))
    return !dama_desk_get_retry(desk) && dama_game_can_redo(dama_desk_get_game(desk));
  return next_trial_move(desk) ||
         (!is_trying_beside_play(desk) && dama_referee_can_redo(dama_desk_get_referee(desk)));
}

static void redo(DamaDesk *desk) {
  if (!dama_desk_is_live(desk)) {
    dama_desk_show(desk, dama_game_redo(dama_desk_get_game(desk)));
  } else if (next_trial_move(desk)) {
    dama_desk_show(desk, next_trial_move(desk));
  } else {
    dama_desk_show(desk, tip_of(desk));
    dama_referee_redo(dama_desk_get_referee(desk));
  }
}

/* Looking around: each gives the node to show, or NULL. */

static const DamaNode *first(DamaDesk *desk) {
  return dama_desk_get_shown(desk)->parent ? dama_game_get_root(dama_desk_get_game(desk)) : NULL;
}

static const DamaNode *previous(DamaDesk *desk) {
  return dama_desk_get_shown(desk)->parent;
}

static const DamaNode *next(DamaDesk *desk) {
  return dama_analysis_get_next(dama_desk_get_analysis(desk));
}

static const DamaNode *last(DamaDesk *desk) {
  const DamaNode *node = dama_desk_get_shown(desk);
  if (dama_desk_is_live(desk) || !node->next)
    return node == tip_of(desk) ? NULL : tip_of(desk);
  return dama_node_line_end(node);
}

static const DamaNode *other_variation(DamaDesk *desk) {
  const DamaNode *shown = dama_desk_get_shown(desk);
  const DamaNode *other = shown->sibling || !shown->parent ? shown->sibling : shown->parent->next;
  return other == shown ? NULL : other;
}

static DamaExplainer *explainer_of(DamaDesk *desk) {
  return dama_walk_get_explainer(dama_desk_get_walk(desk));
}

static const DamaNode *previous_moment(DamaDesk *desk) {
  return dama_explainer_find_moment(explainer_of(desk), false);
}

static const DamaNode *next_moment(DamaDesk *desk) {
  return dama_explainer_find_moment(explainer_of(desk), true);
}

static bool is_free(DamaDesk *desk) {
  return !dama_desk_is_live(desk) && !dama_desk_get_retry(desk);
}

static bool can_replay(DamaDesk *desk) {
  return is_free(desk) &&
         (tip_of(desk)->parent || dama_analysis_get_trial(dama_desk_get_analysis(desk)));
}

static void replay(DamaDesk *desk) {
  DamaAnalysis *analysis = dama_desk_get_analysis(desk);
  if (dama_analysis_is_replaying(analysis))
    dama_analysis_show(analysis, dama_analysis_get_shown(analysis));
  else
    dama_analysis_replay(analysis);
}

static bool always(DamaDesk *desk) {
  return true;
}

/* Lines */

static bool can_keep(DamaDesk *desk) {
  return dama_analysis_can_keep(dama_desk_get_analysis(desk));
}

static void keep(DamaDesk *desk) {
  dama_analysis_keep(dama_desk_get_analysis(desk));
}

static bool is_editable(DamaDesk *desk) {
  return is_free(desk) && !dama_analysis_is_trying(dama_desk_get_analysis(desk));
}

static bool can_promote(DamaDesk *desk) {
  return is_editable(desk) &&
         dama_game_can_promote(dama_desk_get_game(desk), dama_desk_get_shown(desk));
}

static void promote(DamaDesk *desk) {
  dama_game_promote(dama_desk_get_game(desk), dama_desk_get_shown(desk));
}

static bool can_delete(DamaDesk *desk) {
  return is_editable(desk) &&
         dama_game_can_delete(dama_desk_get_game(desk), dama_desk_get_shown(desk));
}

static void delete_line(DamaDesk *desk) {
  dama_game_delete(dama_desk_get_game(desk), dama_desk_get_shown(desk));
}

/* The review */

static bool is_reviewing(DamaDesk *desk) {
  return dama_guide_is_running(dama_desk_get_guide(desk));
}

static bool can_review(DamaDesk *desk) {
  return tip_of(desk)->parent && !is_reviewing(desk) && !dama_desk_get_retry(desk) &&
         !dama_desk_bars_help(desk) && !dama_desk_get_scribe(desk);
}

static bool can_deepen(DamaDesk *desk) {
  return dama_guide_can_deepen(dama_desk_get_guide(desk)) && !dama_desk_bars_help(desk) &&
         !dama_desk_get_scribe(desk);
}

static void deepen(DamaDesk *desk) {
  dama_guide_deepen(dama_desk_get_guide(desk));
  dama_walk_open(dama_desk_get_walk(desk));
}

static void cancel_review(DamaDesk *desk) {
  dama_guide_cancel(dama_desk_get_guide(desk));
}

static bool is_retrying(DamaDesk *desk) {
  return dama_desk_get_retry(desk) != NULL;
}

static bool has_sequel(DamaDesk *desk) {
  return !is_retrying(desk) && dama_explainer_has_line(explainer_of(desk), DAMA_SHOW_SEQUEL);
}

static void show_sequel(DamaDesk *desk) {
  dama_explainer_show_line(explainer_of(desk), DAMA_SHOW_SEQUEL);
}

static bool has_better(DamaDesk *desk) {
  return !is_retrying(desk) && dama_explainer_has_line(explainer_of(desk), DAMA_SHOW_BETTER);
}

static void show_better(DamaDesk *desk) {
  dama_explainer_show_line(explainer_of(desk), DAMA_SHOW_BETTER);
}

/* The guided review */

static bool can_step_back(DamaDesk *desk) {
  return dama_walk_can_step(dama_desk_get_walk(desk), false);
}

static void step_back(DamaDesk *desk) {
  dama_walk_step(dama_desk_get_walk(desk), false);
}

static bool can_step_on(DamaDesk *desk) {
  return dama_walk_can_step(dama_desk_get_walk(desk), true);
}

static void step_on(DamaDesk *desk) {
  dama_walk_step(dama_desk_get_walk(desk), true);
}

static bool is_walking(DamaDesk *desk) {
  return dama_walk_get_state(dama_desk_get_walk(desk))->page != DAMA_WALK_CLOSED;
}

static void close_walk(DamaDesk *desk) {
  dama_walk_close(dama_desk_get_walk(desk));
}

/* Retrying */

static bool can_retry(DamaDesk *desk) {
  return is_free(desk) && !is_reviewing(desk) && !dama_desk_get_scribe(desk) &&
         dama_walk_has_mistakes(dama_desk_get_walk(desk));
}

static void retry(DamaDesk *desk) {
  dama_walk_retry_mistakes(dama_desk_get_walk(desk));
}

static bool can_hint_retry(DamaDesk *desk) {
  return is_retrying(desk) && dama_retry_can_hint(dama_desk_get_retry(desk));
}

static void hint_retry(DamaDesk *desk) {
  dama_retry_hint(dama_desk_get_retry(desk));
}

static bool can_reveal(DamaDesk *desk) {
  return dama_walk_can_reveal(dama_desk_get_walk(desk));
}

static void reveal(DamaDesk *desk) {
  dama_walk_reveal(dama_desk_get_walk(desk));
}

/* From a retry, or from the explanation that follows it. */
static bool has_next_retry(DamaDesk *desk) {
  return is_retrying(desk) ||
         dama_walk_get_state(dama_desk_get_walk(desk))->answer != DAMA_ANSWER_NONE;
}

static bool can_stop_retry(DamaDesk *desk) {
  return is_walking(desk) && dama_walk_get_state(dama_desk_get_walk(desk))->asked > 0;
}

/* Entering and correcting */

static bool is_writing(DamaDesk *desk) {
  return dama_desk_get_scribe(desk) != NULL;
}

static bool is_correctable(DamaDesk *desk) {
  return is_free(desk) && dama_game_can_correct(dama_desk_get_game(desk));
}

static bool can_enter_moves(DamaDesk *desk) {
  return is_correctable(desk) && !is_writing(desk);
}

static bool can_correct(DamaDesk *desk) {
  const DamaNode *shown = dama_desk_get_shown(desk);
  return is_correctable(desk) && shown->parent && dama_node_is_main_line(shown);
}

static void aim(DamaDesk *desk, DamaPen pen) {
  const DamaNode *before = previous(desk);
  dama_scribe_aim(dama_desk_call_scribe(desk), before, pen);
}

static void correct(DamaDesk *desk) {
  aim(desk, DAMA_PEN_REPLACE);
}

static void insert(DamaDesk *desk) {
  aim(desk, DAMA_PEN_INSERT);
}

static void remove_move(DamaDesk *desk) {
  const DamaNode *before = previous(desk);
  dama_scribe_remove(dama_desk_call_scribe(desk), before);
}

/* A command either has a target to show, or a test and a deed. */
static const struct {
  const char *name;
  bool (*possible)(DamaDesk *desk);
  void (*run)(DamaDesk *desk);
  const DamaNode *(*target)(DamaDesk *desk);
} commands[DAMA_COMMANDS] = {
    [DAMA_COMMAND_HINT] = {"hint", can_hint, dama_desk_hint},
    [DAMA_COMMAND_PAUSE] = {"pause", can_pause, toggle_pause},
    [DAMA_COMMAND_RESIGN] = {"resign", can_resign, resign},
    [DAMA_COMMAND_OFFER_DRAW] = {"offer-draw", can_offer_draw, offer_draw},
    [DAMA_COMMAND_ACCEPT_DRAW] = {"accept-draw", is_offered, accept_draw},
    [DAMA_COMMAND_DECLINE_DRAW] = {"decline-draw", is_offered, decline_draw},
    [DAMA_COMMAND_OFFER_REMATCH] = {"offer-rematch", can_offer_rematch, offer_rematch},
    [DAMA_COMMAND_PLAY_ON] = {"play-on", is_warned, dama_desk_overrule},
    [DAMA_COMMAND_UNDO] = {"undo", can_undo, undo},
    [DAMA_COMMAND_REDO] = {"redo", can_redo, redo},
    [DAMA_COMMAND_FIRST] = {"first", .target = first},
    [DAMA_COMMAND_PREVIOUS] = {"previous", .target = previous},
    [DAMA_COMMAND_NEXT] = {"next", .target = next},
    [DAMA_COMMAND_LAST] = {"last", .target = last},
    [DAMA_COMMAND_OTHER_VARIATION] = {"other-variation", .target = other_variation},
    [DAMA_COMMAND_REPLAY] = {"replay", can_replay, replay},
    [DAMA_COMMAND_FLIP] = {"flip", always, dama_desk_flip},
    [DAMA_COMMAND_KEEP] = {"keep-line", can_keep, keep},
    [DAMA_COMMAND_PROMOTE] = {"promote", can_promote, promote},
    [DAMA_COMMAND_DELETE] = {"delete-variation", can_delete, delete_line},
    [DAMA_COMMAND_REVIEW] = {"review", can_review, dama_desk_review},
    [DAMA_COMMAND_REVIEW_DEEPER] = {"review-deeper", can_deepen, deepen},
    [DAMA_COMMAND_CANCEL_REVIEW] = {"cancel-review", is_reviewing, cancel_review},
    [DAMA_COMMAND_PREVIOUS_MOMENT] = {"previous-moment", .target = previous_moment},
    [DAMA_COMMAND_NEXT_MOMENT] = {"next-moment", .target = next_moment},
    [DAMA_COMMAND_SHOW_SEQUEL] = {"show-sequel", has_sequel, show_sequel},
    [DAMA_COMMAND_SHOW_BETTER] = {"show-better", has_better, show_better},
    [DAMA_COMMAND_PREVIOUS_STEP] = {"previous-step", can_step_back, step_back},
    [DAMA_COMMAND_NEXT_STEP] = {"next-step", can_step_on, step_on},
    [DAMA_COMMAND_CLOSE_REVIEW] = {"close-review", is_walking, close_walk},
    [DAMA_COMMAND_RETRY] = {"retry", can_retry, retry},
    [DAMA_COMMAND_RETRY_HINT] = {"retry-hint", can_hint_retry, hint_retry},
    [DAMA_COMMAND_REVEAL] = {"reveal", can_reveal, reveal},
    [DAMA_COMMAND_NEXT_RETRY] = {"next-retry", has_next_retry, step_on},
    [DAMA_COMMAND_STOP_RETRY] = {"stop-retry", can_stop_retry, close_walk},
    [DAMA_COMMAND_ENTER_MOVES] = {"enter-moves", can_enter_moves, dama_desk_enter_moves},
    [DAMA_COMMAND_STOP_WRITING] = {"stop-writing", is_writing, dama_desk_stop_writing},
    [DAMA_COMMAND_CORRECT] = {"correct-move", can_correct, correct},
    [DAMA_COMMAND_INSERT] = {"insert-move", can_correct, insert},
    [DAMA_COMMAND_REMOVE] = {"remove-move", can_correct, remove_move},
};

const char *dama_desk_command_name(DamaDeskCommand command) {
  return commands[command].name;
}

bool dama_desk_can(DamaDesk *desk, DamaDeskCommand command) {
  return commands[command].target ? commands[command].target(desk) != NULL
                                  : commands[command].possible(desk);
}

void dama_desk_do(DamaDesk *desk, DamaDeskCommand command) {
  if (!dama_desk_can(desk, command))
    return;
  if (commands[command].target)
    dama_desk_show(desk, commands[command].target(desk));
  else
    commands[command].run(desk);
}
