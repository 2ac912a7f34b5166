/* The sidebar has a head, which says what the player needs now and is always in view, and under it
 * the panels. A part is made when it is first wanted, so that the first frame pays for no other. */
#include "ui/play/board-page.h"

#include "base/i18n.h"
#include "ui/board/board.h"
#include "ui/board/refusal-toast.h"
#include "ui/common/board-layout.h"
#include "ui/common/desk-box.h"
#include "ui/common/toast.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"
#include "ui/entry/move-bar.h"
#include "ui/entry/rest-card.h"
#include "ui/entry/rules-row.h"
#include "ui/games/explorer.h"
#include "ui/play/annotation-bar.h"
#include "ui/play/button-row.h"
#include "ui/play/confetti.h"
#include "ui/play/evaluation-bar.h"
#include "ui/play/evaluation-panel.h"
#include "ui/play/move-list.h"
#include "ui/play/player-bar.h"
#include "ui/play/result-card.h"
#include "ui/play/status-card.h"
#include "ui/play/status-text.h"
#include "ui/play/step-bar.h"
#include "ui/play/welcome.h"
#include "ui/review/guide-card.h"
#include "ui/review/review-panel.h"

#define DAMA_TYPE_BOARD_PAGE (dama_board_page_get_type())
G_DECLARE_FINAL_TYPE(DamaBoardPage, dama_board_page, DAMA, BOARD_PAGE, DamaDeskBox)

struct _DamaBoardPage {
  DamaDeskBox parent_instance;
  const DamaServices *services;
  bool focus_mode;
  GtkWidget *board, *players[2], *status, *toasts, *buttons, *steps;
  /* NULL until they are wanted */
  GtkWidget *pause, *bar, *welcome, *result, *guide, *leave, *evaluation, *reveal, *review,
      *move_list, *annotation, *move_bar, *rest, *rules;

  DamaBoardLayout *layout;
  GtkBox *board_row, *column, *head, *panels, *moves_card;
  GtkScrolledWindow *sidebar, *scroller;
  GtkStack *tabs;
  GtkOverlay *board_frame, *moves;
  GtkWidget *switcher, *no_moves;
  AdwBin *explorer;
};

G_DEFINE_FINAL_TYPE(DamaBoardPage, dama_board_page, DAMA_TYPE_DESK_BOX)

/* The parts: each function puts one in its place, and returns it. */

static GtkWidget *insert(GtkBox *box, GtkWidget *part, GtkWidget *after) {
  dama_name_from_tooltips(part);
  gtk_box_insert_child_after(box, part, after);
  return part;
}

static GtkWidget *append(GtkBox *box, GtkWidget *part) {
  return insert(box, part, gtk_widget_get_last_child(GTK_WIDGET(box)));
}

static GtkWidget *add_pause(DamaBoardPage *self) {
  GtkWidget *card = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                 14, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER,
                                 "css-classes", (const char *[]){"pause-card", NULL}, NULL);
  append(GTK_BOX(card), g_object_new(GTK_TYPE_LABEL, "label", _("Paused"), "css-classes",
                                     (const char *[]){"title-2", NULL}, NULL));
  GtkWidget *resume =
      append(GTK_BOX(card),
             g_object_new(GTK_TYPE_BUTTON, "label", _("Resume"), "action-name", "win.pause",
                          "css-classes", (const char *[]){"pill", "suggested-action", NULL}, NULL));
  /* A guest has to wait for the host. */
  g_object_bind_property(resume, "sensitive", resume, "visible", G_BINDING_SYNC_CREATE);
  gtk_overlay_add_overlay(self->board_frame, card);
  return card;
}

static GtkWidget *add_bar(DamaBoardPage *self) {
  return append(self->board_row, dama_evaluation_bar_new(dama_desk_of(self)));
}

static GtkWidget *add_welcome(DamaBoardPage *self) {
  return insert(self->head, dama_welcome_new(self->services), self->toasts);
}

static GtkWidget *add_result(DamaBoardPage *self) {
  return insert(self->head, dama_result_card_new(self->services, dama_desk_of(self)), self->toasts);
}

static GtkWidget *add_guide(DamaBoardPage *self) {
  return insert(self->head, dama_guide_card_new(dama_desk_of(self)), self->toasts);
}

static GtkWidget *add_move_bar(DamaBoardPage *self) {
  return insert(self->head, dama_move_bar_new(dama_desk_of(self), self->board), self->buttons);
}

static GtkWidget *add_rest(DamaBoardPage *self) {
  return insert(self->head, dama_rest_card_new(dama_desk_of(self)), self->toasts);
}

static GtkWidget *add_rules(DamaBoardPage *self) {
  return append(self->panels, dama_rules_row_new(dama_desk_of(self)));
}

static GtkWidget *add_leave(DamaBoardPage *self) {
  GtkWidget *button = dama_wrapping_button_new(_("Leave Focus Mode"));
  g_object_set(button, "action-name", "win.focus-mode", "halign", GTK_ALIGN_CENTER, "has-frame",
               FALSE, "focus-on-click", FALSE, NULL);
  gtk_widget_add_css_class(button, "quiet");
  return append(self->head, button);
}

static GtkWidget *add_evaluation(DamaBoardPage *self) {
  return insert(self->panels, dama_evaluation_panel_new(self->services, dama_desk_of(self)),
                self->review);
}

static GtkWidget *add_reveal(DamaBoardPage *self) {
  GtkWidget *button = dama_wrapping_button_new(_("Show Evaluation (Counts as Help)"));
  g_object_set(button, "action-name", "win.show-evaluation", "has-frame", FALSE, "focus-on-click",
               FALSE, NULL);
  gtk_widget_add_css_class(button, "quiet");
  return append(self->panels, button);
}

static GtkWidget *add_review(DamaBoardPage *self) {
  return insert(self->panels, dama_review_panel_new(dama_desk_of(self)), NULL);
}

static GtkWidget *add_move_list(DamaBoardPage *self) {
  GtkWidget *list = dama_move_list_view_new(dama_desk_of(self));
  gtk_overlay_set_child(self->moves, list);
  return list;
}

static GtkWidget *add_annotation(DamaBoardPage *self) {
  return append(self->moves_card, dama_annotation_bar_new(dama_desk_of(self)));
}

/* For a part that shows and hides itself. */
static void make(DamaBoardPage *self, GtkWidget **part, GtkWidget *(*add)(DamaBoardPage *self),
                 bool wanted) {
  if (wanted && !*part)
    *part = add(self);
}

static void show(DamaBoardPage *self, GtkWidget **part, GtkWidget *(*add)(DamaBoardPage *self),
                 bool wanted) {
  make(self, part, add, wanted);
  /* The arrow keys go back to the game, rather than to the window's first button. */
  if (*part && !wanted && gtk_widget_get_focus_child(*part))
    gtk_root_set_focus(gtk_widget_get_root(*part), NULL);
  if (*part)
    gtk_widget_set_visible(*part, wanted);
}

/* What shows when */

static bool flag(void *object, const char *property) {
  gboolean value;
  g_object_get(object, property, &value, NULL);
  return value;
}

static bool is_blank(DamaDesk *desk) {
  const DamaNode *root = dama_game_get_root(dama_desk_get_game(desk));
  return !root->next && !root->comment && !dama_analysis_get_trial(dama_desk_get_analysis(desk));
}

static void update_head(DamaBoardPage *self, DamaDesk *desk, bool narrow) {
  const DamaStage stage = dama_desk_get_stage(desk);
  const bool guiding = flag(desk, "guiding");
  const bool ended = stage == DAMA_STAGE_FINISHED && dama_desk_get_referee(desk) && !guiding;
  const bool greeting =
      stage == DAMA_STAGE_PLAYING && is_blank(desk) && !self->focus_mode &&
      dama_game_get_details(dama_desk_get_game(desk))->mode == DAMA_MODE_COMPUTER &&
      !g_settings_get_boolean(self->services->settings, "learn-pointer-seen");
  const bool telling = !guiding && !ended && !(self->focus_mode && stage == DAMA_STAGE_PLAYING);
  gtk_widget_set_visible(self->status, telling);
  const bool writing = stage == DAMA_STAGE_WRITING;
  const bool has_rest = dama_record_rest(dama_game_get_record(dama_desk_get_game(desk))) != NULL;
  show(self, &self->move_bar, add_move_bar, writing);
  show(self, &self->rest, add_rest, has_rest && !guiding && !dama_desk_is_live(desk));
  if (self->rest)
    dama_rest_card_set_narrow(self->rest, narrow);
  /* Before the first move the buttons can wait, so that the board keeps its size. */
  gtk_widget_set_visible(self->buttons, telling && !writing && !(greeting && narrow));
  show(self, &self->welcome, add_welcome, greeting);
  show(self, &self->leave, add_leave, self->focus_mode);
  make(self, &self->guide, add_guide,
       dama_walk_get_state(dama_desk_get_walk(desk))->page != DAMA_WALK_CLOSED);
  make(self, &self->result, add_result, ended);
  if (self->result && !ended)
    gtk_box_remove(self->head, g_steal_pointer(&self->result));
  gtk_widget_set_visible(self->players[0], !((guiding || writing) && narrow));
  gtk_widget_set_visible(self->players[1], !((guiding || writing) && narrow));
}

static void update_panels(DamaBoardPage *self, DamaDesk *desk) {
  const bool evaluating = dama_desk_is_evaluating(desk);
  const bool retrying = dama_desk_get_retry(desk) != NULL;
  const bool unaided = (dama_desk_is_contest(desk) && !evaluating) || dama_desk_bars_help(desk);
  /* During a retry the engine's opinion would give the answer away. */
  show(self, &self->evaluation, add_evaluation, evaluating && !retrying);
  show(self, &self->bar, add_bar, evaluating && !self->focus_mode);
  if (self->bar)
    gtk_widget_set_child_visible(self->bar, !retrying);
  show(self, &self->reveal, add_reveal, unaided && !dama_desk_bars_help(desk));
  /* What others played here is help too. */
  const bool moves_only = unaided || dama_desk_get_scribe(desk);
  gtk_widget_set_visible(self->switcher, !moves_only);
  if (moves_only)
    gtk_stack_set_visible_child(self->tabs, GTK_WIDGET(self->moves));
  make(self, &self->review, add_review, dama_guide_get_review(dama_desk_get_guide(desk)) != NULL);
  show(self, &self->rules, add_rules, dama_desk_get_scribe(desk) != NULL);
  make(self, &self->move_list, add_move_list, !is_blank(desk));
  make(self, &self->annotation, add_annotation, !dama_desk_is_live(desk));
  gtk_widget_set_visible(self->no_moves, is_blank(desk));
}

static void update(DamaBoardPage *self) {
  DamaDesk *desk = dama_desk_of(self);
  const bool narrow = flag(self->layout, "narrow");
  show(self, &self->pause, add_pause, flag(desk, "veiled"));
  update_head(self, desk, narrow);
  update_panels(self, desk);
  gtk_widget_set_visible(GTK_WIDGET(self->scroller), !self->focus_mode);
  gtk_widget_set_visible(self->steps, !self->focus_mode &&
                                          !(narrow && is_blank(desk) && dama_desk_is_live(desk)));
  const bool stepping = narrow && !dama_desk_is_live(desk) && !self->result &&
                        !(self->rest && gtk_widget_get_visible(self->rest));
  dama_board_layout_keep_in_view(self->layout, stepping ? self->steps : GTK_WIDGET(self->head));
}

/* Below the board there is no room for the panels to scroll on their own. */
static void arrange(DamaBoardPage *self) {
  const bool narrow = flag(self->layout, "narrow");
  gtk_box_reorder_child_after(self->column, self->steps,
                              narrow ? GTK_WIDGET(self->head) : GTK_WIDGET(self->scroller));
  gtk_scrolled_window_set_policy(self->scroller, GTK_POLICY_NEVER,
                                 narrow ? GTK_POLICY_NEVER : GTK_POLICY_AUTOMATIC);
  gtk_widget_set_valign(GTK_WIDGET(self->column),
                        self->focus_mode && !narrow ? GTK_ALIGN_CENTER : GTK_ALIGN_FILL);
  dama_set_css_class(GTK_WIDGET(self), "narrow", narrow);
  update(self);
}

static void show_head(DamaBoardPage *self) {
  gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->sidebar), 0);
}

static void on_stage(DamaBoardPage *self) {
  const DamaStage stage = dama_desk_get_stage(dama_desk_of(self));
  if (stage != DAMA_STAGE_LOOKING_BACK && stage != DAMA_STAGE_PLAYING)
    show_head(self);
}

static void on_ended(DamaBoardPage *self) {
  static const DamaSound sounds[] = {[DAMA_FORTUNE_WIN] = DAMA_SOUND_WIN,
                                     [DAMA_FORTUNE_LOSS] = DAMA_SOUND_LOSS,
                                     [DAMA_FORTUNE_DRAW] = DAMA_SOUND_DRAW};
  DamaDesk *desk = dama_desk_of(self);
  const DamaFortune fortune = dama_fortune_of(desk);
  g_auto(DamaStatusText) status = dama_status_text(desk);
  g_autofree char *spoken = g_strconcat(status.title, ". ", status.detail, NULL);
  dama_announce(GTK_WIDGET(self), spoken);
  dama_board_play_end_sound(self->board, sounds[fortune]);
  if (fortune == DAMA_FORTUNE_WIN &&
      dama_game_get_details(dama_desk_get_game(desk))->mode != DAMA_MODE_WATCH)
    dama_confetti_throw(self->board_frame);
}

static void on_tab_changed(DamaBoardPage *self) {
  if (gtk_stack_get_visible_child(self->tabs) == GTK_WIDGET(self->explorer) &&
      !adw_bin_get_child(self->explorer))
    adw_bin_set_child(self->explorer, dama_explorer_new(self->services, dama_desk_of(self)));
}

static void dama_board_page_class_init(DamaBoardPageClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  g_type_ensure(DAMA_TYPE_BOARD_LAYOUT);
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/play/board-page.ui");
#define BIND(child) gtk_widget_class_bind_template_child(widget_class, DamaBoardPage, child)
  BIND(layout);
  BIND(board_row);
  BIND(board_frame);
  BIND(sidebar);
  BIND(column);
  BIND(head);
  BIND(scroller);
  BIND(panels);
  BIND(moves_card);
  BIND(switcher);
  BIND(tabs);
  BIND(moves);
  BIND(no_moves);
  BIND(explorer);
#undef BIND
  gtk_widget_class_bind_template_callback(widget_class, arrange);
  gtk_widget_class_bind_template_callback(widget_class, on_tab_changed);
}

static void dama_board_page_init(DamaBoardPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *dama_board_page_new(const DamaServices *services, DamaDesk *desk) {
  DamaBoardPage *self = g_object_new(DAMA_TYPE_BOARD_PAGE, "desk", desk, NULL);
  self->services = services;
  self->board = dama_board_new(dama_desk_get_board(desk), services->settings);
  dama_refusal_toasts_attach(self->board, dama_desk_get_board(desk));
  gtk_overlay_set_child(self->board_frame, self->board);
  self->players[0] = dama_player_bar_new(desk, false);
  self->players[1] = dama_player_bar_new(desk, true);
  dama_board_layout_set_bars(self->layout, self->players[0], self->players[1]);
  self->status = dama_status_card_new(desk);
  self->toasts = append(self->head, dama_place_for_toasts_new(self->status));
  self->buttons = append(
      self->head, dama_button_row_new(desk, desk == dama_session_get_play(services->session)));
  self->steps = append(self->column, dama_step_bar_new(desk));

  dama_desk_box_follow(self, desk, "settled", G_CALLBACK(update));
  dama_desk_box_follow(self, services->settings, "changed::learn-pointer-seen", G_CALLBACK(update));
  dama_desk_box_follow(self, desk, "notify::stage", G_CALLBACK(on_stage));
  dama_desk_box_follow(self, desk, "notify::guiding", G_CALLBACK(show_head));
  dama_desk_box_follow(self, dama_desk_get_board(desk), "refused", G_CALLBACK(show_head));
  dama_desk_box_follow(self, desk, "ended", G_CALLBACK(on_ended));
  dama_desk_box_follow(self, desk, "notice", G_CALLBACK(dama_toast));
  update(self);
  return GTK_WIDGET(self);
}

void dama_board_page_set_focus_mode(GtkWidget *page, bool on) {
  DAMA_BOARD_PAGE(page)->focus_mode = on;
  dama_set_css_class(page, "focus-mode", on);
  arrange(DAMA_BOARD_PAGE(page));
}

void dama_board_page_begin_typing(GtkWidget *page) {
  const DamaBoardPage *self = DAMA_BOARD_PAGE(page);
  if (dama_desk_get_scribe(dama_desk_of(page)))
    dama_move_bar_focus(self->move_bar);
  else
    dama_board_begin_typing(self->board);
}

void dama_board_page_focus_board(GtkWidget *page) {
  gtk_root_set_focus(gtk_widget_get_root(page), NULL);
  gtk_widget_child_focus(DAMA_BOARD_PAGE(page)->board, GTK_DIR_TAB_FORWARD);
}
