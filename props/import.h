/* Reads a model file of any supported format, which is detected from its content. Code outside
 * props/ goes through the model cache instead. */
#pragma once

#include "props/reader.h"

/* The result has at least one point, or else a fault. Clear it either way. */
BnImport bn_import(const BnVfsFile *file);

/* The same for a file that is already in memory. A NUL must follow the bytes. */
BnImport bn_import_bytes(BnBytes bytes, const BnVfsFile *file);
void bn_import_clear(BnImport *import);

/* Whether the bytes are a glTF, as text or binary. */
bool bn_is_gltf(const BnBytes *bytes);
