#include "review/search.h"

#include "review/line.h"

static const uint64_t look_nodes[DAMA_LOOKS] = {70000, 200000, 800000};

/* The table is emptied for each question, so a small one is quickest. */
enum { HASH_MB = 2, MOST_HASH_MB = 64 };

/* A candidate that falls by this much on a second look makes room for the next. */
enum { ALARM = 20, MOST_CANDIDATES = 5 };

/* A line is drawn out to this length, so that it shows what comes of a move. */
enum { FULL_PLIES = 16, TAIL_NODES = 6000 };

struct DamaJudge {
  uint32_t effort;
  DamaEngine *engine;
  uint32_t hash_mb;
};

typedef struct {
  DamaEngine *engine;
  GArray *path; /* of DamaPosition: the game, and then the moves being looked into */
  uint64_t nodes;
  const atomic_bool *stop;
} Search;

DamaJudge *dama_judge_new(uint32_t effort) {
  DamaJudge *self = g_new0(DamaJudge, 1);
  self->effort = effort;
  return self;
}

void dama_judge_free(DamaJudge *self) {
  if (!self)
    return;
  dama_engine_free(self->engine);
  g_free(self);
}

uint32_t dama_judge_effort(const DamaJudge *self) {
  return self->effort;
}

static Search begin(DamaJudge *judge, const DamaQuestion *question) {
  const uint32_t hash_mb = MIN(HASH_MB * question->effort, MOST_HASH_MB);
  if (judge->hash_mb != hash_mb) {
    dama_engine_free(judge->engine);
    judge->engine = dama_engine_new(&(DamaEngineOptions){.hash_mb = hash_mb});
    judge->hash_mb = hash_mb;
  }
  dama_engine_clear(judge->engine);
  GArray *path = g_array_new(FALSE, FALSE, sizeof(DamaPosition));
  g_array_append_vals(path, question->history, question->count);
  return (Search){judge->engine, path, look_nodes[question->look] * question->effort,
                  question->stop};
}

static DamaPosition here(const Search *self) {
  return g_array_index(self->path, DamaPosition, self->path->len - 1);
}

static void enter(Search *self, const DamaMove *moves, size_t count) {
  for (size_t i = 0; i < count; i++) {
    const DamaPosition before = here(self);
    const DamaPosition after = dama_play(&before, moves[i]);
    g_array_append_val(self->path, after);
  }
}

static void leave(Search *self, size_t count) {
  g_array_set_size(self->path, self->path->len - count);
}

static bool is_over(const Search *self, DamaLine *result) {
  return dama_line_of_result(&g_array_index(self->path, DamaPosition, 0), self->path->len, result);
}

static void remove_move(DamaMoveList *list, DamaMove move) {
  const size_t count = list->count;
  list->count = 0;
  for (size_t i = 0; i < count; i++)
    if (!dama_move_equal(list->moves[i], move))
      list->moves[list->count++] = list->moves[i];
}

static void keep_finished_depth(const DamaSearchResult *so_far, void *data) {
  *(DamaLine *)data = so_far->lines[0];
}

static DamaLine ask_engine(const Search *self, const DamaMoveList *moves, uint64_t nodes) {
  const DamaSearchRequest request = {
      .history = &g_array_index(self->path, DamaPosition, 0),
      .history_count = self->path->len,
      .limits = {.nodes = 3 * nodes / 2, .enough_nodes = 2 * nodes / 3},
      .only = moves->moves,
      .only_count = moves->count,
  };
  DamaSearchResult result;
  DamaLine finished = {0};
  dama_engine_search(self->engine, &request, self->stop, keep_finished_depth, &finished, &result);
  return finished.length > 0 ? finished : result.lines[0];
}

/* The best line after `moves`, with them in front. Forced moves are passed first, since the engine
 * hunts the longest combinations only from the position that it is given. */
static DamaLine search_after(Search *self, const DamaMove *moves, size_t count, uint64_t nodes) {
  DamaLine line;
  enter(self, moves, count);
  if (!is_over(self, &line)) {
    const DamaPosition position = here(self);
    DAMA_LEGAL_MOVES(legal, &position);
    line = legal.count == 1 && legal.moves[0].captured ? search_after(self, legal.moves, 1, nodes)
                                                       : ask_engine(self, &legal, nodes);
  }
  leave(self, count);
  while (count > 0)
    dama_line_prepend(&line, moves[--count]);
  return line;
}

/* The engine's choice among `moves`, valued again from the other side's chair: that is where a long
 * combination against it shows. */
static DamaLine search_twice(Search *self, DamaMoveList *moves) {
  DamaLine best = {.score = -DAMA_SCORE_WIN - 1};
  for (uint32_t i = 0; i < MOST_CANDIDATES && moves->count > 0; i++) {
    const DamaLine hoped = ask_engine(self, moves, i == 0 ? self->nodes / 2 : self->nodes / 4);
    if (hoped.score <= best.score)
      break;
    const uint32_t forcing = dama_forcing_length(hoped.moves, hoped.length);
    DamaLine line = search_after(self, hoped.moves, forcing, self->nodes / 2);
    /* Along a forcing line the opponent may have other captures, which only the first search saw.
     */
    if ((forcing > 1 && line.score > hoped.score) || (hoped.proof && !line.proof))
      line = hoped;
    if (line.score > best.score)
      best = line;
    if (hoped.score - line.score < ALARM)
      break;
    remove_move(moves, hoped.moves[0]);
  }
  return best;
}

/* A line stops short where the search remembered the rest, even amid captures. */
static void draw_out(Search *self, DamaLine *line) {
  uint32_t entered = 0;
  DamaLine result;
  for (; entered < DAMA_MAX_LINE_PLIES; entered++) {
    if (entered == line->length) {
      const DamaPosition end = here(self);
      DAMA_LEGAL_MOVES(legal, &end);
      if (entered >= FULL_PLIES && !legal.moves[0].captured && !line->moves[entered - 1].captured)
        break;
      const DamaLine tail = ask_engine(self, &legal, TAIL_NODES);
      for (uint32_t i = 0; i < tail.length && line->length < DAMA_MAX_LINE_PLIES; i++)
        line->moves[line->length++] = tail.moves[i];
    }
    enter(self, &line->moves[entered], 1);
    if (is_over(self, &result)) {
      line->length = ++entered;
      break;
    }
  }
  leave(self, entered);
}

DamaLine dama_search_best(DamaJudge *judge, const DamaQuestion *question, const DamaMove *except) {
  DamaLine line;
  if (!except && dama_line_of_result(question->history, question->count, &line))
    return line;
  Search self = begin(judge, question);
  DAMA_LEGAL_MOVES(moves, &question->history[question->count - 1]);
  if (except)
    remove_move(&moves, *except);
  if (moves.count == 1)
    line = search_after(&self, moves.moves, 1, self.nodes);
  else if (question->look == DAMA_LOOK_FIRST)
    line = ask_engine(&self, &moves, self.nodes);
  else
    line = search_twice(&self, &moves);
  if (question->look != DAMA_LOOK_FIRST)
    draw_out(&self, &line);
  g_array_unref(self.path);
  return line;
}

DamaLine dama_search_along(DamaJudge *judge, const DamaQuestion *question, const DamaMove *moves,
                           size_t length) {
  Search self = begin(judge, question);
  const uint32_t forcing = dama_forcing_length(moves, MIN(length, DAMA_MAX_LINE_PLIES));
  DamaLine line = search_after(&self, moves, forcing, self.nodes);
  draw_out(&self, &line);
  g_array_unref(self.path);
  return line;
}
