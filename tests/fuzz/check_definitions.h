/* What the harnesses of FGD, .ent and QUAKED files share. */
#pragma once

#include <stdint.h>

#include "map/definitions/declarations.h"

/* Reads the bytes as a file named "a", resolves its classes, and checks that of the name "a". */
void fuzz_check_definitions(const uint8_t *data, size_t size, BnReadDefinitions *read);
