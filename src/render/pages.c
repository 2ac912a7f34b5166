#include "render/pages.h"

#include "base/i18n.h"

#include <cairo-pdf.h>
#include <pango/pangocairo.h>

enum { MARGIN = 42, FOOT = 50, GUTTER = 22, INDENT = 9, MAX_INDENTS = 6 };
/* Pango's time grows faster than a paragraph does, so a huge one is set in parts. */
enum { MAX_PARAGRAPH_BYTES = 6000 };

struct DamaPages {
  DamaPaper paper;
  DamaOutput output;
  cairo_surface_t *pdf; /* either this */
  GPtrArray *kept;      /* or this */
  bool titled;
  const DamaWatch *watch;
  double progress;
  GError *error;

  PangoContext *forward,
      *from_left; /* the second for moves, and remarks that choose their own side */
  cairo_t *cr;    /* NULL between pages */
  uint32_t count;
  uint32_t columns, column;
  double y;
};

static PangoContext *context_new(bool right_to_left) {
  PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options(context, options);
  cairo_font_options_destroy(options);
  pango_context_set_round_glyph_positions(context, FALSE);
  pango_context_set_base_dir(context, right_to_left ? PANGO_DIRECTION_RTL : PANGO_DIRECTION_LTR);
  return context;
}

static DamaPages *pages_new(DamaPaper paper, const DamaWatch *watch) {
  const DamaPages pages = {.paper = paper,
                           .watch = watch,
                           .forward = context_new(dama_is_right_to_left()),
                           .from_left = context_new(false),
                           .columns = 2};
  return g_memdup2(&pages, sizeof pages);
}

/* A failure stays with the output, which knows its cause. */
static cairo_status_t write_pdf(void *data, const unsigned char *bytes, unsigned int length) {
  DamaOutput *output = data;
  if (output->file)
    dama_output_write(output, bytes, length);
  return CAIRO_STATUS_SUCCESS;
}

DamaPages *dama_pages_new_pdf(const char *path, DamaPaper paper, const DamaWatch *watch,
                              GError **error) {
  g_autoptr(DamaPages) self = pages_new(paper, watch);
  if (!dama_output_open(&self->output, path, error))
    return NULL;
  self->pdf =
      cairo_pdf_surface_create_for_stream(write_pdf, &self->output, paper.width, paper.height);
  cairo_pdf_surface_set_metadata(self->pdf, CAIRO_PDF_METADATA_CREATOR, "Dama " DAMA_VERSION);
  return g_steal_pointer(&self);
}

DamaPages *dama_pages_new_kept(DamaPaper paper, const DamaWatch *watch) {
  DamaPages *self = pages_new(paper, watch);
  self->kept = g_ptr_array_new_with_free_func((GDestroyNotify)cairo_surface_destroy);
  return self;
}

void dama_pages_free(DamaPages *self) {
  dama_output_clear(&self->output);
  g_clear_pointer(&self->cr, cairo_destroy);
  g_clear_pointer(&self->pdf, cairo_surface_destroy);
  g_clear_pointer(&self->kept, g_ptr_array_unref);
  g_clear_error(&self->error);
  g_object_unref(self->forward);
  g_object_unref(self->from_left);
  g_free(self);
}

void dama_pages_set_title(DamaPages *self, const char *title) {
  if (self->pdf && !self->titled)
    cairo_pdf_surface_set_metadata(self->pdf, CAIRO_PDF_METADATA_TITLE, title);
  self->titled = true;
}

void dama_pages_set_progress(DamaPages *self, double fraction) {
  self->progress = fraction;
}

bool dama_pages_go_on(DamaPages *self) {
  if (!self->error && self->kept && self->kept->len > DAMA_MAX_KEPT_PAGES)
    g_set_error(&self->error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                _("Too many pages to print at once: the limit is %u. Save them as a PDF instead."),
                DAMA_MAX_KEPT_PAGES);
  return !self->error && dama_output_check(&self->output, &self->error) &&
         dama_watch_go_on(self->watch, self->progress, &self->error);
}

static void begin_page(DamaPages *self) {
  const cairo_rectangle_t bounds = {0, 0, self->paper.width, self->paper.height};
  cairo_surface_t *surface =
      self->pdf ? self->pdf : cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, &bounds);
  if (self->kept)
    g_ptr_array_add(self->kept, surface);
  self->cr = cairo_create(surface);
  self->count++;
  self->column = 0;
  self->y = MARGIN;
}

static void end_page(DamaPages *self) {
  if (!self->cr)
    return;
  g_autofree char *number = g_strdup_printf("%u", self->count);
  dama_pages_write(self, number, DAMA_TEXT_SMALL,
                   (DamaArea){0, self->paper.height - FOOT + 10, self->paper.width},
                   PANGO_ALIGN_CENTER);
  if (self->pdf)
    cairo_show_page(self->cr);
  if (!self->error)
    dama_check_cairo(cairo_status(self->cr), &self->error);
  g_clear_pointer(&self->cr, cairo_destroy);
}

bool dama_pages_finish(DamaPages *self, GError **error) {
  end_page(self);
  if (!dama_pages_go_on(self)) {
    g_propagate_error(error, g_error_copy(self->error));
    return false;
  }
  if (!self->pdf)
    return true;
  cairo_surface_finish(self->pdf);
  return dama_check_cairo(cairo_surface_status(self->pdf), error) &&
         dama_output_commit(&self->output, error);
}

GPtrArray *dama_pages_get_kept(const DamaPages *self) {
  return g_ptr_array_ref(self->kept);
}

/* Filling them */

void dama_pages_break(DamaPages *self, uint32_t columns) {
  end_page(self);
  self->columns = columns;
}

DamaArea dama_area_strip(DamaArea area, double offset, double width) {
  area.x += dama_is_right_to_left() ? area.width - offset - width : offset;
  area.width = width;
  return area;
}

static double column_width(const DamaPages *self) {
  return (self->paper.width - 2 * MARGIN + GUTTER) / self->columns - GUTTER;
}

DamaArea dama_pages_room(DamaPages *self, double height) {
  const double bottom = self->paper.height - FOOT;
  if (self->cr && self->y + height > bottom && self->y > MARGIN) {
    self->y = MARGIN;
    if (++self->column == self->columns)
      end_page(self);
  }
  if (!self->cr)
    begin_page(self);
  const DamaArea rest = {MARGIN, self->y, self->paper.width - 2 * MARGIN, bottom - self->y};
  return dama_area_strip(rest, self->column * (column_width(self) + GUTTER), column_width(self));
}

void dama_pages_advance(DamaPages *self, double height) {
  self->y += height;
}

static PangoLayout *layout_new(PangoContext *context, const char *text, DamaTextStyle style,
                               double width) {
  static const struct {
    double size;
    PangoWeight weight;
  } styles[] = {
      [DAMA_TEXT_TITLE] = {18, PANGO_WEIGHT_BOLD},
      [DAMA_TEXT_NAME] = {12, PANGO_WEIGHT_BOLD},
      [DAMA_TEXT_MAIN_LINE] = {9.5, PANGO_WEIGHT_BOLD},
      [DAMA_TEXT_BODY] = {9.5, PANGO_WEIGHT_NORMAL},
      [DAMA_TEXT_SMALL] = {8.5, PANGO_WEIGHT_NORMAL},
  };
  g_autoptr(PangoFontDescription) font = pango_font_description_from_string(DAMA_DEFAULT_FONT);
  pango_font_description_set_absolute_size(font, styles[style].size * PANGO_SCALE);
  pango_font_description_set_weight(font, styles[style].weight);
  PangoLayout *layout = pango_layout_new(context);
  pango_layout_set_font_description(layout, font);
  pango_layout_set_width(layout, pango_units_from_double(width));
  pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_text(layout, text, -1);
  return layout;
}

/* Arabic letters have more room above them. Without it, texts side by side share a baseline. */
static double headroom_of(PangoLayout *layout) {
  const int size = pango_font_description_get_size(pango_layout_get_font_description(layout));
  return pango_units_to_double(pango_layout_get_baseline(layout)) -
         1.07 * pango_units_to_double(size);
}

static double height_of(PangoLayout *layout) {
  int height;
  pango_layout_get_size(layout, NULL, &height);
  return pango_units_to_double(height) - headroom_of(layout);
}

double dama_pages_measure(const DamaPages *self, const char *text, DamaTextStyle style,
                          double width) {
  g_autoptr(PangoLayout) layout = layout_new(self->forward, text, style, width);
  return height_of(layout);
}

static double show_layout(DamaPages *self, PangoLayout *layout, DamaArea area,
                          PangoAlignment alignment) {
  if (alignment != PANGO_ALIGN_CENTER && dama_is_right_to_left())
    alignment = alignment == PANGO_ALIGN_LEFT ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT;
  pango_layout_set_auto_dir(layout, FALSE);
  pango_layout_set_alignment(layout, alignment);
  cairo_move_to(self->cr, area.x, area.y - headroom_of(layout));
  pango_cairo_show_layout(self->cr, layout);
  cairo_new_path(self->cr);
  return height_of(layout);
}

double dama_pages_write(DamaPages *self, const char *text, DamaTextStyle style, DamaArea area,
                        PangoAlignment alignment) {
  g_autoptr(PangoLayout) layout = layout_new(self->forward, text, style, area.width);
  return show_layout(self, layout, area, alignment);
}

void dama_pages_write_short(DamaPages *self, const char *text, DamaTextStyle style, DamaArea area,
                            int lines) {
  g_autofree char *apart = dama_isolate(text);
  g_autoptr(PangoLayout) layout = layout_new(self->forward, apart, style, area.width);
  pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_height(layout, -lines);
  show_layout(self, layout, area, PANGO_ALIGN_LEFT);
}

void dama_pages_rule(DamaPages *self, DamaPoint from, DamaPoint to, double thickness) {
  cairo_move_to(self->cr, from.x, from.y);
  cairo_line_to(self->cr, to.x, to.y);
  cairo_set_line_width(self->cr, thickness);
  cairo_stroke(self->cr);
}

void dama_pages_disc(DamaPages *self, DamaSide side, DamaArea area) {
  cairo_save(self->cr);
  cairo_translate(self->cr, area.x, area.y + (area.height - area.width) / 2);
  dama_art_printed_piece(self->cr, area.width, side, false);
  cairo_restore(self->cr);
}

void dama_pages_diagram(DamaPages *self, const DamaPicture *picture, DamaArea area) {
  enum { CELL = 20, FRAME = 12, SIZE = 8 * CELL + 2 * FRAME };
  const DamaGeometry geometry = {0, 0, SIZE, FRAME, CELL, picture->bottom};
  cairo_save(self->cr);
  cairo_translate(self->cr, area.x, area.y);
  cairo_scale(self->cr, area.width / SIZE, area.width / SIZE);
  dama_picture_draw(picture, self->cr, &geometry,
                    &(DamaLook){&dama_paper_theme, .coordinates = true});
  cairo_restore(self->cr);
}

static double indent_of(uint32_t depth) {
  return MIN(depth, MAX_INDENTS) * INDENT;
}

static void flow(DamaPages *self, PangoLayout *layout, uint32_t depth) {
  const double indent = indent_of(depth);
  g_autoptr(PangoLayoutIter) lines = pango_layout_get_iter(layout);
  do {
    PangoRectangle box;
    pango_layout_iter_get_line_extents(lines, NULL, &box);
    const double height = pango_units_to_double(box.height);
    const DamaArea room = dama_pages_room(self, height);
    const DamaArea area = dama_area_strip(room, indent, room.width - indent);
    cairo_move_to(self->cr, area.x + pango_units_to_double(box.x),
                  area.y + pango_units_to_double(pango_layout_iter_get_baseline(lines) - box.y));
    pango_cairo_show_layout_line(self->cr, pango_layout_iter_get_line_readonly(lines));
    cairo_new_path(self->cr);
    for (uint32_t level = 1; level <= MIN(depth, MAX_INDENTS); level++) {
      const double x = dama_area_strip(room, indent_of(level) - INDENT * 0.6, 0).x;
      dama_pages_rule(self, (DamaPoint){x, area.y}, (DamaPoint){x, area.y + height}, 0.4);
    }
    dama_pages_advance(self, height);
  } while (pango_layout_iter_next_line(lines));
}

/* Pango would break a move at its hyphen. */
static void keep_moves_whole(PangoLayout *layout) {
  const char *text = pango_layout_get_text(layout);
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
  for (const char *hyphen = text; (hyphen = strchr(hyphen, '-')); hyphen++)
    if (dama_square_parse(hyphen + 1) != DAMA_NO_SQUARE) {
      PangoAttribute *whole = pango_attr_allow_breaks_new(FALSE);
      whole->start_index = hyphen - text;
      whole->end_index = whole->start_index + DAMA_SQUARE_TEXT_SIZE;
      pango_attr_list_insert(attributes, whole);
    }
  pango_layout_set_attributes(layout, attributes);
}

void dama_pages_flow_text(DamaPages *self, const char *text, DamaTextStyle style, uint32_t depth) {
  while (*text && dama_pages_go_on(self)) {
    size_t length = strnlen(text, MAX_PARAGRAPH_BYTES);
    if (text[length]) {
      const char *space = g_strrstr_len(text, (gssize)length, " ");
      length = (space ? space + 1 : g_utf8_prev_char(text + length)) - text;
    }
    g_autofree char *part = g_strndup(text, length);
    g_autoptr(PangoLayout) layout =
        layout_new(self->from_left, part, style, column_width(self) - indent_of(depth));
    keep_moves_whole(layout);
    flow(self, layout, depth);
    text += length;
  }
}

void dama_pages_flow_moves(DamaPages *self, const char *const *moves, DamaTextStyle style,
                           uint32_t depth) {
  while (*moves && dama_pages_go_on(self)) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
    for (; *moves && text->len < MAX_PARAGRAPH_BYTES; moves++) {
      PangoAttribute *whole = pango_attr_allow_breaks_new(FALSE);
      whole->start_index = g_string_append(text, text->len > 0 ? " " : "")->len;
      whole->end_index = g_string_append(text, *moves)->len;
      pango_attr_list_insert(attributes, whole);
    }
    g_autoptr(PangoLayout) layout =
        layout_new(self->from_left, text->str, style, column_width(self) - indent_of(depth));
    pango_layout_set_attributes(layout, attributes);
    /* One line of moves stands where the words around it begin. */
    if (dama_is_right_to_left() && pango_layout_get_line_count(layout) == 1)
      pango_layout_set_alignment(layout, PANGO_ALIGN_RIGHT);
    flow(self, layout, depth);
  }
}
