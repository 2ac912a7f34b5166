#include "ui/play/play-page.h"

#include "base/i18n.h"
#include "ui/board/board.h"
#include "ui/board/refusal-toast.h"
#include "ui/common/board-layout.h"
#include "ui/common/toast.h"
#include "ui/common/widgets.h"
#include "ui/games/explorer.h"
#include "ui/play/annotation-bar.h"
#include "ui/play/evaluation-bar.h"
#include "ui/play/evaluation-panel.h"
#include "ui/play/move-list.h"
#include "ui/play/player-bar.h"
#include "ui/play/status-card.h"
#include "ui/review/retry-card.h"
#include "ui/review/review-panel.h"
#include "ui/review/verdict-card.h"

#define DAMA_TYPE_PLAY_PAGE (dama_play_page_get_type())
G_DECLARE_FINAL_TYPE(DamaPlayPage, dama_play_page, DAMA, PLAY_PAGE, AdwBin)

struct _DamaPlayPage {
  AdwBin parent_instance;
  const DamaServices *services;
  GtkWidget *board, *bar, *status, *evaluation, *verdict;
  bool had_news;

  GtkWidget *layout, *controls, *steps, *hint, *replay, *welcome, *pointer;
  GtkBox *table, *board_row, *sidebar, *panels, *moves_card;
  GtkScrolledWindow *scroller;
  GtkStack *tabs;
  GtkOverlay *moves;
  AdwBin *explorer;
};

G_DEFINE_FINAL_TYPE(DamaPlayPage, dama_play_page, ADW_TYPE_BIN)

/* In a small window the top of the sidebar may be scrolled out of sight. */
static void show_top(DamaPlayPage *self) {
  gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
}

static void update(DamaPlayPage *self) {
  DamaSession *session = self->services->session;
  const DamaSessionState *state = dama_session_get_state(session);
  const DamaNode *root = dama_record_root(dama_session_get_record(session));
  gtk_widget_set_visible(self->welcome, !root->next && !root->comment);
  /* During a retry the engine's opinion would give the answer away. */
  const bool retrying = state->retry != DAMA_RETRY_OFF;
  const bool evaluate = g_settings_get_boolean(self->services->settings, "show-evaluation");
  gtk_widget_set_visible(self->status, !retrying);
  gtk_widget_set_visible(self->evaluation, evaluate && !retrying);
  gtk_widget_set_visible(self->bar, evaluate);
  gtk_widget_set_child_visible(self->bar, !retrying);
  const bool news = retrying || state->offer == DAMA_OFFER_TO_PLAYER;
  if (news && !self->had_news)
    show_top(self);
  self->had_news = news;
  gtk_widget_set_visible(self->hint, state->live);
  gtk_widget_set_visible(self->replay, !state->live);
  gtk_button_set_icon_name(GTK_BUTTON(self->replay), state->replaying
                                                         ? "media-playback-pause-symbolic"
                                                         : "dama-replay-symbolic");
  gtk_widget_set_tooltip_text(self->replay, state->replaying ? _("Stop Replay") : _("Replay"));
}

static void move_to_edge(GtkBox *box, GtkWidget *child, bool first) {
  GtkWidget *last = gtk_widget_get_last_child(GTK_WIDGET(box));
  if (first || last != child)
    gtk_box_reorder_child_after(box, child, first ? NULL : last);
}

/* Below the board only the sidebar's top is in view, so the buttons and the verdict go there.
 * Beside it they go last, where a verdict that comes and goes moves nothing else. */
static void on_narrow_changed(DamaPlayPage *self) {
  gboolean narrow;
  g_object_get(self->layout, "narrow", &narrow, NULL);
  move_to_edge(self->sidebar, self->controls, narrow);
  move_to_edge(self->panels, self->verdict, narrow);
  dama_set_css_class(GTK_WIDGET(self), "narrow", narrow);
}

static void on_tab_changed(DamaPlayPage *self) {
  if (gtk_stack_get_visible_child(self->tabs) == GTK_WIDGET(self->explorer) &&
      !adw_bin_get_child(self->explorer))
    adw_bin_set_child(self->explorer, dama_explorer_new(self->services));
}

static void dismiss_pointer(DamaPlayPage *self) {
  g_settings_set_boolean(self->services->settings, "learn-pointer-seen", TRUE);
}

static void dama_play_page_class_init(DamaPlayPageClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  g_type_ensure(DAMA_TYPE_BOARD_LAYOUT);
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/play/play-page.ui");
#define BIND(child) gtk_widget_class_bind_template_child(widget_class, DamaPlayPage, child)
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
  BIND(hint);
  BIND(replay);
#undef BIND
  gtk_widget_class_bind_template_callback(widget_class, on_narrow_changed);
  gtk_widget_class_bind_template_callback(widget_class, dismiss_pointer);
}

static void dama_play_page_init(DamaPlayPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  dama_keep_left_to_right(self->steps);
}

static void fill_table(DamaPlayPage *self) {
  DamaSession *session = self->services->session;
  GSettings *settings = self->services->settings;
  self->board = dama_board_new(dama_session_get_board(session), settings);
  gtk_widget_set_hexpand(self->board, TRUE);
  dama_refusal_toasts_attach(self->board, dama_session_get_board(session));
  g_signal_connect_object(session, "ended", G_CALLBACK(dama_board_play_end_sound), self->board,
                          G_CONNECT_SWAPPED);

  gtk_box_append(self->board_row, self->board);
  self->bar = dama_evaluation_bar_new(session);
  gtk_box_append(self->board_row, self->bar);
  gtk_box_prepend(self->table, dama_player_bar_new(session, false));
  gtk_box_append(self->table, dama_player_bar_new(session, true));
}

static void fill_sidebar(DamaPlayPage *self) {
  const DamaServices *services = self->services;
  self->status = dama_status_card_new(services->session);
  self->evaluation = dama_evaluation_panel_new(services);
  self->verdict = dama_verdict_card_new(services->session);
  gtk_box_prepend(self->panels, self->evaluation);
  gtk_box_prepend(self->panels, dama_review_panel_new(services));
  gtk_box_prepend(self->panels, dama_retry_card_new(services->session));
  gtk_box_prepend(self->panels, self->status);
  gtk_box_append(self->panels, self->verdict);
  gtk_overlay_set_child(self->moves, dama_move_list_view_new(services->session));
  gtk_overlay_set_measure_overlay(self->moves, self->welcome, TRUE);
  gtk_box_append(self->moves_card, dama_annotation_bar_new(services->session));
  g_settings_bind(services->settings, "learn-pointer-seen", self->pointer, "visible",
                  G_SETTINGS_BIND_GET | G_SETTINGS_BIND_INVERT_BOOLEAN);
  g_signal_connect_object(self->tabs, "notify::visible-child", G_CALLBACK(on_tab_changed), self,
                          G_CONNECT_SWAPPED);
}

GtkWidget *dama_play_page_new(const DamaServices *services) {
  DamaPlayPage *self = g_object_new(DAMA_TYPE_PLAY_PAGE, NULL);
  self->services = services;
  fill_table(self);
  fill_sidebar(self);
  g_signal_connect_object(services->session, "changed", G_CALLBACK(update), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(services->session, "notice", G_CALLBACK(dama_toast), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(services->session, "ended", G_CALLBACK(show_top), self,
                          G_CONNECT_SWAPPED);
  update(self);
  return GTK_WIDGET(self);
}

void dama_play_page_begin_typing(GtkWidget *page) {
  dama_board_begin_typing(DAMA_PLAY_PAGE(page)->board);
}

void dama_play_page_focus_board(GtkWidget *page) {
  gtk_root_set_focus(gtk_widget_get_root(page), NULL);
  gtk_widget_child_focus(DAMA_PLAY_PAGE(page)->board, GTK_DIR_TAB_FORWARD);
}
