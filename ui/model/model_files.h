/* The open map's model cache, kept up to date with the models' files. Main thread only. */
#pragma once

#include "props/model_cache.h"

typedef struct BnModelFiles BnModelFiles;

/* `changed` is called after one of the files has changed. */
BnModelFiles *bn_model_files_new(void (*changed)(void *user), void *user);
void bn_model_files_free(BnModelFiles *files);

/* Borrowed until the main loop next runs. */
BnModelCache *bn_model_files_models(const BnModelFiles *files);

/* Empties the cache, so that each file is read again when it is next needed. */
void bn_model_files_forget(BnModelFiles *files);

/* Starts to watch the files that have been asked for so far. */
void bn_model_files_watch(BnModelFiles *files);

/* The error from a model file that could not be reread, or NULL. Such a model keeps its last good
 * shape. */
const char *bn_model_files_problem(const BnModelFiles *files);
