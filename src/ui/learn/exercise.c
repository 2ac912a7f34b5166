#include "ui/learn/exercise.h"

#include "base/i18n.h"
#include "ui/board/board.h"
#include "ui/common/board-layout.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"

/* By the bits of DamaCoachOffer. */
static const struct {
  const char *label;
  const char *action;
} offers[] = {
    {N_("Hint"), "exercise.hint"},
    {N_("Solution"), "exercise.reveal"},
    {N_("Skip"), "exercise.go-on"},
    {N_("Analyse"), "exercise.analyse"},
    {N_("Play a Game"), "exercise.first-game"},
    {N_("Back to the Game"), "exercise.return"},
    /* Translators: starts another run of puzzles that get harder. */
    {N_("New Streak"), "exercise.go-on"},
    {N_("Continue"), "exercise.go-on"},
};

G_DECLARE_FINAL_TYPE(DamaExercise, dama_exercise, DAMA, EXERCISE, AdwBin)

struct _DamaExercise {
  AdwBin parent;
  const DamaServices *services;
  DamaCoach *coach;
  GtkWidget *board;
  const char *game_page;
  GtkWidget *offers[G_N_ELEMENTS(offers)];

  AdwBin *board_bin;
  GtkLabel *title, *subtitle, *task, *remark;
  GtkImage *remark_icon;
  GtkWidget *remark_box, *buttons;
};

G_DEFINE_FINAL_TYPE(DamaExercise, dama_exercise, ADW_TYPE_BIN)

static void show_remark(DamaExercise *self, const DamaCoachState *state) {
  static const char *const icons[] = {
      [DAMA_REMARK_PLAIN] = "dama-hint-symbolic",
      [DAMA_REMARK_PRAISE] = "object-select-symbolic",
      [DAMA_REMARK_TRIUMPH] = "object-select-symbolic",
      [DAMA_REMARK_CORRECTION] = "dialog-warning-symbolic",
  };
  gtk_widget_set_visible(self->remark_box, state->remark != NULL);
  gtk_label_set_text(self->remark, state->remark ? state->remark : "");
  gtk_image_set_from_icon_name(self->remark_icon, icons[state->tone]);
  dama_set_css_class(self->remark_box, "success",
                     state->tone == DAMA_REMARK_PRAISE || state->tone == DAMA_REMARK_TRIUMPH);
  dama_set_css_class(self->remark_box, "error", state->tone == DAMA_REMARK_CORRECTION);
}

/* The focus moves on before the button that has it goes. */
static void show_offers(DamaExercise *self, const DamaCoachState *state) {
  const uint32_t offered = state->caption.offers;
  GtkWidget *way_on = state->over && offered ? self->offers[g_bit_nth_msf(offered, -1)] : NULL;
  if (way_on && !gtk_widget_has_css_class(way_on, "suggested-action") &&
      gtk_widget_get_focus_child(GTK_WIDGET(self))) {
    gtk_widget_set_visible(way_on, TRUE);
    gtk_widget_grab_focus(way_on);
  } else if (!state->players_turn && !state->over && gtk_widget_get_focus_child(self->buttons)) {
    gtk_widget_grab_focus(self->board);
  }
  for (size_t i = 0; i < G_N_ELEMENTS(offers); i++) {
    gtk_widget_set_visible(self->offers[i], (offered >> i & 1) != 0);
    dama_set_css_class(self->offers[i], "suggested-action", self->offers[i] == way_on);
  }
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "exercise.hint", state->players_turn);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "exercise.reveal", state->players_turn);
}

static void update(DamaExercise *self) {
  const DamaCoachState state = dama_coach_get_state(self->coach);
  if (!state.active)
    return;
  gtk_label_set_text(self->title, state.caption.title);
  gtk_label_set_text(self->subtitle, state.caption.subtitle);
  gtk_label_set_text(self->task, state.caption.task);
  gtk_widget_set_visible(GTK_WIDGET(self->task), *state.caption.task != '\0');
  show_remark(self, &state);
  show_offers(self, &state);
}

static void on_posed(DamaExercise *self) {
  gtk_widget_grab_focus(self->board);
  g_autofree char *text =
      g_strjoin(". ", gtk_label_get_text(self->title), gtk_label_get_text(self->task), NULL);
  dama_announce(GTK_WIDGET(self), text);
}

static void on_said(DamaExercise *self) {
  dama_announce(GTK_WIDGET(self), gtk_label_get_text(self->remark));
  if (dama_coach_get_state(self->coach).tone == DAMA_REMARK_TRIUMPH)
    dama_board_play_end_sound(self->board, DAMA_SOUND_WIN);
}

static void hint(GtkWidget *widget, const char *action, GVariant *parameter) {
  dama_coach_hint(DAMA_EXERCISE(widget)->coach);
}

static void reveal(GtkWidget *widget, const char *action, GVariant *parameter) {
  dama_coach_reveal(DAMA_EXERCISE(widget)->coach);
}

static void go_on(GtkWidget *widget, const char *action, GVariant *parameter) {
  dama_coach_go_on(DAMA_EXERCISE(widget)->coach);
}

static void leave(GtkWidget *widget, const char *action, GVariant *parameter) {
  dama_coach_stop(DAMA_EXERCISE(widget)->coach);
}

static void first_game(GtkWidget *widget, const char *action, GVariant *parameter) {
  gtk_widget_activate_action(widget, "win.first-game", NULL);
  dama_coach_stop(DAMA_EXERCISE(widget)->coach);
}

static void return_to_game(GtkWidget *widget, const char *action, GVariant *parameter) {
  DamaExercise *self = DAMA_EXERCISE(widget);
  gtk_widget_activate_action(widget, "win.show-page", "s", self->game_page);
  dama_coach_stop(self->coach);
}

static void analyse(GtkWidget *widget, const char *action, GVariant *parameter) {
  DamaExercise *self = DAMA_EXERCISE(widget);
  const DamaCoachState state = dama_coach_get_state(self->coach);
  if (state.active)
    dama_session_open_position(self->services->session, &state.puzzle->position);
}

static void finalize(GObject *object) {
  g_object_unref(DAMA_EXERCISE(object)->coach);
  G_OBJECT_CLASS(dama_exercise_parent_class)->finalize(object);
}

static void dama_exercise_class_init(DamaExerciseClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = finalize;
  g_type_ensure(DAMA_TYPE_BOARD_LAYOUT);
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/learn/exercise.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaExercise, board_bin);
  gtk_widget_class_bind_template_child(widget_class, DamaExercise, title);
  gtk_widget_class_bind_template_child(widget_class, DamaExercise, subtitle);
  gtk_widget_class_bind_template_child(widget_class, DamaExercise, task);
  gtk_widget_class_bind_template_child(widget_class, DamaExercise, remark);
  gtk_widget_class_bind_template_child(widget_class, DamaExercise, remark_icon);
  gtk_widget_class_bind_template_child(widget_class, DamaExercise, remark_box);
  gtk_widget_class_bind_template_child(widget_class, DamaExercise, buttons);
  gtk_widget_class_install_action(widget_class, "exercise.hint", NULL, hint);
  gtk_widget_class_install_action(widget_class, "exercise.reveal", NULL, reveal);
  gtk_widget_class_install_action(widget_class, "exercise.go-on", NULL, go_on);
  gtk_widget_class_install_action(widget_class, "exercise.analyse", NULL, analyse);
  gtk_widget_class_install_action(widget_class, "exercise.first-game", NULL, first_game);
  gtk_widget_class_install_action(widget_class, "exercise.return", NULL, return_to_game);
  gtk_widget_class_install_action(widget_class, "exercise.leave", NULL, leave);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Left, GDK_ALT_MASK, "exercise.leave",
                                      NULL);
}

static void dama_exercise_init(DamaExercise *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  for (size_t i = 0; i < G_N_ELEMENTS(offers); i++) {
    GtkWidget *button = self->offers[i] = gtk_button_new_with_label(_(offers[i].label));
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), offers[i].action);
    gtk_widget_set_focus_on_click(button, FALSE);
    gtk_widget_set_hexpand(button, TRUE);
    /* So that three buttons fit a narrow window in any language. */
    gtk_label_set_ellipsize(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))),
                            PANGO_ELLIPSIZE_END);
    gtk_box_append(GTK_BOX(self->buttons), button);
  }
}

void dama_exercise_set_game_page(GtkWidget *exercise, const char *name) {
  DAMA_EXERCISE(exercise)->game_page = name;
}

GtkWidget *dama_exercise_new(DamaCoach *coach, const DamaServices *services) {
  DamaExercise *self = g_object_new(dama_exercise_get_type(), NULL);
  self->services = services;
  self->coach = g_object_ref(coach);
  self->board = dama_board_new(dama_coach_get_board(coach), services->settings);
  adw_bin_set_child(self->board_bin, self->board);
  g_signal_connect_object(coach, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(coach, "posed", G_CALLBACK(on_posed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(coach, "said", G_CALLBACK(on_said), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}
