#include "ui/learn/learn-page.h"

#include "base/i18n.h"
#include "ui/board/diagram.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"
#include "ui/learn/exercise.h"

G_DECLARE_FINAL_TYPE(DamaLearnPage, dama_learn_page, DAMA, LEARN_PAGE, AdwBin)

struct _DamaLearnPage {
  AdwBin parent;
  DamaCoach *coach;
  GtkWidget *exercise;
  GtkWidget *personal_start;
  bool stale; /* the library has changed since the progress was read */

  GtkStack *stack;
  GtkWidget *overview;
  AdwActionRow *puzzles_row, *personal_row;
  AdwPreferencesGroup *lessons;
};

G_DEFINE_FINAL_TYPE(DamaLearnPage, dama_learn_page, ADW_TYPE_BIN)

static const DamaLesson *lesson_of(gpointer row) {
  return g_object_get_data(row, "lesson");
}

static void update_lesson_row(DamaProgress *progress, GtkWidget *row) {
  const bool finished = dama_progress_has_finished(progress, lesson_of(row));
  GtkStack *badge = g_object_get_data(G_OBJECT(row), "badge");
  gtk_stack_set_visible_child_name(badge, finished ? "finished" : "number");
  dama_set_css_class(GTK_WIDGET(badge), "finished", finished);
  /* Translators: said of a lesson. */
  adw_action_row_set_subtitle(ADW_ACTION_ROW(row), finished ? C_("lesson", "Finished") : "");
}

static void update_puzzle_rows(DamaLearnPage *self) {
  DamaProgress *progress = dama_coach_get_progress(self->coach);
  g_autofree char *rating = g_strdup_printf(
      _("Your rating: %d"), dama_practice_totals(dama_progress_get_practice(progress)).rating);
  adw_action_row_set_subtitle(self->puzzles_row, rating);
  gtk_widget_set_sensitive(GTK_WIDGET(self->puzzles_row), dama_progress_is_loaded(progress));

  const uint32_t waiting = dama_coach_count_personal(self->coach);
  g_autofree char *count =
      g_strdup_printf(ngettext("%u puzzle is waiting", "%u puzzles are waiting", waiting), waiting);
  adw_action_row_set_subtitle(
      self->personal_row,
      waiting > 0 ? count : _("Review a game, and what you missed comes back here"));
  gtk_list_box_row_set_activatable(GTK_LIST_BOX_ROW(self->personal_row), waiting > 0);
  gtk_widget_set_visible(self->personal_start, waiting > 0);
}

static void load(DamaLearnPage *self) {
  self->stale = false;
  dama_progress_load(dama_coach_get_progress(self->coach), true);
}

/* Each attempt changes the library, so reading waits until the list is in view. */
static void on_library_changed(DamaLearnPage *self) {
  self->stale = true;
  if (gtk_widget_get_mapped(self->overview))
    load(self);
}

static void on_coach_changed(DamaLearnPage *self) {
  const bool idle = dama_coach_get_state(self->coach).mode == DAMA_COACH_IDLE;
  if (idle)
    update_puzzle_rows(self);
  if (idle && self->stale)
    load(self);
  gtk_stack_set_visible_child(self->stack, idle ? self->overview : self->exercise);
}

static void on_puzzles(DamaLearnPage *self, AdwActionRow *row) {
  dama_coach_start_puzzles(self->coach, row == self->personal_row);
}

static void on_lesson(DamaLearnPage *self, AdwActionRow *row) {
  dama_coach_start_lesson(self->coach, lesson_of(row));
}

static GtkWidget *add_chevron(AdwActionRow *row) {
  GtkWidget *chevron = g_object_new(GTK_TYPE_IMAGE, "icon-name", "go-next-symbolic",
                                    "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  adw_action_row_add_suffix(row, chevron);
  return chevron;
}

static void add_lesson_row(DamaLearnPage *self, const DamaLesson *lesson, size_t number) {
  g_autofree char *digits = g_strdup_printf("%zu", number);
  GtkStack *badge = g_object_new(GTK_TYPE_STACK, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(badge), "lesson-number");
  gtk_stack_add_named(badge, gtk_label_new(digits), "number");
  gtk_stack_add_named(badge, gtk_image_new_from_icon_name("object-select-symbolic"), "finished");

  AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title",
                                   _(lesson->title), "activatable", TRUE, NULL);
  g_object_set_data(G_OBJECT(row), "lesson", (gpointer)lesson);
  g_object_set_data(G_OBJECT(row), "badge", badge);
  adw_action_row_add_prefix(row, GTK_WIDGET(badge));
  add_chevron(row);
  adw_preferences_group_add(self->lessons, GTK_WIDGET(row));
  g_signal_connect_swapped(row, "activated", G_CALLBACK(on_lesson), self);
  g_signal_connect_object(dama_coach_get_progress(self->coach), "changed",
                          G_CALLBACK(update_lesson_row), row, 0);
}

static void dispose(GObject *object) {
  DamaLearnPage *self = DAMA_LEARN_PAGE(object);
  if (self->coach) {
    g_signal_handlers_disconnect_by_data(self->coach, self);
    g_signal_handlers_disconnect_by_data(dama_coach_get_progress(self->coach), self);
    dama_coach_stop(self->coach);
  }
  g_clear_object(&self->coach);
  G_OBJECT_CLASS(dama_learn_page_parent_class)->dispose(object);
}

static void dama_learn_page_class_init(DamaLearnPageClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/learn/learn-page.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaLearnPage, stack);
  gtk_widget_class_bind_template_child(widget_class, DamaLearnPage, overview);
  gtk_widget_class_bind_template_child(widget_class, DamaLearnPage, puzzles_row);
  gtk_widget_class_bind_template_child(widget_class, DamaLearnPage, personal_row);
  gtk_widget_class_bind_template_child(widget_class, DamaLearnPage, lessons);
  gtk_widget_class_bind_template_callback(widget_class, on_puzzles);
}

static void dama_learn_page_init(DamaLearnPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  adw_action_row_add_prefix(self->puzzles_row, dama_piece_icon_new(DAMA_WHITE, true, 34));
  adw_action_row_add_prefix(self->personal_row, dama_piece_icon_new(DAMA_BLACK, true, 34));
  add_chevron(self->puzzles_row);
  self->personal_start = add_chevron(self->personal_row);
  g_signal_connect_after(self, "map", G_CALLBACK(load), NULL);
}

GtkWidget *dama_learn_page_new(const DamaServices *services) {
  DamaLearnPage *self = g_object_new(dama_learn_page_get_type(), NULL);
  self->coach = dama_coach_new(services->environment, services->reviewer, services->progress);
  g_signal_connect_swapped(self->coach, "changed", G_CALLBACK(on_coach_changed), self);
  g_signal_connect_swapped(dama_coach_get_progress(self->coach), "changed",
                           G_CALLBACK(update_puzzle_rows), self);
  g_signal_connect_object(services->library, "changed", G_CALLBACK(on_library_changed), self,
                          G_CONNECT_SWAPPED);
  self->exercise = dama_exercise_new(self->coach, services);
  gtk_stack_add_child(self->stack, self->exercise);

  size_t count;
  const DamaLesson *lessons = dama_lessons(&count);
  for (size_t i = 0; i < count; i++)
    add_lesson_row(self, &lessons[i], i + 1);
  update_puzzle_rows(self);
  return GTK_WIDGET(self);
}

void dama_learn_page_open_lesson(GtkWidget *page, const char *id) {
  DamaCoach *coach = DAMA_LEARN_PAGE(page)->coach;
  const DamaLesson *lesson = dama_lesson_find(id);
  if (lesson)
    dama_coach_start_lesson(coach, lesson);
  else
    dama_coach_stop(coach);
}

void dama_learn_page_start_lessons(GtkWidget *page) {
  size_t count;
  dama_coach_start_lesson(DAMA_LEARN_PAGE(page)->coach, dama_lessons(&count));
}

void dama_learn_page_train(GtkWidget *page, const char *word) {
  DamaPuzzleTheme theme;
  if (dama_theme_parse(word, &theme))
    dama_coach_start_theme(DAMA_LEARN_PAGE(page)->coach, theme);
  else
    dama_coach_start_puzzles(DAMA_LEARN_PAGE(page)->coach, false);
}
