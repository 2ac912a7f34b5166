#include "ui/friend/join.h"

#include "base/i18n.h"
#include "ui/common/toast.h"
#include "ui/compat/compat.h"
#include "ui/friend/join-dialog.h"

#define SERVICES_KEY "dama-join-services"
#define DELAY_KEY "dama-join-delay"

static const DamaServices *services_of(void *window) {
  return g_object_get_data(window, SERVICES_KEY);
}

static void on_join(GSimpleAction *action, GVariant *text, void *window) {
  dama_join_dialog_present(window, services_of(window),
                           text ? g_variant_get_string(text, NULL) : NULL);
}

static void on_answered(GtkWidget *window, const char *response, void *visitor) {
  if (!g_str_equal(response, "close"))
    dama_visitor_return(visitor, g_str_equal(response, "afresh"));
}

static void withdraw_delay(GtkWidget *window) {
  dama_toast_withdraw(window, DELAY_KEY);
}

static void on_left(GtkWidget *window, const GError *error, DamaVisitor *visitor) {
  DamaGame *game = dama_desk_get_game(dama_session_get_play(services_of(window)->session));
  const bool disputed = error->code == DAMA_VISIT_ERROR_DISPUTED;
  const bool closed = error->code == DAMA_VISIT_ERROR_CLOSED;
  withdraw_delay(window);
  if (closed && !dama_game_is_unfinished(game)) {
    dama_toast(window, _("Your friend has left"));
    return;
  }
  g_autofree char *body = g_strconcat(
      error->message, "\n\n",
      disputed ? _("Your copy of the game is unchanged. If you play on with the host’s version, "
                   "both are kept in your library.")
               : _("The game so far is kept in your library."),
      NULL);
  DamaAlert alert = {disputed ? _("The Two Games Differ") : _("Game Interrupted"), body,
                     .responses = {{"close", _("_Close")}}};
  if (disputed)
    alert.responses[1] = (DamaResponse){"afresh", _("_Use the Host’s Version")};
  else if (!closed && error->code != DAMA_VISIT_ERROR_SEAT_TAKEN)
    alert.responses[1] = (DamaResponse){"again", _("_Join Again"), ADW_RESPONSE_SUGGESTED};
  dama_alert_present(window, &alert, on_answered, visitor, NULL);
}

static void on_delayed(GtkWidget *window) {
  DamaPlayer *host = dama_session_get_far(services_of(window)->session);
  withdraw_delay(window);
  dama_toast_keep(window, DELAY_KEY,
                  dama_toast_with_button(
                      window, _("Your move will be sent when the connection is back"), NULL));
  g_signal_handlers_disconnect_by_func(host, withdraw_delay, window);
  g_signal_connect_object(host, "presence-changed", G_CALLBACK(withdraw_delay), window,
                          G_CONNECT_SWAPPED);
}

static void on_failed(GtkWidget *window, const char *cause) {
  g_autofree char *body = g_strdup_printf(
      /* Translators: %s is a cause, such as "The disk is full". */
      _("%s. You can play, but if you quit Dama, you will need a new link."), cause);
  dama_alert_present(window, &(DamaAlert){_("Could Not Keep Your Seat"), body}, NULL, NULL, NULL);
}

void dama_join_install(GtkApplicationWindow *window, const DamaServices *services) {
  static const GActionEntry actions[] = {{"join", on_join}, {"join-link", on_join, "s"}};
  g_object_set_data(G_OBJECT(window), SERVICES_KEY, (void *)services);
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
  g_signal_connect_object(services->visitor, "left", G_CALLBACK(on_left), window,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(services->visitor, "delayed", G_CALLBACK(on_delayed), window,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(services->visitor, "failed", G_CALLBACK(on_failed), window,
                          G_CONNECT_SWAPPED);
}
