#include "ui/games/game-row.h"

#include "base/i18n.h"
#include "record/phrases.h"
#include "ui/board/diagram.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"
#include "ui/games/collection-commands.h"
#include "ui/games/collections-dialog.h"
#include "ui/games/details-dialog.h"
#include "ui/games/game-commands.h"
#include "ui/games/game-text.h"

enum { PICTURE_SIZE = 64 };

struct _DamaGameRow {
  GtkBox parent;
  const DamaServices *services;
  DamaGameList *list;
  DamaGameItem *item;
  gulong item_handler;
  int64_t shown_id;
  GtkWidget *diagram;

  GMenuModel *commands;
  GtkCheckButton *check;
  AdwBin *picture;
  GtkLabel *title;
  GtkLabel *score;
  GtkLabel *outcome;
  GtkLabel *facts;
  GtkWidget *buttons;
  GtkButton *star;
  GtkMenuButton *menu;
};

G_DEFINE_FINAL_TYPE(DamaGameRow, dama_game_row, GTK_TYPE_BOX)

static const DamaSummary *game_of(DamaGameRow *self) {
  return self->item ? dama_game_item_get_summary(self->item) : NULL;
}

static void show_selection(DamaGameRow *self) {
  const bool selecting = dama_game_list_is_selecting(self->list);
  const bool selected = dama_game_list_is_selected(self->list, self->shown_id);
  gtk_widget_set_visible(GTK_WIDGET(self->check), selecting);
  gtk_widget_set_visible(self->buttons, !selecting);
  gtk_check_button_set_active(self->check, selected);
  dama_set_css_class(GTK_WIDGET(self), "selected", selected);
}

static void on_checked(DamaGameRow *self) {
  if (self->shown_id)
    dama_game_list_select(self->list, self->shown_id, gtk_check_button_get_active(self->check));
}

static void show_star(DamaGameRow *self, bool starred) {
  const char *icon = starred ? "starred-symbolic" : "non-starred-symbolic";
  if (g_strcmp0(icon, gtk_button_get_icon_name(self->star)) == 0)
    return;
  gtk_button_set_icon_name(self->star, icon);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->star), starred ? _("Remove Star") : _("Add Star"));
  dama_set_css_class(GTK_WIDGET(self->star), "starred", starred);
}

static void show_game(DamaGameRow *self, const DamaSummary *game) {
  const int64_t profile = dama_profiles_get_id(self->services->profiles);
  const DamaPhrase result = dama_result_phrase(&game->details, game->result, profile);
  const bool own = dama_mode_has_own_side(game->details.mode);
  dama_diagram_set_position(self->diagram, &game->last, own ? game->details.own_side : DAMA_WHITE);
  g_autofree char *title = dama_summary_title(game);
  g_autofree char *outcome = dama_summary_outcome(game, profile);
  g_autofree char *facts = dama_summary_facts(game);
  gtk_label_set_text(self->title, title);
  gtk_label_set_text(self->outcome, outcome);
  gtk_label_set_text(self->facts, facts);

  g_autofree char *score = dama_summary_score(game);
  dama_label_set_optional(self->score, score);
  dama_set_css_class(GTK_WIDGET(self->score), "won", result == DAMA_PHRASE_YOU_WON);
  dama_set_css_class(GTK_WIDGET(self->score), "lost", result == DAMA_PHRASE_YOU_LOST);
  show_star(self, game->details.starred);

  /* It is the list's own row, around this one's slot, that takes the focus. */
  GtkWidget *holder = gtk_widget_get_parent(gtk_widget_get_parent(GTK_WIDGET(self)));
  g_autofree char *name = g_strjoin(". ", title, outcome, facts, NULL);
  if (holder)
    dama_set_accessible_name(holder, name);
}

static void update(DamaGameRow *self) {
  const DamaSummary *game = game_of(self);
  const int64_t id = game ? game->id : 0;
  if (id != self->shown_id)
    gtk_menu_button_popdown(self->menu);
  self->shown_id = id;
  /* Not hidden, so that the row keeps its height while its game is read. */
  gtk_widget_set_opacity(GTK_WIDGET(self), game ? 1 : 0);
  if (game)
    show_game(self, game);
  show_selection(self);
}

void dama_game_row_set_item(DamaGameRow *self, DamaGameItem *item) {
  /* The row is about to leave the window, and GTK 4.8 cannot bring menu items back into one. */
  if (!item)
    gtk_menu_button_set_menu_model(self->menu, NULL);
  if (self->item)
    g_clear_signal_handler(&self->item_handler, self->item);
  g_set_object(&self->item, item);
  if (!item)
    return;
  self->item_handler = g_signal_connect_swapped(item, "changed", G_CALLBACK(update), self);
  update(self);
}

static void offer_owners(DamaGameRow *self, const DamaSummary *game) {
  const DamaDetails *details = game ? &game->details : &(const DamaDetails){.sent = false};
  const bool anothers = details->sent || (dama_mode_has_own_side(details->mode) &&
                                          details->profiles[details->own_side] !=
                                              dama_profiles_get_id(self->services->profiles));
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "game.claim", anothers);
  gtk_widget_action_set_enabled(
      GTK_WIDGET(self), "game.disown",
      game && !anothers && game->result != DAMA_RESULT_NONE &&
          (dama_mode_has_own_side(details->mode) || details->mode == DAMA_MODE_TWO_PLAYERS));
}

/* A menu is made only when it is first wanted. */
static void prepare_menu(GtkMenuButton *button, void *data) {
  DamaGameRow *self = data;
  const DamaSummary *game = game_of(self);
  const bool resumable =
      game && game->result == DAMA_RESULT_NONE && dama_mode_is_played(game->details.mode);
  gtk_widget_action_set_enabled(data, "game.open", !resumable);
  gtk_widget_action_set_enabled(data, "game.resume", resumable);
  gtk_widget_action_set_enabled(data, "game.review", game && game->plies > 0);
  gtk_widget_action_set_enabled(data, "game.export-review", game && game->plies > 0);
  gtk_widget_action_set_enabled(data, "game.uncollect", dama_collection_in_view(data) != NULL);
  offer_owners(self, game);
  if (!gtk_menu_button_get_menu_model(button))
    gtk_menu_button_set_menu_model(button, self->commands);
}

static void on_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  DamaGameRow *self = DAMA_GAME_ROW(widget);
  const DamaServices *services = self->services;
  const DamaSummary *game = game_of(self);
  if (!game)
    return;
  g_autoptr(GArray) ids = dama_single_id(game->id);
  g_autoptr(DamaGameRef) ref = dama_library_game_ref(services->library, game->id);
  if (g_str_equal(name, "game.menu")) {
    if (!dama_game_list_is_selecting(self->list))
      gtk_menu_button_popup(self->menu);
  } else if (g_str_equal(name, "game.star")) {
    const DamaEdit edit = {.star = game->details.starred ? DAMA_STAR_CLEAR : DAMA_STAR_SET};
    dama_library_edit(services->library, ref, &edit);
  } else if (g_str_equal(name, "game.claim")) {
    dama_games_claim(widget, services, ids, dama_profiles_get_id(services->profiles));
  } else if (g_str_equal(name, "game.disown")) {
    dama_library_edit(services->library, ref, &(DamaEdit){.owner = DAMA_OWNER_DISOWN});
  } else if (g_str_equal(name, "game.edit")) {
    dama_details_dialog_load(widget, services, ref);
  } else if (g_str_equal(name, "game.collect")) {
    dama_collections_dialog_present(widget, services->library, ids);
  } else if (g_str_equal(name, "game.uncollect")) {
    if (dama_collection_in_view(widget))
      dama_collection_change(widget, services->library, DAMA_COLLECTION_REMOVE,
                             dama_collection_in_view(widget), ids);
  } else if (g_str_equal(name, "game.copy")) {
    dama_games_copy(widget, services, game->id);
  } else if (g_str_equal(name, "game.export-review")) {
    dama_games_export_review(widget, services, game->id);
  } else if (g_str_equal(name, "game.export")) {
    dama_games_export(widget, services, ids);
  } else if (g_str_equal(name, "game.delete")) {
    dama_games_delete(widget, services, ids);
  } else {
    dama_games_open(services, game->id);
    if (g_str_equal(name, "game.review"))
      gtk_widget_activate_action(widget, "win.review", NULL);
  }
}

/* With an action, GTK 4.8 would disable the button once the row is used again. */
static void on_star_clicked(GtkWidget *self) {
  on_action(self, "game.star", NULL);
}

/* A right click opens the menu, and a click with Ctrl selects. */
static void on_pressed(GtkGestureSingle *click, int presses, double x, double y,
                       DamaGameRow *self) {
  GdkEvent *event = gtk_event_controller_get_current_event(GTK_EVENT_CONTROLLER(click));
  if (!event || !self->shown_id)
    return;
  if (gdk_event_triggers_context_menu(event))
    on_action(GTK_WIDGET(self), "game.menu", NULL);
  else if (gdk_event_get_modifier_state(event) & GDK_CONTROL_MASK)
    gtk_check_button_set_active(self->check, !gtk_check_button_get_active(self->check));
  else
    return;
  gtk_gesture_set_state(GTK_GESTURE(click), GTK_EVENT_SEQUENCE_CLAIMED);
}

static void fit_to(DamaGameRow *self, GParamSpec *spec, GObject *frame) {
  gboolean narrow = FALSE;
  g_object_get(frame, "narrow", &narrow, NULL);
  gtk_orientable_set_orientation(GTK_ORIENTABLE(self->buttons),
                                 narrow ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL);
  gtk_label_set_wrap(self->title, narrow);
  gtk_label_set_lines(self->title, narrow ? 2 : -1);
}

GtkWidget *dama_game_row_new(const DamaServices *services, DamaGameList *list,
                             DamaNarrowBin *frame) {
  DamaGameRow *self = g_object_new(DAMA_TYPE_GAME_ROW, NULL);
  self->services = services;
  self->list = g_object_ref(list);
  self->diagram = dama_diagram_new(services->settings, PICTURE_SIZE);
  adw_bin_set_child(self->picture, self->diagram);
  show_star(self, false);
  dama_name_from_tooltips(self->buttons);
  g_signal_connect_object(list, "selection-changed", G_CALLBACK(show_selection), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(frame, "notify::narrow", G_CALLBACK(fit_to), self, G_CONNECT_SWAPPED);
  fit_to(self, NULL, G_OBJECT(frame));
  return GTK_WIDGET(self);
}

static void dama_game_row_dispose(GObject *object) {
  DamaGameRow *self = DAMA_GAME_ROW(object);
  dama_game_row_set_item(self, NULL);
  g_clear_object(&self->list);
  G_OBJECT_CLASS(dama_game_row_parent_class)->dispose(object);
}

static void dama_game_row_class_init(DamaGameRowClass *class) {
  static const char *const actions[] = {
      "game.open",   "game.resume",        "game.review",  "game.star",     "game.edit",
      "game.copy",   "game.export",        "game.delete",  "game.menu",     "game.claim",
      "game.disown", "game.export-review", "game.collect", "game.uncollect"};
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dama_game_row_dispose;
  for (size_t i = 0; i < G_N_ELEMENTS(actions); i++)
    gtk_widget_class_install_action(widget_class, actions[i], NULL, on_action);
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/games/game-row.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaGameRow, commands);
  gtk_widget_class_bind_template_child(widget_class, DamaGameRow, check);
  gtk_widget_class_bind_template_child(widget_class, DamaGameRow, picture);
  gtk_widget_class_bind_template_child(widget_class, DamaGameRow, title);
  gtk_widget_class_bind_template_child(widget_class, DamaGameRow, score);
  gtk_widget_class_bind_template_child(widget_class, DamaGameRow, outcome);
  gtk_widget_class_bind_template_child(widget_class, DamaGameRow, facts);
  gtk_widget_class_bind_template_child(widget_class, DamaGameRow, buttons);
  gtk_widget_class_bind_template_child(widget_class, DamaGameRow, star);
  gtk_widget_class_bind_template_child(widget_class, DamaGameRow, menu);
  gtk_widget_class_bind_template_callback(widget_class, on_checked);
  gtk_widget_class_bind_template_callback(widget_class, on_star_clicked);
}

static void dama_game_row_init(DamaGameRow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_menu_button_set_create_popup_func(self->menu, prepare_menu, self, NULL);
  GtkGesture *click = gtk_gesture_click_new();
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), 0);
  g_signal_connect(click, "pressed", G_CALLBACK(on_pressed), self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(click));
}
