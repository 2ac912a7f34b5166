#include "ui/play/button-row.h"

#include "base/i18n.h"
#include "ui/common/desk-box.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"

static const DamaDetails *details_of(DamaDesk *desk) {
  return dama_game_get_details(dama_desk_get_game(desk));
}

static bool has_person(DamaDesk *desk) {
  return details_of(desk)->mode != DAMA_MODE_WATCH;
}

/* While a game can still be rated, its help is in the menu only. */
static bool has_free_help(DamaDesk *desk) {
  return details_of(desk)->mode == DAMA_MODE_COMPUTER && details_of(desk)->help;
}

static bool takes_back(DamaDesk *desk) {
  return !details_of(desk)->touch_move &&
         (has_free_help(desk) || details_of(desk)->mode == DAMA_MODE_TWO_PLAYERS);
}

static bool has_friend(DamaDesk *desk) {
  return dama_desk_get_far(desk) != NULL;
}

/* A guest's clocks are the host's to stop. */
static bool may_pause(DamaDesk *desk) {
  return !has_friend(desk) || dama_referee_can_pause(dama_desk_get_referee(desk));
}

static bool runs_by_itself(DamaDesk *desk) {
  return (details_of(desk)->base_ms > 0 || !has_person(desk)) && may_pause(desk);
}

/* A board whose pieces are hidden has the button itself. */
static bool shows_pieces(DamaDesk *desk) {
  return !dama_board_model_get_state(dama_desk_get_board(desk))->veiled;
}

static bool is_reviewable(DamaDesk *desk) {
  return dama_game_get_root(dama_desk_get_game(desk))->next && !dama_desk_bars_help(desk);
}

/* A game that was begun here, from a sheet, and has no result yet. */
static bool lacks_moves(DamaDesk *desk) {
  const DamaRecord *record = dama_game_get_record(dama_desk_get_game(desk));
  return details_of(desk)->mode == DAMA_MODE_IMPORTED && !details_of(desk)->sent &&
         dama_record_tag(record, DAMA_TAG_ID) && !dama_record_rest(record);
}

static bool is_whole(DamaDesk *desk) {
  return !lacks_moves(desk);
}

#define AT(stage) (1U << DAMA_STAGE_##stage)
/* An unfinished game that is on Play already can lack only its friend. */
#define DESERTED (1U << 31)

typedef enum { PLAIN, SUGGESTED } Look;

static const struct {
  uint32_t stages;
  const char *label;
  const char *action;
  Look look;
  bool (*wanted)(DamaDesk *desk); /* NULL for always */
  const char *icon;               /* shown above the label */
  const char *full_name;          /* where the label is short for it */
} buttons[] = {
    {AT(PLAYING), N_("Undo"), "win.undo", PLAIN, takes_back, "edit-undo-symbolic"},
    /* Translators: a short button that asks the other player to let a move be taken back */
    {AT(PLAYING), N_("Take Back"), "win.undo", PLAIN, has_friend, "edit-undo-symbolic"},
    {AT(PLAYING), N_("Hint"), "win.hint", PLAIN, has_free_help, "dama-hint-symbolic"},
    {AT(PLAYING), N_("Pause"), "win.pause", PLAIN, runs_by_itself, "media-playback-pause-symbolic"},
    {AT(PLAYING), N_("Draw"), "win.ask-draw", PLAIN, has_person, "dama-draw-symbolic",
     N_("Offer a Draw")},
    {AT(PLAYING), N_("Resign"), "win.ask-resign", PLAIN, has_person, "dama-resign-symbolic"},
    {AT(PAUSED), N_("Resume"), "win.pause", SUGGESTED, shows_pieces},
    {AT(LOOKING_BACK) | AT(TRYING), N_("Back to Game"), "win.last", SUGGESTED},
    {AT(OFFERED), N_("Decline"), "win.decline-draw"},
    {AT(OFFERED), N_("Accept"), "win.accept-draw", SUGGESTED},
    /* Translators: the answers to the coach's warning about a move */
    {AT(WARNED), N_("Play It Anyway"), "win.play-on"},
    {AT(WARNED), N_("Take It Back"), "win.undo", SUGGESTED},
    {AT(FINISHED) | AT(UNFINISHED) | AT(RECORDED) | AT(OPEN), N_("Review Game"), "win.review",
     PLAIN, is_reviewable},
    {AT(FINISHED), N_("Rematch"), "win.rematch", SUGGESTED},
    {AT(UNFINISHED), N_("Continue Game"), "win.continue-game", SUGGESTED},
    {DESERTED, N_("Invite Again"), "win.invite-again", SUGGESTED},
    {AT(OPEN), N_("Play From Here"), "win.play-here", PLAIN, is_whole},
    {AT(OPEN), N_("Enter More Moves"), "win.enter-moves", PLAIN, lacks_moves},
};

#define DAMA_TYPE_BUTTON_ROW (dama_button_row_get_type())
G_DECLARE_FINAL_TYPE(DamaButtonRow, dama_button_row, DAMA, BUTTON_ROW, DamaDeskBox)

struct _DamaButtonRow {
  DamaDeskBox parent_instance;
  bool on_play;
  GtkWidget *made[G_N_ELEMENTS(buttons)]; /* each when it is first wanted */
};

G_DEFINE_FINAL_TYPE(DamaButtonRow, dama_button_row, DAMA_TYPE_DESK_BOX)

static GtkWidget *tile_new(const char *label, const char *icon) {
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2,
                                "valign", GTK_ALIGN_CENTER, NULL);
  gtk_box_append(GTK_BOX(box), gtk_image_new_from_icon_name(icon));
  gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "label", label, "ellipsize",
                                            PANGO_ELLIPSIZE_END, NULL));
  GtkWidget *tile = g_object_new(GTK_TYPE_BUTTON, "child", box, NULL);
  gtk_widget_add_css_class(tile, "tile");
  return tile;
}

static GtkWidget *button_new(size_t index) {
  const char *label = _(buttons[index].label);
  const char *full_name = buttons[index].full_name ? _(buttons[index].full_name) : NULL;
  GtkWidget *button =
      buttons[index].icon ? tile_new(label, buttons[index].icon) : dama_wrapping_button_new(label);
  g_object_set(button, "action-name", buttons[index].action, "hexpand", TRUE, "focus-on-click",
               FALSE, "tooltip-text", full_name, NULL);
  dama_set_accessible_name(button, full_name ? full_name : label);
  dama_set_css_class(button, "suggested-action", buttons[index].look == SUGGESTED);
  return button;
}

static void update(DamaButtonRow *self) {
  DamaDesk *desk = dama_desk_of(self);
  const uint32_t stage = self->on_play && dama_desk_bars_help(desk) && !has_friend(desk)
                             ? DESERTED
                             : 1U << dama_desk_get_stage(desk);
  GtkWidget *before = NULL;
  for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++) {
    const bool wanted =
        (buttons[i].stages & stage) && (!buttons[i].wanted || buttons[i].wanted(desk));
    if (wanted && !self->made[i]) {
      self->made[i] = button_new(i);
      gtk_box_insert_child_after(GTK_BOX(self), self->made[i], before);
    }
    if (self->made[i]) {
      gtk_widget_set_visible(self->made[i], wanted);
      before = self->made[i];
    }
  }
}

static void dama_button_row_class_init(DamaButtonRowClass *klass) {}

static void dama_button_row_init(DamaButtonRow *self) {
  gtk_widget_add_css_class(GTK_WIDGET(self), "button-row");
}

GtkWidget *dama_button_row_new(DamaDesk *desk, bool on_play) {
  DamaButtonRow *self = g_object_new(DAMA_TYPE_BUTTON_ROW, "desk", desk, "spacing", 6, NULL);
  self->on_play = on_play;
  dama_desk_box_follow(self, desk, "settled", G_CALLBACK(update));
  update(self);
  return GTK_WIDGET(self);
}
