/* Turns each word of the notation into bytes. */
#include "tests/props/binary.h"

#include "tests/map/fixture.h"

static void add_number(GByteArray *bytes, char kind, double number) {
    union {
        float real;
        guint32 bits;
    } value = {(float)number};
    char lower = g_ascii_tolower(kind);
    if (lower != 'f') value.bits = (guint32)(gint64)number;
    int size = lower == 'b' ? 1 : lower == 's' ? 2 : 4;
    for (int i = 0; i < size; i++)
        g_byte_array_append(bytes, &(guint8){value.bits >> 8 * (kind == lower ? i : size - 1 - i)},
                            1);
}

static void add_word(GByteArray *bytes, const char *word) {
    double number = g_ascii_strtod(word + 1, NULL);
    if (*word == '\'') {
        for (word++; word[1]; word++) add_number(bytes, 'b', *word == '~' ? 0 : *word);
    } else if (*word == 'z' || *word == '@') {
        guint end = (guint)number + (*word == 'z' ? bytes->len : 0);
        ck_assert_uint_le(bytes->len, end);
        while (bytes->len < end) add_number(bytes, 'b', 0);
    } else {
        add_number(bytes, *word, number);
    }
}

GByteArray *assemble_bytes(const char *words) {
    GByteArray *bytes = g_byte_array_new();
    g_auto(GStrv) list = g_strsplit(words, " ", -1);
    for (char **word = list; *word; word++)
        if (**word) add_word(bytes, *word);
    return bytes;
}

void write_bytes(const char *path, const GByteArray *bytes) {
    write_file(path, "");
    ck_assert(g_file_set_contents_full(path, (const char *)bytes->data, bytes->len,
                                       G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

void write_assembled(const char *path, const char *words) {
    g_autoptr(GByteArray) bytes = assemble_bytes(words);
    write_bytes(path, bytes);
}
