/* Keeps what each entity gave the last scene, so that gathering an edited map repeats only the
 * entities that changed, and those that depend on them. Gatherings that share one take turns. */
#pragma once

typedef struct BnGatherCache BnGatherCache;

BnGatherCache *bn_gather_cache_new(void);
void bn_gather_cache_free(BnGatherCache *cache);
