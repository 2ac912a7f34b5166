#include "ui/app/window.h"

#include "base/i18n.h"
#include "ui/app/help.h"
#include "ui/app/preferences.h"
#include "ui/app/profile-switcher.h"
#include "ui/app/shortcuts.h"
#include "ui/common/narrow-bin.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"
#include "ui/entry/move-menu.h"
#include "ui/friend/invitation.h"
#include "ui/friend/table-bar.h"
#include "ui/games/games-page.h"
#include "ui/games/library-actions.h"
#include "ui/learn/learn-page.h"
#include "ui/play/board-actions.h"
#include "ui/play/board-page.h"
#include "ui/play/friend-news.h"
#include "ui/share/share-actions.h"
#include "ui/statistics/statistics-page.h"

#define DAMA_TYPE_WINDOW (dama_window_get_type())
G_DECLARE_FINAL_TYPE(DamaWindow, dama_window, DAMA, WINDOW, AdwApplicationWindow)

struct _DamaWindow {
  AdwApplicationWindow parent_instance;
  const DamaServices *services;
  GObject *board_actions;
  DamaLibraryActions library_actions;
  bool minimized;
  GtkWidget *focused_page; /* the board that is in focus mode, or NULL */
  const char *origin;      /* the page to which Back leads from the side board */

  AdwViewStack *stack;
  DamaBanner *banner;
  GtkWidget *frame, *header, *main_button, *game_button;
  AdwBin *footer;
  GtkLabel *new_game;
  GMenuModel *main_menu;
};

G_DEFINE_FINAL_TYPE(DamaWindow, dama_window, ADW_TYPE_APPLICATION_WINDOW)

#define PLAY "play"
#define SIDE "analysis"

/* A page without `make` shows a desk. */
static const struct {
  const char *name;
  const char *title;
  const char *icon;
  GtkWidget *(*make)(const DamaServices *services);
} pages[] = {
    {PLAY, N_("Play"), "dama-play-page-symbolic"},
    {"games", N_("Games"), "dama-games-page-symbolic", dama_games_page_new},
    {"statistics", N_("Statistics"), "dama-statistics-page-symbolic", dama_statistics_page_new},
    {"learn", N_("Learn"), "dama-learn-page-symbolic", dama_learn_page_new},
    {SIDE, N_("Analysis"), "dama-analysis-page-symbolic"},
};

static AdwBin *holder_of(DamaWindow *self, const char *name) {
  return ADW_BIN(adw_view_stack_get_child_by_name(self->stack, name));
}

static AdwViewStackPage *page_of(DamaWindow *self, const char *name) {
  return adw_view_stack_get_page(self->stack, GTK_WIDGET(holder_of(self, name)));
}

static bool is_showing(DamaWindow *self, const char *name) {
  return g_strcmp0(adw_view_stack_get_visible_child_name(self->stack), name) == 0;
}

static DamaDesk *desk_of_page(DamaWindow *self) {
  DamaSession *session = self->services->session;
  if (is_showing(self, PLAY))
    return dama_session_get_play(session);
  return is_showing(self, SIDE) ? dama_session_get_side(session) : NULL;
}

static void tell_view(DamaWindow *self) {
  dama_session_set_view(self->services->session, self->minimized ? NULL : desk_of_page(self));
}

static void on_surface_state(DamaWindow *self, GParamSpec *spec, GdkToplevel *surface) {
  const bool minimized = gdk_toplevel_get_state(surface) & GDK_TOPLEVEL_STATE_MINIMIZED;
  if (minimized == self->minimized || !self->board_actions)
    return;
  self->minimized = minimized;
  tell_view(self);
}

static void dama_window_realize(GtkWidget *widget) {
  GTK_WIDGET_CLASS(dama_window_parent_class)->realize(widget);
  g_signal_connect_object(gtk_native_get_surface(GTK_NATIVE(widget)), "notify::state",
                          G_CALLBACK(on_surface_state), widget, G_CONNECT_SWAPPED);
}

static void update_bars(DamaWindow *self) {
  gboolean narrow;
  g_object_get(self->frame, "narrow", &narrow, NULL);
  if (narrow && !adw_bin_get_child(self->footer))
    adw_bin_set_child(self->footer, g_object_new(ADW_TYPE_VIEW_SWITCHER_BAR, "stack", self->stack,
                                                 "reveal", TRUE, NULL));
  gtk_widget_set_visible(GTK_WIDGET(self->footer), narrow && !self->focused_page);
  gtk_label_set_ellipsize(self->new_game, narrow ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE);
  gtk_widget_set_visible(self->header, !self->focused_page);
}

static GSimpleAction *action_of(DamaWindow *self, const char *name) {
  return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), name));
}

/* `page` is a board's, or NULL to leave focus mode. */
static void focus_on(DamaWindow *self, GtkWidget *page) {
  if (self->focused_page)
    dama_board_page_set_focus_mode(self->focused_page, false);
  self->focused_page = page;
  if (page)
    dama_board_page_set_focus_mode(page, true);
  g_simple_action_set_state(action_of(self, "focus-mode"), g_variant_new_boolean(page != NULL));
  g_simple_action_set_enabled(action_of(self, "leave-focus-mode"), page != NULL);
  update_bars(self);
}

/* A page is made when it is first shown, so that start-up pays only for the board. */
static void on_page_changed(DamaWindow *self) {
  DamaDesk *desk = desk_of_page(self);
  focus_on(self, NULL);
  gtk_widget_set_visible(self->game_button, desk != NULL);
  tell_view(self);
  for (size_t i = 0; i < G_N_ELEMENTS(pages); i++) {
    AdwBin *holder = holder_of(self, pages[i].name);
    if (!is_showing(self, pages[i].name) || adw_bin_get_child(holder))
      continue;
    adw_bin_set_child(holder, desk ? dama_board_page_new(self->services, desk)
                                   : pages[i].make(self->services));
    dama_name_from_tooltips(GTK_WIDGET(holder));
  }
  if (is_showing(self, "learn"))
    g_settings_set_boolean(self->services->settings, "learn-pointer-seen", TRUE);
}

static GtkWidget *show_page(DamaWindow *self, const char *name) {
  AdwBin *holder = holder_of(self, name);
  if (!holder || !adw_view_stack_page_get_visible(page_of(self, name)))
    return NULL;
  adw_view_stack_set_visible_child(self->stack, GTK_WIDGET(holder));
  return adw_bin_get_child(holder);
}

static GtkWidget *show_desk(DamaWindow *self, DamaDesk *desk) {
  if (desk == dama_session_get_play(self->services->session))
    return show_page(self, PLAY);
  if (!is_showing(self, SIDE))
    self->origin = g_intern_string(adw_view_stack_get_visible_child_name(self->stack));
  return show_page(self, SIDE);
}

static GtkWidget *show_front(DamaWindow *self) {
  return show_desk(self, dama_session_get_front(self->services->session));
}

/* The side board's page comes and goes with its desk. */
static void on_side_changed(DamaWindow *self) {
  const bool open = dama_session_get_side(self->services->session) != NULL;
  if (!open && is_showing(self, SIDE))
    show_page(self, self->origin);
  if (!open)
    adw_bin_set_child(holder_of(self, SIDE), NULL);
  adw_view_stack_page_set_visible(page_of(self, SIDE), open);
  g_simple_action_set_enabled(action_of(self, "back"), open);
}

static gboolean is_side(GObject *button, const char *page) {
  return g_strcmp0(page, SIDE) == 0;
}

static void on_back(GSimpleAction *action, GVariant *parameter, void *self) {
  dama_session_close_side(DAMA_WINDOW(self)->services->session);
}

static void on_show_page(GSimpleAction *action, GVariant *name, void *self) {
  show_page(self, g_variant_get_string(name, NULL));
}

static void on_lesson(GSimpleAction *action, GVariant *id, void *self) {
  const char *game_page = is_showing(self, PLAY) ? PLAY : is_showing(self, SIDE) ? SIDE : NULL;
  dama_learn_page_open_lesson(show_page(self, "learn"), g_variant_get_string(id, NULL), game_page);
}

static void on_start_lessons(GSimpleAction *action, GVariant *parameter, void *self) {
  dama_learn_page_start_lessons(show_page(self, "learn"));
}

static void on_train(GSimpleAction *action, GVariant *theme, void *self) {
  dama_learn_page_train(show_page(self, "learn"), g_variant_get_string(theme, NULL));
}

static void on_enter_game(GSimpleAction *action, GVariant *parameter, void *self) {
  const DamaServices *services = DAMA_WINDOW(self)->services;
  dama_session_enter_game(services->session, g_settings_get_enum(services->settings, "game-rules"));
  dama_board_page_begin_typing(show_desk(self, dama_session_get_side(services->session)));
}

static void on_type_move(GSimpleAction *action, GVariant *parameter, void *self) {
  dama_board_page_begin_typing(show_front(self));
}

static void on_focus_board(GSimpleAction *action, GVariant *parameter, void *self) {
  dama_board_page_focus_board(show_front(self));
}

static void on_focus_mode(GSimpleAction *action, GVariant *state, void *self) {
  focus_on(self, g_variant_get_boolean(state) ? show_front(self) : NULL);
}

static void on_leave_focus_mode(GSimpleAction *action, GVariant *parameter, void *self) {
  focus_on(self, NULL);
}

static void on_preferences(GSimpleAction *action, GVariant *parameter, void *self) {
  dama_preferences_show(self, DAMA_WINDOW(self)->services);
}

static void on_help(GSimpleAction *action, GVariant *parameter, void *self) {
  dama_help_show(self, DAMA_WINDOW(self)->services->settings);
}

static void on_shortcuts(GSimpleAction *action, GVariant *parameter, void *self) {
  dama_shortcuts_show(self);
}

static void on_about(GSimpleAction *action, GVariant *parameter, void *self) {
  const char *const properties[] = {
      "application-name",
      _("Dama"),
      "application-icon",
      DAMA_APP_ID,
      "version",
      DAMA_VERSION,
      "comments",
      _("Play, review and learn Turkish draughts"),
      NULL,
  };
  dama_about_present(self, properties);
}

static void show_failure(DamaWindow *self, const char *cause) {
  const DamaAlert alert = {_("Could Not Open the Game"), cause};
  dama_alert_present(GTK_WIDGET(self), &alert, NULL, NULL, NULL);
}

static void show_warning(DamaWindow *self) {
  g_autofree char *warning = NULL;
  g_object_get(self->services->library, "warning", &warning, NULL);
  dama_banner_set_text(self->banner, warning);
}

/* Saved once, on closing: a binding would write to disk all through a resize. */
static void dama_window_unmap(GtkWidget *widget) {
  GSettings *settings = DAMA_WINDOW(widget)->services->settings;
  int width, height;
  gtk_window_get_default_size(GTK_WINDOW(widget), &width, &height);
  g_settings_set_int(settings, "window-width", width);
  g_settings_set_int(settings, "window-height", height);
  g_settings_set_boolean(settings, "window-maximized", gtk_window_is_maximized(GTK_WINDOW(widget)));
  GTK_WIDGET_CLASS(dama_window_parent_class)->unmap(widget);
}

static void dama_window_dispose(GObject *object) {
  DamaWindow *self = DAMA_WINDOW(object);
  if (self->board_actions) {
    g_signal_handlers_disconnect_by_data(self->stack, self);
    g_signal_handlers_disconnect_by_data(self->services->session, self);
    dama_session_set_view(self->services->session, NULL);
  }
  g_clear_object(&self->board_actions);
  G_OBJECT_CLASS(dama_window_parent_class)->dispose(object);
}

static void dama_window_class_init(DamaWindowClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dama_window_dispose;
  widget_class->realize = dama_window_realize;
  widget_class->unmap = dama_window_unmap;
  g_type_ensure(DAMA_TYPE_ANNOUNCER);
  g_type_ensure(DAMA_TYPE_BANNER);
  g_type_ensure(DAMA_TYPE_NARROW_BIN);
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/app/window.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaWindow, stack);
  gtk_widget_class_bind_template_child(widget_class, DamaWindow, banner);
  gtk_widget_class_bind_template_child(widget_class, DamaWindow, header);
  gtk_widget_class_bind_template_child(widget_class, DamaWindow, frame);
  gtk_widget_class_bind_template_child(widget_class, DamaWindow, footer);
  gtk_widget_class_bind_template_child(widget_class, DamaWindow, new_game);
  gtk_widget_class_bind_template_child(widget_class, DamaWindow, main_button);
  gtk_widget_class_bind_template_child(widget_class, DamaWindow, game_button);
  gtk_widget_class_bind_template_child(widget_class, DamaWindow, main_menu);
  gtk_widget_class_bind_template_callback(widget_class, update_bars);
  gtk_widget_class_bind_template_callback(widget_class, is_side);
}

static void dama_window_init(DamaWindow *self) {
  static const GActionEntry actions[] = {
      {"show-page", on_show_page, "s"},
      {"lesson", on_lesson, "s"},
      {"enter-game", on_enter_game},
      {"type-move", on_type_move},
      {"preferences", on_preferences},
      {"shortcuts", on_shortcuts},
      {"about", on_about},
      {"focus-board", on_focus_board},
      {"back", on_back},
      {"help", on_help},
      {"leave-focus-mode", on_leave_focus_mode},
      {"focus-mode", .state = "false", .change_state = on_focus_mode},
      {"start-lessons", on_start_lessons},
      {"train", on_train, "s"},
  };
  gtk_widget_init_template(GTK_WIDGET(self));
  g_autoptr(GtkBuilder) menus = gtk_builder_new_from_resource("/dama/play/game-menu.ui");
  GMenu *game_menu = G_MENU(gtk_builder_get_object(menus, "game_menu"));
  g_autoptr(GMenuModel) corrections = dama_correction_menu_new();
  g_menu_insert_section(game_menu, 2, NULL, corrections);
  dama_share_menu_append(game_menu);
  dama_menu_button_set_later(self->game_button, G_MENU_MODEL(game_menu));
  dama_menu_button_set_later(self->main_button, self->main_menu);
  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  for (size_t i = 0; i < G_N_ELEMENTS(pages); i++)
    adw_view_stack_add_titled_with_icon(self->stack, adw_bin_new(), pages[i].name,
                                        _(pages[i].title), pages[i].icon);
}

GtkWindow *dama_window_new(GtkApplication *application, const DamaServices *services) {
  GSettings *settings = services->settings;
  DamaWindow *self =
      g_object_new(DAMA_TYPE_WINDOW, "application", application,                  //
                   "default-width", g_settings_get_int(settings, "window-width"), //
                   "default-height", g_settings_get_int(settings, "window-height"), "maximized",
                   g_settings_get_boolean(settings, "window-maximized"), NULL);
  self->services = services;
  self->origin = PLAY;
  self->board_actions = dama_board_actions_new(GTK_APPLICATION_WINDOW(self), services);
  self->library_actions = (DamaLibraryActions){GTK_WIDGET(self), services};
  dama_library_actions_install(&self->library_actions);
  dama_invitation_actions_install(GTK_APPLICATION_WINDOW(self), services);
  dama_friend_news_follow(GTK_WINDOW(self), page_of(self, PLAY), services);
  gtk_box_insert_child_after(GTK_BOX(gtk_widget_get_parent(self->header)),
                             dama_table_bar_new(services), self->header);
  dama_shortcuts_install(GTK_WINDOW(self), self->stack);
  dama_name_from_tooltips(self->header);
  dama_profile_switcher_install(GTK_APPLICATION_WINDOW(self), ADW_HEADER_BAR(self->header),
                                services);

  g_signal_connect_object(self->stack, "notify::visible-child", G_CALLBACK(on_page_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_swapped(services->session, "opened", G_CALLBACK(show_desk), self);
  g_signal_connect_swapped(services->session, "failed", G_CALLBACK(show_failure), self);
  g_signal_connect_swapped(services->session, "notify::side", G_CALLBACK(on_side_changed), self);
  g_signal_connect_object(services->library, "notify::warning", G_CALLBACK(show_warning), self,
                          G_CONNECT_SWAPPED);
  g_settings_bind(settings, "learn-pointer-seen", page_of(self, "learn"), "needs-attention",
                  G_SETTINGS_BIND_GET | G_SETTINGS_BIND_INVERT_BOOLEAN);
  on_side_changed(self);
  on_page_changed(self);
  show_warning(self);
  return GTK_WINDOW(self);
}
