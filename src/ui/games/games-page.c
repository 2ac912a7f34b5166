#include "ui/games/games-page.h"

#include "base/i18n.h"
#include "ui/common/figures.h"
#include "ui/common/toast.h"
#include "ui/compat/compat.h"
#include "ui/games/collection-bar.h"
#include "ui/games/collection-commands.h"
#include "ui/games/collections-dialog.h"
#include "ui/games/cross-table-view.h"
#include "ui/games/filter-button.h"
#include "ui/games/game-commands.h"
#include "ui/games/game-rows.h"

#define DAMA_TYPE_GAMES_PAGE (dama_games_page_get_type())
G_DECLARE_FINAL_TYPE(DamaGamesPage, dama_games_page, DAMA, GAMES_PAGE, GtkBox)

struct _DamaGamesPage {
  GtkBox parent;
  const DamaServices *services;
  DamaGameList *list;
  DamaFilterButton *filter;
  DamaCollectionBar *bar;
  GtkToggleButton *table_button;
  GStrv players;  /* one or two from the cross-table, whose games are listed; or NULL */
  char *searched; /* the text that the list was last given */
  bool announce_count;
  bool selected_from_search; /* if typing follows, Ctrl+A was meant for the text */
  bool showing;              /* the controls are being set, not used */

  AdwBin *bar_holder;
  GtkWidget *tools;
  GtkWidget *import;
  GtkEditable *search;
  AdwBin *filter_holder;
  GtkToggleButton *select;
  GtkCheckButton *all;
  GtkLabel *count;
  GtkWidget *clear;
  GtkWidget *selection_buttons;
  GtkWidget *reviewing;
  GtkProgressBar *review_progress;
  GtkStack *stack;
  DamaNarrowBin *frame;
  GtkScrolledWindow *scroller;
  GtkListView *view;
  AdwBin *table_holder;
  AdwStatusPage *failed;
};

G_DEFINE_FINAL_TYPE(DamaGamesPage, dama_games_page, GTK_TYPE_BOX)

static uint32_t count_found(DamaGamesPage *self) {
  return dama_game_list_get_found(self->list);
}

static char *describe_found(DamaGamesPage *self) {
  g_autofree char *games = dama_games_text(count_found(self));
  GString *text = g_string_new(games);
  for (size_t i = 0; self->players && self->players[i]; i++) {
    g_autofree char *name = dama_text_with_name(i ? " – %s" : " · %s", self->players[i]);
    g_string_append(text, name);
  }
  return g_string_free(text, FALSE);
}

static void show_counts(DamaGamesPage *self) {
  static const char *const actions[] = {"games.review", "games.export",  "games.print",
                                        "games.delete", "games.collect", "games.uncollect"};
  const bool selecting = dama_game_list_is_selecting(self->list);
  const uint32_t selected = dama_game_list_count_selected(self->list);
  const bool narrowed = self->players || *gtk_editable_get_text(self->search) ||
                        dama_filter_button_is_filtering(self->filter);
  g_autofree char *text =
      selecting ? g_strdup_printf(ngettext("%u selected", "%u selected", selected), selected)
                : describe_found(self);
  dama_collection_bar_set_selecting(self->bar, selecting);
  gtk_label_set_text(self->count, text);
  self->selected_from_search &= selecting;

  self->showing = true;
  gtk_toggle_button_set_active(self->select, selecting);
  gtk_check_button_set_active(self->all, selected > 0 && selected >= count_found(self));
  self->showing = false;
  gtk_widget_set_visible(GTK_WIDGET(self->all), selecting);
  gtk_widget_set_visible(self->selection_buttons, selecting);
  gtk_widget_set_visible(self->clear, narrowed && !selecting);
  for (size_t i = 0; i < G_N_ELEMENTS(actions); i++)
    gtk_widget_action_set_enabled(GTK_WIDGET(self), actions[i], selected > 0);
}

static const char *view_to_show(DamaGamesPage *self) {
  if (dama_game_list_get_failure(self->list))
    return "failed";
  if (gtk_toggle_button_get_active(self->table_button))
    return "table";
  if (dama_game_list_get_stored(self->list) == 0)
    return dama_collection_bar_get(self->bar) ? "empty-collection" : "empty";
  return count_found(self) ? "list" : "none-found";
}

static void show_view(DamaGamesPage *self) {
  const char *view = view_to_show(self);
  const bool listing = g_str_equal(view, "list") || g_str_equal(view, "none-found");
  if (!listing)
    dama_game_list_set_selecting(self->list, false);
  gtk_widget_set_visible(self->tools, listing);
  gtk_stack_set_visible_child_name(self->stack, view);
}

static void on_refreshed(DamaGamesPage *self) {
  const char *failure = dama_game_list_get_failure(self->list);
  if (failure) {
    g_autofree char *markup = g_markup_escape_text(failure, -1);
    adw_status_page_set_description(self->failed, markup);
  }
  show_view(self);
  show_counts(self);
  if (self->announce_count)
    dama_announce(GTK_WIDGET(self), gtk_label_get_text(self->count));
  self->announce_count = false;
}

static void apply_filter(DamaGamesPage *self) {
  if (!self->list)
    return;
  g_auto(DamaFilter) filter = dama_filter_button_get(self->filter);
  filter.search = g_strdup(gtk_editable_get_text(self->search));
  g_free(self->searched);
  self->searched = g_strdup(filter.search);
  filter.profile = dama_profiles_get_id(self->services->profiles);
  const DamaCollection *collection = dama_collection_bar_get(self->bar);
  filter.collection = collection ? collection->id : 0;
  for (size_t i = 0; self->players && self->players[i]; i++)
    filter.players[i] = g_strdup(self->players[i]);
  gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
  self->announce_count = true;
  if (self->selected_from_search)
    dama_game_list_set_selecting(self->list, false);
  dama_game_list_set_filter(self->list, &filter);
}

/* The field also says so once soon after it is made, which must not empty a selection. */
static void on_search_changed(DamaGamesPage *self) {
  if (g_strcmp0(self->searched, gtk_editable_get_text(self->search)) != 0)
    apply_filter(self);
}

/* "You won" depends on who is looking. */
static void on_switched(DamaGamesPage *self) {
  apply_filter(self);
  self->announce_count = false;
}

/* Takes `players`, which may be NULL, and drops all else that narrows the list. */
static void list_games_of(DamaGamesPage *self, GStrv players) {
  g_strfreev(self->players);
  self->players = players;
  gtk_editable_set_text(self->search, "");
  dama_filter_button_clear(self->filter);
  apply_filter(self);
}

static void on_collection_chosen(DamaGamesPage *self) {
  gtk_widget_set_tooltip_text(self->import, dama_collection_bar_get(self->bar)
                                                ? _("Import Games Into This Collection")
                                                : _("Import Games"));
  adw_bin_set_child(self->table_holder, NULL);
  dama_game_list_set_selecting(self->list, false);
  list_games_of(self, NULL);
}

static void on_games_wanted(DamaGamesPage *self, GStrv players) {
  gtk_widget_grab_focus(GTK_WIDGET(self->table_button));
  gtk_toggle_button_set_active(self->table_button, FALSE);
  list_games_of(self, g_strdupv(players));
}

static void on_table_toggled(DamaGamesPage *self) {
  const bool shown = gtk_toggle_button_get_active(self->table_button);
  if (shown && !adw_bin_get_child(self->table_holder)) {
    GtkWidget *table =
        dama_cross_table_view_new(self->services, dama_collection_bar_get(self->bar)->id);
    g_signal_connect_swapped(table, "games-wanted", G_CALLBACK(on_games_wanted), self);
    adw_bin_set_child(self->table_holder, table);
  }
  if (shown && self->players)
    list_games_of(self, NULL);
  show_view(self);
}

static void on_escape(DamaGamesPage *self) {
  if (dama_game_list_is_selecting(self->list))
    dama_game_list_set_selecting(self->list, false);
  else
    gtk_editable_set_text(self->search, "");
}

static void on_select_toggled(DamaGamesPage *self) {
  if (!self->showing)
    dama_game_list_set_selecting(self->list, gtk_toggle_button_get_active(self->select));
}

static void on_all_toggled(DamaGamesPage *self) {
  if (!self->showing)
    dama_game_list_select_all(self->list, gtk_check_button_get_active(self->all));
}

static void on_activate(DamaGamesPage *self, guint position) {
  g_autoptr(DamaGameItem) item = g_list_model_get_item(G_LIST_MODEL(self->list), position);
  const DamaSummary *game = item ? dama_game_item_get_summary(item) : NULL;
  if (game && dama_game_list_is_selecting(self->list))
    dama_game_list_select(self->list, game->id, !dama_game_list_is_selected(self->list, game->id));
  else if (game)
    dama_games_open(self->services, game->id);
}

static void on_selection_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  DamaGamesPage *self = DAMA_GAMES_PAGE(widget);
  g_autoptr(GArray) ids = dama_game_list_get_selection(self->list);
  if (g_str_equal(name, "games.export")) {
    dama_games_export(widget, self->services, ids);
    return;
  }
  if (g_str_equal(name, "games.print")) {
    dama_games_print(widget, ids);
    return;
  }
  gtk_widget_grab_focus(GTK_WIDGET(self->select));
  dama_game_list_set_selecting(self->list, false);
  if (g_str_equal(name, "games.delete"))
    dama_games_delete(widget, self->services, ids);
  else if (g_str_equal(name, "games.collect"))
    dama_collections_dialog_present(widget, self->services->library, ids);
  else if (g_str_equal(name, "games.uncollect"))
    dama_collection_change(widget, self->services->library, DAMA_COLLECTION_REMOVE,
                           dama_collection_bar_get(self->bar), ids);
  else
    dama_games_review(self->services, ids);
}

static void on_clear(GtkWidget *widget, const char *name, GVariant *parameter) {
  DamaGamesPage *self = DAMA_GAMES_PAGE(widget);
  gtk_widget_grab_focus(GTK_WIDGET(self->search));
  list_games_of(self, NULL);
}

static void on_cancel_review(GtkWidget *widget, const char *name, GVariant *parameter) {
  dama_reviewer_cancel_queue(DAMA_GAMES_PAGE(widget)->services->reviewer);
}

static void show_reviews(DamaGamesPage *self) {
  uint32_t done = 0;
  uint32_t total = 0;
  const double progress = dama_reviewer_get_queue_progress(self->services->reviewer, &done, &total);
  g_autofree char *text =
      g_strdup_printf(_("Reviewing game %u of %u"), MIN(done + 1, total), total);
  gtk_widget_set_visible(self->reviewing, total > 0);
  gtk_progress_bar_set_fraction(self->review_progress, progress);
  gtk_progress_bar_set_text(self->review_progress, text);
  dama_set_accessible_name(GTK_WIDGET(self->review_progress), text);
}

static void on_reviews_finished(DamaGamesPage *self, guint games) {
  g_autofree char *text =
      g_strdup_printf(ngettext("%u game reviewed", "%u games reviewed", games), games);
  dama_toast(GTK_WIDGET(self), text);
}

/* Keys */

static gboolean act_on_focused_row(GtkWidget *widget, const char *action) {
  GtkWidget *row = dama_game_rows_get_focused(DAMA_GAMES_PAGE(widget)->view);
  return row && gtk_widget_activate_action(row, action, NULL);
}

static gboolean on_delete_key(GtkWidget *widget, GVariant *arguments, void *data) {
  return dama_game_list_is_selecting(DAMA_GAMES_PAGE(widget)->list)
             ? gtk_widget_activate_action(widget, "games.delete", NULL)
             : act_on_focused_row(widget, "game.delete");
}

static gboolean on_menu_key(GtkWidget *widget, GVariant *arguments, void *data) {
  return act_on_focused_row(widget, "game.menu");
}

static gboolean on_find_key(GtkWidget *widget, GVariant *arguments, void *data) {
  gtk_toggle_button_set_active(DAMA_GAMES_PAGE(widget)->table_button, FALSE);
  return gtk_widget_grab_focus(GTK_WIDGET(DAMA_GAMES_PAGE(widget)->search));
}

static gboolean on_undo_key(GtkWidget *widget, GVariant *arguments, void *data) {
  dama_undo_press(GTK_WIDGET(gtk_widget_get_root(widget)));
  return TRUE;
}

static gboolean on_escape_key(GtkWidget *widget, GVariant *arguments, void *data) {
  on_escape(DAMA_GAMES_PAGE(widget));
  return TRUE;
}

/* A field keeps the key, unless it is the search and has nothing to select: that is where the focus
 * is when the page opens. */
static gboolean on_select_all_key(GtkWidget *widget, GVariant *arguments, void *data) {
  DamaGamesPage *self = DAMA_GAMES_PAGE(widget);
  GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(widget));
  const bool in_empty_search = focus && gtk_widget_is_ancestor(focus, GTK_WIDGET(self->search)) &&
                               !*gtk_editable_get_text(self->search);
  if ((GTK_IS_EDITABLE(focus) && !in_empty_search) || GTK_IS_TEXT_VIEW(focus) ||
      gtk_toggle_button_get_active(self->table_button) ||
      g_str_has_prefix(gtk_stack_get_visible_child_name(self->stack), "empty"))
    return FALSE;
  self->selected_from_search = in_empty_search && !dama_game_list_is_selecting(self->list);
  dama_game_list_select_all(self->list, true);
  return TRUE;
}

static void add_key(GtkEventController *controller, const char *keys, GtkShortcutFunc func) {
  gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(controller),
                                       gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys),
                                                        gtk_callback_action_new(func, NULL, NULL)));
}

static void add_keys(DamaGamesPage *self) {
  /* These work wherever the focus is, while the page shows. */
  GtkEventController *page = gtk_shortcut_controller_new();
  gtk_shortcut_controller_set_scope(GTK_SHORTCUT_CONTROLLER(page), GTK_SHORTCUT_SCOPE_MANAGED);
  add_key(page, "<Control>f", on_find_key);
  add_key(page, "<Control>z", on_undo_key);
  gtk_widget_add_controller(GTK_WIDGET(self), page);

  GtkEventController *local = gtk_shortcut_controller_new();
  add_key(local, "Escape", on_escape_key);
  add_key(local, "Delete|KP_Delete", on_delete_key);
  add_key(local, "Menu|<Shift>F10", on_menu_key);
  gtk_widget_add_controller(GTK_WIDGET(self), local);

  /* Likewise, and ahead of the list's own, which knows no selection. */
  GtkEventController *first = gtk_shortcut_controller_new();
  gtk_event_controller_set_propagation_phase(first, GTK_PHASE_CAPTURE);
  gtk_shortcut_controller_set_scope(GTK_SHORTCUT_CONTROLLER(first), GTK_SHORTCUT_SCOPE_MANAGED);
  add_key(first, "<Control>a", on_select_all_key);
  gtk_widget_add_controller(GTK_WIDGET(self), first);
}

/* Building */

static void follow(DamaGamesPage *self, void *source, const char *signal, GCallback callback) {
  g_signal_connect_object(source, signal, callback, self, G_CONNECT_SWAPPED);
}

GtkWidget *dama_games_page_new(const DamaServices *services) {
  DamaGamesPage *self = g_object_new(DAMA_TYPE_GAMES_PAGE, NULL);
  self->services = services;
  self->list = dama_game_list_new(services->library);
  self->filter = DAMA_FILTER_BUTTON(dama_filter_button_new(services->library));
  adw_bin_set_child(self->filter_holder, GTK_WIDGET(self->filter));
  self->bar = DAMA_COLLECTION_BAR(dama_collection_bar_new(services));
  self->table_button = dama_collection_bar_get_table_button(self->bar);
  adw_bin_set_child(self->bar_holder, GTK_WIDGET(self->bar));

  dama_game_rows_attach(self->view, services, self->list, self->frame);

  follow(self, self->bar, "chosen", G_CALLBACK(on_collection_chosen));
  follow(self, self->table_button, "toggled", G_CALLBACK(on_table_toggled));
  follow(self, self->filter, "changed", G_CALLBACK(apply_filter));
  follow(self, self->list, "refreshed", G_CALLBACK(on_refreshed));
  follow(self, self->list, "selection-changed", G_CALLBACK(show_counts));
  follow(self, services->reviewer, "queue-changed", G_CALLBACK(show_reviews));
  follow(self, services->reviewer, "queue-finished", G_CALLBACK(on_reviews_finished));
  follow(self, services->profiles, "switched", G_CALLBACK(on_switched));
  on_switched(self);
  return GTK_WIDGET(self);
}

static void dama_games_page_map(GtkWidget *widget) {
  GTK_WIDGET_CLASS(dama_games_page_parent_class)->map(widget);
  dama_game_list_set_active(DAMA_GAMES_PAGE(widget)->list, true);
}

static void dama_games_page_unmap(GtkWidget *widget) {
  dama_game_list_set_active(DAMA_GAMES_PAGE(widget)->list, false);
  dama_game_list_set_selecting(DAMA_GAMES_PAGE(widget)->list, false);
  GTK_WIDGET_CLASS(dama_games_page_parent_class)->unmap(widget);
}

/* Coming from a page that has just gone, the focus begins in the search. */
static gboolean dama_games_page_focus(GtkWidget *widget, GtkDirectionType direction) {
  DamaGamesPage *self = DAMA_GAMES_PAGE(widget);
  GtkWidget *before = gtk_root_get_focus(gtk_widget_get_root(widget));
  if ((!before || !gtk_widget_get_mapped(before)) && gtk_widget_get_visible(self->tools))
    return gtk_widget_grab_focus(GTK_WIDGET(self->search));
  return GTK_WIDGET_CLASS(dama_games_page_parent_class)->focus(widget, direction);
}

static void dama_games_page_dispose(GObject *object) {
  g_clear_object(&DAMA_GAMES_PAGE(object)->list);
  g_clear_pointer(&DAMA_GAMES_PAGE(object)->searched, g_free);
  g_clear_pointer(&DAMA_GAMES_PAGE(object)->players, g_strfreev);
  G_OBJECT_CLASS(dama_games_page_parent_class)->dispose(object);
}

static void dama_games_page_class_init(DamaGamesPageClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dama_games_page_dispose;
  widget_class->map = dama_games_page_map;
  widget_class->unmap = dama_games_page_unmap;
  widget_class->focus = dama_games_page_focus;
  gtk_widget_class_install_action(widget_class, "games.review", NULL, on_selection_action);
  gtk_widget_class_install_action(widget_class, "games.export", NULL, on_selection_action);
  gtk_widget_class_install_action(widget_class, "games.print", NULL, on_selection_action);
  gtk_widget_class_install_action(widget_class, "games.delete", NULL, on_selection_action);
  gtk_widget_class_install_action(widget_class, "games.collect", NULL, on_selection_action);
  gtk_widget_class_install_action(widget_class, "games.uncollect", NULL, on_selection_action);
  gtk_widget_class_install_action(widget_class, "games.clear", NULL, on_clear);
  gtk_widget_class_install_action(widget_class, "games.cancel-review", NULL, on_cancel_review);
  g_type_ensure(DAMA_TYPE_NARROW_BIN);
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/games/games-page.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaGamesPage, bar_holder);
  gtk_widget_class_bind_template_child(widget_class, DamaGamesPage, tools);
  gtk_widget_class_bind_template_child(widget_class, DamaGamesPage, import);
  gtk_widget_class_bind_template_child(widget_class, DamaGamesPage, table_holder);
  gtk_widget_class_bind_template_child(widget_class, DamaGamesPage, search);
  gtk_widget_class_bind_template_child(widget_class, DamaGamesPage, filter_holder);
  gtk_widget_class_bind_template_child(widget_class, DamaGamesPage, select);
  gtk_widget_class_bind_template_child(widget_class, DamaGamesPage, all);
  gtk_widget_class_bind_template_child(widget_class, DamaGamesPage, count);
  gtk_widget_class_bind_template_child(widget_class, DamaGamesPage, clear);
  gtk_widget_class_bind_template_child(widget_class, DamaGamesPage, selection_buttons);
  gtk_widget_class_bind_template_child(widget_class, DamaGamesPage, reviewing);
  gtk_widget_class_bind_template_child(widget_class, DamaGamesPage, review_progress);
  gtk_widget_class_bind_template_child(widget_class, DamaGamesPage, stack);
  gtk_widget_class_bind_template_child(widget_class, DamaGamesPage, frame);
  gtk_widget_class_bind_template_child(widget_class, DamaGamesPage, scroller);
  gtk_widget_class_bind_template_child(widget_class, DamaGamesPage, view);
  gtk_widget_class_bind_template_child(widget_class, DamaGamesPage, failed);
  gtk_widget_class_bind_template_callback(widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_escape);
  gtk_widget_class_bind_template_callback(widget_class, on_select_toggled);
  gtk_widget_class_bind_template_callback(widget_class, on_all_toggled);
  gtk_widget_class_bind_template_callback(widget_class, on_activate);
}

static void dama_games_page_init(DamaGamesPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  add_keys(self);
}
