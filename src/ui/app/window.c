#include "ui/app/window.h"

#include "base/i18n.h"
#include "ui/app/preferences.h"
#include "ui/app/shortcuts.h"
#include "ui/common/narrow-bin.h"
#include "ui/compat/compat.h"
#include "ui/games/games-page.h"
#include "ui/games/library-actions.h"
#include "ui/learn/learn-page.h"
#include "ui/play/play-actions.h"
#include "ui/play/play-page.h"
#include "ui/statistics/statistics-page.h"

#define DAMA_TYPE_WINDOW (dama_window_get_type())
G_DECLARE_FINAL_TYPE(DamaWindow, dama_window, DAMA, WINDOW, AdwApplicationWindow)

struct _DamaWindow {
  AdwApplicationWindow parent_instance;
  const DamaServices *services;

  AdwViewStack *stack;
  DamaBanner *banner;
  GtkWidget *header;
};

G_DEFINE_FINAL_TYPE(DamaWindow, dama_window, ADW_TYPE_APPLICATION_WINDOW)

static const struct {
  const char *name;
  const char *title;
  const char *icon;
  GtkWidget *(*make)(const DamaServices *services);
} pages[] = {
    {"play", N_("Play"), "dama-play-page-symbolic", dama_play_page_new},
    {"games", N_("Games"), "dama-games-page-symbolic", dama_games_page_new},
    {"statistics", N_("Statistics"), "dama-statistics-page-symbolic", dama_statistics_page_new},
    {"learn", N_("Learn"), "dama-learn-page-symbolic", dama_learn_page_new},
};

/* A page is made when it is first shown, so that start-up pays only for the board. */
static void on_page_changed(DamaWindow *self) {
  AdwBin *holder = ADW_BIN(adw_view_stack_get_visible_child(self->stack));
  const char *name = adw_view_stack_get_visible_child_name(self->stack);
  for (size_t i = 0; holder && i < G_N_ELEMENTS(pages); i++)
    if (g_str_equal(name, pages[i].name) && !adw_bin_get_child(holder)) {
      adw_bin_set_child(holder, pages[i].make(self->services));
      dama_name_from_tooltips(GTK_WIDGET(holder));
    }
  if (!g_strcmp0(name, "learn"))
    g_settings_set_boolean(self->services->settings, "learn-pointer-seen", TRUE);
}

static GtkWidget *show_page(DamaWindow *self, const char *name) {
  GtkWidget *holder = adw_view_stack_get_child_by_name(self->stack, name);
  if (!holder)
    return NULL;
  adw_view_stack_set_visible_child(self->stack, holder);
  return adw_bin_get_child(ADW_BIN(holder));
}

static void on_opened(DamaWindow *self) {
  show_page(self, "play");
}

static void on_show_page(GSimpleAction *action, GVariant *name, void *self) {
  show_page(self, g_variant_get_string(name, NULL));
}

static void on_lesson(GSimpleAction *action, GVariant *id, void *self) {
  dama_learn_page_open_lesson(show_page(self, "learn"), g_variant_get_string(id, NULL));
}

static void on_type_move(GSimpleAction *action, GVariant *parameter, void *self) {
  dama_play_page_begin_typing(show_page(self, "play"));
}

static void on_focus_board(GSimpleAction *action, GVariant *parameter, void *self) {
  dama_play_page_focus_board(show_page(self, "play"));
}

static void on_preferences(GSimpleAction *action, GVariant *parameter, void *self) {
  dama_preferences_show(self, DAMA_WINDOW(self)->services);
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

static void dama_window_class_init(DamaWindowClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  widget_class->unmap = dama_window_unmap;
  g_type_ensure(DAMA_TYPE_ANNOUNCER);
  g_type_ensure(DAMA_TYPE_BANNER);
  g_type_ensure(DAMA_TYPE_NARROW_BIN);
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/app/window.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaWindow, stack);
  gtk_widget_class_bind_template_child(widget_class, DamaWindow, banner);
  gtk_widget_class_bind_template_child(widget_class, DamaWindow, header);
}

static void dama_window_init(DamaWindow *self) {
  static const GActionEntry actions[] = {
      {"show-page", on_show_page, "s"}, {"lesson", on_lesson, "s"},  {"type-move", on_type_move},
      {"preferences", on_preferences},  {"shortcuts", on_shortcuts}, {"about", on_about},
      {"focus-board", on_focus_board},
  };
  gtk_widget_init_template(GTK_WIDGET(self));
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
  dama_play_actions_install(GTK_APPLICATION_WINDOW(self), services);
  dama_library_actions_install(GTK_APPLICATION_WINDOW(self), services);
  dama_shortcuts_install(GTK_WINDOW(self), self->stack);
  dama_name_from_tooltips(self->header);

  g_signal_connect_object(self->stack, "notify::visible-child", G_CALLBACK(on_page_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(services->session, "opened", G_CALLBACK(on_opened), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(services->library, "notify::warning", G_CALLBACK(show_warning), self,
                          G_CONNECT_SWAPPED);
  g_settings_bind(
      settings, "learn-pointer-seen",
      adw_view_stack_get_page(self->stack, adw_view_stack_get_child_by_name(self->stack, "learn")),
      "needs-attention", G_SETTINGS_BIND_GET | G_SETTINGS_BIND_INVERT_BOOLEAN);
  on_page_changed(self);
  show_warning(self);
  return GTK_WINDOW(self);
}
