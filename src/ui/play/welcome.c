#include "ui/play/welcome.h"

#include "base/i18n.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"
#include "ui/play/game-choices.h"

static void dismiss(const DamaServices *services) {
  g_settings_set_boolean(services->settings, "learn-pointer-seen", TRUE);
}

/* A response's id is the level that suits it. */
static void on_answer(GtkWidget *window, const char *response, void *data) {
  const DamaServices *services = data;
  if (!g_ascii_isdigit(*response))
    return;
  DamaGameChoices choices = dama_game_choices_load(services->settings);
  choices.mode = DAMA_MODE_COMPUTER;
  choices.opponent = DAMA_OPPONENT_LEVEL;
  choices.levels[0] = (uint32_t)g_ascii_digit_value(*response);
  dama_game_choices_save(&choices, services->settings);
  dismiss(services);
  dama_game_choices_start(&choices, services, NULL);
}

static void ask_strength(GtkWidget *button, void *services) {
  const DamaAlert alert = {
      _("How Much Have You Played?"),
      _("Dama picks an opponent to suit you. New Game has all the others."),
      .responses = {{"cancel", _("_Cancel")},
                    /* Translators: three answers to "How Much Have You Played?" */
                    {"5", _("For _Years")},
                    {"3", _("_Often")},
                    {"1", _("A _Little"), ADW_RESPONSE_SUGGESTED}},
  };
  dama_alert_present(GTK_WIDGET(gtk_widget_get_root(button)), &alert, on_answer, services, NULL);
}

GtkWidget *dama_welcome_new(const DamaServices *services) {
  GtkWidget *learn = dama_wrapping_button_new(_("New to Dama?"));
  g_object_set(learn, "action-name", "win.start-lessons", "hexpand", TRUE, "tooltip-text",
               _("Learn the rules in a few short lessons"), NULL);
  gtk_widget_add_css_class(learn, "suggested-action");
  GtkWidget *play = dama_wrapping_button_new(_("I know the rules"));
  gtk_widget_set_hexpand(play, TRUE);
  g_signal_connect(play, "clicked", G_CALLBACK(ask_strength), (void *)services);
  GtkWidget *close =
      g_object_new(GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic", "tooltip-text",
                   _("Dismiss"), "valign", GTK_ALIGN_CENTER, "has-frame", FALSE, NULL);
  gtk_widget_add_css_class(close, "circular");
  dama_name_from_tooltips(close);
  g_signal_connect_swapped(close, "clicked", G_CALLBACK(dismiss), (void *)services);

  GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_widget_add_css_class(line, "welcome");
  gtk_box_append(GTK_BOX(line), learn);
  gtk_box_append(GTK_BOX(line), play);
  gtk_box_append(GTK_BOX(line), close);
  return line;
}
