#include "render/print.h"

#include "base/i18n.h"
#include "render/wording.h"

enum { DIAGRAM_SIZE = 172, DISC = 13, POINTS = 18, GAP = 3, GAME_GAP = 22 };
/* Besides the first and last positions, and those with arrows. */
enum { MOST_DIAGRAMS = 6, PLIES_APART = 3 };
enum { MAX_WEIGHT = 5 };

static uint32_t weigh(const DamaNode *node) {
  static const uint32_t by_mark[] = {
      [DAMA_MARK_BRILLIANT] = MAX_WEIGHT,
      [DAMA_MARK_BLUNDER] = MAX_WEIGHT,
      [DAMA_MARK_GOOD] = 4,
      [DAMA_MARK_MISTAKE] = 4,
      [DAMA_MARK_INTERESTING] = 2,
      [DAMA_MARK_DUBIOUS] = 2,
  };
  /* A long capture is best seen while the pieces still stand. */
  const bool before_blow = node->next && dama_count(node->next->move.captured) >= 3;
  return MAX(by_mark[dama_node_mark(node)], before_blow ? 3U : 0U);
}

/* A new array, by ply of the main line. */
static bool *choose_diagrams(const DamaRecord *record) {
  const DamaNode *root = dama_record_root(record);
  const uint32_t plies = dama_record_last(record)->ply;
  const DamaPosition start = dama_position_start(root->position.rules);
  bool *chosen = g_new0(bool, plies + 1);
  for (const DamaNode *node = root; node; node = node->next)
    chosen[node->ply] = node->shapes || !node->next;
  chosen[0] |= !dama_position_equal(&root->position, &start);
  uint32_t count = 0;
  for (uint32_t weight = MAX_WEIGHT; weight > 0; weight--)
    for (const DamaNode *node = root->next; node && count < MOST_DIAGRAMS; node = node->next) {
      bool crowded = false;
      for (uint32_t ply = node->ply - MIN(node->ply, PLIES_APART - 1);
           ply < node->ply + PLIES_APART && ply < plies; ply++)
        crowded |= chosen[ply];
      if (!crowded && weigh(node) == weight) {
        chosen[node->ply] = true;
        count++;
      }
    }
  return chosen;
}

static void print_heading(DamaPages *pages, const DamaRecord *record, bool diagram_follows) {
  enum { SOME_LINES = 40 };
  g_autofree char *occasion = dama_wording_occasion(record);
  g_autofree char *white = dama_wording_player(record, DAMA_WHITE);
  g_autofree char *black = dama_wording_player(record, DAMA_BLACK);
  const char *const names[] = {white, black};
  const double width = dama_pages_room(pages, 0).width;
  double height = dama_pages_measure(pages, occasion, DAMA_TEXT_SMALL, width);
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++)
    height += dama_pages_measure(pages, names[side], DAMA_TEXT_NAME, width - 2 * POINTS);
  DamaArea room =
      dama_pages_room(pages, height + SOME_LINES + (diagram_follows ? DIAGRAM_SIZE : 0));
  const double top = room.y;

  /* Each name has its own points, which no direction of writing can swap. */
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++) {
    g_autofree char *name = dama_isolate(names[side]);
    room.height = dama_pages_measure(pages, "1", DAMA_TEXT_NAME, width);
    dama_pages_disc(pages, side, dama_area_strip(room, 0, DISC));
    const double line =
        dama_pages_write(pages, name, DAMA_TEXT_NAME,
                         dama_area_strip(room, POINTS, width - 2 * POINTS), PANGO_ALIGN_LEFT);
    dama_pages_write(pages, dama_wording_points(record, side), DAMA_TEXT_NAME, room,
                     PANGO_ALIGN_RIGHT);
    room.y += line;
  }
  room.y += dama_pages_write(pages, occasion, DAMA_TEXT_SMALL, room, PANGO_ALIGN_LEFT) + GAP;
  dama_pages_rule(pages, (DamaPoint){room.x, room.y}, (DamaPoint){room.x + width, room.y}, 0.8);
  dama_pages_advance(pages, room.y - top + 2 * GAP);
}

static void print_diagram(DamaPages *pages, const DamaRecord *record, const DamaNode *node,
                          DamaSide bottom) {
  enum { CAPTION = 16 };
  g_auto(DamaPicture) picture = dama_picture_of_node(node, bottom);
  g_autoptr(GString) caption = g_string_new(NULL);
  if (node->parent) {
    g_autofree char *move = dama_wording_move(node, true);
    g_autofree char *isolated = dama_isolate(move);
    /* Translators: under a diagram; %s is a move with its number. */
    g_string_printf(caption, _("After %s"), isolated);
  }
  if (node->next || !node->parent || dama_record_result(record) == DAMA_RESULT_NONE)
    g_string_append_printf(caption, "%s%s", node->parent ? " · " : "",
                           dama_wording_turn(node->position.turn));
  DamaArea room = dama_pages_room(pages, DIAGRAM_SIZE + CAPTION);
  dama_pages_diagram(pages, &picture,
                     dama_area_strip(room, (room.width - DIAGRAM_SIZE) / 2, DIAGRAM_SIZE));
  room.y += DIAGRAM_SIZE;
  const double height =
      dama_pages_write(pages, caption->str, DAMA_TEXT_SMALL, room, PANGO_ALIGN_CENTER);
  dama_pages_advance(pages, DIAGRAM_SIZE + height + 2 * GAP);
}

static void print_moves(DamaPages *pages, const DamaRecord *record, const DamaPassage *passage,
                        const bool *diagrams, DamaSide bottom) {
  g_autoptr(GPtrArray) moves = g_ptr_array_new_null_terminated(0, g_free, TRUE);
  const bool main_line = passage->depth == 0;
  for (const DamaNode *node = passage->first; node != passage->last->next; node = node->next) {
    const bool drawn = main_line && diagrams[node->ply];
    g_ptr_array_add(moves, dama_wording_move(node, moves->len == 0));
    if (!drawn && node != passage->last)
      continue;
    dama_pages_flow_moves(pages, (const char *const *)moves->pdata,
                          main_line ? DAMA_TEXT_MAIN_LINE : DAMA_TEXT_SMALL, passage->depth);
    g_ptr_array_set_size(moves, 0);
    if (drawn && dama_pages_go_on(pages))
      print_diagram(pages, record, node, bottom);
  }
}

void dama_print_game(DamaPages *pages, const DamaRecord *record, DamaSide bottom) {
  g_autofree char *title = dama_wording_players(record);
  g_autofree char *outcome = dama_wording_outcome(record);
  g_autofree bool *diagrams = choose_diagrams(record);
  g_autoptr(GArray) passages = dama_wording_passages(record);
  dama_pages_set_title(pages, title);
  print_heading(pages, record, diagrams[0]);
  if (diagrams[0])
    print_diagram(pages, record, dama_record_root(record), bottom);
  for (guint i = 0; i < passages->len && dama_pages_go_on(pages); i++) {
    const DamaPassage *passage = &g_array_index(passages, DamaPassage, i);
    if (i > 0 && (passage->opens || passage->depth == 0))
      dama_pages_advance(pages, GAP);
    if (passage->remark)
      dama_pages_flow_text(pages, passage->remark,
                           passage->depth ? DAMA_TEXT_SMALL : DAMA_TEXT_BODY, passage->depth);
    else
      print_moves(pages, record, passage, diagrams, bottom);
  }
  if (outcome) {
    dama_pages_advance(pages, GAP);
    dama_pages_flow_text(pages, outcome, DAMA_TEXT_MAIN_LINE, 0);
  }
  dama_pages_advance(pages, GAME_GAP);
}
