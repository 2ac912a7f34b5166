/* Grows the opening book for both ways of crowning, a ply at a time, and writes it. Then it backs
 * the scores up from the last ply, and keeps only the lines that stay good and level to the end. */
#include "engine/book-format.h"
#include "engine/engine.h"

#include <stdio.h>

enum {
  LEVEL_SCORE = 30, /* the most that a line may favour either side */
  HASH_MB = 64,
};

/* How many moves of a position are searched for, by ply. Moves that transpose come on top. */
static const uint32_t widths[] = {8, 8, 4, 3, 2, 2, 2, 2};
enum { PLIES = G_N_ELEMENTS(widths) };

typedef struct Node Node;

typedef struct {
  DamaMove move;
  Node *next;
} Edge;

struct Node {
  DamaPosition position;
  uint64_t key;
  uint32_t ply;
  int32_t score; /* for the side to move */
  bool written;
  GArray *edges;
};

typedef struct {
  DamaEngine *engine;
  uint64_t nodes;
  GPtrArray *order; /* of Node, by ply */
  GHashTable *by_key;
} Book;

static void node_free(void *data) {
  Node *node = data;
  g_array_unref(node->edges);
  g_free(node);
}

static uint64_t shared_key(const DamaPosition *position) {
  const DamaPosition mirrored = dama_position_mirror(position);
  return MIN(dama_book_key(position), dama_book_key(&mirrored));
}

static Node *add_node(Book *self, const DamaPosition *position, uint32_t ply, int32_t score) {
  Node *node = g_new(Node, 1);
  *node = (Node){
      *position, shared_key(position), ply, score, false, g_array_new(FALSE, FALSE, sizeof(Edge))};
  g_ptr_array_add(self->order, node);
  g_hash_table_insert(self->by_key, &node->key, node);
  return node;
}

static uint64_t key_after(const Node *node, DamaMove move) {
  const DamaPosition next = dama_play(&node->position, move);
  return shared_key(&next);
}

static Node *node_after(const Book *self, const Node *node, DamaMove move) {
  const uint64_t key = key_after(node, move);
  return g_hash_table_lookup(self->by_key, &key);
}

/* The legal moves, without mirror images of earlier ones and those that an entry cannot name. */
static GArray *list_candidates(const Node *node) {
  GArray *candidates = g_array_new(FALSE, FALSE, sizeof(DamaMove));
  DAMA_LEGAL_MOVES(legal, &node->position);
  for (size_t i = 0; i < legal.count; i++) {
    const DamaMove move = legal.moves[i];
    bool wanted = true;
    for (size_t k = 0; k < legal.count && wanted; k++)
      wanted = k == i || (dama_book_squares(legal.moves[k]) != dama_book_squares(move) &&
                          (k > i || key_after(node, legal.moves[k]) != key_after(node, move)));
    if (wanted)
      g_array_append_val(candidates, move);
  }
  return candidates;
}

/* Adds the positions after the best moves. One that favours a side is kept too, for what it tells
 * of the moves before it, but is not searched. */
static void expand(Book *self, Node *node) {
  g_autoptr(GArray) left = list_candidates(node);
  for (uint32_t found = 0; found < widths[node->ply] && left->len > 0; found++) {
    DamaMove *moves = &g_array_index(left, DamaMove, 0);
    const DamaSearchRequest request = {&node->position,
                                       1,
                                       {.nodes = 3 * self->nodes, .enough_nodes = self->nodes / 2},
                                       .only = moves,
                                       .only_count = left->len};
    DamaSearchResult result;
    dama_engine_search(self->engine, &request, NULL, NULL, NULL, &result);
    const DamaLine *line = &result.lines[0];
    if (found == 0)
      node->score = line->score;
    if (line->score < node->score - DAMA_BOOK_MARGIN)
      return;
    const DamaPosition next = dama_play(&node->position, line->moves[0]);
    if (!node_after(self, node, line->moves[0]))
      add_node(self, &next, node->ply + 1, -line->score);
    if (ABS(line->score) > LEVEL_SCORE)
      return;
    guint place = 0;
    while (!dama_move_equal(moves[place], line->moves[0]))
      place++;
    g_array_remove_index(left, place);
  }
}

static bool is_sound(const Node *node) {
  return ABS(node->score) <= LEVEL_SCORE && (node->ply == PLIES || node->edges->len > 0);
}

/* Links only to the next ply, so that no line comes round again or ends early. */
static void back_up(const Book *self, Node *node) {
  g_autoptr(GArray) candidates = list_candidates(node);
  g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(Edge));
  for (size_t i = 0; i < candidates->len; i++) {
    const DamaMove move = g_array_index(candidates, DamaMove, i);
    const Edge edge = {move, node_after(self, node, move)};
    if (!edge.next || edge.next->ply != node->ply + 1)
      continue;
    node->score = edges->len ? MAX(node->score, -edge.next->score) : -edge.next->score;
    g_array_append_val(edges, edge);
  }
  for (size_t i = 0; i < edges->len; i++) {
    const Edge edge = g_array_index(edges, Edge, i);
    if (is_sound(edge.next) && -edge.next->score >= node->score - DAMA_BOOK_MARGIN)
      g_array_append_val(node->edges, edge);
  }
}

static void write_node(Node *node, GArray *entries) {
  if (node->written)
    return;
  node->written = true;
  const uint64_t key = dama_book_key(&node->position);
  for (size_t i = 0; i < node->edges->len; i++) {
    const Edge edge = g_array_index(node->edges, Edge, i);
    const DamaBookEntry entry = {{(uint16_t)(key >> 32), (uint16_t)(key >> 16), (uint16_t)key},
                                 dama_book_squares(edge.move),
                                 (int16_t)-edge.next->score};
    g_array_append_val(entries, entry);
    write_node(edge.next, entries);
  }
}

static void grow(DamaRules rules, uint64_t nodes, GArray *entries) {
  g_autoptr(DamaEngine) engine = dama_engine_new(&(DamaEngineOptions){.hash_mb = HASH_MB});
  g_autoptr(GPtrArray) order = g_ptr_array_new_with_free_func(node_free);
  g_autoptr(GHashTable) by_key = g_hash_table_new(g_int64_hash, g_int64_equal);
  Book self = {engine, nodes, order, by_key};
  dama_engine_prepare(engine);
  const DamaPosition start = dama_position_start(rules);
  Node *root = add_node(&self, &start, 0, 0);
  for (size_t i = 0; i < order->len; i++) {
    Node *node = order->pdata[i];
    if (i > 0 && node->ply > ((Node *)order->pdata[i - 1])->ply)
      printf("%s, ply %u: %zu positions\n", dama_rules_name(rules), node->ply, order->len - i);
    if (node->ply < PLIES && ABS(node->score) <= LEVEL_SCORE)
      expand(&self, node);
  }
  for (size_t i = order->len; i-- > 0;)
    back_up(&self, order->pdata[i]);
  write_node(root, entries);
}

static int compare_entries(const void *a, const void *b) {
  const uint64_t first = dama_book_entry_key(a);
  const uint64_t second = dama_book_entry_key(b);
  return (first > second) - (first < second);
}

int main(int argc, char **argv) {
  int nodes = 200000;
  const GOptionEntry options[] = {
      {"nodes", 0, 0, G_OPTION_ARG_INT, &nodes, "About how many to search for each move", "N"},
      {NULL}};
  g_autoptr(GOptionContext) context = g_option_context_new("BOOK-FILE");
  g_option_context_add_main_entries(context, options, NULL);
  g_autoptr(GError) error = NULL;
  if (!g_option_context_parse(context, &argc, &argv, &error) || argc != 2 || nodes < 2) {
    g_printerr("%s\n", error ? error->message : "See --help");
    return 2;
  }

  g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(DamaBookEntry));
  grow(DAMA_RULES_CASUAL, nodes, entries);
  grow(DAMA_RULES_TOURNAMENT, nodes, entries);
  g_array_sort(entries, compare_entries);
  printf("%u moves\n", entries->len);
  const size_t size = entries->len * sizeof(DamaBookEntry);
  uint16_t *words = &g_array_index(entries, uint16_t, 0);
  for (size_t i = 0; i < size / sizeof *words; i++)
    words[i] = GUINT16_TO_LE(words[i]);
  if (!g_file_set_contents(argv[1], entries->data, (gssize)size, &error)) {
    g_printerr("%s\n", error->message);
    return 1;
  }
  return 0;
}
