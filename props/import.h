/* Reads a model, whose format is told by its content. Private to props/. */
#pragma once

#include "props/reader.h"

/* Gives at least one point, or else a fault. Clear it either way. */
BnImport bn_import(const BnFound *file);

/* The same for a file's bytes, which a NUL follows. */
BnImport bn_import_bytes(BnBytes bytes, const BnFound *file);
void bn_import_clear(BnImport *import);

/* Whether the bytes are a glTF, as text or binary. */
bool bn_is_gltf(const BnBytes *bytes);
