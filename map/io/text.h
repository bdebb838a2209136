/* Text files in the encodings that editors save them in. */
#pragma once

#include "map/io/error.h"
#include "map/io/values.h"

#define BN_TEXT_MAX_SIZE ((size_t)1 << 30)

#define BN_UTF8_MARK "\xef\xbb\xbf" /* the byte-order mark */

enum { BN_DOS_END_OF_FILE = 0x1a };

typedef enum BnEncoding {
    BN_ENCODING_BYTES, /* UTF-8 or a code page, kept as it is */
    BN_ENCODING_UTF16_LE,
    BN_ENCODING_UTF16_BE,
} BnEncoding;

typedef struct BnText {
    char *bytes; /* followed by a NUL; UTF-16 has become UTF-8 */
    size_t size;
    size_t start;        /* past the byte-order mark, if there is one */
    BnEncoding encoding; /* of the file */
    bool has_dos_eof;    /* the UTF-16 was followed by one DOS end-of-file byte, not in `bytes` */
} BnText;

/* Copies the file. Mapped into memory, it would raise SIGBUS if an editor truncated it to save. */
bool bn_text_read(const char *path, BnText *text, GError **error);

/* The one place where text is decoded. False, with nothing to clear, unless the bytes are UTF-16.
 * An odd last byte is left out. */
bool bn_text_from_utf16(const char *bytes, size_t size, BnText *text);

/* Takes `bytes`, which are from g_malloc and have space for one more. */
BnText bn_text_take(char *bytes, size_t size);

/* Likewise, but the text only points at `bytes`, which are followed by a NUL, and is not to be
 * cleared. False if they are UTF-16, and so cannot be used as they are. */
bool bn_text_borrow(const char *bytes, size_t size, BnText *text);

BnText bn_text_copy(const char *bytes, size_t size);
void bn_text_clear(BnText *text);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BnText, bn_text_clear)

bool bn_text_is_binary(const BnText *text);

/* Splits at any kind of line end. No-break spaces, which come with text pasted from the web, become
 * plain ones. Free with g_strfreev. */
char **bn_text_lines(const BnText *text);
