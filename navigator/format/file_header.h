/* The header that .bnav and .bnsector share: magic bytes, a version, and the size and checksum of
 * the body. docs/bnav.md describes it. */
#pragma once

#include "navigator/format/codec.h"
#include "navigator/task.h"

enum { BN_FILE_HEADER_SIZE = 28 };

typedef struct BnFileFormat {
    const char *magic; /* the four letters that start the file */
    const char *suffix;
    uint32_t version; /* that is written; every earlier one is read too */
    /* Reads from the codec that bn_file_parse is given, and sets its `fault` if need be. */
    BnTask *read_body;
} BnFileFormat;

void bn_file_append_header(const BnFileFormat *format, uint64_t size, uint64_t checksum,
                           GString *out);

/* Whether these first bytes of a file are those of the format. */
bool bn_file_recognise(const BnFileFormat *format, const void *bytes, size_t size);

/* Checks the header, points `codec` at the body, and calls the format's `read_body` with `context`
 * and the codec's arena. Error messages start with `name`. */
bool bn_file_parse(const BnFileFormat *format, const void *bytes, size_t size, const char *name,
                   BnCodec *codec, void *context, GError **error);
