/* Scans tokens in place, without copying, and tracks the depth of braces. */
#include "props/lexer.h"

#define SEPARATORS " \t\r\n:()"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

BnModelLexer bn_model_lexer_of(const BnBytes *bytes) {
    const char *start = (const char *)bytes->data;
    if (bn_bytes_match(bytes, 0, BYTE_ORDER_MARK)) start += strlen(BYTE_ORDER_MARK);
    return (BnModelLexer){start, start, 0};
}

bool bn_model_lexer_next(BnModelLexer *lexer) {
    const char *at = lexer->end + strspn(lexer->end, SEPARATORS);
    while (at[0] == '/' && at[1] == '/') {
        at += strcspn(at, "\r\n");
        at += strspn(at, SEPARATORS);
    }
    lexer->token = at;
    if (*at == '"') {
        at += 1 + strcspn(at + 1, "\"\r\n");
        lexer->end = at + (*at == '"');
    } else if (*at == '{' || *at == '}') {
        lexer->depth += *at == '{' ? 1 : -1;
        lexer->end = at + 1;
    } else {
        lexer->end = at + strcspn(at, SEPARATORS "{}\"");
    }
    return *lexer->token;
}

bool bn_model_lexer_is(const BnModelLexer *lexer, const char *token) {
    size_t size = lexer->end - lexer->token;
    return size == strlen(token) && g_ascii_strncasecmp(lexer->token, token, size) == 0;
}

void bn_model_lexer_skip(BnModelLexer *lexer, int count) {
    while (count--) bn_model_lexer_next(lexer);
}

const char *bn_model_lexer_text(BnModelLexer *lexer, size_t *size) {
    bn_model_lexer_next(lexer);
    const char *text = lexer->token + (*lexer->token == '"');
    *size = (size_t)(lexer->end - text) - (lexer->end > text && lexer->end[-1] == '"');
    return text;
}

double bn_model_lexer_number(BnModelLexer *lexer) {
    char *end = NULL;
    double number = bn_model_lexer_next(lexer) ? g_ascii_strtod(lexer->token, &end) : 0;
    return end == lexer->end ? number : NAN;
}

guint32 bn_model_lexer_index(BnModelLexer *lexer) {
    double number = bn_model_lexer_number(lexer);
    return number >= 0 && number < G_MAXUINT32 ? (guint32)number : G_MAXUINT32;
}

BnVec3 bn_model_lexer_point(BnModelLexer *lexer) {
    BnVec3 point;
    point.x = bn_model_lexer_number(lexer);
    point.y = bn_model_lexer_number(lexer);
    point.z = bn_model_lexer_number(lexer);
    return point;
}
