/* The player's record, worked out anew from the finished games against the computer. */
#pragma once

#include "record/rating.h"
#include "store/reviews.h"

bool dama_store_statistics(DamaStore *self, DamaHelpFilter filter, DamaLevelRatingFunc level_rating,
                           DamaStatistics *statistics, GError **error);

/* From the latest finished games against the computer that began in the usual position. */
bool dama_store_matched_strength(DamaStore *self, DamaLevelRatingFunc level_rating,
                                 int32_t *strength, GError **error);
