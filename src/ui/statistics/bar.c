#include "ui/statistics/bar.h"

#include <adwaita.h>
#include <math.h>

enum { MAX_PARTS = 4, GAP = 2, LEAST_WIDTH = 4 };

#define DAMA_TYPE_BAR (dama_bar_get_type())
G_DECLARE_FINAL_TYPE(DamaBar, dama_bar, DAMA, BAR, GtkWidget)

struct _DamaBar {
  GtkWidget parent;
  int32_t count;
  GtkWidget *parts[MAX_PARTS];
  double shares[MAX_PARTS];
};

G_DEFINE_FINAL_TYPE(DamaBar, dama_bar, GTK_TYPE_WIDGET)

static void dama_bar_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  const DamaBar *self = DAMA_BAR(widget);
  const bool mirrored = gtk_widget_get_direction(widget) == GTK_TEXT_DIR_RTL;
  const int32_t spare = MAX(width + GAP - self->count * (LEAST_WIDTH + GAP), 0);
  double before = 0;
  for (int32_t i = 0; i < self->count; i++) {
    const int32_t start = (int32_t)lround(before * spare);
    before += self->shares[i];
    const int32_t size = (int32_t)lround(before * spare) - start + LEAST_WIDTH;
    const int32_t x = start + i * (LEAST_WIDTH + GAP);
    gtk_widget_measure(self->parts[i], GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
    gtk_widget_size_allocate(
        self->parts[i], &(GtkAllocation){mirrored ? width - x - size : x, 0, size, height}, -1);
  }
}

static void dama_bar_dispose(GObject *object) {
  for (size_t i = 0; i < MAX_PARTS; i++)
    g_clear_pointer(&DAMA_BAR(object)->parts[i], gtk_widget_unparent);
  G_OBJECT_CLASS(dama_bar_parent_class)->dispose(object);
}

static void dama_bar_class_init(DamaBarClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dama_bar_dispose;
  widget_class->size_allocate = dama_bar_size_allocate;
  gtk_widget_class_set_css_name(widget_class, "tallybar");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void dama_bar_init(DamaBar *self) {
  gtk_widget_set_hexpand(GTK_WIDGET(self), TRUE);
  gtk_widget_set_valign(GTK_WIDGET(self), GTK_ALIGN_CENTER);
}

static void add_part(DamaBar *self, const char *css_class, double share) {
  if (share <= 0)
    return;
  GtkWidget *part =
      g_object_new(ADW_TYPE_BIN, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  gtk_widget_add_css_class(part, css_class);
  gtk_widget_set_parent(part, GTK_WIDGET(self));
  self->parts[self->count] = part;
  self->shares[self->count++] = share;
}

GtkWidget *dama_tally_bar_new(DamaTally tally, double share) {
  DamaBar *self = g_object_new(DAMA_TYPE_BAR, NULL);
  const double each = share / MAX(dama_tally_games(tally), 1);
  add_part(self, "won", each * tally.wins);
  add_part(self, "drawn", each * tally.draws);
  add_part(self, "lost", each * tally.losses);
  return GTK_WIDGET(self);
}

GtkWidget *dama_open_tally_bar_new(DamaTally tally, uint32_t unfinished) {
  const double open = (double)unfinished / MAX(unfinished + dama_tally_games(tally), 1);
  GtkWidget *bar = dama_tally_bar_new(tally, 1 - open);
  add_part(DAMA_BAR(bar), "unfinished", open);
  return bar;
}

GtkWidget *dama_amount_bar_new(double share) {
  DamaBar *self = g_object_new(DAMA_TYPE_BAR, NULL);
  add_part(self, "amount", share);
  return GTK_WIDGET(self);
}
