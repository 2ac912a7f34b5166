/* Numbered pages that are filled column by column, in the direction of the user's language.
 * Lengths are in points. */
#pragma once

#include "render/output.h"
#include "render/picture.h"

typedef struct {
  double width, height;
} DamaPaper;

#define DAMA_PAPER_A4 ((DamaPaper){595.28, 841.89})
#define DAMA_PAPER_LETTER ((DamaPaper){612, 792})

/* Kept pages take memory; those of a PDF do not. */
enum { DAMA_MAX_KEPT_PAGES = 500 };

typedef struct DamaPages DamaPages;

/* `watch` may be NULL, and is lent for its life. */
DamaPages *dama_pages_new_pdf(const char *path, DamaPaper paper, const DamaWatch *watch,
                              GError **error);
/* For a printer. */
DamaPages *dama_pages_new_kept(DamaPaper paper, const DamaWatch *watch);
void dama_pages_free(DamaPages *self);

/* Only the first is used. */
void dama_pages_set_title(DamaPages *self, const char *title);
/* What the watch is told from now on. */
void dama_pages_set_progress(DamaPages *self, double fraction);
/* False after a failure or a cancellation, which dama_pages_finish() reports. */
bool dama_pages_go_on(DamaPages *self);
/* A PDF takes the old file's place only now. */
bool dama_pages_finish(DamaPages *self, GError **error);
/* A new reference to the kept pages, which are recording surfaces. */
GPtrArray *dama_pages_get_kept(const DamaPages *self);

/* Filling them */

typedef enum {
  DAMA_TEXT_TITLE,
  DAMA_TEXT_NAME,
  DAMA_TEXT_MAIN_LINE,
  DAMA_TEXT_BODY,
  DAMA_TEXT_SMALL,
} DamaTextStyle;

/* What comes next is on a new page, of so many columns. */
void dama_pages_break(DamaPages *self, uint32_t columns);
/* What is left of the column; of the next one if that is less than `height`. */
DamaArea dama_pages_room(DamaPages *self, double height);
void dama_pages_advance(DamaPages *self, double height);

/* The strip of `area` that begins `offset` from the side on which lines start. */
DamaArea dama_area_strip(DamaArea area, double offset, double width);

/* The height of plain text that is wrapped to `width`. */
double dama_pages_measure(const DamaPages *self, const char *text, DamaTextStyle style,
                          double width);
/* Draws it at the top of `area`, and returns its height. "Left" is the side on which lines start.
 */
double dama_pages_write(DamaPages *self, const char *text, DamaTextStyle style, DamaArea area,
                        PangoAlignment alignment);
/* The same at the start of a line, and cut short after so many lines. */
void dama_pages_write_short(DamaPages *self, const char *text, DamaTextStyle style, DamaArea area,
                            int lines);
void dama_pages_rule(DamaPages *self, DamaPoint from, DamaPoint to, double thickness);
void dama_pages_disc(DamaPages *self, DamaSide side, DamaArea area);
/* A square as wide as `area`, at its top. */
void dama_pages_diagram(DamaPages *self, const DamaPicture *picture, DamaArea area);

/* Both run on over columns and pages. `depth` indents them, behind a bar. */
void dama_pages_flow_text(DamaPages *self, const char *text, DamaTextStyle style, uint32_t depth);
/* `moves` ends with NULL. They run from the left in every language, and none is broken. */
void dama_pages_flow_moves(DamaPages *self, const char *const *moves, DamaTextStyle style,
                           uint32_t depth);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaPages, dama_pages_free)
