#include "ui/app/profile-switcher.h"

#include "base/i18n.h"
#include "session/library/questions.h"
#include "ui/compat/compat.h"
#include "ui/people/chooser.h"
#include "ui/people/profiles-dialog.h"
#include "ui/play/game-choices.h"

#define SWITCHER_KEY "dama-profile-switcher"

/* The button in the header bar owns it. */
typedef struct {
  const DamaServices *services;
  GSimpleAction *action;
  AdwAvatar *avatar;
  GCancellable *asking;
} Switcher;

static void switcher_free(void *data) {
  Switcher *self = data;
  dama_cancellable_clear(&self->asking);
  g_object_unref(self->action);
  g_free(self);
}

static Switcher *switcher_of(void *button) {
  return g_object_get_data(button, SWITCHER_KEY);
}

/* A game against the computer that is another profile's, or is not begun and has an old name. */
static bool is_play_outdated(const DamaServices *services) {
  DamaGame *game = dama_desk_get_game(dama_session_get_play(services->session));
  const DamaDetails *details = dama_game_get_details(game);
  if (details->mode != DAMA_MODE_COMPUTER)
    return false;
  const char *name = dama_record_tag(dama_game_get_record(game),
                                     details->own_side == DAMA_WHITE ? "White" : "Black");
  return details->profiles[details->own_side] != dama_profiles_get_id(services->profiles) ||
         (dama_game_is_blank(game) &&
          !g_str_equal(name ? name : "", dama_profiles_get_name(services->profiles)));
}

static void hand_over(const DamaServices *services, DamaGameRef *unfinished) {
  if (!is_play_outdated(services))
    return;
  const DamaGameChoices choices = dama_game_choices_load(services->settings);
  DamaSetup setup = dama_game_choices_setup(&choices);
  dama_profiles_seat(services->profiles, &setup);
  dama_session_hand_over(services->session, &setup, unfinished);
}

static void on_unfinished(GObject *library, GAsyncResult *result, void *data) {
  g_autoptr(GError) error = NULL;
  g_autoptr(DamaGameRef) ref =
      dama_library_unfinished_finish(DAMA_LIBRARY(library), result, &error);
  if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  Switcher *self = data;
  g_clear_object(&self->asking);
  hand_over(self->services, ref);
}

static void on_switched(GtkWidget *button) {
  Switcher *self = switcher_of(button);
  const DamaServices *services = self->services;
  dama_game_choices_match_strength(services);
  dama_library_unfinished_async(services->library, dama_profiles_get_id(services->profiles),
                                dama_cancellable_renew(&self->asking), on_unfinished, self);
  g_autofree char *text =
      /* Translators: %s is the name of the profile that is in use. */
      g_strdup_printf(_("Profile: %s"), dama_profiles_get_name(services->profiles));
  dama_announce(button, text);
}

static void show_profile(GtkWidget *button) {
  const Switcher *self = switcher_of(button);
  DamaProfiles *profiles = self->services->profiles;
  g_autofree char *text = g_strdup_printf(_("Profile: %s"), dama_profiles_get_name(profiles));
  g_simple_action_set_state(self->action, g_variant_new_int64(dama_profiles_get_id(profiles)));
  adw_avatar_set_text(self->avatar, dama_profiles_get_name(profiles));
  gtk_widget_set_tooltip_text(button, text);
  dama_set_accessible_name(button, text);
}

static void on_changed(GtkWidget *button) {
  const Switcher *self = switcher_of(button);
  show_profile(button);
  DamaDesk *play = dama_session_get_play(self->services->session);
  if (!self->asking && dama_game_is_blank(dama_desk_get_game(play)))
    hand_over(self->services, NULL);
}

static void on_profile(GSimpleAction *action, GVariant *id, DamaProfiles *profiles) {
  dama_profiles_switch(profiles, g_variant_get_int64(id));
}

static void on_profiles(GtkWidget *button) {
  dama_profiles_dialog_present(GTK_WIDGET(gtk_widget_get_root(button)),
                               switcher_of(button)->services->profiles);
}

/* A menu is made only when it is first wanted. */
static void prepare_menu(GtkMenuButton *button, void *profiles) {
  if (gtk_menu_button_get_menu_model(button))
    return;
  g_autoptr(GMenu) names = dama_profile_menu_new(profiles, "win.profile");
  g_autoptr(GMenu) commands = g_menu_new();
  g_menu_append(commands, _("_Edit Profiles…"), "win.profiles");
  g_autoptr(GMenu) menu = g_menu_new();
  g_menu_append_section(menu, NULL, G_MENU_MODEL(names));
  g_menu_append_section(menu, NULL, G_MENU_MODEL(commands));
  gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

void dama_profile_switcher_install(GtkApplicationWindow *window, AdwHeaderBar *header,
                                   const DamaServices *services) {
  DamaProfiles *profiles = services->profiles;
  const Switcher self = {
      services,
      g_simple_action_new_stateful("profile", G_VARIANT_TYPE_INT64, g_variant_new_int64(0)),
      ADW_AVATAR(dama_avatar_new(NULL, DAMA_SMALL_AVATAR))};
  GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "child", self.avatar, "has-frame", FALSE,
                                   "focus-on-click", FALSE, NULL);
  gtk_widget_add_css_class(button, "circular");
  g_object_set_data_full(G_OBJECT(button), SWITCHER_KEY, g_memdup2(&self, sizeof self),
                         switcher_free);
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), prepare_menu, profiles, NULL);
  adw_header_bar_pack_end(header, button);

  g_autoptr(GSimpleAction) edit = g_simple_action_new("profiles", NULL);
  g_signal_connect_object(edit, "activate", G_CALLBACK(on_profiles), button, G_CONNECT_SWAPPED);
  g_signal_connect_object(self.action, "activate", G_CALLBACK(on_profile), profiles, 0);
  g_action_map_add_action(G_ACTION_MAP(window), G_ACTION(edit));
  g_action_map_add_action(G_ACTION_MAP(window), G_ACTION(self.action));

  g_signal_connect_object(profiles, "switched", G_CALLBACK(on_switched), button, G_CONNECT_SWAPPED);
  g_signal_connect_object(profiles, "changed", G_CALLBACK(on_changed), button, G_CONNECT_SWAPPED);
  dama_show_with_profiles(button, profiles);
  show_profile(button);
}
