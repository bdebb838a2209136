/* The GUID that identifies a sector among those of all games and world files. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* The bytes are in the order in which its text shows them. */
typedef struct BnGuid {
    uint8_t bytes[16];
} BnGuid;

typedef struct BnGuidText {
    char text[37];
} BnGuidText;

/* A version 5 UUID: the same for the same name, on every machine and for ever. */
BnGuid bn_guid_of_name(const char *name);

/* As in "f81d4fae-7dec-11d0-a765-00a0c91e6bf6", in either letter case. */
bool bn_guid_parse(const char *text, BnGuid *guid);
BnGuidText bn_guid_text(BnGuid guid);

static inline int bn_guid_compare(BnGuid a, BnGuid b) {
    return memcmp(a.bytes, b.bytes, sizeof a.bytes);
}

static inline bool bn_guids_equal(BnGuid a, BnGuid b) {
    return bn_guid_compare(a, b) == 0;
}
