#include "ui/learn/overview.h"

#include "base/i18n.h"
#include "ui/common/widgets.h"
#include "ui/learn/rows.h"
#include "ui/learn/set-page.h"

G_DECLARE_FINAL_TYPE(DamaLearnOverview, dama_learn_overview, DAMA, LEARN_OVERVIEW, AdwBin)

struct _DamaLearnOverview {
  AdwBin parent;
  const DamaServices *services;
  DamaCoach *coach;
  GtkWidget *personal_chevron;

  AdwActionRow *start_row, *daily_row, *puzzles_row, *streak_row, *personal_row;
  GtkStack *daily_badge;
  AdwExpanderRow *lessons, *themes, *endings;
  AdwActionRow *theme_rows[DAMA_PUZZLE_THEMES];
  GtkListBox *sets;
  int set_rows; /* they come first */
};

G_DEFINE_FINAL_TYPE(DamaLearnOverview, dama_learn_overview, ADW_TYPE_BIN)

/* The lesson or the ending of a row. */
static const void *item_of(gpointer row) {
  return g_object_get_data(row, "item");
}

static void show_badge(GtkStack *badge, const char *name) {
  gtk_stack_set_visible_child_name(badge, name);
  dama_set_css_class(GTK_WIDGET(badge), "finished", !g_str_equal(name, "new"));
}

static void show_state(GtkWidget *row, const char *badge, const char *words) {
  show_badge(g_object_get_data(G_OBJECT(row), "badge"), badge);
  adw_action_row_set_subtitle(ADW_ACTION_ROW(row), words);
}

static void update_lesson_row(DamaProgress *progress, GtkWidget *row) {
  const bool finished = dama_progress_has_finished(progress, item_of(row));
  /* Translators: said of a lesson. */
  show_state(row, finished ? "finished" : "new", finished ? C_("lesson", "Finished") : "");
}

static void update_ending_row(DamaProgress *progress, GtkWidget *row) {
  const DamaPlayoutGrade grade = dama_progress_get_ending(progress, item_of(row));
  if (grade == DAMA_PLAYOUT_MASTERED)
    /* Translators: said of an ending that was played without a mistake. */
    show_state(row, "mastered", C_("ending", "Mastered"));
  else if (grade == DAMA_PLAYOUT_FINISHED)
    show_state(row, "finished", C_("ending", "Finished"));
  else
    show_state(row, "new", "");
}

static void show_count(AdwExpanderRow *row, uint32_t finished, size_t count) {
  /* Translators: lessons, or endings of the course. */
  g_autofree char *text = g_strdup_printf(_("Finished: %u of %u"), finished, (uint32_t)count);
  adw_expander_row_set_subtitle(row, text);
}

static void update_courses(DamaLearnOverview *self, DamaProgress *progress) {
  size_t count;
  dama_playouts(&count);
  show_count(self->endings, dama_progress_count_endings(progress), count);
  const DamaLesson *lessons = dama_lessons(&count);
  const uint32_t finished = dama_progress_count_finished(progress);
  show_count(self->lessons, finished, count);

  const DamaLesson *next = dama_progress_next_lesson(progress);
  gtk_widget_set_visible(GTK_WIDGET(self->start_row), next != NULL);
  if (!next)
    return;
  /* Translators: a lesson's number and title. */
  g_autofree char *text =
      g_strdup_printf(_("Lesson %u: %s"), (uint32_t)(next - lessons) + 1, _(next->title));
  adw_preferences_row_set_title(ADW_PREFERENCES_ROW(self->start_row),
                                finished ? _("Continue the Lessons") : _("Start Here"));
  adw_action_row_set_subtitle(self->start_row, text);
}

static void update_daily(DamaLearnOverview *self, DamaProgress *progress, uint32_t day) {
  const bool solved = dama_progress_has_solved_daily(progress, day);
  const uint32_t days = dama_progress_count_days_running(progress, day);
  g_autoptr(GString) text = g_string_new(solved ? _("Solved today") : _("A new one every day"));
  if (days > 1) {
    g_string_append(text, " · ");
    g_string_append_printf(text, ngettext("%u day in a row", "%u days in a row", days), days);
  }
  adw_action_row_set_subtitle(self->daily_row, text->str);
  show_badge(self->daily_badge, solved ? "finished" : "new");
}

static void update_puzzles(DamaLearnOverview *self, DamaProgress *progress, int64_t now) {
  g_autofree char *rating = g_strdup_printf(
      _("Your rating: %d"), dama_practice_totals(dama_progress_get_practice(progress)).rating);
  adw_action_row_set_subtitle(self->puzzles_row, rating);

  const uint32_t best = dama_progress_get_best_streak(progress);
  g_autofree char *record = g_strdup_printf(_("Your best streak: %u"), best);
  adw_action_row_set_subtitle(self->streak_row,
                              best ? record : _("Harder and harder, until you miss one"));

  const uint32_t waiting = dama_progress_count_personal_waiting(progress, now);
  g_autofree char *count =
      g_strdup_printf(ngettext("%u puzzle is waiting", "%u puzzles are waiting", waiting), waiting);
  adw_action_row_set_subtitle(
      self->personal_row,
      waiting > 0 ? count : _("Review a game, and what you missed comes back here"));
  gtk_list_box_row_set_activatable(GTK_LIST_BOX_ROW(self->personal_row), waiting > 0);
  gtk_widget_set_visible(self->personal_chevron, waiting > 0);

  const DamaThemeScores scores = dama_progress_score_themes(progress);
  for (DamaPuzzleTheme theme = 0; theme < DAMA_PUZZLE_THEMES; theme++)
    dama_theme_row_show(self->theme_rows[theme], theme, &scores);
}

static void update_sets(DamaLearnOverview *self, DamaProgress *progress) {
  const GPtrArray *sets = dama_shelf_get_all(self->services->shelf);
  while (self->set_rows > (int)sets->len)
    gtk_list_box_remove(self->sets,
                        GTK_WIDGET(gtk_list_box_get_row_at_index(self->sets, --self->set_rows)));
  while (self->set_rows < (int)sets->len) {
    AdwActionRow *row =
        g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE, NULL);
    dama_row_add_chevron(row);
    gtk_list_box_insert(self->sets, GTK_WIDGET(row), self->set_rows++);
  }
  for (int i = 0; i < self->set_rows; i++) {
    const DamaPuzzleSet *set = sets->pdata[i];
    g_autofree char *solved = dama_set_progress_text(progress, set);
    g_object_set(gtk_list_box_get_row_at_index(self->sets, i), "title", set->name, "subtitle",
                 solved, "action-target", g_variant_new_int64(set->id), "action-name",
                 "learn.open-set", NULL);
  }
}

static void update(DamaLearnOverview *self) {
  DamaProgress *progress = self->services->progress;
  const int64_t now = dama_environment_today(self->services->environment);
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  update_courses(self, progress);
  update_daily(self, progress, dama_local_day(now));
  update_puzzles(self, progress, now);
  update_sets(self, progress);
}

static void on_lesson(DamaLearnOverview *self, AdwActionRow *row) {
  dama_coach_start_lessons(self->coach, item_of(row));
}

static void on_ending(DamaLearnOverview *self, AdwActionRow *row) {
  dama_coach_start_endings(self->coach, item_of(row), self->services->endgames);
}

static void on_daily(DamaLearnOverview *self) {
  dama_coach_start_daily(self->coach);
}

static void on_puzzles(DamaLearnOverview *self) {
  dama_coach_start_puzzles(self->coach, 0);
}

static void on_streak(DamaLearnOverview *self) {
  dama_coach_start_streak(self->coach);
}

static void on_personal(DamaLearnOverview *self) {
  dama_coach_start_personal(self->coach);
}

/* A disc that shows `face` until the task is done. */
static GtkStack *add_badge(AdwActionRow *row, GtkWidget *face) {
  GtkStack *badge = g_object_new(GTK_TYPE_STACK, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(badge), "lesson-number");
  gtk_stack_add_named(badge, face, "new");
  gtk_stack_add_named(badge, dama_row_icon_new("object-select-symbolic"), "finished");
  gtk_stack_add_named(badge, dama_row_icon_new("starred-symbolic"), "mastered");
  adw_action_row_add_prefix(row, GTK_WIDGET(badge));
  return badge;
}

static AdwActionRow *add_numbered_row(AdwExpanderRow *list, const void *item, const char *title,
                                      size_t number) {
  g_autofree char *digits = g_strdup_printf("%zu", number);
  AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title", title,
                                   "activatable", TRUE, NULL);
  g_object_set_data(G_OBJECT(row), "item", (gpointer)item);
  g_object_set_data(G_OBJECT(row), "badge", add_badge(row, gtk_label_new(digits)));
  dama_row_add_chevron(row);
  adw_expander_row_add_row(list, GTK_WIDGET(row));
  return row;
}

static void follow(DamaLearnOverview *self, AdwActionRow *row, GCallback activated,
                   void (*show)(DamaProgress *, GtkWidget *)) {
  g_signal_connect_swapped(row, "activated", activated, self);
  g_signal_connect_object(self->services->progress, "changed", G_CALLBACK(show), row, 0);
  show(self->services->progress, GTK_WIDGET(row));
}

static void dama_learn_overview_class_init(DamaLearnOverviewClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/learn/overview.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaLearnOverview, start_row);
  gtk_widget_class_bind_template_child(widget_class, DamaLearnOverview, daily_row);
  gtk_widget_class_bind_template_child(widget_class, DamaLearnOverview, puzzles_row);
  gtk_widget_class_bind_template_child(widget_class, DamaLearnOverview, streak_row);
  gtk_widget_class_bind_template_child(widget_class, DamaLearnOverview, personal_row);
  gtk_widget_class_bind_template_child(widget_class, DamaLearnOverview, lessons);
  gtk_widget_class_bind_template_child(widget_class, DamaLearnOverview, themes);
  gtk_widget_class_bind_template_child(widget_class, DamaLearnOverview, endings);
  gtk_widget_class_bind_template_child(widget_class, DamaLearnOverview, sets);
  gtk_widget_class_bind_template_callback(widget_class, on_lesson);
  gtk_widget_class_bind_template_callback(widget_class, on_daily);
  gtk_widget_class_bind_template_callback(widget_class, on_puzzles);
  gtk_widget_class_bind_template_callback(widget_class, on_streak);
  gtk_widget_class_bind_template_callback(widget_class, on_personal);
}

static void dama_learn_overview_init(DamaLearnOverview *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_widget_add_css_class(
      GTK_WIDGET(add_badge(self->start_row, dama_row_icon_new("media-playback-start-symbolic"))),
      "start");
  self->daily_badge = add_badge(self->daily_row, dama_row_icon_new("dama-daily-symbolic"));
  add_badge(self->puzzles_row, dama_row_icon_new("dama-puzzle-symbolic"));
  add_badge(self->streak_row, dama_row_icon_new("dama-streak-symbolic"));
  add_badge(self->personal_row, dama_row_icon_new("dama-games-page-symbolic"));
  dama_row_add_chevron(self->start_row);
  dama_row_add_chevron(self->daily_row);
  dama_row_add_chevron(self->puzzles_row);
  dama_row_add_chevron(self->streak_row);
  self->personal_chevron = dama_row_add_chevron(self->personal_row);
  for (DamaPuzzleTheme theme = 0; theme < DAMA_PUZZLE_THEMES; theme++) {
    self->theme_rows[theme] = dama_theme_row_new();
    adw_expander_row_add_row(self->themes, GTK_WIDGET(self->theme_rows[theme]));
  }
  g_signal_connect_after(self, "map", G_CALLBACK(update), NULL);
}

GtkWidget *dama_learn_overview_new(DamaCoach *coach, const DamaServices *services) {
  DamaLearnOverview *self = g_object_new(dama_learn_overview_get_type(), NULL);
  self->services = services;
  self->coach = coach;
  size_t count;
  const DamaLesson *lessons = dama_lessons(&count);
  for (size_t i = 0; i < count; i++)
    follow(self, add_numbered_row(self->lessons, &lessons[i], _(lessons[i].title), i + 1),
           G_CALLBACK(on_lesson), update_lesson_row);
  const DamaPlayout *endings = dama_playouts(&count);
  for (size_t i = 0; i < count; i++)
    follow(self, add_numbered_row(self->endings, &endings[i], _(endings[i].title), i + 1),
           G_CALLBACK(on_ending), update_ending_row);
  g_signal_connect_object(services->progress, "changed", G_CALLBACK(update), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(services->shelf, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}
