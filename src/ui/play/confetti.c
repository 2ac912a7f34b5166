#include "ui/play/confetti.h"

#include <adwaita.h>
#include <math.h>

enum { SCRAPS = 72, FLIGHT_MS = 2600 };

/* Lengths are shares of the board's side, and times shares of the flight. */
typedef struct {
  float delay;
  float across, up; /* its speed as it leaves one of the lower corners */
  float spin;
} Scrap;

#define DAMA_TYPE_CONFETTI (dama_confetti_get_type())
G_DECLARE_FINAL_TYPE(DamaConfetti, dama_confetti, DAMA, CONFETTI, GtkWidget)

struct _DamaConfetti {
  GtkWidget parent_instance;
  AdwAnimation *flight;
  Scrap scraps[SCRAPS];
};

G_DEFINE_FINAL_TYPE(DamaConfetti, dama_confetti, GTK_TYPE_WIDGET)

static void draw_scrap(GtkSnapshot *snapshot, const Scrap *scrap, size_t number, float age,
                       float side) {
  static const GdkRGBA colors[] = {{0.96F, 0.76F, 0.07F, 1},
                                   {0.88F, 0.11F, 0.14F, 1},
                                   {0.21F, 0.52F, 0.89F, 1},
                                   {0.18F, 0.76F, 0.49F, 1},
                                   {0.75F, 0.38F, 0.8F, 1}};
  /* The air soon takes the speed of the throw, and then it sinks. */
  const float thrown = 1 - expf(-7 * age);
  const float x = scrap->across * thrown + 0.015F * sinf(scrap->spin * age / 60);
  const float y = 1 - scrap->up * thrown + 0.9F * age * age;
  const float width = side / 48;
  const float height = width * (0.2F + 0.5F * fabsf(cosf(scrap->spin * age / 40)));
  GdkRGBA color = colors[number % G_N_ELEMENTS(colors)];
  color.alpha = CLAMP(5 * (0.85F - age), 0, 1);
  gtk_snapshot_save(snapshot);
  gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(side * (number % 2 ? x : 1 - x), side * y));
  gtk_snapshot_rotate(snapshot, scrap->spin * age);
  gtk_snapshot_append_color(snapshot, &color,
                            &GRAPHENE_RECT_INIT(-width / 2, -height / 2, width, height));
  gtk_snapshot_restore(snapshot);
}

static void draw(GtkWidget *widget, GtkSnapshot *snapshot) {
  const DamaConfetti *self = DAMA_CONFETTI(widget);
  const float time = (float)adw_animation_get_value(self->flight);
  for (size_t i = 0; i < SCRAPS; i++)
    if (time > self->scraps[i].delay)
      draw_scrap(snapshot, &self->scraps[i], i, time - self->scraps[i].delay,
                 (float)gtk_widget_get_width(widget));
}

static void redraw(double time, void *self) {
  gtk_widget_queue_draw(self);
}

static gboolean leave(void *self) {
  GtkWidget *overlay = gtk_widget_get_parent(self);
  if (overlay)
    gtk_overlay_remove_overlay(GTK_OVERLAY(overlay), self);
  return G_SOURCE_REMOVE;
}

/* The flight also ends when the page is unmapped, which is no time to change its widgets. */
static void leave_soon(DamaConfetti *self) {
  g_idle_add_full(G_PRIORITY_DEFAULT, leave, g_object_ref(self), g_object_unref);
}

static void dispose(GObject *object) {
  g_clear_object(&DAMA_CONFETTI(object)->flight);
  G_OBJECT_CLASS(dama_confetti_parent_class)->dispose(object);
}

static void dama_confetti_class_init(DamaConfettiClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = dispose;
  GTK_WIDGET_CLASS(klass)->snapshot = draw;
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static float between(double low, double high) {
  return (float)g_random_double_range(low, high);
}

static void dama_confetti_init(DamaConfetti *self) {
  for (size_t i = 0; i < SCRAPS; i++)
    self->scraps[i] =
        (Scrap){between(0, 0.15), between(0.05, 0.8), between(0.5, 1.1), between(-900, 900)};
  self->flight = adw_timed_animation_new(GTK_WIDGET(self), 0, 1, FLIGHT_MS,
                                         adw_callback_animation_target_new(redraw, self, NULL));
  adw_timed_animation_set_easing(ADW_TIMED_ANIMATION(self->flight), ADW_LINEAR);
  g_signal_connect_swapped(self->flight, "done", G_CALLBACK(leave_soon), self);
}

void dama_confetti_throw(GtkOverlay *overlay) {
  if (!adw_get_enable_animations(GTK_WIDGET(overlay)))
    return;
  DamaConfetti *self =
      g_object_new(DAMA_TYPE_CONFETTI, "can-target", FALSE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  gtk_overlay_add_overlay(overlay, GTK_WIDGET(self));
  adw_animation_play(self->flight);
}
