#include "ui/play/friend-news.h"

#include "base/i18n.h"
#include "ui/common/toast.h"
#include "ui/compat/compat.h"
#include "ui/play/status-text.h"

#define NOTIFICATION_ID "friend"
#define TOAST_KEY "dama-friend-toast"

/* What news is told from. */
typedef struct {
  DamaPresence presence;
  uint32_t plies;
  bool live;
  DamaOffer offer; /* the friend's */
} Sight;

G_DECLARE_FINAL_TYPE(DamaFriendNews, dama_friend_news, DAMA, FRIEND_NEWS, GObject)

struct _DamaFriendNews {
  GObject parent_instance;
  GtkWindow *window;
  AdwViewStackPage *play;
  DamaDesk *desk;
  DamaReferee *referee; /* weak; the one under which `seen` was taken */
  Sight seen;
  bool notified;
};

G_DEFINE_FINAL_TYPE(DamaFriendNews, dama_friend_news, G_TYPE_OBJECT)

static Sight look(DamaDesk *desk) {
  DamaSide by;
  const DamaOffer offer = dama_referee_get_offer(dama_desk_get_referee(desk), &by);
  return (Sight){dama_player_get_presence(dama_desk_get_far(desk)),
                 dama_game_get_tip(dama_desk_get_game(desk))->ply, dama_desk_is_live(desk),
                 dama_desk_is_seated(desk, by) ? DAMA_OFFER_NONE : offer};
}

/* NULL if there is none. A friend who merely comes back is none, as a phone does so all the time.
 */
static char *news_text(DamaDesk *desk, const Sight *before, const Sight *now) {
  const DamaNode *tip = dama_game_get_tip(dama_desk_get_game(desk));
  if (now->offer != DAMA_OFFER_NONE && now->offer != before->offer)
    return dama_offer_text(desk);
  /* A game also stops being live when it leaves Play. */
  if (before->live && dama_desk_get_stage(desk) == DAMA_STAGE_FINISHED) {
    g_auto(DamaStatusText) status = dama_status_text(desk);
    return g_strconcat(status.title, ". ", status.detail, NULL);
  }
  char move[DAMA_MOVE_TEXT_SIZE];
  if (now->plies > before->plies && dama_desk_is_seated(desk, tip->position.turn))
    /* Translators: %s is a move, such as e3-e4 */
    return g_strdup_printf(_("Your friend played %s"),
                           dama_move_format(&tip->parent->position, tip->move, move));
  if (before->presence == DAMA_PRESENCE_AWAITED && now->presence == DAMA_PRESENCE_HERE)
    return g_strdup(_("Your friend is here"));
  return NULL;
}

/* On older stacks a dialog is a window of its own. */
static bool is_any_window_active(void) {
  g_autoptr(GList) windows = gtk_window_list_toplevels();
  for (const GList *link = windows; link; link = link->next)
    if (gtk_window_is_active(link->data))
      return true;
  return false;
}

static void notify(DamaFriendNews *self, const char *text) {
  DamaGame *game = dama_desk_get_game(self->desk);
  g_autofree char *name = dama_record_player_name(
      dama_game_get_record(game), dama_opponent(dama_game_get_details(game)->own_side));

  g_autoptr(GNotification) notification = g_notification_new(name);
  /* The text may hold the name, and some desktops read a body as markup. */
  g_autofree char *body = g_strdelimit(g_strdup(text), "<>&", ' ');
  g_notification_set_body(notification, body);
  g_application_send_notification(g_application_get_default(), NOTIFICATION_ID, notification);
  self->notified = true;
}

static void withdraw_notification(DamaFriendNews *self) {
  if (self->notified)
    g_application_withdraw_notification(g_application_get_default(), NOTIFICATION_ID);
  self->notified = false;
}

static void withdraw_toast(DamaFriendNews *self) {
  adw_view_stack_page_set_needs_attention(self->play, FALSE);
  dama_toast_withdraw(self, TOAST_KEY);
}

static void tell(DamaFriendNews *self, const char *text) {
  if (!is_any_window_active())
    notify(self, text);
  if (gtk_widget_get_child_visible(adw_view_stack_page_get_child(self->play)))
    return;
  withdraw_toast(self);
  AdwToast *toast = dama_toast_with_button(GTK_WIDGET(self->window), text, _("Show Game"));
  adw_toast_set_action_target(toast, "s", "play");
  adw_toast_set_action_name(toast, "win.show-page");
  dama_toast_keep(self, TOAST_KEY, toast);
  adw_view_stack_page_set_needs_attention(self->play, TRUE);
}

static void on_settled(DamaFriendNews *self) {
  if (!dama_desk_get_far(self->desk) || !gtk_widget_get_realized(GTK_WIDGET(self->window)))
    return;
  const Sight before = self->seen;
  self->seen = look(self->desk);
  if (g_set_weak_pointer(&self->referee, dama_desk_get_referee(self->desk)))
    return;
  g_autofree char *text = news_text(self->desk, &before, &self->seen);
  if (text)
    tell(self, text);
  if (before.presence != self->seen.presence)
    dama_announce(GTK_WIDGET(self->window), self->seen.presence == DAMA_PRESENCE_HERE
                                                ? _("Your friend is here")
                                                : _("Your friend is away"));
}

static void finalize(GObject *object) {
  g_clear_weak_pointer(&DAMA_FRIEND_NEWS(object)->referee);
  G_OBJECT_CLASS(dama_friend_news_parent_class)->finalize(object);
}

static void dama_friend_news_class_init(DamaFriendNewsClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
}

static void dama_friend_news_init(DamaFriendNews *self) {}

void dama_friend_news_follow(GtkWindow *window, AdwViewStackPage *play,
                             const DamaServices *services) {
  DamaFriendNews *self = g_object_new(dama_friend_news_get_type(), NULL);
  self->window = window;
  self->play = play;
  self->desk = dama_session_get_play(services->session);
  g_object_set_data_full(G_OBJECT(window), "dama-friend-news", self, g_object_unref);
  g_signal_connect_object(self->desk, "settled", G_CALLBACK(on_settled), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(adw_view_stack_page_get_child(play), "map", G_CALLBACK(withdraw_toast),
                          self, G_CONNECT_SWAPPED);
  g_signal_connect_object(window, "notify::is-active", G_CALLBACK(withdraw_notification), self,
                          G_CONNECT_SWAPPED);
}
