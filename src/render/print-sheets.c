/* The pages that people write on. */
#include "render/print.h"

#include "base/i18n.h"
#include "record/annotation.h"
#include "render/wording.h"

enum { TITLE = 36, FIELD = 26, LABEL = 15, GUTTER = 18 };

/* A line to write on, with its label at the start. */
static void print_field(DamaPages *pages, const char *label, DamaArea area) {
  const double y = area.y + FIELD - 4;
  area.y = y - LABEL;
  dama_pages_write(pages, label, DAMA_TEXT_BODY, area, PANGO_ALIGN_LEFT);
  dama_pages_rule(pages, (DamaPoint){area.x, y}, (DamaPoint){area.x + area.width, y}, 0.4);
}

static DamaArea half(DamaArea area, uint32_t which) {
  const double width = (area.width - GUTTER) / 2;
  return dama_area_strip(area, which * (width + GUTTER), width);
}

/* The worksheet */

enum { PUZZLE_ROWS = 3, PUZZLES_A_PAGE = 2 * PUZZLE_ROWS, DISC = 12, NOTE_LINES = 2, NOTE = 24 };

static char *task_new(const DamaRecord *puzzle, guint index) {
  return g_strdup_printf("%u. %s", index + 1,
                         dama_wording_turn(dama_record_root(puzzle)->position.turn));
}

static char *note_new(const DamaRecord *puzzle) {
  g_autofree char *remark = dama_comment_remark(dama_record_root(puzzle)->comment);
  return remark ? dama_wording_heading(remark) : NULL;
}

/* All diagrams are of one size, so if any has a note, all leave room for one. */
static double room_for_notes(const GPtrArray *puzzles) {
  for (guint i = 0; i < puzzles->len; i++) {
    g_autofree char *note = note_new(puzzles->pdata[i]);
    if (note)
      return NOTE;
  }
  return 0;
}

static void print_puzzle(DamaPages *pages, const DamaRecord *puzzle, guint index, DamaArea area,
                         double note_height) {
  const DamaPosition *position = &dama_record_root(puzzle)->position;
  const double size = MIN(area.width, area.height - LABEL - note_height - FIELD - DISC);
  const double inset = size / 15; /* the diagram's frame is blank */
  area = dama_area_strip(area, (area.width - size) / 2, size);
  DamaArea line = dama_area_strip(area, inset, size - 2 * inset);
  g_autofree char *task = task_new(puzzle, index);
  line.y += inset / 2;
  line.height = dama_pages_write(pages, task, DAMA_TEXT_MAIN_LINE, line, PANGO_ALIGN_LEFT);
  dama_pages_disc(pages, position->turn, dama_area_strip(line, line.width - DISC, DISC));
  area.y += LABEL;
  dama_pages_diagram(pages, &(DamaPicture){*position, position->turn}, area);
  line.y = area.y + size - 2;
  g_autofree char *note = note_new(puzzle);
  if (note)
    dama_pages_write_short(pages, note, DAMA_TEXT_SMALL, line, NOTE_LINES);
  line.y += note_height;
  print_field(pages, "", line);
}

static void print_solution(DamaPages *pages, const DamaRecord *puzzle, guint index) {
  enum { SOME_LINES = 44, GAP = 6 };
  g_autofree char *task = task_new(puzzle, index);
  g_autoptr(GPtrArray) moves = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  for (const DamaNode *node = dama_record_root(puzzle)->next; node; node = node->next)
    g_ptr_array_add(moves, dama_wording_move(node, moves->len == 0));
  const DamaArea room = dama_pages_room(pages, SOME_LINES);
  dama_pages_advance(pages,
                     dama_pages_write(pages, task, DAMA_TEXT_MAIN_LINE, room, PANGO_ALIGN_LEFT));
  dama_pages_flow_moves(pages, (const char *const *)moves->pdata, DAMA_TEXT_BODY, 0);
  dama_pages_advance(pages, GAP);
}

void dama_print_worksheet(DamaPages *pages, const GPtrArray *puzzles, const char *title) {
  g_autofree char *heading = dama_wording_heading(title ? title : _("Find the Winning Move"));
  const double note_height = room_for_notes(puzzles);
  dama_pages_set_title(pages, title ? heading : _("Puzzles"));
  for (guint first = 0; first < puzzles->len && dama_pages_go_on(pages); first += PUZZLES_A_PAGE) {
    dama_pages_set_progress(pages, (double)first / puzzles->len);
    dama_pages_break(pages, 1);
    const DamaArea page = dama_pages_room(pages, 0);
    dama_pages_write_short(pages, heading, DAMA_TEXT_TITLE,
                           dama_area_strip(page, 0, page.width * 0.59), 1);
    /* Translators: a pupil writes it on a worksheet. */
    print_field(pages, C_("worksheet", "Name"),
                dama_area_strip(page, page.width * 0.6, page.width * 0.4));
    const double height = (page.height - TITLE) / PUZZLE_ROWS;
    for (guint i = 0; i < PUZZLES_A_PAGE && first + i < puzzles->len; i++) {
      const guint row = i / 2;
      const DamaArea area = {page.x, page.y + TITLE + row * height, page.width, height};
      print_puzzle(pages, puzzles->pdata[first + i], first + i, half(area, i % 2), note_height);
    }
  }
  dama_pages_break(pages, 2);
  dama_pages_write(pages, _("Solutions"), DAMA_TEXT_TITLE, dama_pages_room(pages, 0),
                   PANGO_ALIGN_LEFT);
  dama_pages_advance(pages, TITLE);
  for (guint i = 0; i < puzzles->len && dama_pages_go_on(pages); i++)
    print_solution(pages, puzzles->pdata[i], i);
}

/* The score sheet */

enum { SHEET_ROWS = 30, NUMBER = 24 };

static void print_grid(DamaPages *pages, DamaArea area, uint32_t first_number) {
  const double row = area.height / (SHEET_ROWS + 1);
  const double cell = (area.width - NUMBER) / 2;
  const double offsets[] = {0, NUMBER, NUMBER + cell, area.width};
  const char *const heads[] = {_("White"), _("Black")};
  for (size_t i = 0; i < G_N_ELEMENTS(offsets); i++) {
    const double x = dama_area_strip(area, offsets[i], 0).x;
    dama_pages_rule(pages, (DamaPoint){x, area.y}, (DamaPoint){x, area.y + area.height}, 0.4);
  }
  for (size_t i = 0; i < G_N_ELEMENTS(heads); i++) {
    DamaArea head = dama_area_strip(area, offsets[i + 1], cell);
    head.y += (row - LABEL) / 2;
    dama_pages_write(pages, heads[i], DAMA_TEXT_MAIN_LINE, head, PANGO_ALIGN_CENTER);
  }
  for (uint32_t i = 0; i <= SHEET_ROWS + 1; i++) {
    const double y = area.y + i * row;
    dama_pages_rule(pages, (DamaPoint){area.x, y}, (DamaPoint){area.x + area.width, y},
                    i % 5 == 1 ? 0.9 : 0.4);
    if (i == 0 || i > SHEET_ROWS)
      continue;
    g_autofree char *number = g_strdup_printf("%u", first_number + i - 1);
    DamaArea box = dama_area_strip(area, 0, NUMBER);
    box.y = y + (row - dama_pages_measure(pages, number, DAMA_TEXT_SMALL, NUMBER)) / 2;
    dama_pages_write(pages, number, DAMA_TEXT_SMALL, box, PANGO_ALIGN_CENTER);
  }
}

void dama_print_score_sheet(DamaPages *pages) {
  enum { GAP = 10 };
  const char *const above[][2] = {
      {_("Event"), C_("score sheet", "Date")},
      {C_("score sheet", "Round"), C_("score sheet", "Rules")},
      {_("White"), _("Black")},
  };
  const char *const below[] = {C_("score sheet", "Result"), C_("score sheet", "Signatures")};
  dama_pages_set_title(pages, _("Score Sheet"));
  dama_pages_break(pages, 1);
  DamaArea page = dama_pages_room(pages, 0);
  const double bottom = page.y + page.height;
  dama_pages_write(pages, _("Score Sheet"), DAMA_TEXT_TITLE, page, PANGO_ALIGN_LEFT);
  page.y += TITLE - GAP;
  for (size_t row = 0; row < G_N_ELEMENTS(above); row++) {
    for (uint32_t i = 0; i < 2; i++)
      print_field(pages, above[row][i], half(page, i));
    page.y += FIELD;
  }
  page.y += GAP;
  page.height = bottom - page.y - FIELD - GAP;
  for (uint32_t i = 0; i < 2; i++)
    print_grid(pages, half(page, i), 1 + i * SHEET_ROWS);
  page.y = bottom - FIELD;
  for (uint32_t i = 0; i < 2; i++)
    print_field(pages, below[i], half(page, i));
}
