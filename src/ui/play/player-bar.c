#include "ui/play/player-bar.h"

#include "base/i18n.h"
#include "session/game/clocks.h"
#include "ui/board/diagram.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"

enum { PIECE_SIZE = 26, TAKEN_SIZE = 16 };

#define DAMA_TYPE_PLAYER_BAR (dama_player_bar_get_type())
G_DECLARE_FINAL_TYPE(DamaPlayerBar, dama_player_bar, DAMA, PLAYER_BAR, GtkBox)

struct _DamaPlayerBar {
  GtkBox parent_instance;
  DamaSession *session;
  bool below;
  GtkWidget *piece, *taken_piece;

  GtkBox *taken;
  GtkLabel *name, *taken_count, *clock;
};

G_DEFINE_FINAL_TYPE(DamaPlayerBar, dama_player_bar, GTK_TYPE_BOX)

static DamaSide get_side(DamaPlayerBar *self) {
  const DamaSide bottom = dama_board_model_get_bottom(dama_session_get_board(self->session));
  return self->below ? bottom : dama_opponent(bottom);
}

static void update_clock(DamaPlayerBar *self) {
  const int64_t left_ms = dama_session_get_clock(self->session, get_side(self));
  gtk_widget_set_visible(GTK_WIDGET(self->clock), left_ms != DAMA_NO_CLOCK);
  if (left_ms == DAMA_NO_CLOCK)
    return;
  g_autofree char *text = dama_clock_format(left_ms);
  gtk_label_set_text(self->clock, text);
  dama_set_css_class(GTK_WIDGET(self->clock), "low", left_ms < DAMA_CLOCK_LOW_MS);
}

static void update_taken(DamaPlayerBar *self, DamaSide enemy) {
  const DamaNode *root = dama_record_root(dama_session_get_record(self->session));
  const int32_t taken = dama_count(root->position.pieces[enemy]) -
                        dama_count(dama_session_get_shown(self->session)->position.pieces[enemy]);
  g_autofree char *count = g_strdup_printf("%d", taken);
  g_autofree char *meaning =
      g_strdup_printf(ngettext("%d piece taken", "%d pieces taken", (gulong)taken), taken);
  dama_piece_icon_set_side(self->taken_piece, enemy);
  gtk_label_set_text(self->taken_count, count);
  dama_set_accessible_name(GTK_WIDGET(self->taken_count), meaning);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->taken), meaning);
  gtk_widget_set_visible(GTK_WIDGET(self->taken), taken > 0);
}

static void update(DamaPlayerBar *self) {
  const DamaRecord *record = dama_session_get_record(self->session);
  const DamaSessionState *state = dama_session_get_state(self->session);
  const DamaSide side = get_side(self);
  g_autofree char *name = dama_record_player_name(record, side);
  gtk_label_set_text(self->name, name);
  dama_piece_icon_set_side(self->piece, side);
  dama_set_css_class(GTK_WIDGET(self), "to-move",
                     state->live && !state->paused &&
                         dama_record_last(record)->position.turn == side);
  update_taken(self, dama_opponent(side));
  update_clock(self);
}

static void dama_player_bar_class_init(DamaPlayerBarClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/play/player-bar.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaPlayerBar, name);
  gtk_widget_class_bind_template_child(widget_class, DamaPlayerBar, taken);
  gtk_widget_class_bind_template_child(widget_class, DamaPlayerBar, taken_count);
  gtk_widget_class_bind_template_child(widget_class, DamaPlayerBar, clock);
}

static void dama_player_bar_init(DamaPlayerBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->piece = dama_piece_icon_new(DAMA_WHITE, false, PIECE_SIZE);
  self->taken_piece = dama_piece_icon_new(DAMA_BLACK, false, TAKEN_SIZE);
  gtk_box_prepend(GTK_BOX(self), self->piece);
  gtk_box_prepend(self->taken, self->taken_piece);
}

GtkWidget *dama_player_bar_new(DamaSession *session, bool below) {
  DamaPlayerBar *self = g_object_new(DAMA_TYPE_PLAYER_BAR, NULL);
  self->session = session;
  self->below = below;
  g_signal_connect_object(session, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(session, "tick", G_CALLBACK(update_clock), self, G_CONNECT_SWAPPED);
  update(self);
  return GTK_WIDGET(self);
}
