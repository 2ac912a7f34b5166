#include "ui/friend/invitation.h"

#include "base/i18n.h"
#include "ui/common/toast.h"
#include "ui/compat/compat.h"
#include "ui/friend/invitation-dialog.h"
#include "ui/friend/table.h"
#include "ui/games/game-commands.h"

#define SERVICES_KEY "dama-invitation-services"

static const DamaServices *services_of(void *window) {
  return g_object_get_data(window, SERVICES_KEY);
}

void dama_invitation_start(GtkWidget *window, const DamaServices *services,
                           const DamaSetup *setup) {
  g_autoptr(GError) error = NULL;
  if (dama_host_open(services->host, setup, &error))
    dama_invitation_dialog_present(window, services);
  else
    dama_report_failure(window, _("Could Not Make a Link"), error);
}

static bool is_deserted(const DamaServices *services) {
  DamaDesk *play = dama_session_get_play(services->session);
  return dama_desk_bars_help(play) && !dama_desk_get_far(play);
}

static void on_replace_answered(GtkWidget *window, const char *response, void *unused) {
  if (g_str_equal(response, "invite") && is_deserted(services_of(window)))
    dama_invitation_start(window, services_of(window), NULL);
}

static void on_invite_again(GSimpleAction *action, GVariant *parameter, void *window) {
  const DamaAlert alert = {
      _("Close the Table?"),
      _("Inviting closes the table that is open now. Its game stays in Games."),
      .responses = {{"cancel", _("_Cancel")}, {"invite", _("_Invite"), ADW_RESPONSE_DESTRUCTIVE}}};
  if (dama_table_is_in_play(services_of(window)))
    dama_alert_present(window, &alert, on_replace_answered, NULL, NULL);
  else
    dama_invitation_start(window, services_of(window), NULL);
}

static void on_show(GSimpleAction *action, GVariant *parameter, void *window) {
  dama_invitation_dialog_present(window, services_of(window));
}

static void on_show_game(GSimpleAction *action, GVariant *parameter, void *window) {
  dama_host_show_game(services_of(window)->host);
}

static DamaRole role_of(GSimpleAction *action) {
  return g_str_has_suffix(g_action_get_name(G_ACTION(action)), "watching") ? DAMA_ROLE_WATCHER
                                                                           : DAMA_ROLE_GUEST;
}

static void on_copy(GSimpleAction *action, GVariant *parameter, void *window) {
  g_autofree char *link = dama_table_dup_link(services_of(window), role_of(action));
  gdk_clipboard_set_text(gtk_widget_get_clipboard(window), link);
  dama_toast(window, _("Link copied"));
}

static void on_renew(GSimpleAction *action, GVariant *parameter, void *window) {
  g_autoptr(GError) error = NULL;
  if (dama_host_renew_link(services_of(window)->host, role_of(action), &error))
    dama_toast(window, _("The old link no longer works"));
  else
    dama_report_failure(window, _("Could Not Make a Link"), error);
}

static void on_close(GSimpleAction *action, GVariant *parameter, void *window) {
  dama_host_close(services_of(window)->host);
}

static const GActionEntry table_actions[] = {
    {"show-invitation", on_show}, {"show-table-game", on_show_game}, {"copy-invitation", on_copy},
    {"copy-watching", on_copy},   {"renew-invitation", on_renew},    {"renew-watching", on_renew},
    {"close-table", on_close},
};

static void enable(GActionMap *window, const char *name, bool enabled) {
  g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(window, name)), enabled);
}

static void follow_table(GActionMap *window) {
  for (size_t i = 0; i < G_N_ELEMENTS(table_actions); i++)
    enable(window, table_actions[i].name, dama_host_is_open(services_of(window)->host));
}

static void follow_play(GActionMap *window) {
  enable(window, "invite-again", is_deserted(services_of(window)));
}

static void on_failed(GtkWidget *window, const char *cause) {
  dama_alert_present(window, &(DamaAlert){_("Could Not Save the Link"), cause}, NULL, NULL, NULL);
}

void dama_invitation_actions_install(GtkApplicationWindow *window, const DamaServices *services) {
  static const GActionEntry actions[] = {{"invite-again", on_invite_again}};
  GActionMap *map = G_ACTION_MAP(window);
  g_object_set_data(G_OBJECT(window), SERVICES_KEY, (void *)services);
  g_action_map_add_action_entries(map, actions, G_N_ELEMENTS(actions), window);
  g_action_map_add_action_entries(map, table_actions, G_N_ELEMENTS(table_actions), window);
  g_signal_connect_object(services->host, "notify::open", G_CALLBACK(follow_table), window,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(services->host, "failed", G_CALLBACK(on_failed), window,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(dama_session_get_play(services->session), "settled",
                          G_CALLBACK(follow_play), window, G_CONNECT_SWAPPED);
  follow_table(map);
  follow_play(map);
}
