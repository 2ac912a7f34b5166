#include "ui/review/verdict-card.h"

#include "base/i18n.h"
#include "ui/common/desk-box.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"

#define DAMA_TYPE_VERDICT_CARD (dama_verdict_card_get_type())
G_DECLARE_FINAL_TYPE(DamaVerdictCard, dama_verdict_card, DAMA, VERDICT_CARD, DamaDeskBox)

struct _DamaVerdictCard {
  DamaDeskBox parent_instance;
  uint32_t ply;

  GtkLabel *judgement, *move, *sentence;
  GtkWidget *sequel, *better;
};

G_DEFINE_FINAL_TYPE(DamaVerdictCard, dama_verdict_card, DAMA_TYPE_DESK_BOX)

static void label_button(GtkWidget *button, const char *text) {
  gtk_label_set_text(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))), text);
  dama_set_accessible_name(button, text);
}

static void explain(DamaVerdictCard *self, const DamaReview *review, uint32_t ply) {
  const DamaVerdict *verdict = dama_review_verdict(review, ply);
  const DamaPosition *before = &dama_review_positions(review)[ply - 1];
  const char *name = dama_judgement_name(verdict->judgement);
  const bool bad = dama_judgement_is_bad(verdict->judgement);
  char text[DAMA_MOVE_TEXT_SIZE];

  g_autofree char *move = g_strconcat(dama_move_format(before, dama_review_move(review, ply), text),
                                      " ", dama_judgement_sign(verdict->judgement), NULL);
  /* Translators: a button that plays the better move; %s is that move, such as e3-e4 */
  g_autofree char *better =
      g_strdup_printf(_("Better: %s"), dama_move_format(before, verdict->best.moves[0], text));
  g_autofree char *sentence = dama_verdict_sentence(verdict, before);
  gtk_label_set_text(self->judgement, name);
  gtk_widget_set_css_classes(GTK_WIDGET(self->judgement),
                             (const char *[]){"mark", dama_judgement_id(verdict->judgement), NULL});
  gtk_label_set_text(self->move, move);
  dama_label_set_sentence(self->sentence, sentence);
  label_button(self->sequel, bad ? _("Show Why") : _("Show the Line"));
  label_button(self->better, better);
  gtk_widget_set_visible(self->sequel, verdict->played.length > 1);
  gtk_widget_set_visible(self->better, bad);

  if (ply != self->ply) {
    g_autofree char *spoken = g_strconcat(name, ". ", sentence, NULL);
    dama_announce(GTK_WIDGET(self), spoken);
  }
}

static void update(DamaVerdictCard *self) {
  DamaGuide *guide = dama_desk_get_guide(dama_desk_of(self));
  const uint32_t ply =
      dama_desk_get_retry(dama_desk_of(self)) ? 0 : dama_guide_get_explained(guide);
  gtk_widget_set_visible(GTK_WIDGET(self), ply > 0);
  if (ply > 0)
    explain(self, dama_guide_get_review(guide), ply);
  self->ply = ply;
}

static void dama_verdict_card_class_init(DamaVerdictCardClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  dama_desk_box_class_set_template(widget_class, "/dama/review/verdict-card.ui");
#define BIND(child) gtk_widget_class_bind_template_child(widget_class, DamaVerdictCard, child)
  BIND(judgement);
  BIND(move);
  BIND(sentence);
  BIND(sequel);
  BIND(better);
#undef BIND
}

static void dama_verdict_card_init(DamaVerdictCard *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *dama_verdict_card_new(DamaDesk *desk) {
  DamaVerdictCard *self = g_object_new(DAMA_TYPE_VERDICT_CARD, "desk", desk, NULL);
  dama_desk_box_follow(self, dama_desk_get_guide(desk), "notify::explained", G_CALLBACK(update));
  dama_desk_box_follow(self, dama_desk_get_guide(desk), "review-changed", G_CALLBACK(update));
  dama_desk_box_follow(self, desk, "notify::retrying", G_CALLBACK(update));
  update(self);
  return GTK_WIDGET(self);
}
