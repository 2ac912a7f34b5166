#include "ui/play/board-page.h"

#include "base/i18n.h"
#include "ui/board/board.h"
#include "ui/board/refusal-toast.h"
#include "ui/common/board-layout.h"
#include "ui/common/desk-box.h"
#include "ui/common/toast.h"
#include "ui/common/widgets.h"
#include "ui/games/explorer.h"
#include "ui/play/annotation-bar.h"
#include "ui/play/evaluation-bar.h"
#include "ui/play/evaluation-panel.h"
#include "ui/play/move-list.h"
#include "ui/play/player-bar.h"
#include "ui/play/status-card.h"
#include "ui/play/status-text.h"
#include "ui/review/guide-card.h"
#include "ui/review/review-panel.h"

#define DAMA_TYPE_BOARD_PAGE (dama_board_page_get_type())
G_DECLARE_FINAL_TYPE(DamaBoardPage, dama_board_page, DAMA, BOARD_PAGE, DamaDeskBox)

struct _DamaBoardPage {
  DamaDeskBox parent_instance;
  const DamaServices *services;
  GtkWidget *board, *bar, *evaluation, *guide;

  GtkWidget *layout, *controls, *steps, *welcome, *pointer;
  GtkBox *table, *board_row, *sidebar, *panels, *moves_card;
  GtkScrolledWindow *scroller;
  GtkStack *tabs;
  GtkOverlay *board_frame, *moves;
  AdwBin *explorer;
};

G_DEFINE_FINAL_TYPE(DamaBoardPage, dama_board_page, DAMA_TYPE_DESK_BOX)

/* In a small window the top of the sidebar may be scrolled out of sight. */
static void show_top(DamaBoardPage *self) {
  gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
}

static void show_news(DamaBoardPage *self) {
  DamaDesk *desk = dama_desk_of(self);
  const DamaStage stage = dama_desk_get_stage(desk);
  if (stage == DAMA_STAGE_OFFERED || stage == DAMA_STAGE_TRYING)
    show_top(self);
}

static void update_welcome(DamaBoardPage *self) {
  DamaDesk *desk = dama_desk_of(self);
  const DamaNode *root = dama_game_get_root(dama_desk_get_game(desk));
  gtk_widget_set_visible(self->welcome, !root->next && !root->comment &&
                                            !dama_analysis_get_trial(dama_desk_get_analysis(desk)));
}

/* During a retry the engine's opinion would give the answer away. */
static void update_evaluation(DamaBoardPage *self) {
  const bool retrying = dama_desk_get_retry(dama_desk_of(self)) != NULL;
  const bool wanted = g_settings_get_boolean(self->services->settings, "show-evaluation");
  gtk_widget_set_visible(self->evaluation, wanted && !retrying);
  gtk_widget_set_visible(self->bar, wanted);
  gtk_widget_set_child_visible(self->bar, !retrying);
}

static char *replay_icon(GObject *button, gboolean replaying) {
  return g_strdup(replaying ? "media-playback-pause-symbolic" : "dama-replay-symbolic");
}

static char *replay_tooltip(GObject *button, gboolean replaying) {
  return g_strdup(replaying ? _("Stop Replay") : _("Replay"));
}

static void move_to_edge(GtkBox *box, GtkWidget *child, bool first) {
  GtkWidget *last = gtk_widget_get_last_child(GTK_WIDGET(box));
  if (first || last != child)
    gtk_box_reorder_child_after(box, child, first ? NULL : last);
}

/* Below the board only the sidebar's top is in view, so the buttons go there. */
static void on_narrow_changed(DamaBoardPage *self) {
  gboolean narrow;
  g_object_get(self->layout, "narrow", &narrow, NULL);
  move_to_edge(self->sidebar, self->controls, narrow);
  move_to_edge(self->sidebar, self->guide, true);
  dama_set_css_class(GTK_WIDGET(self), "narrow", narrow);
}

static void on_tab_changed(DamaBoardPage *self) {
  if (gtk_stack_get_visible_child(self->tabs) == GTK_WIDGET(self->explorer) &&
      !adw_bin_get_child(self->explorer))
    adw_bin_set_child(self->explorer, dama_explorer_new(self->services, dama_desk_of(self)));
}

static void dismiss_pointer(DamaBoardPage *self) {
  g_settings_set_boolean(self->services->settings, "learn-pointer-seen", TRUE);
}

static void dama_board_page_class_init(DamaBoardPageClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  g_type_ensure(DAMA_TYPE_BOARD_LAYOUT);
  dama_desk_box_class_set_template(widget_class, "/dama/play/board-page.ui");
#define BIND(child) gtk_widget_class_bind_template_child(widget_class, DamaBoardPage, child)
  BIND(layout);
  BIND(table);
  BIND(board_row);
  BIND(sidebar);
  BIND(scroller);
  BIND(panels);
  BIND(moves_card);
  BIND(tabs);
  BIND(moves);
  BIND(explorer);
  BIND(welcome);
  BIND(pointer);
  BIND(controls);
  BIND(steps);
  BIND(board_frame);
#undef BIND
  gtk_widget_class_bind_template_callback(widget_class, replay_icon);
  gtk_widget_class_bind_template_callback(widget_class, replay_tooltip);
  gtk_widget_class_bind_template_callback(widget_class, on_narrow_changed);
  gtk_widget_class_bind_template_callback(widget_class, dismiss_pointer);
}

static void dama_board_page_init(DamaBoardPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  dama_keep_left_to_right(self->steps);
}

static void on_ended(DamaBoardPage *self) {
  static const DamaSound sounds[] = {[DAMA_FORTUNE_WIN] = DAMA_SOUND_WIN,
                                     [DAMA_FORTUNE_LOSS] = DAMA_SOUND_LOSS,
                                     [DAMA_FORTUNE_DRAW] = DAMA_SOUND_DRAW};
  dama_board_play_end_sound(self->board, sounds[dama_fortune_of(dama_desk_of(self))]);
}

static void fill_table(DamaBoardPage *self, DamaDesk *desk) {
  self->board = dama_board_new(dama_desk_get_board(desk), self->services->settings);
  dama_refusal_toasts_attach(self->board, dama_desk_get_board(desk));
  dama_desk_box_follow(self, desk, "ended", G_CALLBACK(on_ended));

  gtk_overlay_set_child(self->board_frame, self->board);
  self->bar = dama_evaluation_bar_new(desk);
  gtk_box_append(self->board_row, self->bar);
  gtk_box_prepend(self->table, dama_player_bar_new(desk, false));
  gtk_box_append(self->table, dama_player_bar_new(desk, true));
}

static void fill_sidebar(DamaBoardPage *self, DamaDesk *desk) {
  const DamaServices *services = self->services;
  self->evaluation = dama_evaluation_panel_new(services, desk);
  gtk_box_prepend(self->panels, self->evaluation);
  gtk_box_prepend(self->panels, dama_review_panel_new(desk));
  gtk_box_prepend(self->panels, dama_status_card_new(desk));
  self->guide = dama_guide_card_new(desk);
  gtk_box_prepend(self->sidebar, self->guide);
  gtk_overlay_set_child(self->moves, dama_move_list_view_new(desk));
  gtk_overlay_set_measure_overlay(self->moves, self->welcome, TRUE);
  gtk_box_append(self->moves_card, dama_annotation_bar_new(desk));
  g_settings_bind(services->settings, "learn-pointer-seen", self->pointer, "visible",
                  G_SETTINGS_BIND_GET | G_SETTINGS_BIND_INVERT_BOOLEAN);
  g_signal_connect_object(self->tabs, "notify::visible-child", G_CALLBACK(on_tab_changed), self,
                          G_CONNECT_SWAPPED);
}

GtkWidget *dama_board_page_new(const DamaServices *services, DamaDesk *desk) {
  DamaBoardPage *self = g_object_new(DAMA_TYPE_BOARD_PAGE, "desk", desk, NULL);
  self->services = services;
  fill_table(self, desk);
  fill_sidebar(self, desk);
  dama_desk_box_follow(self, dama_desk_get_analysis(desk), "tree-changed",
                       G_CALLBACK(update_welcome));
  dama_desk_box_follow(self, services->settings, "changed::show-evaluation",
                       G_CALLBACK(update_evaluation));
  dama_desk_box_follow(self, desk, "notify::retrying", G_CALLBACK(update_evaluation));
  dama_desk_box_follow(self, desk, "notify::stage", G_CALLBACK(show_news));
  dama_desk_box_follow(self, desk, "ended", G_CALLBACK(show_top));
  dama_desk_box_follow(self, desk, "notice", G_CALLBACK(dama_toast));
  update_welcome(self);
  update_evaluation(self);
  return GTK_WIDGET(self);
}

void dama_board_page_begin_typing(GtkWidget *page) {
  dama_board_begin_typing(DAMA_BOARD_PAGE(page)->board);
}

void dama_board_page_focus_board(GtkWidget *page) {
  gtk_root_set_focus(gtk_widget_get_root(page), NULL);
  gtk_widget_child_focus(DAMA_BOARD_PAGE(page)->board, GTK_DIR_TAB_FORWARD);
}
