/* Name-based UUIDs (version 5 of RFC 4122, from SHA-1), and their text form. */
#include "navigator/sector/guid.h"

#include <glib.h>

#define NAMESPACE "7c1f0a52-3d6e-4b8a-9e41-b25d08c6f3a7"

enum { SHA1_SIZE = 20, VERSION_BYTE = 6, VARIANT_BYTE = 8 };

static bool follows_dash(size_t byte) {
    return byte == 4 || byte == 6 || byte == 8 || byte == 10;
}

BnGuid bn_guid_of_name(const char *name) {
    BnGuid guid = {0};
    bn_guid_parse(NAMESPACE, &guid);
    g_autoptr(GChecksum) sha1 = g_checksum_new(G_CHECKSUM_SHA1);
    g_checksum_update(sha1, guid.bytes, sizeof guid.bytes);
    g_checksum_update(sha1, (const guchar *)name, -1);
    guint8 digest[SHA1_SIZE];
    g_checksum_get_digest(sha1, digest, &(gsize){sizeof digest});
    memcpy(guid.bytes, digest, sizeof guid.bytes);
    guid.bytes[VERSION_BYTE] = (guid.bytes[VERSION_BYTE] & 0x0f) | 0x50;
    guid.bytes[VARIANT_BYTE] = (guid.bytes[VARIANT_BYTE] & 0x3f) | 0x80;
    return guid;
}

bool bn_guid_parse(const char *text, BnGuid *guid) {
    if (!g_uuid_string_is_valid(text)) return false;
    for (size_t i = 0; i < sizeof guid->bytes; i++, text += 2) {
        text += follows_dash(i);
        guid->bytes[i] =
            (uint8_t)(g_ascii_xdigit_value(text[0]) * 16 + g_ascii_xdigit_value(text[1]));
    }
    return true;
}

BnGuidText bn_guid_text(BnGuid guid) {
    BnGuidText written = {0};
    for (size_t i = 0, length = 0; i < sizeof guid.bytes; i++)
        length += (size_t)g_snprintf(written.text + length, sizeof written.text - length, "%s%02x",
                                     follows_dash(i) ? "-" : "", guid.bytes[i]);
    return written;
}
