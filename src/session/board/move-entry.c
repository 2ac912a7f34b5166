#include "session/board/move-entry.h"

static const DamaRoute *route_at(const DamaMoveEntry *self, guint index) {
  return &g_array_index(self->routes, DamaRoute, index);
}

void dama_move_entry_init(DamaMoveEntry *self, const DamaPosition *position) {
  *self = (DamaMoveEntry){
      .position = *position,
      .path.from = DAMA_NO_SQUARE,
      .routes = g_array_new(FALSE, FALSE, sizeof(DamaRoute)),
  };
  DAMA_LEGAL_MOVES(legal, position);
  for (size_t i = 0; i < legal.count; i++) {
    self->pickable |= dama_bit(legal.moves[i].from);
    self->captures = dama_count(legal.moves[i].captured);
  }
}

void dama_move_entry_clear(DamaMoveEntry *self) {
  g_clear_pointer(&self->routes, g_array_unref);
}

static bool collect(const DamaRoute *route, void *routes) {
  g_array_append_vals(routes, route, 1);
  return true;
}

static bool takes_same_as_earlier(const DamaMoveList *legal, size_t index) {
  const DamaMove move = legal->moves[index];
  for (size_t i = 0; i < index && move.captured; i++)
    if (legal->moves[i].from == move.from && legal->moves[i].captured == move.captured)
      return true;
  return false;
}

void dama_move_entry_pick(DamaMoveEntry *self, DamaSquare from) {
  self->path = (DamaRoute){.from = from};
  g_array_set_size(self->routes, 0);
  if (from == DAMA_NO_SQUARE)
    return;
  DAMA_LEGAL_MOVES(legal, &self->position);
  for (size_t i = 0; i < legal.count; i++) {
    DamaMove move = legal.moves[i];
    if (move.from != from || takes_same_as_earlier(&legal, i))
      continue;
    /* One walk finds every end of a capture, which can take long where kings are many. */
    move.to = move.captured ? DAMA_NO_SQUARE : move.to;
    dama_routes_foreach(&self->position, move, collect, self->routes);
  }
}

bool dama_move_entry_advance(DamaMoveEntry *self, DamaSquare landing) {
  const uint8_t leg = self->path.length;
  guint kept = 0;
  for (guint i = 0; i < self->routes->len; i++)
    if (route_at(self, i)->landings[leg] == landing)
      g_array_index(self->routes, DamaRoute, kept++) = *route_at(self, i);
  g_assert(kept > 0);
  g_array_set_size(self->routes, kept);

  self->path.landings[leg] = landing;
  self->path.victims[leg] = route_at(self, 0)->victims[leg];
  self->path.length++;
  return self->path.length == route_at(self, 0)->length;
}

DamaBitboard dama_move_entry_landings(const DamaMoveEntry *self) {
  DamaBitboard landings = 0;
  for (guint i = 0; i < self->routes->len; i++)
    if (self->path.length < route_at(self, i)->length)
      landings |= dama_bit(route_at(self, i)->landings[self->path.length]);
  return landings;
}

DamaBitboard dama_move_entry_ends(const DamaMoveEntry *self, DamaBitboard *shared) {
  DamaBitboard taken[DAMA_SQUARES] = {0};
  DamaBitboard ends = 0;
  DamaBitboard several = 0;
  for (guint i = 0; i < self->routes->len; i++) {
    const DamaRoute *route = route_at(self, i);
    const DamaSquare end = dama_route_square(route, route->length);
    const DamaBitboard victims = dama_route_taken(route, route->length);
    if ((ends & dama_bit(end)) && taken[end] != victims)
      several |= dama_bit(end);
    ends |= dama_bit(end);
    taken[end] = victims;
  }
  if (shared)
    *shared = several;
  return ends & ~several;
}

DamaRoute dama_move_entry_route(const DamaMoveEntry *self, DamaSquare end) {
  for (guint i = 0; i < self->routes->len; i++)
    if (dama_route_square(route_at(self, i), route_at(self, i)->length) == end)
      return *route_at(self, i);
  if (self->routes->len > 0)
    return *route_at(self, 0);
  DAMA_LEGAL_MOVES(legal, &self->position);
  return legal.count > 0 ? dama_route(&self->position, legal.moves[0]) : (DamaRoute){0};
}
