/* A fixed set of searches. Their node count is the same on every machine and changes with any
 * change to the search or the network, which makes it the engine's signature. */
#include "base/i18n.h"
#include "base/json.h"
#include "cli/io.h"
#include "engine/engine.h"

#include <inttypes.h>

enum { DEFAULT_DEPTH = 10, HASH_MB = 16 };

/* From the opening to the ending, with and without kings. */
static const char *const fens[] = {
    "W:Wa2-h3:Ba6-h7",
    "B:Wa2,b2,c2,e2,f2,g2,h2,a3,b3,c3,d3,e3,f3,d4,g4,h4:"
    "Bb5,e5,f5,a6,c6,d6,g6,h6,a7,b7,c7,d7,e7,f7,g7,h7",
    "W:Wa2,d2,e2,h2,a3,b3,c3,d3,e3,g3,h3,b4,c4,d4,g4,h4:"
    "Ba4,a5,d5,f5,h5,b6,c6,d6,e6,f6,g6,h6,a7,c7,d7,h7",
    "B:Wa2,d2,e2,f2,h2,a3,b3,e3,f3,h3,Kf8:Ba5,b5,c5,c6,d6,e6,g6,h6,a7,b7,d7,g7,h7",
    "W:Wa2,f2,h2,a3,b3,c3,e3,f3,h3:Ba5,b5,c5,h5,c6,a7,d7,g7,h7",
    "W:Wa2,h2,b3,e4,Kd1:Ba5,h5,c6,g7,Ke8",
    "B:Wa3,c4,h4:Bb6,f6,g7",
};

static DamaExit run(const DamaCommand *self, int argc, char **argv) {
  int depth = DEFAULT_DEPTH;
  gboolean json = FALSE;
  const GOptionEntry options[] = {
      {"depth", 0, 0, G_OPTION_ARG_INT, &depth, N_("Depth to search"), "N"},
      {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print JSON")},
      {NULL},
  };
  if (!dama_command_parse(self, options, NULL, 0, 0, &argc, &argv))
    return DAMA_EXIT_USAGE;
  if (depth < 1 || depth > DAMA_MAX_DEPTH)
    return dama_report_range(self, "--depth", 1, DAMA_MAX_DEPTH);

  g_autoptr(DamaEngine) engine = dama_engine_new(&(DamaEngineOptions){.hash_mb = HASH_MB});
  dama_engine_prepare(engine);
  uint64_t nodes = 0;
  int64_t ms = 0;
  for (size_t i = 0; i < G_N_ELEMENTS(fens); i++)
    for (DamaRules rules = DAMA_RULES_CASUAL; rules <= DAMA_RULES_TOURNAMENT; rules++) {
      DamaPosition position;
      if (!dama_read_position(self, fens[i], rules, &position))
        return DAMA_EXIT_FAILURE;
      DamaSearchResult result;
      dama_engine_clear(engine);
      dama_engine_search(engine, &(DamaSearchRequest){&position, 1, {.depth = depth}}, NULL, NULL,
                         NULL, &result);
      nodes += result.nodes;
      ms += result.elapsed_ms;
    }

  if (json) {
    g_autoptr(GString) out = g_string_new(NULL);
    dama_json_begin_object(out, NULL);
    dama_json_int(out, "nodes", (int64_t)nodes);
    dama_json_int(out, "ms", ms);
    dama_json_string(out, "engine", dama_engine_version());
    dama_json_end_object(out);
    puts(out->str);
  } else {
    fprintf(stderr, _("Positions searched in a second: %.1f million\n"),
            (double)nodes / (double)MAX(ms, 1) / 1000);
    printf("%" PRIu64 "\n", nodes);
  }
  return DAMA_EXIT_OK;
}

const DamaCommand dama_command_bench = {"bench", "",
                                        N_("Count the positions in a fixed set of searches"), run};
