#include "ui/board/diagram.h"

#include "ui/board/art.h"

#include <adwaita.h>

static bool high_contrast(void) {
  return adw_style_manager_get_high_contrast(adw_style_manager_get_default());
}

static GdkTexture *render(const DamaPosition *position, DamaSide bottom, const DamaLook *look,
                          int size, int scale) {
  const DamaGeometry geometry = dama_geometry(size, size, look->coordinates, bottom);
  cairo_t *cr = dama_canvas_new(size, scale);
  dama_art_board(cr, &geometry, look);
  for (DamaBitboard left = dama_position_occupied(position); left; left &= left - 1) {
    const DamaSquare square = dama_first_square(left);
    const graphene_rect_t rect = dama_geometry_rect(&geometry, square);
    cairo_save(cr);
    cairo_translate(cr, rect.origin.x, rect.origin.y);
    dama_art_piece(cr, geometry.cell,
                   position->pieces[DAMA_WHITE] & dama_bit(square) ? DAMA_WHITE : DAMA_BLACK,
                   position->kings & dama_bit(square), look->high_contrast);
    cairo_restore(cr);
  }
  return dama_canvas_finish(cr);
}

GBytes *dama_diagram_png(const DamaPosition *position, DamaSide bottom, GSettings *settings,
                         int size) {
  const DamaLook look = {.theme = dama_theme_chosen(settings), .coordinates = true};
  g_autoptr(GdkTexture) texture = render(position, bottom, &look, size, 1);
  return gdk_texture_save_to_png_bytes(texture);
}

G_DECLARE_FINAL_TYPE(DamaDiagram, dama_diagram, DAMA, DIAGRAM, GtkWidget)

struct _DamaDiagram {
  GtkWidget parent;
  GSettings *settings;
  DamaPosition position;
  DamaSide bottom;
  int size;
  GdkTexture *texture; /* made when first drawn */
};

G_DEFINE_FINAL_TYPE(DamaDiagram, dama_diagram, GTK_TYPE_WIDGET)

static void invalidate(DamaDiagram *self) {
  g_clear_object(&self->texture);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void snapshot_diagram(GtkWidget *widget, GtkSnapshot *snapshot) {
  DamaDiagram *self = DAMA_DIAGRAM(widget);
  if (!self->texture) {
    const DamaLook look = {dama_theme_chosen(self->settings), false, high_contrast()};
    self->texture = render(&self->position, self->bottom, &look, self->size,
                           gtk_widget_get_scale_factor(widget));
  }
  gtk_snapshot_append_texture(snapshot, self->texture,
                              &GRAPHENE_RECT_INIT(0, 0, self->size, self->size));
}

static void finalize(GObject *object) {
  g_clear_object(&DAMA_DIAGRAM(object)->settings);
  g_clear_object(&DAMA_DIAGRAM(object)->texture);
  G_OBJECT_CLASS(dama_diagram_parent_class)->finalize(object);
}

static void dama_diagram_class_init(DamaDiagramClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
  GTK_WIDGET_CLASS(klass)->snapshot = snapshot_diagram;
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void dama_diagram_init(DamaDiagram *self) {
  g_signal_connect(self, "notify::scale-factor", G_CALLBACK(invalidate), NULL);
  g_signal_connect_object(adw_style_manager_get_default(), "notify::high-contrast",
                          G_CALLBACK(invalidate), self, G_CONNECT_SWAPPED);
}

static gpointer centred_square_new(GType type, int size) {
  return g_object_new(type, "width-request", size, "height-request", size, "halign",
                      GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);
}

GtkWidget *dama_diagram_new(GSettings *settings, int size) {
  DamaDiagram *self = centred_square_new(dama_diagram_get_type(), size);
  self->settings = g_object_ref(settings);
  self->size = size;
  g_signal_connect_object(settings, "changed::board-theme", G_CALLBACK(invalidate), self,
                          G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}

void dama_diagram_set_position(GtkWidget *diagram, const DamaPosition *position, DamaSide bottom) {
  DamaDiagram *self = DAMA_DIAGRAM(diagram);
  self->position = *position;
  self->bottom = bottom;
  invalidate(self);
}

static void draw_icon(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer king) {
  const DamaSide side = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(area), "side"));
  dama_art_piece(cr, width, side, king != NULL, high_contrast());
  if (side == DAMA_BLACK && adw_style_manager_get_dark(adw_style_manager_get_default()))
    dama_art_rim(cr, width, king != NULL, high_contrast());
}

GtkWidget *dama_piece_icon_new(DamaSide side, bool king, int size) {
  GtkWidget *icon = centred_square_new(GTK_TYPE_DRAWING_AREA, size);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(icon), draw_icon, GINT_TO_POINTER(king), NULL);
  g_signal_connect_object(adw_style_manager_get_default(), "notify",
                          G_CALLBACK(gtk_widget_queue_draw), icon, G_CONNECT_SWAPPED);
  dama_piece_icon_set_side(icon, side);
  return icon;
}

void dama_piece_icon_set_side(GtkWidget *icon, DamaSide side) {
  g_object_set_data(G_OBJECT(icon), "side", GINT_TO_POINTER(side));
  gtk_widget_queue_draw(icon);
}
