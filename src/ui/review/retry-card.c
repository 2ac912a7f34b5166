#include "ui/review/retry-card.h"

#include "base/i18n.h"
#include "ui/common/desk-box.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"

#define DAMA_TYPE_RETRY_CARD (dama_retry_card_get_type())
G_DECLARE_FINAL_TYPE(DamaRetryCard, dama_retry_card, DAMA, RETRY_CARD, DamaDeskBox)

struct _DamaRetryCard {
  DamaDeskBox parent_instance;

  GtkLabel *title, *message;
  GtkWidget *buttons, *reveal, *next;
};

G_DEFINE_FINAL_TYPE(DamaRetryCard, dama_retry_card, DAMA_TYPE_DESK_BOX)

static char *message_text(const DamaRetryState *state) {
  char move[DAMA_MOVE_TEXT_SIZE];
  switch (state->stage) {
  case DAMA_RETRY_ASKING:
    /* Translators: %s is a move, such as e3-e4 */
    return g_strdup_printf(_("%s was played here. Find a better move."),
                           dama_move_format(&state->position, state->played, move));
  case DAMA_RETRY_JUDGING:
    return g_strdup(_("Thinking…"));
  case DAMA_RETRY_WRONG:
    return g_strdup(_("There is a better move. Try again."));
  case DAMA_RETRY_SOLVED:
    return g_strdup(_("Well done, that is a good move."));
  case DAMA_RETRY_REVEALED:
    return g_strdup_printf(_("The best move is %s."),
                           dama_move_format(&state->position, state->best, move));
  default:
    return g_strdup_printf(_("Better moves found: %u of %u"), state->found, state->count);
  }
}

static void update(DamaRetryCard *self, GParamSpec *spec, DamaRetry *retry) {
  const DamaRetryState *state = dama_retry_get_state(retry);
  const bool done = state->stage == DAMA_RETRY_DONE;
  const bool answered = state->stage == DAMA_RETRY_SOLVED || state->stage == DAMA_RETRY_REVEALED;
  g_autofree char *title =
      done ? g_strdup(_("That was the last one"))
           : g_strdup_printf(_("Mistake %u of %u"), state->number, state->count);
  g_autofree char *message = message_text(state);
  if (!g_str_equal(message, gtk_label_get_text(self->message)))
    dama_announce(GTK_WIDGET(self), message);
  gtk_label_set_text(self->title, title);
  dama_label_set_sentence(self->message, message);
  gtk_widget_set_visible(self->buttons, !done);
  gtk_widget_set_visible(self->reveal, !answered);
  gtk_button_set_label(GTK_BUTTON(self->next), answered ? _("Next") : _("Skip"));
  dama_set_css_class(self->next, "suggested-action", answered);
}

static void on_retry(DamaRetryCard *self) {
  DamaRetry *retry = dama_desk_get_retry(dama_desk_of(self));
  if (!retry)
    return;
  dama_desk_box_follow(self, retry, "notify::stage", G_CALLBACK(update));
  update(self, NULL, retry);
}

static void dama_retry_card_class_init(DamaRetryCardClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  dama_desk_box_class_set_template(widget_class, "/dama/review/retry-card.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaRetryCard, title);
  gtk_widget_class_bind_template_child(widget_class, DamaRetryCard, message);
  gtk_widget_class_bind_template_child(widget_class, DamaRetryCard, buttons);
  gtk_widget_class_bind_template_child(widget_class, DamaRetryCard, reveal);
  gtk_widget_class_bind_template_child(widget_class, DamaRetryCard, next);
}

static void dama_retry_card_init(DamaRetryCard *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *dama_retry_card_new(DamaDesk *desk) {
  DamaRetryCard *self = g_object_new(DAMA_TYPE_RETRY_CARD, "desk", desk, NULL);
  dama_desk_box_follow(self, desk, "notify::retry", G_CALLBACK(on_retry));
  g_object_bind_property(desk, "retrying", self, "visible", G_BINDING_SYNC_CREATE);
  return GTK_WIDGET(self);
}
