#include "ui/review/guide-card.h"

#include "base/i18n.h"
#include "session/board/commands.h"
#include "ui/common/desk-box.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"
#include "ui/review/guide-text.h"
#include "ui/review/highlights.h"

#define DAMA_TYPE_GUIDE_CARD (dama_guide_card_get_type())
G_DECLARE_FINAL_TYPE(DamaGuideCard, dama_guide_card, DAMA, GUIDE_CARD, DamaDeskBox)

struct _DamaGuideCard {
  DamaDeskBox parent_instance;
  DamaWalkPage page;
  char *spoken;

  GtkLabel *title, *move, *count, *body;
  GtkWidget *back, *keep, *more, *progress, *outdated, *practise;
  AdwBin *highlights;
  GtkWidget *sequel, *better, *hint, *reveal, *cancel, *next;
};

G_DEFINE_FINAL_TYPE(DamaGuideCard, dama_guide_card, DAMA_TYPE_DESK_BOX)

/* A NULL `text` hides the button. Its words give way, so that no language widens the card. */
static void offer(GtkWidget *button, const char *text) {
  gtk_widget_set_visible(button, text != NULL);
  if (!text)
    return;
  gtk_button_set_label(GTK_BUTTON(button), text);
  gtk_label_set_ellipsize(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))), PANGO_ELLIPSIZE_END);
}

static void show_text(DamaGuideCard *self) {
  g_auto(DamaGuideText) text = dama_guide_text(dama_desk_of(self));
  const char *marked[] = {"mark", dama_judgement_id(text.tone), NULL};
  gtk_label_set_text(self->title, text.title);
  gtk_widget_set_css_classes(GTK_WIDGET(self->title), marked);
  gtk_label_set_text(self->move, text.move ? text.move : "");
  dama_label_set_sentence(self->body, text.body ? text.body : "");

  g_autofree char *spoken = g_strdup_printf("%s %s. %s", text.title, gtk_label_get_text(self->move),
                                            gtk_label_get_text(self->body));
  /* The board itself tells of the plain moves. */
  const bool plain =
      self->page == DAMA_WALK_MOVE && !dama_desk_get_retry(dama_desk_of(self)) &&
      !dama_explainer_get_verdict(dama_walk_get_explainer(dama_desk_get_walk(dama_desk_of(self))));
  if (!plain && g_strcmp0(spoken, self->spoken) != 0)
    dama_announce(GTK_WIDGET(self), spoken);
  g_free(self->spoken);
  self->spoken = g_steal_pointer(&spoken);
}

static void show_header(DamaGuideCard *self, const DamaWalkState *state) {
  DamaDesk *desk = dama_desk_of(self);
  const bool keeps =
      dama_desk_can(desk, DAMA_COMMAND_KEEP) && state->page == DAMA_WALK_MOVE &&
      !dama_explainer_is_presenting(dama_walk_get_explainer(dama_desk_get_walk(desk)));
  /* Translators: which of the review's moments this is */
  g_autofree char *count = g_strdup_printf(_("%u of %u"), state->stop, state->stops);
  gtk_label_set_text(self->count, count);
  gtk_widget_set_visible(GTK_WIDGET(self->count), state->stop > 0 && !keeps);
  offer(self->keep, keeps ? _("Keep Line") : NULL);
  gtk_widget_set_visible(self->back, state->page >= DAMA_WALK_MOVE);
  gtk_widget_set_visible(self->more,
                         state->page == DAMA_WALK_SUMMARY || state->page == DAMA_WALK_END);
}

static void offer_lines(DamaGuideCard *self, const DamaWalkState *state) {
  DamaDesk *desk = dama_desk_of(self);
  const DamaVerdict *verdict =
      state->page == DAMA_WALK_MOVE && !dama_desk_get_retry(desk)
          ? dama_explainer_get_verdict(dama_walk_get_explainer(dama_desk_get_walk(desk)))
          : NULL;
  const bool bad = verdict && dama_judgement_is_bad(verdict->judgement);
  g_autofree char *better = NULL;
  if (bad) {
    const DamaReview *review = dama_guide_get_review(dama_desk_get_guide(desk));
    const uint32_t ply = dama_explainer_get_ply(dama_walk_get_explainer(dama_desk_get_walk(desk)));
    char move[DAMA_MOVE_TEXT_SIZE];
    dama_move_format(&dama_review_positions(review)[ply - 1], verdict->best.moves[0], move);
    /* Translators: a button that plays the better move; %s is that move, such as e3-e4 */
    better = g_strdup_printf(_("Better: %s"), move);
  }
  const char *sequel = bad ? _("Show Why") : _("Show the Line");
  offer(self->sequel, verdict && verdict->played.length > 1 ? sequel : NULL);
  offer(self->better, better);
}

static void offer_puzzles(DamaGuideCard *self, const DamaWalkState *state) {
  if (!state->overview.has_practice ||
      (state->page != DAMA_WALK_SUMMARY && state->page != DAMA_WALK_END)) {
    offer(self->practise, NULL);
    return;
  }
  /* Translators: a button that opens puzzles; %s is their theme */
  g_autofree char *text = g_strdup_printf(_("Practise: %s"), dama_theme_title(state->theme));
  offer(self->practise, text);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(self->practise), "s",
                                   dama_theme_word(state->theme));
  dama_set_css_class(self->practise, "suggested-action", state->page == DAMA_WALK_END);
}

static void show_buttons(DamaGuideCard *self, const DamaWalkState *state) {
  const bool asking = dama_desk_can(dama_desk_of(self), DAMA_COMMAND_REVEAL);
  const bool waiting = state->page == DAMA_WALK_WAITING;
  offer_lines(self, state);
  offer_puzzles(self, state);
  offer(self->hint, asking ? _("Hint") : NULL);
  offer(self->reveal, asking ? _("Show Solution") : NULL);
  gtk_widget_set_visible(self->progress, waiting);
  gtk_widget_set_visible(self->cancel, waiting);
  gtk_widget_set_visible(self->next, !waiting);
  gtk_button_set_label(GTK_BUTTON(self->next), state->page == DAMA_WALK_END ? _("Done")
                                               : asking                     ? _("Skip")
                                                                            : _("Next"));
  const bool practises = gtk_widget_get_visible(self->practise);
  gtk_widget_set_hexpand(self->next, !asking && !practises &&
                                         !gtk_widget_get_visible(self->sequel) &&
                                         !gtk_widget_get_visible(self->better));
  dama_set_css_class(self->next, "suggested-action",
                     !asking && !(practises && state->page == DAMA_WALK_END));
}

static void show_summary(DamaGuideCard *self, bool shown) {
  DamaDesk *desk = dama_desk_of(self);
  if (!shown || !adw_bin_get_child(self->highlights))
    adw_bin_set_child(self->highlights, shown ? dama_highlights_new(desk) : NULL);
  gtk_widget_set_visible(self->outdated,
                         shown && dama_guide_is_outdated(dama_desk_get_guide(desk)));
  dama_set_css_class(GTK_WIDGET(self), "summary", shown);
}

/* Enter then walks through the whole review. */
static void focus_summary(DamaGuideCard *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  if (self->page == DAMA_WALK_SUMMARY && gtk_widget_get_mapped(widget) &&
      !GTK_IS_EDITABLE(gtk_root_get_focus(gtk_widget_get_root(widget))))
    gtk_widget_grab_focus(self->next);
}

static void update(DamaGuideCard *self) {
  const DamaWalkState *state = dama_walk_get_state(dama_desk_get_walk(dama_desk_of(self)));
  const bool opens = self->page <= DAMA_WALK_WAITING && state->page == DAMA_WALK_SUMMARY;
  self->page = state->page;
  gtk_widget_set_visible(GTK_WIDGET(self), state->page != DAMA_WALK_CLOSED);
  if (state->page == DAMA_WALK_CLOSED) {
    g_clear_pointer(&self->spoken, g_free);
    show_summary(self, false);
    return;
  }
  GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(self));
  g_autoptr(GtkWidget) focus = NULL;
  if (root)
    g_set_object(&focus, gtk_root_get_focus(root));
  const bool had_focus = focus && gtk_widget_is_ancestor(focus, GTK_WIDGET(self));
  show_text(self);
  show_summary(self, state->page == DAMA_WALK_SUMMARY);
  show_header(self, state);
  show_buttons(self, state);
  if (had_focus && !gtk_widget_get_mapped(focus))
    gtk_widget_grab_focus(self->next);
  else if (opens)
    focus_summary(self);
}

static void finalize(GObject *object) {
  g_free(DAMA_GUIDE_CARD(object)->spoken);
  G_OBJECT_CLASS(dama_guide_card_parent_class)->finalize(object);
}

static void dama_guide_card_class_init(DamaGuideCardClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = finalize;
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/review/guide-card.ui");
#define BIND(child) gtk_widget_class_bind_template_child(widget_class, DamaGuideCard, child)
  BIND(title);
  BIND(move);
  BIND(count);
  BIND(body);
  BIND(back);
  BIND(keep);
  BIND(more);
  BIND(progress);
  BIND(outdated);
  BIND(practise);
  BIND(highlights);
  BIND(sequel);
  BIND(better);
  BIND(hint);
  BIND(reveal);
  BIND(cancel);
  BIND(next);
#undef BIND
}

static void dama_guide_card_init(DamaGuideCard *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_box_append(GTK_BOX(self->outdated), dama_outdated_note_new());
  gtk_widget_set_direction(GTK_WIDGET(self->move), GTK_TEXT_DIR_LTR);
}

GtkWidget *dama_guide_card_new(DamaDesk *desk) {
  DamaGuideCard *self = g_object_new(DAMA_TYPE_GUIDE_CARD, "desk", desk, NULL);
  dama_desk_box_follow(self, dama_desk_get_walk(desk), "changed", G_CALLBACK(update));
  dama_desk_box_follow(self, dama_desk_get_walk(desk), "notify::retry", G_CALLBACK(update));
  g_signal_connect_after(self, "map", G_CALLBACK(focus_summary), NULL);
  update(self);
  return GTK_WIDGET(self);
}
