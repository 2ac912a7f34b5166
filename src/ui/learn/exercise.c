#include "ui/learn/exercise.h"

#include "base/i18n.h"
#include "ui/board/board.h"
#include "ui/common/board-layout.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"

G_DECLARE_FINAL_TYPE(DamaExercise, dama_exercise, DAMA, EXERCISE, AdwBin)

struct _DamaExercise {
  AdwBin parent;
  const DamaServices *services;
  DamaCoach *coach;
  GtkWidget *board;

  AdwBin *board_bin;
  GtkLabel *title, *subtitle, *task, *remark;
  GtkImage *remark_icon;
  GtkWidget *remark_box, *buttons, *hint, *reveal, *skip, *analyse, *go_on;
};

G_DEFINE_FINAL_TYPE(DamaExercise, dama_exercise, ADW_TYPE_BIN)

static void describe_lesson(DamaExercise *self, const DamaCoachState *state) {
  g_autofree char *step =
      g_strdup_printf(_("Step %u of %u"), state->step + 1, dama_lesson_step_count(state->lesson));
  gtk_label_set_text(self->title, _(state->lesson->title));
  gtk_label_set_text(self->subtitle, step);
  gtk_label_set_text(self->task, _(state->lesson->steps[state->step].task));
}

static void describe_puzzle(DamaExercise *self, const DamaCoachState *state) {
  const DamaPuzzle *puzzle = state->puzzle;
  const DamaPractice *practice = dama_progress_get_practice(dama_coach_get_progress(self->coach));
  gtk_label_set_text(self->title,
                     puzzle->position.turn == DAMA_WHITE ? _("White to move") : _("Black to move"));
  if (state->mode == DAMA_COACH_PERSONAL) {
    gtk_label_set_text(self->subtitle, _("From Your Games"));
    gtk_label_set_text(self->task, _("You went wrong here. Find a better move."));
    return;
  }
  g_autoptr(GString) ratings = g_string_new(NULL);
  g_string_printf(ratings, _("Your rating: %d"), dama_practice_totals(practice).rating);
  /* The marks keep the sign to the left of its number in right-to-left text. */
  if (state->rating_change != 0)
    g_string_append_printf(ratings, " \u2066(%+d)\u2069", state->rating_change);
  g_string_append(ratings, " · ");
  /* Translators: the rating of a puzzle. */
  g_string_append_printf(ratings, _("Difficulty: %d"), puzzle->rating);
  gtk_label_set_text(self->subtitle, ratings->str);
  gtk_label_set_text(self->task, dama_themes_have(puzzle->themes, DAMA_THEME_ENDING)
                                     ? _("Win this ending.")
                                     : _("Find the winning combination."));
}

static void show_remark(DamaExercise *self, const DamaCoachState *state) {
  static const char *const icons[] = {
      [DAMA_REMARK_PLAIN] = "dama-hint-symbolic",
      [DAMA_REMARK_PRAISE] = "object-select-symbolic",
      [DAMA_REMARK_CORRECTION] = "dialog-warning-symbolic",
  };
  gtk_widget_set_visible(self->remark_box, state->remark != NULL);
  gtk_label_set_text(self->remark, state->remark ? state->remark : "");
  gtk_image_set_from_icon_name(self->remark_icon, icons[state->tone]);
  dama_set_css_class(self->remark_box, "success", state->tone == DAMA_REMARK_PRAISE);
  dama_set_css_class(self->remark_box, "error", state->tone == DAMA_REMARK_CORRECTION);
}

static void update(DamaExercise *self) {
  const DamaCoachState state = dama_coach_get_state(self->coach);
  if (state.mode == DAMA_COACH_IDLE)
    return;
  const bool puzzle = state.mode != DAMA_COACH_LESSON;
  if (puzzle)
    describe_puzzle(self, &state);
  else
    describe_lesson(self, &state);
  gtk_widget_set_visible(GTK_WIDGET(self->task), !(puzzle && state.over));
  show_remark(self, &state);

  /* The focus moves on before the button that has it goes. */
  const bool focused = gtk_widget_get_focus_child(GTK_WIDGET(self)) != NULL;
  const bool ends = state.over && !gtk_widget_get_visible(self->go_on);
  if (!state.players_turn && !state.over && gtk_widget_get_focus_child(self->buttons))
    gtk_widget_grab_focus(self->board);
  gtk_widget_set_visible(self->go_on, state.over);
  if (ends && focused)
    gtk_widget_grab_focus(self->go_on);
  gtk_widget_set_visible(self->hint, !state.over);
  gtk_widget_set_visible(self->reveal, puzzle && !state.over);
  gtk_widget_set_visible(self->skip, puzzle && !state.over);
  gtk_widget_set_visible(self->analyse, puzzle && state.over);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "exercise.hint", state.players_turn);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "exercise.reveal", state.players_turn);

  if (ends && state.tone == DAMA_REMARK_PRAISE &&
      (puzzle || state.step + 1 == dama_lesson_step_count(state.lesson)))
    dama_board_play_end_sound(self->board, DAMA_SOUND_WIN);
}

static void on_posed(DamaExercise *self) {
  gtk_widget_grab_focus(self->board);
  g_autofree char *text =
      g_strjoin(". ", gtk_label_get_text(self->title), gtk_label_get_text(self->task), NULL);
  dama_announce(GTK_WIDGET(self), text);
}

static void on_said(DamaExercise *self) {
  dama_announce(GTK_WIDGET(self), gtk_label_get_text(self->remark));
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

static void analyse(GtkWidget *widget, const char *action, GVariant *parameter) {
  DamaExercise *self = DAMA_EXERCISE(widget);
  const DamaCoachState state = dama_coach_get_state(self->coach);
  if (state.mode != DAMA_COACH_IDLE)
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
  gtk_widget_class_bind_template_child(widget_class, DamaExercise, hint);
  gtk_widget_class_bind_template_child(widget_class, DamaExercise, reveal);
  gtk_widget_class_bind_template_child(widget_class, DamaExercise, skip);
  gtk_widget_class_bind_template_child(widget_class, DamaExercise, analyse);
  gtk_widget_class_bind_template_child(widget_class, DamaExercise, go_on);
  gtk_widget_class_install_action(widget_class, "exercise.hint", NULL, hint);
  gtk_widget_class_install_action(widget_class, "exercise.reveal", NULL, reveal);
  gtk_widget_class_install_action(widget_class, "exercise.go-on", NULL, go_on);
  gtk_widget_class_install_action(widget_class, "exercise.analyse", NULL, analyse);
  gtk_widget_class_install_action(widget_class, "exercise.leave", NULL, leave);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Left, GDK_ALT_MASK, "exercise.leave",
                                      NULL);
}

static void dama_exercise_init(DamaExercise *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  /* So that three buttons fit a narrow window in any language. */
  for (GtkWidget *button = gtk_widget_get_first_child(self->buttons); button;
       button = gtk_widget_get_next_sibling(button))
    gtk_label_set_ellipsize(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))),
                            PANGO_ELLIPSIZE_END);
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
