#include "ui/review/retry-card.h"

#include "base/i18n.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"

#define DAMA_TYPE_RETRY_CARD (dama_retry_card_get_type())
G_DECLARE_FINAL_TYPE(DamaRetryCard, dama_retry_card, DAMA, RETRY_CARD, GtkBox)

struct _DamaRetryCard {
  GtkBox parent_instance;
  DamaSession *session;

  GtkLabel *title, *message;
  GtkWidget *buttons, *reveal, *next;
};

G_DEFINE_FINAL_TYPE(DamaRetryCard, dama_retry_card, GTK_TYPE_BOX)

static char *message_text(DamaSession *session) {
  const DamaSessionState *state = dama_session_get_state(session);
  const DamaNode *shown = dama_session_get_shown(session);
  char move[DAMA_MOVE_TEXT_SIZE];
  switch (state->retry) {
  case DAMA_RETRY_ASKING:
    /* Translators: %s is a move, such as e3-e4 */
    return g_strdup_printf(_("%s was played here. Find a better move."),
                           dama_move_format(&shown->position, shown->next->move, move));
  case DAMA_RETRY_JUDGING:
    return g_strdup(_("Thinking…"));
  case DAMA_RETRY_WRONG:
  case DAMA_RETRY_AGAIN:
    return g_strdup(_("There is a better move. Try again."));
  case DAMA_RETRY_SOLVED:
    return g_strdup(_("Well done, that is a good move."));
  case DAMA_RETRY_REVEALED: {
    const DamaLine *best =
        &dama_review_verdict(dama_session_get_review(session), shown->ply + 1)->best;
    return g_strdup_printf(_("The best move is %s."),
                           dama_move_format(&shown->position, best->moves[0], move));
  }
  default:
    return g_strdup_printf(_("Better moves found: %u of %u"), state->retry_found,
                           state->retry_count);
  }
}

static void update(DamaRetryCard *self) {
  const DamaSessionState *state = dama_session_get_state(self->session);
  gtk_widget_set_visible(GTK_WIDGET(self), state->retry != DAMA_RETRY_OFF);
  if (state->retry == DAMA_RETRY_OFF)
    return;

  const bool done = state->retry == DAMA_RETRY_DONE;
  const bool answered = state->retry == DAMA_RETRY_SOLVED || state->retry == DAMA_RETRY_REVEALED;
  g_autofree char *title =
      done ? g_strdup(_("That was the last one"))
           : g_strdup_printf(_("Mistake %u of %u"), state->retry_number, state->retry_count);
  g_autofree char *message = message_text(self->session);
  if (!g_str_equal(message, gtk_label_get_text(self->message)))
    dama_announce(GTK_WIDGET(self), message);
  gtk_label_set_text(self->title, title);
  dama_label_set_sentence(self->message, message);
  gtk_widget_set_visible(self->buttons, !done);
  gtk_widget_set_visible(self->reveal, !answered);
  gtk_button_set_label(GTK_BUTTON(self->next), answered ? _("Next") : _("Skip"));
  dama_set_css_class(self->next, "suggested-action", answered);
}

static void dama_retry_card_class_init(DamaRetryCardClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/review/retry-card.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaRetryCard, title);
  gtk_widget_class_bind_template_child(widget_class, DamaRetryCard, message);
  gtk_widget_class_bind_template_child(widget_class, DamaRetryCard, buttons);
  gtk_widget_class_bind_template_child(widget_class, DamaRetryCard, reveal);
  gtk_widget_class_bind_template_child(widget_class, DamaRetryCard, next);
}

static void dama_retry_card_init(DamaRetryCard *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *dama_retry_card_new(DamaSession *session) {
  DamaRetryCard *self = g_object_new(DAMA_TYPE_RETRY_CARD, NULL);
  self->session = session;
  g_signal_connect_object(session, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  update(self);
  return GTK_WIDGET(self);
}
