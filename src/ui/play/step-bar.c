#include "ui/play/step-bar.h"

#include "base/i18n.h"
#include "ui/common/desk-box.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"

#define DAMA_TYPE_STEP_BAR (dama_step_bar_get_type())
G_DECLARE_FINAL_TYPE(DamaStepBar, dama_step_bar, DAMA, STEP_BAR, DamaDeskBox)

struct _DamaStepBar {
  DamaDeskBox parent_instance;
  GtkWidget *edits, *views; /* made with the first game that is not live */
  GtkWidget *replay;
};

G_DEFINE_FINAL_TYPE(DamaStepBar, dama_step_bar, DAMA_TYPE_DESK_BOX)

static GtkWidget *add_button(GtkWidget *box, const char *icon, const char *tooltip,
                             const char *action) {
  GtkWidget *button =
      g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text", tooltip, "action-name",
                   action, "focus-on-click", FALSE, "has-frame", FALSE, NULL);
  dama_name_from_tooltips(button);
  gtk_box_append(GTK_BOX(box), button);
  return button;
}

static void update_replay(DamaStepBar *self) {
  const bool replaying = dama_analysis_is_replaying(dama_desk_get_analysis(dama_desk_of(self)));
  g_object_set(self->replay, "icon-name",
               replaying ? "media-playback-pause-symbolic" : "dama-replay-symbolic", "tooltip-text",
               replaying ? _("Stop Replay") : _("Replay"), NULL);
}

static void add_sides(DamaStepBar *self) {
  self->edits = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  add_button(self->edits, "edit-undo-symbolic", _("Undo"), "win.undo");
  add_button(self->edits, "edit-redo-symbolic", _("Redo"), "win.redo");
  self->views = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  self->replay = add_button(self->views, "dama-replay-symbolic", _("Replay"), "win.replay");
  add_button(self->views, "dama-flip-symbolic", _("Flip Board"), "win.flip");
  gtk_box_prepend(GTK_BOX(self), self->edits);
  gtk_box_append(GTK_BOX(self), self->views);
  dama_desk_box_follow(self, dama_desk_get_analysis(dama_desk_of(self)), "notify::replaying",
                       G_CALLBACK(update_replay));
}

static void update(DamaStepBar *self) {
  const bool live = dama_desk_is_live(dama_desk_of(self));
  if (!live && !self->edits)
    add_sides(self);
  if (self->edits) {
    gtk_widget_set_visible(self->edits, !live);
    gtk_widget_set_visible(self->views, !live);
  }
}

static void dama_step_bar_class_init(DamaStepBarClass *klass) {}

static void dama_step_bar_init(DamaStepBar *self) {
  GtkWidget *steps = g_object_new(GTK_TYPE_BOX, "hexpand", TRUE, "halign", GTK_ALIGN_CENTER, NULL);
  add_button(steps, "dama-first-symbolic", _("Start of Game"), "win.first");
  add_button(steps, "dama-previous-symbolic", _("Previous Move"), "win.previous");
  add_button(steps, "dama-next-symbolic", _("Next Move"), "win.next");
  add_button(steps, "dama-last-symbolic", _("Last Move"), "win.last");
  dama_keep_left_to_right(steps);
  gtk_box_append(GTK_BOX(self), steps);
  gtk_widget_add_css_class(GTK_WIDGET(self), "steps");
}

GtkWidget *dama_step_bar_new(DamaDesk *desk) {
  DamaStepBar *self = g_object_new(DAMA_TYPE_STEP_BAR, "desk", desk, NULL);
  dama_desk_box_follow(self, desk, "notify::live", G_CALLBACK(update));
  update(self);
  return GTK_WIDGET(self);
}
