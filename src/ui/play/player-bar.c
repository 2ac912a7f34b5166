#include "ui/play/player-bar.h"

#include "base/i18n.h"
#include "engine/levels.h"
#include "session/game/clocks.h"
#include "ui/board/diagram.h"
#include "ui/common/desk-box.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"
#include "ui/play/status-text.h"

enum { PIECE_SIZE = 26, TAKEN_SIZE = 16 };

#define DAMA_TYPE_PLAYER_BAR (dama_player_bar_get_type())
G_DECLARE_FINAL_TYPE(DamaPlayerBar, dama_player_bar, DAMA, PLAYER_BAR, DamaDeskBox)

struct _DamaPlayerBar {
  DamaDeskBox parent_instance;
  bool below;
  GtkWidget *piece, *taken_piece;

  GtkBox *taken;
  GtkLabel *name, *taken_count, *points, *clock;
  GtkWidget *presence; /* NULL until a friend first plays this side */
};

G_DEFINE_FINAL_TYPE(DamaPlayerBar, dama_player_bar, DAMA_TYPE_DESK_BOX)

static DamaSide get_side(DamaPlayerBar *self) {
  const DamaSide bottom = dama_board_model_get_bottom(dama_desk_get_board(dama_desk_of(self)));
  return self->below ? bottom : dama_opponent(bottom);
}

static void update_clock(DamaPlayerBar *self) {
  const int64_t left_ms = dama_desk_get_clock(dama_desk_of(self), get_side(self));
  gtk_widget_set_visible(GTK_WIDGET(self->clock), left_ms != DAMA_NO_CLOCK);
  if (left_ms == DAMA_NO_CLOCK)
    return;
  g_autofree char *text = dama_clock_format(left_ms);
  gtk_label_set_text(self->clock, text);
  dama_set_css_class(GTK_WIDGET(self->clock), "low", left_ms < DAMA_CLOCK_LOW_MS);
}

static void update_taken(DamaPlayerBar *self, DamaSide enemy) {
  const DamaNode *root = dama_game_get_root(dama_desk_get_game(dama_desk_of(self)));
  const int32_t taken = dama_count(root->position.pieces[enemy]) -
                        dama_count(dama_desk_get_shown(dama_desk_of(self))->position.pieces[enemy]);
  g_autofree char *count = g_strdup_printf("%d", taken);
  g_autofree char *meaning =
      g_strdup_printf(ngettext("%d piece taken", "%d pieces taken", (gulong)taken), taken);
  dama_piece_icon_set_side(self->taken_piece, enemy);
  gtk_label_set_text(self->taken_count, count);
  dama_set_accessible_name(GTK_WIDGET(self->taken_count), meaning);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->taken), meaning);
  gtk_widget_set_visible(GTK_WIDGET(self->taken), taken > 0);
}

static void add_presence(DamaPlayerBar *self) {
  self->presence = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "halign",
                                GTK_ALIGN_START, "valign", GTK_ALIGN_CENTER, "css-classes",
                                (const char *[]){"presence", "caption-heading", NULL}, NULL);
  gtk_box_insert_child_after(GTK_BOX(self), self->presence, GTK_WIDGET(self->name));
}

static void update_presence(DamaPlayerBar *self) {
  static const char *const words[] = {
      /* Translators: beside the name of a friend who plays over the network */
      [DAMA_PRESENCE_HERE] = N_("Connected"),
      [DAMA_PRESENCE_AWAITED] = N_("Not here yet"),
      [DAMA_PRESENCE_AWAY] = N_("Away"),
  };
  DamaDesk *desk = dama_desk_of(self);
  DamaPlayer *far = dama_desk_is_seated(desk, get_side(self)) ? NULL : dama_desk_get_far(desk);
  if (far && !self->presence)
    add_presence(self);
  if (self->presence)
    gtk_widget_set_visible(self->presence, far != NULL);
  /* The last of the three that shows keeps the clock at the far end. */
  const bool taken = gtk_widget_get_visible(GTK_WIDGET(self->taken));
  gtk_widget_set_hexpand(GTK_WIDGET(self->name), !taken && !far);
  if (!far)
    return;
  const DamaPresence presence = dama_player_get_presence(far);
  gtk_label_set_text(GTK_LABEL(self->presence), _(words[presence]));
  gtk_widget_set_hexpand(self->presence, !taken);
  dama_set_css_class(self->presence, "here", presence == DAMA_PRESENCE_HERE);
  dama_set_css_class(self->presence, "away", presence == DAMA_PRESENCE_AWAY);
}

static void update_points(DamaPlayerBar *self, const DamaRecord *record, const char *name) {
  const DamaScore score = dama_record_score(record);
  const bool shown = dama_mode_is_between_people(
                         dama_game_get_details(dama_desk_get_game(dama_desk_of(self)))->mode) &&
                     score.wins[DAMA_WHITE] + score.wins[DAMA_BLACK] + score.draws > 0;
  gtk_widget_set_visible(GTK_WIDGET(self->points), shown);
  if (!shown)
    return;
  g_autofree char *points = dama_points_of(score, get_side(self));
  /* Translators: a person's name, and their points in this evening's games, such as 2½ */
  g_autofree char *meaning = g_strdup_printf(_("Score of %s: %s"), name, points);
  gtk_label_set_text(self->points, points);
  dama_set_accessible_name(GTK_WIDGET(self->points), meaning);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->points), meaning);
}

/* The steps below level 1 go by the names that New Game gives them. */
static char *name_of(DamaGame *game, DamaSide side) {
  static const char *const steps[DAMA_BEGINNER_STEPS] = {
      /* Translators: the three weakest opponents, as named in New Game */
      N_("Computer, first game"), N_("Computer, learner"), N_("Computer, novice")};
  const DamaElo elo = dama_game_get_details(game)->elos[side];
  for (uint32_t step = 0; elo.given && step < DAMA_BEGINNER_STEPS; step++)
    if (elo.rating == dama_beginner_rating(step))
      return g_strdup(_(steps[step]));
  return dama_record_player_name(dama_game_get_record(game), side);
}

static void update(DamaPlayerBar *self) {
  DamaDesk *desk = dama_desk_of(self);
  const DamaRecord *record = dama_game_get_record(dama_desk_get_game(desk));
  const DamaSide side = get_side(self);
  g_autofree char *name = name_of(dama_desk_get_game(desk), side);
  gtk_label_set_text(self->name, name);
  dama_piece_icon_set_side(self->piece, side);
  dama_set_css_class(GTK_WIDGET(self), "to-move",
                     dama_desk_is_live(desk) &&
                         !dama_referee_is_paused(dama_desk_get_referee(desk)) &&
                         dama_record_last(record)->position.turn == side);
  update_taken(self, dama_opponent(side));
  update_presence(self);
  update_points(self, record, name);
  update_clock(self);
}

static void dama_player_bar_class_init(DamaPlayerBarClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/play/player-bar.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaPlayerBar, name);
  gtk_widget_class_bind_template_child(widget_class, DamaPlayerBar, taken);
  gtk_widget_class_bind_template_child(widget_class, DamaPlayerBar, taken_count);
  gtk_widget_class_bind_template_child(widget_class, DamaPlayerBar, clock);
  gtk_widget_class_bind_template_child(widget_class, DamaPlayerBar, points);
}

static void dama_player_bar_init(DamaPlayerBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->piece = dama_piece_icon_new(DAMA_WHITE, false, PIECE_SIZE);
  self->taken_piece = dama_piece_icon_new(DAMA_BLACK, false, TAKEN_SIZE);
  gtk_box_prepend(GTK_BOX(self), self->piece);
  gtk_box_prepend(self->taken, self->taken_piece);
}

GtkWidget *dama_player_bar_new(DamaDesk *desk, bool below) {
  DamaPlayerBar *self = g_object_new(DAMA_TYPE_PLAYER_BAR, "desk", desk, NULL);
  self->below = below;
  dama_desk_box_follow(self, dama_desk_get_analysis(desk), "moved", G_CALLBACK(update));
  dama_desk_box_follow(self, dama_desk_get_analysis(desk), "tree-changed", G_CALLBACK(update));
  dama_desk_box_follow(self, desk, "notify::stage", G_CALLBACK(update));
  dama_desk_box_follow(self, desk, "settled", G_CALLBACK(update_presence));
  dama_desk_box_follow(self, desk, "notify::bottom", G_CALLBACK(update));
  dama_desk_box_follow(self, desk, "notify::white-clock", G_CALLBACK(update_clock));
  dama_desk_box_follow(self, desk, "notify::black-clock", G_CALLBACK(update_clock));
  update(self);
  return GTK_WIDGET(self);
}
