/* Weights on disk, in the format of engine/weights.h. */
#pragma once

#include "engine/weights.h"

#include <glib.h>
#include <stdbool.h>

/* Reads into `storage`, at which `weights` then points. */
bool dama_weights_read(const char *path, DamaWeightsFile *storage, DamaWeights *weights,
                       GError **error);

bool dama_weights_write(const char *path, const DamaWeightsFile *file, bool with_network,
                        GError **error);
