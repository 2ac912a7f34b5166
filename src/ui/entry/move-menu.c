#include "ui/entry/move-menu.h"

#include "base/i18n.h"
#include "ui/common/desk-box.h"

#define MENU_KEY "dama-move-menu"
#define FOCUS_KEY "dama-former-focus"

GMenuModel *dama_correction_menu_new(void) {
  static const char *const items[][3] = {
      {N_("Correct Move"), "win.correct-move", "F2"},
      {N_("Insert Move Before"), "win.insert-move", "Insert"},
      {N_("Remove Move"), "win.remove-move", "<Shift>Delete"},
      {N_("Enter More Moves"), "win.enter-moves"},
  };
  GMenu *menu = g_menu_new();
  for (size_t i = 0; i < G_N_ELEMENTS(items); i++) {
    g_autoptr(GMenuItem) item = g_menu_item_new(_(items[i][0]), items[i][1]);
    g_menu_item_set_attribute(item, "hidden-when", "s", "action-disabled");
    if (items[i][2])
      g_menu_item_set_attribute(item, "accel", "s", items[i][2]);
    g_menu_append_item(menu, item);
  }
  return G_MENU_MODEL(menu);
}

/* The list takes no focus, so GTK would give it to the window's first button. */
static void restore_focus(GtkWidget *popover) {
  g_autoptr(GtkWidget) focus = g_object_steal_data(G_OBJECT(popover), FOCUS_KEY);
  if (gtk_widget_get_root(popover))
    gtk_root_set_focus(gtk_widget_get_root(popover),
                       focus && gtk_widget_get_mapped(focus) ? focus : NULL);
}

static GtkPopover *popover_of(GtkWidget *list) {
  GtkWidget *popover = g_object_get_data(G_OBJECT(list), MENU_KEY);
  if (!popover) {
    g_autoptr(GMenuModel) menu = dama_correction_menu_new();
    popover = gtk_popover_menu_new_from_model(menu);
    gtk_popover_set_has_arrow(GTK_POPOVER(popover), FALSE);
    gtk_widget_set_halign(popover, GTK_ALIGN_START);
    g_signal_connect(popover, "closed", G_CALLBACK(restore_focus), NULL);
    gtk_box_append(GTK_BOX(list), popover);
    g_object_set_data(G_OBJECT(list), MENU_KEY, popover);
  }
  return GTK_POPOVER(popover);
}

static void open_menu(GtkGesture *gesture, double x, double y) {
  GtkWidget *list = gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(gesture));
  GtkWidget *picked = gtk_widget_pick(list, x, y, GTK_PICK_DEFAULT);
  GtkWidget *move = picked ? gtk_widget_get_ancestor(picked, GTK_TYPE_BUTTON) : NULL;
  if (!move || !dama_game_can_correct(dama_desk_get_game(dama_desk_of(list))))
    return;
  gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  g_signal_emit_by_name(move, "clicked");
  GtkPopover *popover = popover_of(list);
  GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(list));
  if (focus)
    g_object_set_data_full(G_OBJECT(popover), FOCUS_KEY, g_object_ref(focus), g_object_unref);
  gtk_popover_set_pointing_to(popover, &(GdkRectangle){(int)x, (int)y, 1, 1});
  gtk_popover_popup(popover);
}

static void on_pressed(GtkGesture *gesture, int presses, double x, double y) {
  open_menu(gesture, x, y);
}

void dama_move_menu_attach(GtkWidget *list) {
  GtkEventController *click =
      g_object_new(GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY, NULL);
  g_signal_connect(click, "pressed", G_CALLBACK(on_pressed), NULL);
  GtkEventController *hold = g_object_new(GTK_TYPE_GESTURE_LONG_PRESS, "touch-only", TRUE, NULL);
  g_signal_connect(hold, "pressed", G_CALLBACK(open_menu), NULL);
  gtk_event_controller_set_propagation_phase(click, GTK_PHASE_CAPTURE);
  gtk_event_controller_set_propagation_phase(hold, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller(list, click);
  gtk_widget_add_controller(list, hold);
}
