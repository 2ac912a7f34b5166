/* What training, matches and tests need of an engine beyond engine.h. */
#pragma once

#include "engine/engine.h"
#include "engine/weights.h"

/* The weights must outlive the engine. */
void dama_engine_set_weights(DamaEngine *self, const DamaWeights *weights);

/* Makes it use the code for processors without AVX2. */
void dama_engine_use_portable_code(DamaEngine *self);
