#include "ui/play/new-game-dialog.h"

#include "base/i18n.h"
#include "engine/levels.h"
#include "ui/common/rule-sets.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"
#include "ui/friend/invitation.h"
#include "ui/friend/table.h"
#include "ui/people/chooser.h"

#include <stdlib.h>

#define DAMA_TYPE_NEW_GAME_FORM (dama_new_game_form_get_type())
G_DECLARE_FINAL_TYPE(DamaNewGameForm, dama_new_game_form, DAMA, NEW_GAME_FORM, AdwBin)

struct _DamaNewGameForm {
  AdwBin parent_instance;
  const DamaServices *services;
  GtkWidget *window;
  GtkButton *go;
  bool composed;
  DamaPosition start;

  AdwComboRow *mode, *side, *level, *first_level, *second_level, *handicap, *rules, *clock;
  GtkStringList *opponents, *levels, *handicaps, *clocks;
  GtkWidget *own_name, *white_name, *black_name, *turn_board_row, *purpose, *coach_row,
      *federation_row, *minutes_row, *increment_row, *men_row, *rules_group, *touch_move_group;
  GtkCheckButton *practice, *rated;
  GtkSpinButton *men, *minutes, *increment;
  GtkLabel *table_note, *rules_note;
  GtkSwitch *turn_board, *coach, *federation, *touch_move;
};

G_DEFINE_FINAL_TYPE(DamaNewGameForm, dama_new_game_form, ADW_TYPE_BIN)

/* Each list is in the order of its row. */
enum { COMPUTER, TWO_PLAYERS, FRIEND, WATCH };
static const DamaMode modes[] = {DAMA_MODE_COMPUTER, DAMA_MODE_TWO_PLAYERS, DAMA_MODE_FRIEND,
                                 DAMA_MODE_WATCH};
enum { NO_HANDICAP, FIRST_GIVES, SECOND_GIVES };
/* The opponents: the matched one, the steps and the levels. */
enum { MATCHED, FIRST_STEP, FIRST_LEVEL = FIRST_STEP + DAMA_BEGINNER_STEPS };
static const char *const step_names[DAMA_BEGINNER_STEPS] = {
    /* Translators: the three weakest opponents, from the weakest up */
    N_("First game"), N_("Learner"), N_("Novice")};
static const char *const level_names[DAMA_LEVELS] = {
    N_("Beginner"), N_("Hobby player"), N_("Amateur"), N_("Club player"),
    N_("Strong"),   N_("Expert"),       N_("Master"),  N_("Full strength"),
};
static const struct {
  int32_t minutes;
  int32_t increment;
} presets[] = {{0, 0}, {3, 2}, {5, 0}, {10, 0}, {15, 10}, {30, 0}};
enum { OWN_TIME = G_N_ELEMENTS(presets) };

static void fill_lists(DamaNewGameForm *self) {
  g_autoptr(GListModel) rules = dama_rules_list_new();
  adw_combo_row_set_model(self->rules, rules);
  gtk_string_list_append(self->opponents, _("Match my strength"));
  for (size_t i = 0; i < DAMA_BEGINNER_STEPS; i++)
    gtk_string_list_append(self->opponents, _(step_names[i]));
  for (int32_t i = 0; i < DAMA_LEVELS; i++) {
    g_autofree char *name = g_strdup_printf("%d · %s", i + 1, _(level_names[i]));
    gtk_string_list_append(self->opponents, name);
    gtk_string_list_append(self->levels, name);
  }
  gtk_string_list_append(self->clocks, C_("clocks", "None"));
  for (size_t i = 1; i < OWN_TIME; i++)
    gtk_string_list_take(
        self->clocks,
        presets[i].increment
            /* Translators: minutes for the game, and seconds added each move */
            ? g_strdup_printf(_("%d min + %d s"), presets[i].minutes, presets[i].increment)
            : g_strdup_printf(_("%d min"), presets[i].minutes));
  gtk_string_list_append(self->clocks, _("Own time"));
}

static void name_handicaps(DamaNewGameForm *self) {
  const bool computer = adw_combo_row_get_selected(self->mode) == COMPUTER;
  const guint chosen = adw_combo_row_get_selected(self->handicap);
  /* Translators: a handicap; that side begins the game with fewer men */
  const char *first = computer ? _("You have fewer men") : _("White has fewer men");
  const char *second = computer ? _("Computer has fewer men") : _("Black has fewer men");
  const char *const names[] = {C_("handicap", "None"), first, second, NULL};
  gtk_string_list_splice(self->handicaps, 0,
                         g_list_model_get_n_items(G_LIST_MODEL(self->handicaps)), names);
  adw_combo_row_set_selected(self->handicap, chosen <= SECOND_GIVES ? chosen : NO_HANDICAP);
}

/* What the new game means for a friend, or NULL. */
static const char *table_note(DamaNewGameForm *self, bool inviting) {
  if (dama_table_is_in_play(self->services))
    return inviting ? _("Inviting closes the table that is open now. Its game stays in Games.")
                    : _("Your friend’s game is put on hold until you go back to it.");
  if (inviting)
    return _("You get a link to send. It works on the same network, or over a VPN.");
  return dama_host_is_open(self->services->host)
             ? _("This closes your table, and its links stop working.")
             : NULL;
}

static void update_rows(DamaNewGameForm *self) {
  const guint mode = adw_combo_row_get_selected(self->mode);
  const bool rated = mode == COMPUTER && gtk_check_button_get_active(self->rated);
  const bool federal = mode == COMPUTER || mode == TWO_PLAYERS;
  const char *note = table_note(self, mode == FRIEND);
  const bool open = !federal || !gtk_switch_get_active(self->federation);
  const bool own_time = open && adw_combo_row_get_selected(self->clock) == OWN_TIME;
  const bool uneven = open && !rated && !self->composed && mode != FRIEND;
  const struct {
    void *row;
    bool shown;
  } rows[] = {
      {self->table_note, note != NULL},
      {self->side, mode == COMPUTER || mode == FRIEND},
      {self->level, mode == COMPUTER},
      {self->own_name, mode == COMPUTER || mode == FRIEND},
      {self->purpose, mode == COMPUTER && !self->composed},
      {self->coach_row, !rated},
      {self->first_level, mode == WATCH},
      {self->second_level, mode == WATCH},
      {self->white_name, mode == TWO_PLAYERS},
      {self->black_name, mode == TWO_PLAYERS},
      {self->turn_board_row, mode == TWO_PLAYERS},
      {self->federation_row, federal},
      {self->clock, open},
      {self->minutes_row, own_time},
      {self->increment_row, own_time},
      {self->handicap, uneven},
      {self->men_row, uneven && adw_combo_row_get_selected(self->handicap) != NO_HANDICAP},
      {self->rules_group, open},
      {self->touch_move_group, open && federal},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
    gtk_widget_set_visible(rows[i].row, rows[i].shown);
  gtk_label_set_text(self->table_note, note ? note : "");
  gtk_button_set_label(self->go, mode == FRIEND ? _("_Invite") : _("_Start"));
  gtk_label_set_text(self->rules_note, dama_rules_summary(adw_combo_row_get_selected(self->rules)));
}

static void load_name(GtkWidget *row, const char *name) {
  gtk_text_set_max_length(GTK_TEXT(gtk_editable_get_delegate(GTK_EDITABLE(row))),
                          DAMA_MAX_NAME_LENGTH);
  gtk_editable_set_text(GTK_EDITABLE(row), name);
}

static void load_clock(DamaNewGameForm *self, int32_t seconds, int32_t increment) {
  guint preset = 0;
  while (preset < OWN_TIME &&
         (presets[preset].minutes * 60 != seconds || presets[preset].increment != increment))
    preset++;
  adw_combo_row_set_selected(self->clock, preset);
  if (seconds)
    gtk_spin_button_set_value(self->minutes, seconds / 60.0);
  gtk_spin_button_set_value(self->increment, increment);
}

static guint opponent_row(const DamaGameChoices *choices) {
  if (choices->opponent == DAMA_OPPONENT_LEVEL)
    return FIRST_LEVEL + choices->levels[0] - 1;
  return choices->opponent - DAMA_OPPONENT_MATCHED;
}

static void load(DamaNewGameForm *self, const DamaGameChoices *choices) {
  for (guint row = 0; row < G_N_ELEMENTS(modes); row++)
    if (modes[row] == choices->mode)
      adw_combo_row_set_selected(self->mode, row);
  adw_combo_row_set_selected(self->side, choices->side);
  adw_combo_row_set_selected(self->rules, choices->rules);
  load_name(self->own_name, dama_profiles_get_name(self->services->profiles));
  GtkWidget *const named[] = {self->own_name, self->white_name, self->black_name};
  for (size_t i = 0; i < G_N_ELEMENTS(named); i++)
    dama_profile_chooser_attach(ADW_ENTRY_ROW(named[i]), self->services->profiles);
  load_name(self->white_name, choices->names[DAMA_WHITE]);
  load_name(self->black_name, choices->names[DAMA_BLACK]);
  load_clock(self, choices->clock_seconds, choices->clock_seconds ? choices->increment_seconds : 0);
  adw_combo_row_set_selected(self->level, opponent_row(choices));
  adw_combo_row_set_selected(self->first_level, choices->levels[0] - 1);
  adw_combo_row_set_selected(self->second_level, choices->levels[1] - 1);
  adw_combo_row_set_selected(self->handicap, choices->handicap > 0   ? FIRST_GIVES
                                             : choices->handicap < 0 ? SECOND_GIVES
                                                                     : NO_HANDICAP);
  gtk_spin_button_set_value(self->men, abs(choices->handicap));
  gtk_switch_set_active(self->touch_move, choices->touch_move);
  gtk_switch_set_active(self->federation, choices->federation);
  gtk_check_button_set_active(choices->practice || self->composed ? self->practice : self->rated,
                              TRUE);
  gtk_switch_set_active(self->coach, g_settings_get_boolean(self->services->settings, "coach"));
  gtk_switch_set_active(self->turn_board,
                        g_settings_get_boolean(self->services->settings, "turn-board"));
}

/* A number that is still being typed counts too. */
static int32_t spin_value(GtkSpinButton *spin) {
  gtk_spin_button_update(spin);
  return gtk_spin_button_get_value_as_int(spin);
}

static void read_name(DamaTypedName name, GtkWidget *row) {
  g_utf8_strncpy(name, gtk_editable_get_text(GTK_EDITABLE(row)), DAMA_MAX_NAME_LENGTH);
}

static DamaGameChoices read_form(DamaNewGameForm *self) {
  static const int32_t signs[] = {[FIRST_GIVES] = 1, [SECOND_GIVES] = -1};
  const guint preset = adw_combo_row_get_selected(self->clock);
  const guint opponent = adw_combo_row_get_selected(self->level);
  const bool own_time = preset == OWN_TIME;
  DamaGameChoices choices = {
      .mode = modes[adw_combo_row_get_selected(self->mode)],
      .side = adw_combo_row_get_selected(self->side),
      .opponent = opponent >= FIRST_LEVEL ? DAMA_OPPONENT_LEVEL : DAMA_OPPONENT_MATCHED + opponent,
      .levels = {adw_combo_row_get_selected(self->first_level) + 1,
                 adw_combo_row_get_selected(self->second_level) + 1},
      .matched_elo = g_settings_get_int(self->services->settings, "matched-elo"),
      .handicap = signs[adw_combo_row_get_selected(self->handicap)] * spin_value(self->men),
      .practice = gtk_check_button_get_active(self->practice),
      .federation = gtk_switch_get_active(self->federation),
      .rules = adw_combo_row_get_selected(self->rules),
      .touch_move = gtk_switch_get_active(self->touch_move),
      .clock_seconds = 60 * (own_time ? spin_value(self->minutes) : presets[preset].minutes),
      .increment_seconds = own_time ? spin_value(self->increment) : presets[preset].increment,
  };
  if (dama_mode_has_own_side(choices.mode) && opponent >= FIRST_LEVEL)
    choices.levels[0] = opponent - FIRST_LEVEL + 1;
  if (choices.mode == DAMA_MODE_COMPUTER && !choices.practice)
    choices.handicap = 0;
  read_name(choices.names[DAMA_WHITE], self->white_name);
  read_name(choices.names[DAMA_BLACK], self->black_name);
  return choices;
}

static void start_game(DamaNewGameForm *self) {
  GSettings *settings = self->services->settings;
  const DamaGameChoices choices = read_form(self);
  g_settings_set_boolean(settings, "coach", gtk_switch_get_active(self->coach));
  g_settings_set_boolean(settings, "turn-board", gtk_switch_get_active(self->turn_board));
  /* Choices that suit one position are not what the next New Game should offer. */
  if (!self->composed)
    dama_game_choices_save(&choices, settings);
  if (dama_mode_has_own_side(choices.mode))
    dama_profiles_play_as(self->services->profiles,
                          gtk_editable_get_text(GTK_EDITABLE(self->own_name)));
  const DamaSetup setup =
      dama_game_choices_seat(&choices, self->services, self->composed ? &self->start : NULL);
  /* This dialog goes before the invitation comes. */
  dama_dialog_close(g_object_ref(GTK_WIDGET(self)));
  if (setup.mode == DAMA_MODE_FRIEND)
    dama_invitation_start(self->window, self->services, &setup);
  else
    dama_session_start(self->services->session, &setup);
  g_object_unref(self);
}

static void dama_new_game_form_class_init(DamaNewGameFormClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/play/new-game-dialog.ui");
#define BIND(child) gtk_widget_class_bind_template_child(widget_class, DamaNewGameForm, child)
  BIND(mode);
  BIND(side);
  BIND(level);
  BIND(first_level);
  BIND(second_level);
  BIND(opponents);
  BIND(levels);
  BIND(own_name);
  BIND(white_name);
  BIND(black_name);
  BIND(turn_board_row);
  BIND(turn_board);
  BIND(purpose);
  BIND(practice);
  BIND(rated);
  BIND(coach_row);
  BIND(coach);
  BIND(federation_row);
  BIND(federation);
  BIND(handicap);
  BIND(handicaps);
  BIND(men_row);
  BIND(men);
  BIND(rules);
  BIND(rules_note);
  BIND(table_note);
  BIND(rules_group);
  BIND(touch_move_group);
  BIND(touch_move);
  BIND(clock);
  BIND(clocks);
  BIND(minutes_row);
  BIND(minutes);
  BIND(increment_row);
  BIND(increment);
#undef BIND
  gtk_widget_class_bind_template_callback(widget_class, start_game);
}

static void dama_new_game_form_init(DamaNewGameForm *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  fill_lists(self);
  name_handicaps(self);
  AdwComboRow *const deciding[] = {self->mode, self->handicap, self->rules, self->clock};
  for (size_t i = 0; i < G_N_ELEMENTS(deciding); i++)
    g_signal_connect_swapped(deciding[i], "notify::selected", G_CALLBACK(update_rows), self);
  g_signal_connect_swapped(self->rated, "toggled", G_CALLBACK(update_rows), self);
  g_signal_connect_swapped(self->federation, "notify::active", G_CALLBACK(update_rows), self);
  g_signal_connect_swapped(self->mode, "notify::selected", G_CALLBACK(name_handicaps), self);
}

void dama_new_game_dialog_present(GtkWidget *parent, const DamaServices *services,
                                  const DamaGameChoices *choices, const DamaPosition *start) {
  DamaNewGameForm *self = g_object_new(DAMA_TYPE_NEW_GAME_FORM, NULL);
  GtkWidget *play = gtk_button_new_with_mnemonic(_("_Start"));
  self->services = services;
  self->window = GTK_WIDGET(gtk_widget_get_root(parent));
  self->go = GTK_BUTTON(play);
  self->composed = start != NULL;
  if (start)
    self->start = *start;
  dama_game_choices_match_strength(services);
  load(self, choices);
  update_rows(self);

  gtk_widget_add_css_class(play, "suggested-action");
  g_signal_connect_swapped(play, "clicked", G_CALLBACK(start_game), self);
  const DamaDialogOptions options = {
      .title = start ? _("Play From Here") : _("New Game"),
      .width = 480,
      .height = 720,
      .start = dama_cancel_button_new(),
      .end = play,
      .default_widget = play,
      .focus = play,
  };
  dama_dialog_present(parent, GTK_WIDGET(self), &options);
}
