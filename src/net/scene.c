#include "net/scene.h"

#include "base/json.h"
#include "net/message.h"
#include "record/pdn.h"
#include "render/web-parts.h"
#include "session/board/refusal.h"

/* Among many kings a position can have thousands. Past this, each move is given just one. */
enum { MAX_ROUTES = 1000 };

static const DamaNode *tip(const DamaScene *self) {
  return dama_game_get_tip(self->game);
}

DamaSide dama_scene_guest_side(const DamaScene *self) {
  return dama_opponent(dama_game_get_details(self->game)->own_side);
}

bool dama_scene_is_in_play(const DamaScene *self) {
  return self->referee && dama_referee_is_live(self->referee) &&
         !dama_referee_is_paused(self->referee);
}

static char *format_at(const DamaScene *self, const DamaNode *node) {
  return g_strdup_printf("%u-%u-%08x", self->epoch, node->ply,
                         (uint32_t)dama_position_hash(&node->position));
}

bool dama_scene_is_at(const DamaScene *self, const DamaNode *node, const char *at) {
  g_autofree char *own = format_at(self, node);
  return g_str_equal(own, at);
}

static void write_pieces(GString *out, const char *key, const DamaPosition *position) {
  char letters[DAMA_SQUARES + 1];
  dama_json_string(out, key, position ? dama_web_pieces(position, letters) : NULL);
}

static void write_squares(GString *out, const char *key, const DamaSquare *squares, size_t count) {
  dama_json_begin_array(out, key);
  for (size_t i = 0; i < count && squares[i] != DAMA_NO_SQUARE; i++)
    dama_json_int(out, NULL, squares[i]);
  dama_json_end_array(out);
}

static void write_route(GString *out, const char *key, const DamaRoute *route, const char *text) {
  dama_json_begin_object(out, key);
  dama_json_int(out, "from", route->from);
  write_squares(out, "landings", route->landings, route->length);
  write_squares(out, "victims", route->victims, route->length);
  dama_json_string(out, "text", text);
  dama_json_end_object(out);
}

static void write_move(GString *out, const char *key, const DamaPosition *position, DamaMove move) {
  char text[DAMA_MOVE_TEXT_SIZE];
  const DamaRoute route = dama_route(position, move);
  write_route(out, key, &route, dama_move_format(position, move, text));
}

typedef struct {
  GString *out;
  char text[DAMA_MOVE_TEXT_SIZE];
  uint32_t count;
} Listing;

static bool list_route(const DamaRoute *route, void *data) {
  Listing *listing = data;
  write_route(listing->out, NULL, route, listing->text);
  return ++listing->count <= MAX_ROUTES;
}

static void write_routes(GString *out, const DamaPosition *position) {
  DAMA_LEGAL_MOVES(legal, position);
  Listing listing = {.out = out};
  const size_t start = out->len;
  for (size_t i = 0; i < legal.count && listing.count <= MAX_ROUTES; i++) {
    dama_move_format(position, legal.moves[i], listing.text);
    dama_routes_foreach(position, legal.moves[i], list_route, &listing);
  }
  if (listing.count <= MAX_ROUTES)
    return;
  g_string_truncate(out, start);
  for (size_t i = 0; i < legal.count; i++)
    write_move(out, NULL, position, legal.moves[i]);
}

static void write_board(GString *out, const DamaScene *self, DamaRole role) {
  const DamaNode *last = tip(self);
  char text[DAMA_MOVE_TEXT_SIZE];
  dama_json_begin_array(out, "moves");
  for (const DamaNode *node = dama_game_get_root(self->game); node->next; node = node->next)
    dama_json_string(out, NULL, dama_move_format(&node->position, node->next->move, text));
  dama_json_end_array(out);

  write_pieces(out, "pieces", &last->position);
  write_pieces(out, "before", last->parent ? &last->parent->position : NULL);
  if (last->parent)
    write_move(out, "last", &last->parent->position, last->move);
  else
    dama_json_string(out, "last", NULL);
  dama_json_string(out, "turn", dama_side_word(last->position.turn));
  dama_json_begin_array(out, "routes");
  if (role == DAMA_ROLE_GUEST && dama_scene_is_in_play(self) &&
      last->position.turn == dama_scene_guest_side(self))
    write_routes(out, &last->position);
  dama_json_end_array(out);
}

static void write_clocks(GString *out, const DamaScene *self) {
  const DamaDetails *details = dama_game_get_details(self->game);
  if (details->base_ms == 0) {
    dama_json_string(out, "clocks", NULL);
    return;
  }
  const bool running = dama_scene_is_in_play(self) && !self->standing && tip(self)->parent;
  dama_json_begin_object(out, "clocks");
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++)
    dama_json_int(out, dama_side_word(side),
                  self->referee ? dama_referee_get_clock(self->referee, side)
                                : details->clocks_ms[side]);
  dama_json_int(out, "base", details->base_ms);
  dama_json_int(out, "increment", details->increment_ms);
  dama_json_string(out, "running", running ? dama_side_word(tip(self)->position.turn) : NULL);
  dama_json_end_object(out);
}

static void write_offers(GString *out, const DamaScene *self, DamaRole role) {
  DamaSide by;
  const DamaOffer offer =
      self->referee ? dama_referee_get_offer(self->referee, &by) : DAMA_OFFER_NONE;
  if (offer == DAMA_OFFER_NONE) {
    dama_json_string(out, "offer", NULL);
  } else {
    dama_json_begin_object(out, "offer");
    dama_json_string(out, "kind", dama_offer_word(offer));
    dama_json_string(out, "by", dama_side_word(by));
    dama_json_end_object(out);
  }

  DamaReferee *referee = role == DAMA_ROLE_GUEST ? self->referee : NULL;
  const DamaSide side = dama_scene_guest_side(self);
  dama_json_begin_object(out, "can");
  dama_json_bool(out, "draw", referee && dama_referee_can_offer(referee, side, DAMA_OFFER_DRAW));
  dama_json_bool(out, "take_back",
                 referee && dama_referee_can_offer(referee, side, DAMA_OFFER_TAKE_BACK));
  dama_json_bool(out, "resign", referee && dama_referee_can_resign(referee));
  dama_json_bool(out, "rematch",
                 referee && dama_referee_can_offer(referee, side, DAMA_OFFER_REMATCH));
  dama_json_end_object(out);
}

static void write_outcome(GString *out, const DamaRecord *record, DamaEnding ending) {
  dama_json_string(out, "result", dama_result_text(dama_record_result(record)));
  dama_json_string(out, "ending", ending == DAMA_ENDING_NONE ? NULL : dama_ending_word(ending));
  const DamaScore score = dama_record_score(record);
  dama_json_begin_object(out, "score");
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++)
    dama_json_int(out, dama_side_word(side), score.wins[side]);
  dama_json_int(out, "draws", score.draws);
  dama_json_end_object(out);
}

/* Built up from nothing, so that no note or tag of the host's can slip through. */
static char *bare_pdn(const DamaRecord *record) {
  static const char *const tags[] = {"White", "Black", "Date", "TimeControl", "DamaEnding"};
  g_autoptr(DamaRecord) bare = dama_record_new(&dama_record_root(record)->position);
  for (size_t i = 0; i < G_N_ELEMENTS(tags); i++)
    dama_record_set_tag(bare, tags[i], dama_record_tag(record, tags[i]));
  dama_record_set_result(bare, dama_record_result(record));
  DamaNode *last = dama_record_root(bare);
  for (const DamaNode *node = dama_record_root(record)->next; node; node = node->next) {
    last = dama_node_branch(last, node->move);
    last->clock_ms = node->clock_ms;
  }
  return dama_pdn_format(bare);
}

char *dama_scene_state(const DamaScene *self, DamaRole role) {
  static const char *const presences[] = {[DAMA_PRESENCE_HERE] = "here",
                                          [DAMA_PRESENCE_AWAITED] = "awaited",
                                          [DAMA_PRESENCE_AWAY] = "away"};
  const DamaRecord *record = dama_game_get_record(self->game);
  const DamaPosition *start = &dama_record_root(record)->position;
  g_autofree char *at = format_at(self, tip(self));
  g_autofree char *pdn = bare_pdn(record);
  char fen[DAMA_FEN_SIZE];

  GString *out = dama_message_begin("state");
  dama_json_string(out, "at", at);
  dama_json_string(out, "game", dama_record_tag(record, DAMA_TAG_ID));
  dama_json_string(out, "you",
                   role == DAMA_ROLE_GUEST ? dama_side_word(dama_scene_guest_side(self)) : NULL);
  dama_json_string(out, "rules", dama_rules_name(start->rules));
  dama_json_string(out, "start", dama_fen_format(start, fen));
  dama_json_begin_object(out, "names");
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++) {
    const char *name = dama_game_get_name(self->game, side);
    dama_json_string(out, dama_side_word(side), name ? name : "");
  }
  dama_json_end_object(out);
  write_board(out, self, role);
  write_clocks(out, self);
  dama_json_bool(out, "paused",
                 dama_game_is_unfinished(self->game) && !dama_scene_is_in_play(self));
  write_offers(out, self, role);
  write_outcome(out, record, dama_game_get_details(self->game)->ending);
  dama_json_string(out, "guest", presences[self->presence]);
  dama_json_int(out, "watchers", self->watchers);
  dama_json_string(out, "pdn", pdn);
  dama_json_end_object(out);
  return g_string_free(out, FALSE);
}

static char *format_refusal(DamaReason reason, int32_t captures, DamaBitboard instead) {
  static const char *const words[] = {
      [DAMA_REASON_NO_PIECE] = "no-piece",
      [DAMA_REASON_NOT_YOUR_TURN] = "not-your-turn",
      [DAMA_REASON_PIECE_BLOCKED] = "piece-blocked",
      [DAMA_REASON_MUST_CAPTURE] = "must-capture",
      [DAMA_REASON_MUST_CAPTURE_MORE] = "must-capture-more",
      [DAMA_REASON_NO_TURNING_BACK] = "no-turning-back",
      [DAMA_REASON_JUMP_BEHIND] = "jump-behind",
      [DAMA_REASON_AMBIGUOUS] = "ambiguous",
      [DAMA_REASON_BACKWARD] = "backward",
      [DAMA_REASON_DIAGONAL] = "diagonal",
      [DAMA_REASON_IN_THE_WAY] = "in-the-way",
      [DAMA_REASON_ONE_SQUARE] = "one-square",
  };
  GString *out = dama_message_begin("refusal");
  dama_json_string(out, "reason", words[reason]);
  dama_json_int(out, "count", captures);
  dama_json_begin_array(out, "squares");
  for (int32_t square = 0; captures > 0 && square < DAMA_SQUARES; square++)
    if (instead & dama_bit((DamaSquare)square))
      dama_json_int(out, NULL, square);
  dama_json_end_array(out);
  dama_json_end_object(out);
  return g_string_free(out, FALSE);
}

char *dama_scene_refusal(const DamaScene *self, const DamaSquare *path, size_t count) {
  g_auto(DamaMoveEntry) entry;
  dama_move_entry_init(&entry, &tip(self)->position);
  if (!(entry.pickable & dama_bit(path[0])))
    return format_refusal(dama_reason_against_piece(&entry, path[0]), entry.captures,
                          entry.pickable);
  dama_move_entry_pick(&entry, path[0]);
  for (size_t i = 1; i < count; i++) {
    const DamaBitboard landings = dama_move_entry_landings(&entry);
    if (!(landings & dama_bit(path[i])))
      return format_refusal(dama_reason_against_target(&entry, path[i]), entry.captures, landings);
    if (dama_move_entry_advance(&entry, path[i]))
      break;
  }
  return NULL;
}
