#include "ui/friend/qr-code.h"

#if DAMA_HAVE_QRENCODE

#include "base/i18n.h"
#include "ui/compat/compat.h"

#include <qrencode.h>

/* A reader needs a margin of four blank modules. */
enum { MODULE_PIXELS = 5, MARGIN = 4 };

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data) {
  const QRcode *code = data;
  cairo_scale(cr, MODULE_PIXELS, MODULE_PIXELS);
  for (int y = 0; y < code->width; y++)
    for (int x = 0; x < code->width; x++)
      if (code->data[y * code->width + x] & 1)
        cairo_rectangle(cr, MARGIN + x, MARGIN + y, 1, 1);
  cairo_set_source_rgb(cr, 0, 0, 0);
  cairo_fill(cr);
}

GtkWidget *dama_qr_code_new(const char *text) {
  QRcode *code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_M);
  g_return_val_if_fail(code, NULL);
  const int size = (code->width + 2 * MARGIN) * MODULE_PIXELS;
  GtkWidget *area =
      g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", size, "content-height", size, "halign",
                   GTK_ALIGN_CENTER, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);
  gtk_widget_add_css_class(area, "qr-code");
  dama_set_accessible_name(area, _("QR code of the link"));
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, code, (GDestroyNotify)QRcode_free);
  return area;
}

#else

GtkWidget *dama_qr_code_new(const char *text) {
  return NULL;
}

#endif
