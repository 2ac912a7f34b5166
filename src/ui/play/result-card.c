#include "ui/play/result-card.h"

#include "base/i18n.h"
#include "session/library/questions.h"
#include "ui/common/desk-box.h"
#include "ui/common/figures.h"
#include "ui/compat/compat.h"
#include "ui/play/game-choices.h"
#include "ui/play/status-text.h"

#define DAMA_TYPE_RESULT_CARD (dama_result_card_get_type())
G_DECLARE_FINAL_TYPE(DamaResultCard, dama_result_card, DAMA, RESULT_CARD, DamaDeskBox)

struct _DamaResultCard {
  DamaDeskBox parent_instance;
  GCancellable *asking;

  GtkImage *emblem;
  GtkLabel *title, *reason, *figure, *tally, *offer_text;
  GtkWidget *undo, *offer, *step_up;
};

G_DEFINE_FINAL_TYPE(DamaResultCard, dama_result_card, DAMA_TYPE_DESK_BOX)

static const DamaDetails *details_of(DamaResultCard *self) {
  return dama_game_get_details(dama_desk_get_game(dama_desk_of(self)));
}

static void show_line(GtkLabel *label, const char *text) {
  gtk_label_set_text(label, text);
  gtk_widget_set_visible(GTK_WIDGET(label), *text != '\0');
}

static char *rating_text(const DamaStanding *standing) {
  const int32_t change = standing->rating_after - standing->rating_before;
  if (change == 0)
    return g_strdup_printf(_("Your rating stays at %d"), standing->rating_after);
  /* Translators: the new rating, and by how much it changed */
  return change > 0 ? g_strdup_printf(_("Rating %d, up %d"), standing->rating_after, change)
                    : g_strdup_printf(_("Rating %d, down %d"), standing->rating_after, -change);
}

/* NULL where it would only repeat what the card says. */
static char *tally_text(DamaResultCard *self, DamaTally for_white) {
  const DamaRecord *record = dama_game_get_record(dama_desk_get_game(dama_desk_of(self)));
  const DamaScore evening = dama_record_score(record);
  const DamaDetails *details = details_of(self);
  if (details->mode == DAMA_MODE_COMPUTER) {
    const DamaTally for_black = {
        .wins = for_white.losses, .draws = for_white.draws, .losses = for_white.wins};
    g_autofree char *own = dama_tally_text(details->own_side == DAMA_WHITE ? for_white : for_black);
    /* Translators: %s is such as "3 won, 1 drawn, 2 lost" */
    return dama_tally_games(for_white) ? g_strdup_printf(_("Against this opponent: %s"), own)
                                       : NULL;
  }
  if (dama_tally_games(for_white) <= evening.wins[0] + evening.wins[1] + evening.draws)
    return NULL;
  g_autofree char *score = dama_score_line(
      record, (DamaScore){{for_white.wins, for_white.losses}, for_white.draws}, NULL);
  /* Translators: %s is the score of all games between two people, such as "Ayşe 5 – 3 Nour" */
  return g_strdup_printf(_("All their games: %s"), score);
}

/* If the library cannot tell, the window says so elsewhere. */
static void on_standing(GObject *library, GAsyncResult *result, void *data) {
  DamaStanding standing;
  if (!dama_library_standing_finish(DAMA_LIBRARY(library), result, &standing, NULL))
    return;
  DamaResultCard *self = data;
  g_autofree char *tally = tally_text(self, standing.tally);
  if (tally)
    show_line(self->tally, tally);
  if (standing.rated) {
    g_autofree char *rating = rating_text(&standing);
    show_line(self->figure, rating);
    gtk_widget_remove_css_class(GTK_WIDGET(self->figure), "plain");
  }
}

static void show_figure(DamaResultCard *self, DamaGame *game) {
  const DamaRecord *record = dama_game_get_record(game);
  if (dama_mode_is_between_people(details_of(self)->mode)) {
    g_autofree char *spoken = NULL;
    g_autofree char *score = dama_score_line(record, dama_record_score(record), &spoken);
    show_line(self->figure, score);
    dama_set_accessible_name(GTK_WIDGET(self->figure), spoken);
  } else if (dama_standing_text(game)) {
    show_line(self->figure, dama_standing_text(game));
    gtk_widget_add_css_class(GTK_WIDGET(self->figure), "plain");
  }
}

/* A resignation is one click, and may have been a slip. */
static void update_undo(DamaResultCard *self) {
  DamaReferee *referee = dama_desk_get_referee(dama_desk_of(self));
  bool possible = false;
  for (DamaSide side = DAMA_WHITE; referee && side <= DAMA_BLACK; side++)
    possible |= dama_desk_is_seated(dama_desk_of(self), side) &&
                dama_referee_can_offer(referee, side, DAMA_OFFER_TAKE_BACK);
  gtk_widget_set_visible(self->undo,
                         possible && details_of(self)->ending == DAMA_ENDING_RESIGNATION);
}

/* Rematch accepts the friend's offer. */
static void update_offer(DamaResultCard *self) {
  g_autofree char *text = dama_offer_text(dama_desk_of(self));
  if (text && !gtk_widget_get_visible(self->offer))
    dama_announce(GTK_WIDGET(self), text);
  gtk_label_set_text(self->offer_text, text ? text : "");
  gtk_widget_set_visible(self->offer, text != NULL);
}

static void dispose(GObject *object) {
  dama_cancellable_clear(&DAMA_RESULT_CARD(object)->asking);
  G_OBJECT_CLASS(dama_result_card_parent_class)->dispose(object);
}

static void dama_result_card_class_init(DamaResultCardClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/play/result-card.ui");
#define BIND(child) gtk_widget_class_bind_template_child(widget_class, DamaResultCard, child)
  BIND(emblem);
  BIND(title);
  BIND(reason);
  BIND(figure);
  BIND(tally);
  BIND(undo);
  BIND(offer);
  BIND(offer_text);
  BIND(step_up);
#undef BIND
}

static void dama_result_card_init(DamaResultCard *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *dama_result_card_new(const DamaServices *services, DamaDesk *desk) {
  static const struct {
    const char *style, *icon;
  } looks[] = {
      [DAMA_FORTUNE_WIN] = {"won", "dama-trophy-symbolic"},
      [DAMA_FORTUNE_LOSS] = {"lost", "dama-resign-symbolic"},
      [DAMA_FORTUNE_DRAW] = {"drawn", "dama-draw-symbolic"},
  };
  DamaResultCard *self = g_object_new(DAMA_TYPE_RESULT_CARD, "desk", desk, NULL);
  DamaGame *game = dama_desk_get_game(desk);
  const DamaFortune fortune = dama_fortune_of(desk);
  g_auto(DamaStatusText) status = dama_status_text(desk);
  gtk_widget_add_css_class(GTK_WIDGET(self), looks[fortune].style);
  gtk_image_set_from_icon_name(self->emblem, looks[fortune].icon);
  gtk_label_set_text(self->title, status.title);
  gtk_label_set_text(self->reason, status.detail);
  show_figure(self, game);

  DamaGameChoices stronger = dama_game_choices_load(services->settings);
  gtk_widget_set_visible(self->step_up,
                         fortune == DAMA_FORTUNE_WIN &&
                             dama_game_choices_step_up(&stronger, dama_game_get_details(game)));
  dama_desk_box_follow(self, desk, "settled", G_CALLBACK(update_undo));
  dama_desk_box_follow(self, desk, "settled", G_CALLBACK(update_offer));
  update_undo(self);
  update_offer(self);
  dama_library_standing_async(services->library, dama_game_get_ref(game),
                              dama_cancellable_renew(&self->asking), on_standing, self);
  return GTK_WIDGET(self);
}
