/* Splits an FGD into words, strings and marks. As in TrenchBroom and Hammer, a backslash escapes
 * nothing. */
#include "map/definitions/fgd_token.h"

#include <glib.h>
#include <string.h>

#define SPACES " \t\r\n\x1a"
#define MARKS "()[]{}=:,"

static bool opens_comment(const char *at) {
    return at[0] == '/' && at[1] == '/';
}

BnFgdToken bn_fgd_token(const char *at) {
    for (at += strspn(at, SPACES); opens_comment(at); at += strspn(at, SPACES))
        at += strcspn(at, "\r\n");
    if (*at == '"') {
        const char *quote = at + 1 + strcspn(at + 1, "\"");
        return (BnFgdToken){at, *quote ? quote + 1 : quote, !*quote};
    }
    if (*at && strchr(MARKS, *at)) return (BnFgdToken){at, at + 1, false};
    const char *end = at;
    while (!strchr(SPACES MARKS "\"", *end) && !opens_comment(end)) end++;
    return (BnFgdToken){at, end, false};
}

bool bn_fgd_token_is_word(BnFgdToken token) {
    return !strchr(MARKS "\"", *token.start);
}

bool bn_fgd_token_is(BnFgdToken token, const char *word) {
    size_t length = (size_t)(token.end - token.start);
    return length == strlen(word) && g_ascii_strncasecmp(token.start, word, length) == 0;
}

char *bn_fgd_token_text(BnFgdToken token) {
    bool is_string = *token.start == '"' && !token.is_unclosed;
    const char *start = token.start + is_string, *end = token.end - is_string;
    return g_strndup(start, (size_t)(end - start));
}
