/* Writes a file's header, checks it on reading, and words the errors for a file that is refused. */
#include "navigator/format/file_header.h"

#include "base/hash.h"
#include "navigator/error.h"

/* As in PNG, the line ends and the DOS end-of-file mark reveal a transfer in text mode. */
#define MAGIC_SUFFIX "\r\n\x1a\n"

enum { HALF_MAGIC = 4, MAGIC_SIZE = 2 * HALF_MAGIC };

typedef struct Header {
    uint32_t version;
    uint64_t size, checksum; /* of the body */
} Header;

static void code_header(BnCodec *codec, Header *header) {
    bn_code_u32(codec, &header->version);
    bn_code_u64(codec, &header->size);
    bn_code_u64(codec, &header->checksum);
}

void bn_file_append_header(const BnFileFormat *format, uint64_t size, uint64_t checksum,
                           GString *out) {
    g_string_append(g_string_append(out, format->magic), MAGIC_SUFFIX);
    code_header(&(BnCodec){.out = out}, &(Header){format->version, size, checksum});
}

bool bn_file_recognise(const BnFileFormat *format, const void *bytes, size_t size) {
    return size >= MAGIC_SIZE && memcmp(bytes, format->magic, HALF_MAGIC) == 0 &&
           memcmp((const char *)bytes + HALF_MAGIC, MAGIC_SUFFIX, HALF_MAGIC) == 0;
}

/* What is wrong with the header, or NULL. */
static const char *read_header(const BnFileFormat *format, BnCodec *codec) {
    Header header = {0};
    code_header(codec, &header);
    size_t rest = (size_t)(codec->end - codec->at);
    if (header.version > format->version)
        return "it is from a later version of brushnav; update, or build it again";
    if (codec->fault || header.size > rest) return "the file is cut off; build it again";
    codec->version = header.version;
    if (!header.version || header.checksum != bn_checksum(codec->at, rest))
        return "the file is damaged: its checksum is wrong; build it again";
    return NULL;
}

/* Sets the error "PATH: " followed by `lead` and `cause`. Returns false. */
static bool refuse(const char *path, int code, const char *lead, const char *cause,
                   GError **error) {
    g_autofree char *name = g_filename_display_name(path);
    g_set_error(error, BN_NAVIGATOR_ERROR, code, "%s: %s%s", name, lead, cause);
    return false;
}

bool bn_file_parse(const BnFileFormat *format, const void *bytes, size_t size, const char *name,
                   BnCodec *codec, void *context, GError **error) {
    static const char unreadable[] = "the file cannot be read: ";
    if (!bn_file_recognise(format, bytes, size)) {
        g_autofree char *file = g_strconcat(format->suffix, " file", NULL);
        return refuse(name, BN_NAVIGATOR_ERROR_FORMAT, "this is not a ", file, error);
    }
    codec->at = (const guint8 *)bytes + MAGIC_SIZE;
    codec->end = (const guint8 *)bytes + size;
    const char *fault = read_header(format, codec);
    if (fault) return refuse(name, BN_NAVIGATOR_ERROR_FORMAT, "", fault, error);
    if (!bn_run_task(format->read_body, context, codec->arena, NULL))
        return refuse(name, BN_NAVIGATOR_ERROR_MEMORY, unreadable,
                      "there is not enough memory for it", error);
    return !codec->fault ||
           refuse(name, BN_NAVIGATOR_ERROR_FORMAT, unreadable, codec->fault, error);
}
