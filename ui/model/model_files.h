/* The open map's models, kept up to date with their files. Main thread only. */
#pragma once

#include "props/model_cache.h"

typedef struct BnModelFiles BnModelFiles;

/* `changed` is called after one of the files has. */
BnModelFiles *bn_model_files_new(void (*changed)(void *user), void *user);
void bn_model_files_free(BnModelFiles *files);

/* Borrowed until the main loop next runs. */
BnModelCache *bn_model_files_models(const BnModelFiles *files);

/* Has every file read again when it is next asked for. */
void bn_model_files_forget(BnModelFiles *files);

/* Starts to watch the files that have been asked for so far. */
void bn_model_files_watch(BnModelFiles *files);

/* Why a model is not as its file now is, or NULL. A damaged file leaves its last good shape. */
const char *bn_model_files_problem(const BnModelFiles *files);
