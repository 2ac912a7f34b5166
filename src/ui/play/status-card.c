#include "ui/play/status-card.h"

#include "ui/common/desk-box.h"
#include "ui/common/toast.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"
#include "ui/play/status-text.h"

#define DAMA_TYPE_STATUS_CARD (dama_status_card_get_type())
G_DECLARE_FINAL_TYPE(DamaStatusCard, dama_status_card, DAMA, STATUS_CARD, DamaDeskBox)

struct _DamaStatusCard {
  DamaDeskBox parent_instance;
  GtkLabel *title, *detail;
};

G_DEFINE_FINAL_TYPE(DamaStatusCard, dama_status_card, DAMA_TYPE_DESK_BOX)

static void update(DamaStatusCard *self) {
  DamaDesk *desk = dama_desk_of(self);
  const DamaStage stage = dama_desk_get_stage(desk);
  const bool praised = stage == DAMA_STAGE_PLAYING && dama_desk_get_advice(desk);
  const bool news = praised || stage == DAMA_STAGE_OFFERED || stage == DAMA_STAGE_WARNED ||
                    stage == DAMA_STAGE_TRYING || stage == DAMA_STAGE_PAUSED;
  g_auto(DamaStatusText) status = dama_status_text(desk);
  if (news && !g_str_equal(status.title, gtk_label_get_text(self->title))) {
    g_autofree char *spoken = g_strconcat(status.title, ". ", status.detail, NULL);
    dama_announce(GTK_WIDGET(self), spoken);
    if (stage == DAMA_STAGE_OFFERED)
      dama_toast_make_way(GTK_WIDGET(self));
  }
  if (!g_str_equal(status.title, gtk_label_get_text(self->title)))
    gtk_label_set_text(self->title, status.title);
  if (!g_str_equal(status.detail, gtk_label_get_text(self->detail)))
    dama_label_set_sentence(self->detail, status.detail);
  dama_set_css_class(GTK_WIDGET(self), "news", stage == DAMA_STAGE_OFFERED);
  dama_set_css_class(GTK_WIDGET(self), "warned", stage == DAMA_STAGE_WARNED);
  dama_set_css_class(GTK_WIDGET(self), "praised", praised);
}

static void dama_status_card_class_init(DamaStatusCardClass *klass) {}

static GtkLabel *add_line(DamaStatusCard *self, const char *style) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                  PANGO_WRAP_WORD_CHAR, NULL);
  gtk_widget_add_css_class(label, style);
  gtk_box_append(GTK_BOX(self), label);
  return GTK_LABEL(label);
}

static void dama_status_card_init(DamaStatusCard *self) {
  gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
  gtk_widget_add_css_class(GTK_WIDGET(self), "status");
  self->title = add_line(self, "title-3");
  self->detail = add_line(self, "detail");
}

GtkWidget *dama_status_card_new(DamaDesk *desk) {
  DamaStatusCard *self = g_object_new(DAMA_TYPE_STATUS_CARD, "desk", desk, NULL);
  dama_desk_box_follow(self, desk, "settled", G_CALLBACK(update));
  update(self);
  return GTK_WIDGET(self);
}
