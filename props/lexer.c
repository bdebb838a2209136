#include "props/lexer.h"

#define GAPS " \t\r\n:()"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

BnWords bn_words_of(const BnBytes *bytes) {
    const char *start = (const char *)bytes->data;
    if (bn_bytes_spell(bytes, 0, BYTE_ORDER_MARK)) start += strlen(BYTE_ORDER_MARK);
    return (BnWords){start, start, 0};
}

bool bn_words_next(BnWords *words) {
    const char *at = words->end + strspn(words->end, GAPS);
    while (at[0] == '/' && at[1] == '/') {
        at += strcspn(at, "\r\n");
        at += strspn(at, GAPS);
    }
    words->word = at;
    if (*at == '"') {
        at += 1 + strcspn(at + 1, "\"\r\n");
        words->end = at + (*at == '"');
    } else if (*at == '{' || *at == '}') {
        words->depth += *at == '{' ? 1 : -1;
        words->end = at + 1;
    } else {
        words->end = at + strcspn(at, GAPS "{}\"");
    }
    return *words->word;
}

bool bn_word_is(const BnWords *words, const char *word) {
    size_t size = words->end - words->word;
    return size == strlen(word) && g_ascii_strncasecmp(words->word, word, size) == 0;
}

void bn_words_skip(BnWords *words, int count) {
    while (count--) bn_words_next(words);
}

double bn_words_number(BnWords *words) {
    char *end = NULL;
    double number = bn_words_next(words) ? g_ascii_strtod(words->word, &end) : 0;
    return end == words->end ? number : NAN;
}

guint32 bn_words_index(BnWords *words) {
    double number = bn_words_number(words);
    return number >= 0 && number < G_MAXUINT32 ? (guint32)number : G_MAXUINT32;
}

BnVec3 bn_words_point(BnWords *words) {
    BnVec3 point;
    point.x = bn_words_number(words);
    point.y = bn_words_number(words);
    point.z = bn_words_number(words);
    return point;
}
