#pragma once

#include "review/review.h"

void dama_review_set_engine_version(DamaReview *self, const char *version);
