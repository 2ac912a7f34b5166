#include "ui/learn/learn-page.h"

#include "ui/learn/exercise.h"
#include "ui/learn/overview.h"
#include "ui/learn/set-page.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(DamaLearnPage, dama_learn_page, DAMA, LEARN_PAGE, AdwBin)

struct _DamaLearnPage {
  AdwBin parent;
  const DamaServices *services;
  DamaCoach *coach;
  GtkStack *stack;
  GtkWidget *overview, *exercise;
  AdwBin *set_holder;
  int64_t set; /* the one that is open, or 0 */
  bool stale;  /* the library has changed since the progress was read */
};

G_DEFINE_FINAL_TYPE(DamaLearnPage, dama_learn_page, ADW_TYPE_BIN)

static void load(DamaLearnPage *self) {
  self->stale = false;
  dama_progress_load(self->services->progress, true);
  dama_shelf_load(self->services->shelf);
}

/* Each attempt changes the library, so reading waits until the list is in view. */
static void on_library_changed(DamaLearnPage *self) {
  self->stale = true;
  if (gtk_widget_get_mapped(GTK_WIDGET(self)) && !gtk_widget_get_mapped(self->exercise))
    load(self);
}

static void show_view(DamaLearnPage *self) {
  const bool active = dama_coach_get_state(self->coach).active;
  if (!active && self->stale)
    load(self);
  if (!dama_shelf_find(self->services->shelf, self->set))
    self->set = 0;
  GtkWidget *list = self->set ? GTK_WIDGET(self->set_holder) : self->overview;
  gtk_stack_set_visible_child(self->stack, active ? self->exercise : list);
}

static void open_set(GtkWidget *widget, const char *action, GVariant *id) {
  DamaLearnPage *self = DAMA_LEARN_PAGE(widget);
  self->set = g_variant_get_int64(id);
  if (self->set)
    adw_bin_set_child(self->set_holder, dama_set_page_new(self->coach, self->services, self->set));
  show_view(self);
  if (self->set)
    gtk_widget_grab_focus(adw_bin_get_child(self->set_holder));
}

static void dispose(GObject *object) {
  DamaLearnPage *self = DAMA_LEARN_PAGE(object);
  if (self->coach) {
    g_signal_handlers_disconnect_by_data(self->coach, self);
    g_signal_handlers_disconnect_by_data(self->services->shelf, self);
    dama_coach_stop(self->coach);
  }
  g_clear_object(&self->coach);
  G_OBJECT_CLASS(dama_learn_page_parent_class)->dispose(object);
}

static void dama_learn_page_class_init(DamaLearnPageClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = dispose;
  gtk_widget_class_install_action(GTK_WIDGET_CLASS(klass), "learn.open-set", "x", open_set);
}

static void dama_learn_page_init(DamaLearnPage *self) {
  self->stack = g_object_new(GTK_TYPE_STACK, "transition-type", GTK_STACK_TRANSITION_TYPE_CROSSFADE,
                             "hhomogeneous", FALSE, "vhomogeneous", FALSE, NULL);
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->stack));
  g_signal_connect_after(self, "map", G_CALLBACK(load), NULL);
}

GtkWidget *dama_learn_page_new(const DamaServices *services) {
  DamaLearnPage *self = g_object_new(dama_learn_page_get_type(), NULL);
  self->services = services;
  self->coach = dama_coach_new(services->environment, services->reviewer, services->progress);
  g_signal_connect_swapped(self->coach, "changed", G_CALLBACK(show_view), self);
  g_signal_connect_object(services->library, "changed", G_CALLBACK(on_library_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_swapped(services->shelf, "changed", G_CALLBACK(show_view), self);
  self->set_holder = ADW_BIN(adw_bin_new());
  self->overview = dama_learn_overview_new(self->coach, services);
  self->exercise = dama_exercise_new(self->coach, services);
  gtk_stack_add_child(self->stack, self->overview);
  gtk_stack_add_child(self->stack, GTK_WIDGET(self->set_holder));
  gtk_stack_add_child(self->stack, self->exercise);
  return GTK_WIDGET(self);
}

void dama_learn_page_open_lesson(GtkWidget *page, const char *id, const char *game_page) {
  DamaLearnPage *self = DAMA_LEARN_PAGE(page);
  const DamaLesson *lesson = dama_lesson_find(id);
  dama_exercise_set_game_page(self->exercise, game_page);
  if (!lesson)
    dama_coach_stop(self->coach);
  else if (game_page)
    dama_coach_explain_rule(self->coach, lesson);
  else
    dama_coach_start_lessons(self->coach, lesson);
}

void dama_learn_page_start_lessons(GtkWidget *page) {
  dama_coach_start_lessons(DAMA_LEARN_PAGE(page)->coach, NULL);
}

void dama_learn_page_train(GtkWidget *page, const char *word) {
  DamaPuzzleTheme theme;
  dama_coach_start_puzzles(DAMA_LEARN_PAGE(page)->coach,
                           dama_theme_parse(word, &theme) ? dama_theme_bit(theme) : 0);
}
