#include "ui/board/diagram.h"

#include "ui/board/scene.h"
#include "ui/board/theme.h"

#include <adwaita.h>

static bool high_contrast(void) {
  return adw_style_manager_get_high_contrast(adw_style_manager_get_default());
}

static GdkTexture *render(const DamaPicture *picture, const DamaLook *look, int size, int scale) {
  const DamaGeometry geometry = dama_geometry(size, size, look->coordinates, picture->bottom);
  cairo_t *cr = dama_canvas_new(size, scale);
  dama_picture_draw(picture, cr, &geometry, look);
  return dama_canvas_finish(cr);
}

G_DECLARE_FINAL_TYPE(DamaDiagram, dama_diagram, DAMA, DIAGRAM, GtkWidget)

struct _DamaDiagram {
  GtkWidget parent;
  GSettings *settings;
  DamaPicture picture;
  bool coordinates;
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
    DamaLook look = dama_look_chosen(self->settings);
    look.coordinates = self->coordinates;
    self->texture = render(&self->picture, &look, self->size, gtk_widget_get_scale_factor(widget));
  }
  gtk_snapshot_append_texture(snapshot, self->texture,
                              &GRAPHENE_RECT_INIT(0, 0, self->size, self->size));
}

static void finalize(GObject *object) {
  g_clear_object(&DAMA_DIAGRAM(object)->settings);
  g_clear_object(&DAMA_DIAGRAM(object)->texture);
  dama_picture_clear(&DAMA_DIAGRAM(object)->picture);
  G_OBJECT_CLASS(dama_diagram_parent_class)->finalize(object);
}

static void dama_diagram_class_init(DamaDiagramClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
  GTK_WIDGET_CLASS(klass)->snapshot = snapshot_diagram;
}

static void dama_diagram_init(DamaDiagram *self) {
  g_signal_connect(self, "notify::scale-factor", G_CALLBACK(invalidate), NULL);
  g_signal_connect_object(adw_style_manager_get_default(), "notify::high-contrast",
                          G_CALLBACK(invalidate), self, G_CONNECT_SWAPPED);
}

static gpointer centred_square_new(GType type, int size, GtkAccessibleRole role) {
  return g_object_new(type, "accessible-role", role, "width-request", size, "height-request", size,
                      "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);
}

static DamaDiagram *diagram_new(GSettings *settings, int size, GtkAccessibleRole role) {
  DamaDiagram *self = centred_square_new(dama_diagram_get_type(), size, role);
  self->settings = g_object_ref(settings);
  self->size = size;
  g_signal_connect_object(settings, "changed::board-theme", G_CALLBACK(invalidate), self,
                          G_CONNECT_SWAPPED);
  return self;
}

GtkWidget *dama_diagram_new(GSettings *settings, int size) {
  return GTK_WIDGET(diagram_new(settings, size, GTK_ACCESSIBLE_ROLE_PRESENTATION));
}

void dama_diagram_set_position(GtkWidget *diagram, const DamaPosition *position, DamaSide bottom) {
  DamaDiagram *self = DAMA_DIAGRAM(diagram);
  dama_picture_clear(&self->picture);
  self->picture = (DamaPicture){*position, bottom};
  invalidate(self);
}

GtkWidget *dama_illustration_new(GSettings *settings, int size, const DamaPicture *picture,
                                 const char *description) {
  DamaDiagram *self = diagram_new(settings, size, GTK_ACCESSIBLE_ROLE_IMG);
  self->picture = dama_picture_copy(picture);
  self->coordinates = true;
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, description,
                                 -1);
  return GTK_WIDGET(self);
}

static void draw_icon(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer king) {
  const DamaSide side = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(area), "side"));
  dama_art_piece(cr, width, side, king != NULL, high_contrast());
  if (side == DAMA_BLACK && adw_style_manager_get_dark(adw_style_manager_get_default()))
    dama_art_rim(cr, width, king != NULL, high_contrast());
}

GtkWidget *dama_piece_icon_new(DamaSide side, bool king, int size) {
  GtkWidget *icon =
      centred_square_new(GTK_TYPE_DRAWING_AREA, size, GTK_ACCESSIBLE_ROLE_PRESENTATION);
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
