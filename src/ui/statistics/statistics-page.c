#include "ui/statistics/statistics-page.h"

#include "base/i18n.h"
#include "review/verdict.h"
#include "session/library/questions.h"
#include "ui/common/figures.h"
#include "ui/compat/compat.h"
#include "ui/learn/summary.h"
#include "ui/people/chooser.h"
#include "ui/statistics/bar.h"
#include "ui/statistics/chart.h"

/* Below this rating, the beginners' strengths suit better than any level. */
enum { READY_FOR_LEVEL_1 = 300 };

#define DAMA_TYPE_STATISTICS_PAGE (dama_statistics_page_get_type())
G_DECLARE_FINAL_TYPE(DamaStatisticsPage, dama_statistics_page, DAMA, STATISTICS_PAGE, AdwBin)

struct _DamaStatisticsPage {
  AdwBin parent;
  const DamaServices *services;
  uint32_t level_to_try;
  GCancellable *asking;

  GtkBox *content;
  AdwStatusPage *empty;
  GtkWidget *figures;
  GtkLabel *rating;
  GtkLabel *rating_games;
  GtkButton *next_level;
  DamaChart *rating_chart;
  GtkWidget *filters;
  GtkToggleButton *all_games;
  GtkToggleButton *unaided_games;
  GtkFlowBox *tiles;
  GtkBox *results;
  GtkBox *levels;
  GtkLabel *accuracy;
  GtkLabel *accuracy_games;
  DamaChart *accuracy_chart;
  GtkBox *mistakes;
  GtkBox *endings;
  GtkBox *lengths;
  GtkBox *rivals;
};

G_DEFINE_FINAL_TYPE(DamaStatisticsPage, dama_statistics_page, ADW_TYPE_BIN)

static GtkWidget *label_new(const char *text, double xalign, const char *css_classes) {
  g_auto(GStrv) classes = g_strsplit(css_classes, " ", -1);
  return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", xalign, "wrap", TRUE, "wrap-mode",
                      PANGO_WRAP_WORD_CHAR, "css-classes", classes, NULL);
}

/* Takes `value`. */
static void add_tile(DamaStatisticsPage *self, const char *name, char *value) {
  GtkWidget *tile = label_new(value, 0, "title-2 numeric");
  GtkWidget *card = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
  gtk_widget_set_css_classes(card, (const char *[]){"card", "statistics-card", NULL});
  gtk_box_append(GTK_BOX(card), tile);
  gtk_box_append(GTK_BOX(card), label_new(name, 0, "dim-label"));
  gtk_flow_box_append(self->tiles, card);
  g_autofree char *spoken = g_strconcat(name, ": ", value, NULL);
  dama_set_accessible_name(gtk_widget_get_parent(card), spoken);
  g_free(value);
}

static void show_tiles(DamaStatisticsPage *self, const DamaStatistics *stats) {
  for (GtkFlowBoxChild *old = NULL; (old = gtk_flow_box_get_child_at_index(self->tiles, 0));)
    gtk_flow_box_remove(self->tiles, GTK_WIDGET(old));
  const uint32_t pieces = stats->longest_capture;
  add_tile(self, _("Games"), g_strdup_printf("%u", dama_tally_games(stats->total)));
  /* Translators: a percentage, such as 62%, of the points that could have been won. */
  add_tile(self, _("Points Scored"), dama_points_text(stats->total));
  add_tile(self, _("Wins in a Row"), g_strdup_printf("%u", stats->current_streak));
  add_tile(self, _("Most Wins in a Row"), g_strdup_printf("%u", stats->longest_streak));
  add_tile(self, _("Average Length"), dama_moves_text((uint32_t)(stats->mean_moves + 0.5)));
  add_tile(self, _("Longest Capture"),
           g_strdup_printf(ngettext("%u piece", "%u pieces", pieces), pieces));
}

static void show_group(GtkWidget *inside, bool shown) {
  gtk_widget_set_visible(gtk_widget_get_ancestor(inside, ADW_TYPE_PREFERENCES_GROUP), shown);
}

/* A card of bars shows only once it has one. */
static void clear_bars(GtkBox *card) {
  for (GtkWidget *old = NULL; (old = gtk_widget_get_first_child(GTK_WIDGET(card)));)
    gtk_box_remove(card, old);
  show_group(GTK_WIDGET(card), false);
}

static void add_bar(GtkBox *card, const char *name, const char *figures, GtkWidget *bar) {
  GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *title = label_new(name, 0, "");
  gtk_widget_set_hexpand(title, TRUE);
  gtk_box_append(GTK_BOX(line), title);
  gtk_box_append(GTK_BOX(line), label_new(figures, 1, "caption dim-label numeric"));
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
  gtk_box_append(GTK_BOX(row), line);
  gtk_box_append(GTK_BOX(row), bar);
  gtk_box_append(card, row);
  show_group(GTK_WIDGET(card), true);
}

/* The bar is as long as the tally's games are of `most`, or with 0, full. */
static void add_tally(GtkBox *card, const char *name, DamaTally tally, uint32_t most) {
  const uint32_t games = dama_tally_games(tally);
  if (games == 0)
    return;
  g_autofree char *figures = dama_tally_text(tally);
  add_bar(card, name, figures, dama_tally_bar_new(tally, most ? (double)games / most : 1));
}

/* "Ali 2–1 Ayşe", in wins. */
static GtkWidget *score_line_new(const char *own_name, const DamaRival *rival) {
  g_autofree char *wins = g_strdup_printf("%u", rival->tally.wins);
  g_autofree char *losses = g_strdup_printf("%u", rival->tally.losses);
  g_autofree char *score = dama_match_score_text(wins, losses);
  GtkWidget *names[2] = {label_new(own_name, 0.5, "heading"),
                         label_new(rival->name, 0.5, "heading")};
  GtkWidget *line = gtk_center_box_new();
  GtkWidget *middle = label_new(score, 0.5, "title-2 numeric");
  g_object_set(middle, "wrap", FALSE, "margin-start", 12, "margin-end", 12, NULL);
  gtk_center_box_set_start_widget(GTK_CENTER_BOX(line), names[0]);
  gtk_center_box_set_center_widget(GTK_CENTER_BOX(line), middle);
  gtk_center_box_set_end_widget(GTK_CENTER_BOX(line), names[1]);
  return line;
}

static void show_rivals(DamaStatisticsPage *self, const DamaStatistics *stats) {
  clear_bars(self->rivals);
  for (uint32_t i = 0; i < stats->rival_count; i++) {
    const DamaRival *rival = &stats->rivals[i];
    g_autofree char *figures = dama_tally_text(rival->tally);
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
    gtk_box_append(GTK_BOX(row),
                   score_line_new(dama_profiles_get_name(self->services->profiles), rival));
    gtk_box_append(GTK_BOX(row), dama_tally_bar_new(rival->tally, 1));
    gtk_box_append(GTK_BOX(row), label_new(figures, 0.5, "caption dim-label numeric"));
    gtk_box_append(self->rivals, row);
    show_group(row, true);
  }
}

static uint32_t most_games(const DamaTally *tallies, size_t count) {
  uint32_t most = 0;
  for (size_t i = 0; i < count; i++)
    most = MAX(most, dama_tally_games(tallies[i]));
  return most;
}

static void show_results(DamaStatisticsPage *self, DamaHelpFilter filter,
                         const DamaStatistics *stats) {
  clear_bars(self->results);
  if (filter != DAMA_GAMES_HELPED)
    add_tally(self->results, _("Without Help"), stats->unaided, 0);
  if (filter != DAMA_GAMES_UNAIDED)
    add_tally(self->results, _("With Help"), stats->helped, 0);
  add_tally(self->results, _("As White"), stats->by_side[DAMA_WHITE], 0);
  add_tally(self->results, _("As Black"), stats->by_side[DAMA_BLACK], 0);

  clear_bars(self->levels);
  for (uint32_t i = 0; i < DAMA_STORED_LEVELS; i++) {
    g_autofree char *name = g_strdup_printf(_("Level %u"), i + 1);
    add_tally(self->levels, name, stats->by_level[i], 0);
  }
  add_tally(self->levels, _("Other Strengths"), stats->other_strengths, 0);
}

static void show_courses(DamaStatisticsPage *self, const DamaStatistics *stats) {
  clear_bars(self->endings);
  const uint32_t commonest = most_games(stats->by_ending, G_N_ELEMENTS(stats->by_ending));
  for (DamaEnding ending = DAMA_ENDING_NO_PIECES; ending <= DAMA_ENDING_TIME; ending++)
    add_tally(self->endings, dama_ending_name(ending), stats->by_ending[ending], commonest);

  clear_bars(self->lengths);
  for (uint32_t i = 0; i < DAMA_LENGTH_CLASSES; i++) {
    const uint32_t below = i * DAMA_LENGTH_CLASS_MOVES;
    const uint32_t top = below + DAMA_LENGTH_CLASS_MOVES;
    g_autofree char *name =
        i + 1 < DAMA_LENGTH_CLASSES
            ? g_strdup_printf(ngettext("%u–%u move", "%u–%u moves", top), i ? below + 1 : 0, top)
            : g_strdup_printf(ngettext("Over %u move", "Over %u moves", below), below);
    add_tally(self->lengths, name, stats->by_length[i],
              most_games(stats->by_length, DAMA_LENGTH_CLASSES));
  }
}

static void show_reviews(DamaStatisticsPage *self, const DamaStatistics *stats) {
  const uint32_t games = stats->accuracies.games;
  g_autofree char *accuracy = dama_percent_text(stats->mean_accuracy);
  g_autofree char *source = g_strdup_printf(
      ngettext("Average of %u reviewed game", "Average of %u reviewed games", games), games);
  gtk_widget_set_visible(GTK_WIDGET(self->accuracy), games > 0);
  gtk_label_set_text(self->accuracy, accuracy);
  gtk_label_set_text(self->accuracy_games,
                     games ? source
                           : _("Review your games to see your accuracy and your mistakes"));
  dama_chart_set(self->accuracy_chart, _("Accuracy"), &stats->accuracies, 100);

  clear_bars(self->mistakes);
  uint32_t left[DAMA_MISTAKE_KINDS];
  memcpy(left, stats->mistakes, sizeof left);
  for (uint32_t most = 0;;) {
    DamaMistakeKind next = 0;
    for (DamaMistakeKind kind = 1; kind < DAMA_MISTAKE_KINDS; kind++)
      next = left[kind] > left[next] ? kind : next;
    if (left[next] == 0)
      break;
    most = MAX(most, left[next]);
    g_autofree char *count = g_strdup_printf("%u", left[next]);
    add_bar(self->mistakes, dama_mistake_kind_name(next), count,
            dama_amount_bar_new((double)left[next] / most));
    left[next] = 0;
  }
}

static void show_rating(DamaStatisticsPage *self, const DamaStatistics *stats) {
  self->level_to_try = stats->next_level;
  g_autofree char *rating =
      stats->next_level ? g_strdup_printf("%.0f", stats->rating) : g_strdup("–");
  g_autofree char *games = dama_games_text(stats->ratings.games);
  g_autofree char *level = g_strdup_printf(_("Try Level %u"), stats->next_level);
  gtk_label_set_text(self->rating, rating);
  /* Translators: %s is "3 games". The rating is not yet certain. */
  g_autofree char *provisional = g_strdup_printf(_("Provisional, after %s"), games);
  gtk_label_set_text(self->rating_games, !stats->next_level
                                             ? _("Play a rated game to earn a rating")
                                         : stats->provisional ? provisional
                                                              : games);
  gtk_label_set_text(GTK_LABEL(gtk_button_get_child(self->next_level)), level);
  dama_set_accessible_name(GTK_WIDGET(self->next_level), level);
  gtk_widget_set_visible(GTK_WIDGET(self->next_level), stats->rating >= READY_FOR_LEVEL_1);
  dama_chart_set(self->rating_chart, _("Rating"), &stats->ratings, G_MAXDOUBLE);
}

static void show(DamaStatisticsPage *self, DamaHelpFilter filter, const DamaStatistics *stats,
                 const GError *error) {
  const bool mixed = dama_tally_games(stats->unaided) > 0 && dama_tally_games(stats->helped) > 0;
  if (!mixed && filter != DAMA_GAMES_ALL) {
    gtk_toggle_button_set_active(self->all_games, TRUE);
    return;
  }
  const bool any = !error && dama_tally_games(stats->total) > 0;
  g_autofree char *reason = g_markup_escape_text(
      error ? error->message : _("Finish a game to see how you are doing"), -1);
  adw_status_page_set_title(self->empty,
                            error ? _("Could Not Read the Library") : _("No Results Yet"));
  adw_status_page_set_description(self->empty, reason);
  gtk_widget_set_visible(GTK_WIDGET(self->empty), !any && stats->rival_count == 0);
  show_rivals(self, stats);
  gtk_widget_set_visible(self->figures, any);
  if (!any)
    return;
  gtk_widget_set_visible(self->filters, mixed);
  show_rating(self, stats);
  show_tiles(self, stats);
  show_results(self, filter, stats);
  show_reviews(self, stats);
  show_courses(self, stats);
}

static DamaHelpFilter chosen_filter(DamaStatisticsPage *self) {
  return gtk_toggle_button_get_active(self->all_games)       ? DAMA_GAMES_ALL
         : gtk_toggle_button_get_active(self->unaided_games) ? DAMA_GAMES_UNAIDED
                                                             : DAMA_GAMES_HELPED;
}

static void on_answered(GObject *library, GAsyncResult *result, void *self) {
  g_autoptr(GError) error = NULL;
  DamaStatistics stats = {0};
  dama_library_statistics_finish(DAMA_LIBRARY(library), result, &stats, &error);
  if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    show(self, chosen_filter(self), &stats, error);
}

static void refresh(DamaStatisticsPage *self) {
  if (gtk_widget_get_mapped(GTK_WIDGET(self)))
    dama_library_statistics_async(
        self->services->library, dama_profiles_get_id(self->services->profiles),
        chosen_filter(self), dama_cancellable_renew(&self->asking), on_answered, self);
}

static void on_filter_toggled(DamaStatisticsPage *self, GtkToggleButton *button) {
  if (gtk_toggle_button_get_active(button))
    refresh(self);
}

static void on_next_level(DamaStatisticsPage *self) {
  gtk_widget_activate_action(GTK_WIDGET(self), "win.try-level", "i", (int32_t)self->level_to_try);
}

GtkWidget *dama_statistics_page_new(const DamaServices *services) {
  DamaStatisticsPage *self = g_object_new(DAMA_TYPE_STATISTICS_PAGE, NULL);
  self->services = services;
  gtk_box_append(self->content, dama_learn_summary_new(services));
  gtk_box_prepend(self->content, dama_profile_strip_new(services->profiles));
  g_signal_connect_object(services->profiles, "switched", G_CALLBACK(refresh), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect(self, "map", G_CALLBACK(refresh), NULL);
  g_signal_connect_object(services->library, "changed", G_CALLBACK(refresh), self,
                          G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}

static void dama_statistics_page_dispose(GObject *object) {
  dama_cancellable_clear(&DAMA_STATISTICS_PAGE(object)->asking);
  G_OBJECT_CLASS(dama_statistics_page_parent_class)->dispose(object);
}

static void dama_statistics_page_class_init(DamaStatisticsPageClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dama_statistics_page_dispose;
  g_type_ensure(DAMA_TYPE_CHART);
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/statistics/statistics-page.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaStatisticsPage, content);
  gtk_widget_class_bind_template_child(widget_class, DamaStatisticsPage, empty);
  gtk_widget_class_bind_template_child(widget_class, DamaStatisticsPage, figures);
  gtk_widget_class_bind_template_child(widget_class, DamaStatisticsPage, rating);
  gtk_widget_class_bind_template_child(widget_class, DamaStatisticsPage, rating_games);
  gtk_widget_class_bind_template_child(widget_class, DamaStatisticsPage, next_level);
  gtk_widget_class_bind_template_child(widget_class, DamaStatisticsPage, rating_chart);
  gtk_widget_class_bind_template_child(widget_class, DamaStatisticsPage, filters);
  gtk_widget_class_bind_template_child(widget_class, DamaStatisticsPage, all_games);
  gtk_widget_class_bind_template_child(widget_class, DamaStatisticsPage, unaided_games);
  gtk_widget_class_bind_template_child(widget_class, DamaStatisticsPage, tiles);
  gtk_widget_class_bind_template_child(widget_class, DamaStatisticsPage, results);
  gtk_widget_class_bind_template_child(widget_class, DamaStatisticsPage, levels);
  gtk_widget_class_bind_template_child(widget_class, DamaStatisticsPage, accuracy);
  gtk_widget_class_bind_template_child(widget_class, DamaStatisticsPage, accuracy_games);
  gtk_widget_class_bind_template_child(widget_class, DamaStatisticsPage, accuracy_chart);
  gtk_widget_class_bind_template_child(widget_class, DamaStatisticsPage, mistakes);
  gtk_widget_class_bind_template_child(widget_class, DamaStatisticsPage, endings);
  gtk_widget_class_bind_template_child(widget_class, DamaStatisticsPage, lengths);
  gtk_widget_class_bind_template_child(widget_class, DamaStatisticsPage, rivals);
  gtk_widget_class_bind_template_callback(widget_class, on_filter_toggled);
  gtk_widget_class_bind_template_callback(widget_class, on_next_level);
}

static void dama_statistics_page_init(DamaStatisticsPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  /* A status page scrolls by itself, but here it is part of a page that does. */
  GtkWidget *scroller = gtk_widget_get_first_child(GTK_WIDGET(self->empty));
  if (GTK_IS_SCROLLED_WINDOW(scroller))
    gtk_scrolled_window_set_policy(GTK_SCROLLED_WINDOW(scroller), GTK_POLICY_NEVER,
                                   GTK_POLICY_NEVER);
}
