#include "ui/play/play-actions.h"

#include "base/i18n.h"
#include "ui/common/toast.h"
#include "ui/play/editor.h"
#include "ui/play/move-marks.h"
#include "ui/play/new-game-dialog.h"

static const char *const command_names[DAMA_COMMANDS] = {
    [DAMA_COMMAND_HINT] = "hint",
    [DAMA_COMMAND_PAUSE] = "pause",
    [DAMA_COMMAND_RESIGN] = "resign",
    [DAMA_COMMAND_OFFER_DRAW] = "offer-draw",
    [DAMA_COMMAND_ACCEPT_DRAW] = "accept-draw",
    [DAMA_COMMAND_DECLINE_DRAW] = "decline-draw",
    [DAMA_COMMAND_REMATCH] = "rematch",
    [DAMA_COMMAND_UNDO] = "undo",
    [DAMA_COMMAND_REDO] = "redo",
    [DAMA_COMMAND_FIRST] = "first",
    [DAMA_COMMAND_PREVIOUS] = "previous",
    [DAMA_COMMAND_NEXT] = "next",
    [DAMA_COMMAND_LAST] = "last",
    [DAMA_COMMAND_OTHER_VARIATION] = "other-variation",
    [DAMA_COMMAND_REPLAY] = "replay",
    [DAMA_COMMAND_FLIP] = "flip",
    [DAMA_COMMAND_LINES] = "lines",
    [DAMA_COMMAND_INFINITE] = "infinite",
    [DAMA_COMMAND_THREAT] = "threat",
    [DAMA_COMMAND_PROMOTE] = "promote",
    [DAMA_COMMAND_DELETE] = "delete-variation",
    [DAMA_COMMAND_REVIEW] = "review",
    [DAMA_COMMAND_CANCEL_REVIEW] = "cancel-review",
    [DAMA_COMMAND_PREVIOUS_MOMENT] = "previous-moment",
    [DAMA_COMMAND_NEXT_MOMENT] = "next-moment",
    [DAMA_COMMAND_SHOW_SEQUEL] = "show-sequel",
    [DAMA_COMMAND_SHOW_BETTER] = "show-better",
    [DAMA_COMMAND_RETRY] = "retry",
    [DAMA_COMMAND_REVEAL] = "reveal",
    [DAMA_COMMAND_NEXT_RETRY] = "next-retry",
    [DAMA_COMMAND_STOP_RETRY] = "stop-retry",
};

typedef struct {
  GtkWidget *window;
  const DamaServices *services;
  AdwToast *undo_toast; /* weak */
} Actions;

/* The switch that a command turns, or NULL. */
static const bool *switch_of(const DamaSessionState *state, DamaSessionCommand command) {
  switch (command) {
  case DAMA_COMMAND_LINES:
    return &state->lines_shown;
  case DAMA_COMMAND_INFINITE:
    return &state->infinite;
  case DAMA_COMMAND_THREAT:
    return &state->threat;
  default:
    return NULL;
  }
}

static Actions *get_actions(void *window) {
  return g_object_get_data(window, "dama-play-actions");
}

static void offer_undo(Actions *self, const char *text) {
  AdwToast *toast = dama_toast_with_button(self->window, text, _("Undo"));
  adw_toast_set_action_name(toast, "win.undo");
  g_set_weak_pointer(&self->undo_toast, toast);
}

static void on_command(GSimpleAction *action, GVariant *parameter, void *data) {
  Actions *self = data;
  DamaSessionCommand command = 0;
  while (!g_str_equal(command_names[command], g_action_get_name(G_ACTION(action))))
    command++;
  dama_session_do(self->services->session, command);
  if (command == DAMA_COMMAND_RESIGN)
    offer_undo(self, _("Game resigned"));
  else if (command == DAMA_COMMAND_DELETE)
    offer_undo(self, _("Moves deleted"));
}

static void on_mark(GSimpleAction *action, GVariant *nag, void *data) {
  const Actions *self = data;
  dama_session_set_mark(self->services->session, (uint8_t)g_variant_get_int32(nag));
}

static void on_new_game(GSimpleAction *action, GVariant *parameter, void *data) {
  const Actions *self = data;
  dama_new_game_dialog_present(self->window, self->services, NULL);
}

static void on_play_here(GSimpleAction *action, GVariant *parameter, void *data) {
  const Actions *self = data;
  dama_new_game_dialog_present(self->window, self->services,
                               &dama_session_get_shown(self->services->session)->position);
}

/* The parameter is a rule set's name, a space and a FEN. */
static void on_play_from(GSimpleAction *action, GVariant *parameter, void *data) {
  const Actions *self = data;
  g_auto(GStrv) parts = g_strsplit(g_variant_get_string(parameter, NULL), " ", 2);
  DamaRules rules;
  DamaPosition position;
  if (g_strv_length(parts) == 2 && dama_rules_parse(parts[0], &rules) &&
      dama_fen_parse(parts[1], rules, &position, NULL))
    dama_new_game_dialog_present(self->window, self->services, &position);
}

static void on_edit_position(GSimpleAction *action, GVariant *parameter, void *data) {
  const Actions *self = data;
  dama_editor_present(self->window, self->services,
                      &dama_session_get_shown(self->services->session)->position);
}

static GSimpleAction *lookup(void *window, const char *name) {
  return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(window), name));
}

/* Undo on the toast means only the command that raised it, so the next change takes it away. */
static void dismiss_undo(Actions *self) {
  AdwToast *toast = self->undo_toast;
  g_clear_weak_pointer(&self->undo_toast);
  if (toast)
    adw_toast_dismiss(toast);
}

static void update(GtkApplicationWindow *window) {
  Actions *self = get_actions(window);
  DamaSession *session = self->services->session;
  const DamaNode *shown = dama_session_get_shown(session);
  dismiss_undo(self);
  for (DamaSessionCommand command = 0; command < DAMA_COMMANDS; command++) {
    GSimpleAction *action = lookup(window, command_names[command]);
    const bool *on = switch_of(dama_session_get_state(session), command);
    g_simple_action_set_enabled(action, dama_session_can(session, command));
    if (on)
      g_simple_action_set_state(action, g_variant_new_boolean(*on));
  }
  g_simple_action_set_enabled(lookup(window, "mark"), shown->parent != NULL);
  g_simple_action_set_state(lookup(window, "mark"), g_variant_new_int32(dama_own_mark(shown)));
  g_simple_action_set_enabled(lookup(window, "play-here"),
                              dama_outcome(&shown->position, 1, NULL) == DAMA_OUTCOME_NONE);
}

static void actions_free(void *data) {
  Actions *self = data;
  g_clear_weak_pointer(&self->undo_toast);
  g_free(self);
}

void dama_play_actions_install(GtkApplicationWindow *window, const DamaServices *services) {
  static const GActionEntry entries[] = {
      {"new-game", on_new_game},        {"play-here", on_play_here},
      {"play-from", on_play_from, "s"}, {"edit-position", on_edit_position},
      {"mark", on_mark, "i", "0"},
  };
  static const char *const keys[] = {"show-evaluation", "analysis-lines"};
  GActionMap *map = G_ACTION_MAP(window);
  Actions *self = g_new0(Actions, 1);
  self->window = GTK_WIDGET(window);
  self->services = services;
  g_object_set_data_full(G_OBJECT(window), "dama-play-actions", self, actions_free);

  g_action_map_add_action_entries(map, entries, G_N_ELEMENTS(entries), self);
  for (DamaSessionCommand command = 0; command < DAMA_COMMANDS; command++) {
    const bool is_switch = switch_of(dama_session_get_state(services->session), command) != NULL;
    const GActionEntry entry = {command_names[command], on_command, NULL,
                                is_switch ? "false" : NULL};
    g_action_map_add_action_entries(map, &entry, 1, self);
  }
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
    g_autoptr(GAction) action = g_settings_create_action(services->settings, keys[i]);
    g_action_map_add_action(map, action);
  }
  g_signal_connect_object(services->session, "changed", G_CALLBACK(update), window,
                          G_CONNECT_SWAPPED);
  update(window);
}
