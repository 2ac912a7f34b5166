#include "ui/play/status-card.h"

#include "ui/common/desk-box.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"
#include "ui/play/status-text.h"

#define DAMA_TYPE_STATUS_CARD (dama_status_card_get_type())
G_DECLARE_FINAL_TYPE(DamaStatusCard, dama_status_card, DAMA, STATUS_CARD, DamaDeskBox)

struct _DamaStatusCard {
  DamaDeskBox parent_instance;

  GtkLabel *title, *detail;
  GtkWidget *offer_draw, *resign;
};

G_DEFINE_FINAL_TYPE(DamaStatusCard, dama_status_card, DAMA_TYPE_DESK_BOX)

static void announce(DamaStatusCard *self) {
  const DamaStatusText status = dama_status_text(dama_desk_of(self));
  g_autofree char *text = g_strconcat(status.title, ". ", status.detail, NULL);
  dama_announce(GTK_WIDGET(self), text);
}

static void update(DamaStatusCard *self) {
  DamaDesk *desk = dama_desk_of(self);
  const DamaStatusText status = dama_status_text(desk);
  const bool seated =
      dama_desk_is_seated(desk, DAMA_WHITE) || dama_desk_is_seated(desk, DAMA_BLACK);
  gtk_label_set_text(self->title, status.title);
  gtk_label_set_text(self->detail, status.detail);
  gtk_widget_set_visible(self->offer_draw, seated);
  gtk_widget_set_visible(self->resign, seated);
}

static void on_stage(DamaStatusCard *self) {
  const DamaStage stage = dama_desk_get_stage(dama_desk_of(self));
  update(self);
  dama_set_css_class(GTK_WIDGET(self), "news",
                     stage == DAMA_STAGE_OFFERED || stage == DAMA_STAGE_FINISHED);
  if (stage == DAMA_STAGE_OFFERED || stage == DAMA_STAGE_TRYING)
    announce(self);
}

static void dama_status_card_class_init(DamaStatusCardClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  dama_desk_box_class_set_template(widget_class, "/dama/play/status-card.ui");
#define BIND(child) gtk_widget_class_bind_template_child(widget_class, DamaStatusCard, child)
  BIND(title);
  BIND(detail);
  BIND(offer_draw);
  BIND(resign);
#undef BIND
}

static void dama_status_card_init(DamaStatusCard *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *dama_status_card_new(DamaDesk *desk) {
  DamaStatusCard *self = g_object_new(DAMA_TYPE_STATUS_CARD, "desk", desk, NULL);
  dama_desk_box_follow(self, dama_desk_get_analysis(desk), "moved", G_CALLBACK(update));
  dama_desk_box_follow(self, dama_desk_get_analysis(desk), "tree-changed", G_CALLBACK(update));
  dama_desk_box_follow(self, desk, "notify::stage", G_CALLBACK(on_stage));
  dama_desk_box_follow(self, desk, "ended", G_CALLBACK(announce));
  g_object_bind_property(desk, "guiding", self, "visible",
                         G_BINDING_SYNC_CREATE | G_BINDING_INVERT_BOOLEAN);
  on_stage(self);
  return GTK_WIDGET(self);
}
