#include "ui/app/application.h"

#include "base/i18n.h"
#include "net/visit-link.h"
#include "ui/app/window.h"
#include "ui/compat/compat.h"
#include "ui/friend/join.h"
#include "ui/games/library-actions.h"
#include "ui/games/troubles.h"
#include "ui/play/game-choices.h"

#include <glib-unix.h>
#include <stdio.h>

enum { ICON_DELAY_MS = 400 };

#define DAMA_TYPE_APPLICATION (dama_application_get_type())
G_DECLARE_FINAL_TYPE(DamaApplication, dama_application, DAMA, APPLICATION, AdwApplication)

struct _DamaApplication {
  AdwApplication parent_instance;
  DamaServices services;
};

G_DEFINE_FINAL_TYPE(DamaApplication, dama_application, ADW_TYPE_APPLICATION)

static GSettings *open_settings(void) {
  g_autofree char *folder = dama_data_path("glib-2.0/schemas");
  g_autoptr(GSettingsSchemaSource) source =
      g_settings_schema_source_new_from_directory(folder, NULL, FALSE, NULL);
  g_autoptr(GSettingsSchema) schema =
      source ? g_settings_schema_source_lookup(source, DAMA_APP_ID, FALSE) : NULL;
  if (!schema) {
    g_printerr("%s: %s\n", folder, _("The settings schema is not installed"));
    exit(EXIT_FAILURE);
  }
  return g_settings_new_full(schema, NULL, NULL);
}

static gboolean close_windows(void *application) {
  GList *windows;
  while ((windows = gtk_application_get_windows(application)))
    gtk_window_destroy(windows->data);
  return G_SOURCE_CONTINUE;
}

static void on_quit(GSimpleAction *action, GVariant *parameter, void *application) {
  GtkWindow *window = gtk_application_get_active_window(application);
  if (window)
    dama_quit_when_safe(window, DAMA_APPLICATION(application)->services.library);
}

/* Logging out, Ctrl+C and a closed terminal save the clocks like any other way to quit. There is
 * nobody to ask, and a game that the library could not take is in a rescue file already. */
static void catch_signals(GApplication *application) {
  g_unix_signal_add(SIGTERM, close_windows, application);
  g_unix_signal_add(SIGINT, close_windows, application);
  struct sigaction hangup;
  if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) /* as under nohup */
    g_unix_signal_add(SIGHUP, close_windows, application);
}

static void follow_profile(const DamaServices *services) {
  dama_progress_set_profile(services->progress, dama_profiles_get_id(services->profiles));
}

static void start_services(DamaServices *services) {
  static const char *const options[] = {"auto-capture",   "computer-resigns", "show-evaluation",
                                        "analysis-lines", "engine-threads",   "engine-hash",
                                        "coach",          "turn-board"};
  services->environment = dama_environment_new(&(DamaSources){.seed = g_random_int()});
  for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
    g_settings_bind(services->settings, options[i], services->environment, options[i],
                    G_SETTINGS_BIND_GET);
  services->profiles = dama_profiles_new(services->library, services->settings);
  const DamaGameChoices choices = dama_game_choices_load(services->settings);
  DamaSetup first = dama_game_choices_setup(&choices);
  dama_profiles_seat(services->profiles, &first);
  services->reviewer = dama_reviewer_new(services->library);
  services->progress = dama_progress_new(services->library);
  services->shelf = dama_shelf_new(services->library);
  g_signal_connect_swapped(services->profiles, "switched", G_CALLBACK(follow_profile), services);
  follow_profile(services);
  services->session =
      dama_session_new(services->environment, services->library, services->reviewer, &first);
  services->host = dama_host_new(services->environment, services->library, services->session, NULL);
  services->visitor =
      dama_visitor_new(services->environment, services->library, services->session, NULL);
  g_signal_connect_swapped(dama_session_get_play(services->session), "ended",
                           G_CALLBACK(dama_game_choices_match_strength), services);
  services->endgames = dama_endgames_new(NULL);
  g_settings_bind(services->settings, "tables-limit-mb", services->endgames, "limit-mb",
                  G_SETTINGS_BIND_DEFAULT);
  dama_endgames_follow(services->endgames, services->session);
}

static void dama_application_startup(GApplication *application) {
  static const GActionEntry actions[] = {{"quit", on_quit}};
  DamaServices *services = &DAMA_APPLICATION(application)->services;
  /* The library opens on its own thread while the toolkit starts. */
  services->library = dama_library_new(NULL);
  G_APPLICATION_CLASS(dama_application_parent_class)->startup(application);

  dama_styles_load();
  gtk_window_set_default_icon_name(NULL); /* see set_icon() */
  g_action_map_add_action_entries(G_ACTION_MAP(application), actions, G_N_ELEMENTS(actions),
                                  application);
  catch_signals(application);

  services->settings = open_settings();
  start_services(services);
}

/* On X11 the icon is rendered in several sizes, which need not delay the first frame. */
static gboolean set_icon(void *unused) {
  gtk_window_set_default_icon_name(DAMA_APP_ID);
  return G_SOURCE_REMOVE;
}

static GtkWindow *present_window(GApplication *application) {
  GtkWindow *window = gtk_application_get_active_window(GTK_APPLICATION(application));
  if (!window) {
    window =
        dama_window_new(GTK_APPLICATION(application), &DAMA_APPLICATION(application)->services);
    dama_troubles_watch(window, DAMA_APPLICATION(application)->services.library);
    dama_join_install(GTK_APPLICATION_WINDOW(window), &DAMA_APPLICATION(application)->services);
    g_timeout_add(ICON_DELAY_MS, set_icon, NULL);
  }
  gtk_window_present(window);
  return window;
}

static void dama_application_activate(GApplication *application) {
  present_window(application);
}

static void dama_application_open(GApplication *application, GFile **files, int count,
                                  const char *hint) {
  GtkWindow *window = present_window(application);
  g_autoptr(GPtrArray) others = g_ptr_array_new();
  for (int i = 0; i < count; i++) {
    g_autofree char *name = g_file_get_parse_name(files[i]);
    if (dama_link_is_meant(name))
      g_action_group_activate_action(G_ACTION_GROUP(window), "join-link",
                                     g_variant_new_string(name));
    else
      g_ptr_array_add(others, files[i]);
  }
  dama_library_import_files(GTK_WIDGET(window), &DAMA_APPLICATION(application)->services,
                            (GFile **)others->pdata, others->len);
}

static int dama_application_handle_local_options(GApplication *application, GVariantDict *options) {
  if (!g_variant_dict_contains(options, "version"))
    return -1;
  puts("dama " DAMA_VERSION);
  return 0;
}

static void dama_application_shutdown(GApplication *application) {
  DamaServices *services = &DAMA_APPLICATION(application)->services;
  dama_endgames_cancel(services->endgames);
  dama_reviewer_cancel_all(services->reviewer);
  g_clear_object(&services->visitor);
  g_clear_object(&services->host);
  dama_session_close(services->session);
  dama_library_close(services->library);
  g_settings_sync();
  G_APPLICATION_CLASS(dama_application_parent_class)->shutdown(application);
}

static void dama_application_finalize(GObject *object) {
  DamaServices *services = &DAMA_APPLICATION(object)->services;
  g_clear_object(&services->endgames);
  g_clear_object(&services->session);
  g_clear_object(&services->shelf);
  g_clear_object(&services->progress);
  g_clear_object(&services->reviewer);
  g_clear_object(&services->profiles);
  g_clear_object(&services->environment);
  g_clear_object(&services->library);
  g_clear_object(&services->settings);
  G_OBJECT_CLASS(dama_application_parent_class)->finalize(object);
}

static void dama_application_class_init(DamaApplicationClass *klass) {
  GApplicationClass *application_class = G_APPLICATION_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = dama_application_finalize;
  application_class->startup = dama_application_startup;
  application_class->activate = dama_application_activate;
  application_class->open = dama_application_open;
  application_class->handle_local_options = dama_application_handle_local_options;
  application_class->shutdown = dama_application_shutdown;
}

static void dama_application_init(DamaApplication *self) {
  GApplication *application = G_APPLICATION(self);
  g_application_set_option_context_parameter_string(application, _("[FILE…|LINK]"));
  g_application_add_main_option(application, "version", 0, 0, G_OPTION_ARG_NONE,
                                _("Show the version"), NULL);
}

GApplication *dama_application_new(void) {
  g_set_application_name(_("Dama"));
  return g_object_new(DAMA_TYPE_APPLICATION, "application-id", DAMA_APP_ID, "flags",
                      G_APPLICATION_HANDLES_OPEN, NULL);
}
