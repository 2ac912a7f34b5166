/* A profile's record, worked out anew from its finished games. */
#pragma once

#include "record/rating.h"
#include "store/reviews.h"

bool dama_store_statistics(DamaStore *self, int64_t profile, DamaHelpFilter filter,
                           DamaLevelRatingFunc level_rating, DamaStatistics *statistics,
                           GError **error);

/* From the latest finished games against the computer that began in the usual position. */
bool dama_store_matched_strength(DamaStore *self, int64_t profile, DamaLevelRatingFunc level_rating,
                                 int32_t *strength, GError **error);

/* All zeros for a game that is missing, unfinished or nobody's. */
bool dama_store_standing(DamaStore *self, int64_t game, DamaLevelRatingFunc level_rating,
                         DamaStanding *standing, GError **error);
