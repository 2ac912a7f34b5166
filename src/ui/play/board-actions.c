#include "ui/play/board-actions.h"

#include "base/i18n.h"
#include "session/board/commands.h"
#include "ui/common/toast.h"
#include "ui/compat/compat.h"
#include "ui/friend/invitation-dialog.h"
#include "ui/friend/invitation.h"
#include "ui/friend/table.h"
#include "ui/games/details-dialog.h"
#include "ui/learn/keep-dialog.h"
#include "ui/play/editor.h"
#include "ui/play/game-choices.h"
#include "ui/play/new-game-dialog.h"
#include "ui/play/speaker.h"
#include "ui/share/share-actions.h"

G_DECLARE_FINAL_TYPE(DamaBoardActions, dama_board_actions, DAMA, BOARD_ACTIONS, GObject)

struct _DamaBoardActions {
  GObject parent_instance;
  GtkWidget *window;
  const DamaServices *services;
  GSignalGroup *desk_signals;
  GSignalGroup *evaluation_signals;
  /* Undo on a toast means only the command that raised it. */
  AdwToast *undo_toast; /* weak */
  DamaGame *undo_game;  /* weak */
  uint32_t undo_steps;
};

G_DEFINE_FINAL_TYPE(DamaBoardActions, dama_board_actions, G_TYPE_OBJECT)

/* Actions, and the properties of the evaluation that they turn. They are no GPropertyActions, since
 * a menu that a screen reader knows cannot have its action replaced when another board comes. */
static const char *const switches[][2] = {
    {"lines", "unfolded"}, {"infinite", "infinite"}, {"threat", "threat"}};

static DamaDesk *front(const DamaBoardActions *self) {
  return dama_session_get_front(self->services->session);
}

static const DamaPosition *shown_position(const DamaBoardActions *self) {
  return &dama_desk_get_shown(front(self))->position;
}

static void dismiss_undo(DamaBoardActions *self) {
  AdwToast *toast = self->undo_toast;
  g_clear_weak_pointer(&self->undo_toast);
  g_clear_weak_pointer(&self->undo_game);
  if (toast)
    adw_toast_dismiss(toast);
}

static bool can_still_undo(DamaBoardActions *self) {
  DamaDesk *desk = front(self);
  return dama_desk_get_game(desk) == self->undo_game && !dama_desk_is_live(desk) &&
         dama_game_count_steps(self->undo_game) == self->undo_steps &&
         dama_desk_can(desk, DAMA_COMMAND_UNDO);
}

static void offer_undo(DamaBoardActions *self, const char *text) {
  dismiss_undo(self);
  g_set_weak_pointer(&self->undo_game, dama_desk_get_game(front(self)));
  self->undo_steps = dama_game_count_steps(self->undo_game);
  if (!can_still_undo(self))
    return;
  AdwToast *toast = dama_toast_with_button(self->window, text, _("Undo"));
  adw_toast_set_action_name(toast, "win.undo");
  g_set_weak_pointer(&self->undo_toast, toast);
}

static void on_command(GSimpleAction *action, GVariant *parameter, void *self) {
  DamaDeskCommand command = 0;
  while (!g_str_equal(dama_desk_command_name(command), g_action_get_name(G_ACTION(action))))
    command++;
  dama_desk_do(front(self), command);
  if (command == DAMA_COMMAND_DELETE)
    offer_undo(self, _("Moves deleted"));
}

static void on_ask_resign(GSimpleAction *action, GVariant *parameter, void *self) {
  dama_ask_speaker(DAMA_BOARD_ACTIONS(self)->window, front(self), DAMA_COMMAND_RESIGN);
}

static void on_ask_draw(GSimpleAction *action, GVariant *parameter, void *self) {
  dama_ask_speaker(DAMA_BOARD_ACTIONS(self)->window, front(self), DAMA_COMMAND_OFFER_DRAW);
}

/* The action has the name of its settings key. */
static void on_option(GSimpleAction *action, GVariant *state, void *self) {
  g_settings_set_value(DAMA_BOARD_ACTIONS(self)->services->settings,
                       g_action_get_name(G_ACTION(action)), state);
}

static void on_show_evaluation(GSimpleAction *action, GVariant *state, void *self) {
  if (dama_desk_is_contest(front(self)))
    dama_desk_reveal_evaluation(front(self), g_variant_get_boolean(state));
  else
    on_option(action, state, self);
}

static void on_mark(GSimpleAction *action, GVariant *nag, void *self) {
  const int32_t mark = g_variant_get_int32(nag);
  if (mark == DAMA_MARK_NONE || dama_nag_is_mark((uint32_t)mark))
    dama_desk_set_mark(front(self), (DamaMoveMark)mark);
}

/* Other games */

static void ask_for_game(const DamaBoardActions *self, const DamaPosition *start) {
  DamaGameChoices choices = dama_game_choices_load(self->services->settings);
  if (start) {
    choices.mode = DAMA_MODE_COMPUTER;
    choices.side = start->turn == DAMA_WHITE ? DAMA_CHOSEN_WHITE : DAMA_CHOSEN_BLACK;
    choices.rules = start->rules;
    choices.federation = false;
  }
  dama_new_game_dialog_present(self->window, self->services, &choices, start);
}

static void on_new_game(GSimpleAction *action, GVariant *parameter, void *self) {
  ask_for_game(self, NULL);
}

static DamaGameChoices choices_for_friend(const DamaBoardActions *self) {
  DamaGameChoices choices = dama_game_choices_load(self->services->settings);
  choices.mode = DAMA_MODE_FRIEND;
  return choices;
}

/* It asks nothing, so it must not end a game that is under way. */
static void on_invite(GSimpleAction *action, GVariant *parameter, void *data) {
  const DamaBoardActions *self = data;
  const DamaGameChoices choices = choices_for_friend(self);
  const DamaSetup setup = dama_game_choices_seat(&choices, self->services, NULL);
  if (dama_table_is_in_play(self->services))
    dama_invitation_dialog_present(self->window, self->services);
  else
    dama_invitation_start(self->window, self->services, &setup);
}

static void on_ask_invite(GSimpleAction *action, GVariant *parameter, void *data) {
  const DamaBoardActions *self = data;
  const DamaGameChoices choices = choices_for_friend(self);
  dama_new_game_dialog_present(self->window, self->services, &choices, NULL);
}

static void on_first_game(GSimpleAction *action, GVariant *parameter, void *data) {
  const DamaBoardActions *self = data;
  const DamaGameChoices choices = {
      .mode = DAMA_MODE_COMPUTER, .opponent = DAMA_OPPONENT_FIRST_STEP, .practice = true};
  g_settings_set_boolean(self->services->settings, "coach", TRUE);
  dama_game_choices_start(&choices, self->services, NULL);
}

static void on_step_up(GSimpleAction *action, GVariant *parameter, void *data) {
  const DamaBoardActions *self = data;
  DamaGameChoices choices = dama_game_choices_load(self->services->settings);
  if (!dama_game_choices_step_up(&choices, dama_game_get_details(dama_desk_get_game(front(self)))))
    return;
  dama_game_choices_save(&choices, self->services->settings);
  dama_game_choices_start(&choices, self->services, NULL);
}

static void on_try_level(GSimpleAction *action, GVariant *level, void *data) {
  const DamaBoardActions *self = data;
  DamaGameChoices choices = dama_game_choices_load(self->services->settings);
  choices.mode = DAMA_MODE_COMPUTER;
  choices.opponent = DAMA_OPPONENT_LEVEL;
  choices.levels[0] = (uint32_t)CLAMP(g_variant_get_int32(level), 1, DAMA_LEVELS);
  choices.handicap = 0;
  choices.practice = false;
  dama_new_game_dialog_present(self->window, self->services, &choices, NULL);
}

static void on_play_here(GSimpleAction *action, GVariant *parameter, void *self) {
  ask_for_game(self, shown_position(self));
}

/* The parameter is a rule set's name, a space and a FEN. */
static void on_play_from(GSimpleAction *action, GVariant *parameter, void *self) {
  g_auto(GStrv) parts = g_strsplit(g_variant_get_string(parameter, NULL), " ", 2);
  DamaRules rules;
  DamaPosition position;
  if (g_strv_length(parts) == 2 && dama_rules_parse(parts[0], &rules) &&
      dama_fen_parse(parts[1], rules, &position, NULL))
    ask_for_game(self, &position);
}

/* A friend who is no longer at the table needs a new one, which must not end another's game. */
static bool can_rematch(const DamaBoardActions *self, DamaDesk *desk) {
  if (dama_desk_get_far(desk))
    return dama_desk_can(desk, DAMA_COMMAND_OFFER_REMATCH);
  return dama_desk_get_stage(desk) == DAMA_STAGE_FINISHED &&
         (dama_game_get_details(dama_desk_get_game(desk))->mode != DAMA_MODE_FRIEND ||
          !dama_table_is_in_play(self->services));
}

static void on_rematch(GSimpleAction *action, GVariant *parameter, void *data) {
  const DamaBoardActions *self = data;
  const DamaGameChoices choices = dama_game_choices_load(self->services->settings);
  const DamaSetup setup =
      dama_game_choices_rematch(&choices, dama_game_get_record(dama_desk_get_game(front(self))));
  if (dama_desk_get_far(front(self)))
    dama_desk_do(front(self), DAMA_COMMAND_OFFER_REMATCH);
  else if (setup.mode == DAMA_MODE_FRIEND)
    dama_invitation_start(self->window, self->services, &setup);
  else
    dama_session_start(self->services->session, &setup);
}

static void on_continue(GSimpleAction *action, GVariant *parameter, void *self) {
  dama_session_continue(DAMA_BOARD_ACTIONS(self)->services->session);
}

static void on_edit_position(GSimpleAction *action, GVariant *parameter, void *data) {
  const DamaBoardActions *self = data;
  dama_editor_present(self->window, self->services, shown_position(self));
}

static void on_edit_details(GSimpleAction *action, GVariant *parameter, void *data) {
  const DamaBoardActions *self = data;
  DamaGame *game = dama_desk_get_game(front(self));
  dama_details_dialog_present(self->window, self->services, dama_game_get_ref(game),
                              dama_game_get_record(game));
}

/* What follows in an analysis is a line that the user has prepared. */
static void on_keep_puzzle(GSimpleAction *action, GVariant *parameter, void *data) {
  const DamaBoardActions *self = data;
  DamaDesk *desk = front(self);
  if (dama_desk_is_contest(desk))
    dama_toast(self->window, _("Finish the game first: the check would give the best move away"));
  else
    dama_keep_dialog_present(self->window, self->services, dama_desk_get_shown(desk),
                             dama_game_get_details(dama_desk_get_game(desk))->mode ==
                                 DAMA_MODE_ANALYSIS);
}

/* Following the board in view */

static GSimpleAction *lookup(const DamaBoardActions *self, const char *name) {
  return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->window), name));
}

static bool can_anyone_say(DamaDesk *desk, DamaDeskCommand command) {
  return dama_desk_can_say(desk, DAMA_WHITE, command) ||
         dama_desk_can_say(desk, DAMA_BLACK, command);
}

static void update_option(DamaBoardActions *self, const char *name, bool enabled, bool on) {
  g_simple_action_set_enabled(lookup(self, name), enabled);
  g_simple_action_set_state(lookup(self, name), g_variant_new_boolean(on));
}

static void update_options(DamaBoardActions *self, DamaDesk *desk) {
  const DamaOptions *options = dama_environment_get_options(self->services->environment);
  const DamaDetails *details = dama_game_get_details(dama_desk_get_game(desk));
  const bool live = dama_desk_is_live(desk);
  update_option(self, "show-evaluation", !dama_desk_bars_help(desk), dama_desk_is_evaluating(desk));
  update_option(self, "coach", live && details->help & DAMA_HELP_PRACTICE, options->coach);
  update_option(self, "turn-board", live && details->mode == DAMA_MODE_TWO_PLAYERS,
                options->turn_board);
}

/* These ask the engine, or take the position to where it can be asked. */
static void update_help(DamaBoardActions *self, DamaDesk *desk) {
  static const char *const names[] = {"lines",         "infinite",      "threat",
                                      "edit-position", "copy-position", "copy-game"};
  const bool allowed = !dama_desk_bars_help(desk);
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
    g_simple_action_set_enabled(lookup(self, names[i]), allowed);
  const bool open = allowed && dama_outcome(shown_position(self), 1, NULL) == DAMA_OUTCOME_NONE;
  g_simple_action_set_enabled(lookup(self, "keep-puzzle"), open);
  g_simple_action_set_enabled(lookup(self, "play-here"), open);
}

static void update(DamaBoardActions *self) {
  DamaDesk *desk = front(self);
  const DamaNode *shown = dama_desk_get_shown(desk);
  const DamaStage stage = dama_desk_get_stage(desk);
  if (self->undo_toast && !can_still_undo(self))
    dismiss_undo(self);
  for (DamaDeskCommand command = 0; command < DAMA_COMMANDS; command++)
    g_simple_action_set_enabled(lookup(self, dama_desk_command_name(command)),
                                dama_desk_can(desk, command));
  update_options(self, desk);
  g_simple_action_set_enabled(lookup(self, "ask-resign"),
                              can_anyone_say(desk, DAMA_COMMAND_RESIGN));
  g_simple_action_set_enabled(lookup(self, "ask-draw"),
                              can_anyone_say(desk, DAMA_COMMAND_OFFER_DRAW));
  g_simple_action_set_enabled(lookup(self, "rematch"), can_rematch(self, desk));
  g_simple_action_set_enabled(lookup(self, "step-up"), stage == DAMA_STAGE_FINISHED);
  g_simple_action_set_enabled(lookup(self, "continue-game"),
                              stage == DAMA_STAGE_UNFINISHED &&
                                  desk == dama_session_get_side(self->services->session));
  g_simple_action_set_enabled(lookup(self, "mark"), shown->parent != NULL);
  g_simple_action_set_state(lookup(self, "mark"), g_variant_new_int32(dama_node_mark(shown)));
  update_help(self, desk);
}

static void on_switch(GSimpleAction *action, GVariant *state, void *self) {
  for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
    if (action == lookup(self, switches[i][0]))
      g_object_set(dama_desk_get_evaluation(front(self)), switches[i][1],
                   g_variant_get_boolean(state), NULL);
}

static void update_switches(DamaBoardActions *self) {
  for (size_t i = 0; i < G_N_ELEMENTS(switches); i++) {
    gboolean on;
    g_object_get(dama_desk_get_evaluation(front(self)), switches[i][1], &on, NULL);
    g_simple_action_set_state(lookup(self, switches[i][0]), g_variant_new_boolean(on));
  }
}

static void follow_front(DamaBoardActions *self) {
  g_signal_group_set_target(self->desk_signals, front(self));
  g_signal_group_set_target(self->evaluation_signals, dama_desk_get_evaluation(front(self)));
  update(self);
  update_switches(self);
}

static void dama_board_actions_finalize(GObject *object) {
  DamaBoardActions *self = DAMA_BOARD_ACTIONS(object);
  g_clear_weak_pointer(&self->undo_toast);
  g_clear_weak_pointer(&self->undo_game);
  g_object_unref(self->desk_signals);
  g_object_unref(self->evaluation_signals);
  G_OBJECT_CLASS(dama_board_actions_parent_class)->finalize(object);
}

static void dama_board_actions_class_init(DamaBoardActionsClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = dama_board_actions_finalize;
}

static void dama_board_actions_init(DamaBoardActions *self) {
  self->desk_signals = g_signal_group_new(DAMA_TYPE_DESK);
  g_signal_group_connect_swapped(self->desk_signals, "settled", G_CALLBACK(update), self);
  self->evaluation_signals = g_signal_group_new(DAMA_TYPE_EVALUATION);
  g_signal_group_connect_swapped(self->evaluation_signals, "notify", G_CALLBACK(update_switches),
                                 self);
}

GObject *dama_board_actions_new(GtkApplicationWindow *window, const DamaServices *services) {
  static const GActionEntry entries[] = {
      {"new-game", on_new_game},
      {"invite", on_invite},
      {"ask-invite", on_ask_invite},
      {"try-level", on_try_level, "i"},
      {"play-here", on_play_here},
      {"play-from", on_play_from, "s"},
      {"rematch", on_rematch},
      {"continue-game", on_continue},
      {"mark", on_mark, "i", "0"},
      {"edit-position", on_edit_position},
      {"edit-details", on_edit_details},
      {"keep-puzzle", on_keep_puzzle},
      {"first-game", on_first_game},
      {"step-up", on_step_up},
      {"ask-resign", on_ask_resign},
      {"ask-draw", on_ask_draw},
      {"show-evaluation", .state = "false", .change_state = on_show_evaluation},
      {"coach", .state = "false", .change_state = on_option},
      {"turn-board", .state = "false", .change_state = on_option},
  };
  GActionMap *map = G_ACTION_MAP(window);
  DamaBoardActions *self = g_object_new(dama_board_actions_get_type(), NULL);
  self->window = GTK_WIDGET(window);
  self->services = services;

  g_action_map_add_action_entries(map, entries, G_N_ELEMENTS(entries), self);
  dama_share_actions_install(window, services);
  for (DamaDeskCommand command = 0; command < DAMA_COMMANDS; command++)
    g_action_map_add_action_entries(
        map, &(GActionEntry){dama_desk_command_name(command), on_command}, 1, self);
  for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
    g_action_map_add_action_entries(
        map, &(GActionEntry){switches[i][0], .state = "false", .change_state = on_switch}, 1, self);
  g_autoptr(GAction) lines = g_settings_create_action(services->settings, "analysis-lines");
  g_action_map_add_action(map, lines);
  g_signal_connect_object(services->session, "notify::front", G_CALLBACK(follow_front), self,
                          G_CONNECT_SWAPPED);
  follow_front(self);
  return G_OBJECT(self);
}
