#include "ui/board/theme.h"

#include "base/i18n.h"
#include "render/art.h"
#include "ui/compat/compat.h"

enum { SWATCH_CELL = 28, SWATCH_FRAME = 3 };

DamaLook dama_look_chosen(GSettings *settings) {
  g_autofree char *id = g_settings_get_string(settings, "board-theme");
  g_autofree char *font = NULL;
  g_object_get(gtk_settings_get_default(), "gtk-font-name", &font, NULL);
  const DamaTheme *theme = dama_theme_find(id);
  return (DamaLook){
      .theme = theme ? theme : &dama_themes[0],
      .font = g_intern_string(font),
      .high_contrast = adw_style_manager_get_high_contrast(adw_style_manager_get_default()),
  };
}

static void draw_swatch(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer theme) {
  const DamaGeometry corner = {.size = width, .frame = SWATCH_FRAME, .cell = SWATCH_CELL};
  dama_art_board(cr, &corner, &(DamaLook){.theme = theme});
  cairo_translate(cr, SWATCH_FRAME, SWATCH_FRAME);
  dama_art_piece(cr, SWATCH_CELL, DAMA_BLACK, false, false);
  cairo_translate(cr, SWATCH_CELL, SWATCH_CELL);
  dama_art_piece(cr, SWATCH_CELL, DAMA_WHITE, true, false);
}

static GtkWidget *choice_new(const DamaTheme *theme) {
  const int size = 2 * (SWATCH_CELL + SWATCH_FRAME);
  GtkWidget *swatch = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", size, "content-height",
                                   size, "halign", GTK_ALIGN_CENTER, NULL);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(swatch), draw_swatch, (gpointer)theme, NULL);
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
  gtk_box_append(GTK_BOX(box), swatch);
  gtk_box_append(GTK_BOX(box), gtk_label_new(_(theme->name)));

  GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", box, "has-frame", FALSE, NULL);
  gtk_widget_add_css_class(button, "board-theme");
  gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "s", theme->id);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "look.board-theme");
  dama_set_accessible_name(button, _(theme->name));
  return button;
}

GtkWidget *dama_theme_chooser_new(GSettings *settings) {
  GtkWidget *chooser =
      g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous", TRUE,
                   "max-children-per-line", (guint)DAMA_THEMES / 2, "margin-start", 6, "margin-end",
                   6, "margin-top", 6, "margin-bottom", 6, NULL);
  gtk_widget_add_css_class(chooser, "board-themes");
  g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
  g_autoptr(GAction) action = g_settings_create_action(settings, "board-theme");
  g_action_map_add_action(G_ACTION_MAP(actions), action);
  gtk_widget_insert_action_group(chooser, "look", G_ACTION_GROUP(actions));
  /* In pairs, so that a narrow window leaves none alone on a line. */
  G_STATIC_ASSERT(DAMA_THEMES % 2 == 0);
  for (size_t i = 0; i < DAMA_THEMES; i += 2) {
    GtkWidget *pair = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 6, NULL);
    gtk_box_append(GTK_BOX(pair), choice_new(&dama_themes[i]));
    gtk_box_append(GTK_BOX(pair), choice_new(&dama_themes[i + 1]));
    gtk_flow_box_append(GTK_FLOW_BOX(chooser), pair);
    gtk_widget_set_focusable(gtk_widget_get_parent(pair), FALSE);
  }
  return chooser;
}
