#include "ui/play/status-card.h"

#include "ui/common/widgets.h"
#include "ui/compat/compat.h"
#include "ui/play/status-text.h"

#define DAMA_TYPE_STATUS_CARD (dama_status_card_get_type())
G_DECLARE_FINAL_TYPE(DamaStatusCard, dama_status_card, DAMA, STATUS_CARD, AdwBin)

struct _DamaStatusCard {
  AdwBin parent_instance;
  DamaSession *session;
  bool offered;

  GtkLabel *title, *detail;
  GtkWidget *playing, *offer_draw, *resign, *resume, *back, *answers, *rematch, *play_on;
};

G_DEFINE_FINAL_TYPE(DamaStatusCard, dama_status_card, ADW_TYPE_BIN)

static void announce(DamaStatusCard *self) {
  const DamaStatusText status = dama_status_text(self->session);
  g_autofree char *text = g_strconcat(status.title, ". ", status.detail, NULL);
  dama_announce(GTK_WIDGET(self), text);
}

static void update(DamaStatusCard *self) {
  DamaSession *session = self->session;
  const DamaSessionState *state = dama_session_get_state(session);
  const DamaStatusText status = dama_status_text(session);
  gtk_label_set_text(self->title, status.title);
  gtk_label_set_text(self->detail, status.detail);

  const bool offered = state->offer == DAMA_OFFER_TO_PLAYER;
  const bool running = state->live && !offered && !state->paused;
  const bool looking_back = dama_session_get_shown(session)->next != NULL;
  const bool watching = state->details.mode == DAMA_MODE_WATCH;
  const bool played = dama_mode_is_played(state->details.mode);
  const bool decided = dama_record_result(dama_session_get_record(session)) != DAMA_RESULT_NONE;
  gtk_widget_set_visible(self->playing, running && !looking_back);
  gtk_widget_set_visible(self->offer_draw, !watching);
  gtk_widget_set_visible(self->resign, !watching);
  gtk_widget_set_visible(self->back, running && looking_back);
  gtk_widget_set_visible(self->resume, state->live && !offered && state->paused);
  gtk_widget_set_visible(self->answers, offered);
  gtk_widget_set_visible(self->rematch, !state->live && played);
  gtk_widget_set_visible(self->play_on, !played && !decided);
  dama_set_css_class(GTK_WIDGET(self), "news", offered || (decided && played));

  if (offered && !self->offered)
    announce(self);
  self->offered = offered;
}

static void dama_status_card_class_init(DamaStatusCardClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/play/status-card.ui");
#define BIND(child) gtk_widget_class_bind_template_child(widget_class, DamaStatusCard, child)
  BIND(title);
  BIND(detail);
  BIND(playing);
  BIND(offer_draw);
  BIND(resign);
  BIND(resume);
  BIND(back);
  BIND(answers);
  BIND(rematch);
  BIND(play_on);
#undef BIND
}

static void dama_status_card_init(DamaStatusCard *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *dama_status_card_new(DamaSession *session) {
  DamaStatusCard *self = g_object_new(DAMA_TYPE_STATUS_CARD, NULL);
  self->session = session;
  g_signal_connect_object(session, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(session, "ended", G_CALLBACK(announce), self, G_CONNECT_SWAPPED);
  update(self);
  return GTK_WIDGET(self);
}
