/* Reads the classes of a .def file, each of which is a comment that starts with QUAKED:
 *
 *     QUAKED name (red green blue) (x y z) (x y z) FLAGS
 *     { base("other"); model("a.mdl"); }
 *     Help, and perhaps model="a.md3"
 *
 * A class of brushes has "?" for its corners, and a mere base has no colour either. The block is
 * TrenchBroom's (DefParser.cpp), and model= is Radiant's convention. The first class of a name
 * counts. */
#include <string.h>

#include "map/definitions/declarations.h"
#include "map/definitions/fgd_token.h"

#define OPENING "/*QUAKED"

static const char *past_spaces(const char *at) {
    return at + strspn(at, " \t");
}

/* Past the numbers in brackets at `at`, or else `at`. */
static const char *past_vector(const char *at) {
    const char *start = past_spaces(at);
    if (*start != '(') return at;
    const char *end = start + strcspn(start, ")\r\n");
    return end + (*end == ')');
}

/* Returns where the block ends. */
static const char *read_block(BnDeclaration *class, BnFgdToken token) {
    for (int depth = 1; depth && *token.start;) {
        BnFgdToken name = token;
        name.start += *name.start == ';'; /* of the statement before, which is no mark in an FGD */
        token = bn_fgd_token(token.end);
        depth += (*token.start == '{') - (*token.start == '}');
        if (*token.start != '(') continue;
        if (bn_fgd_token_is(name, "base"))
            g_ptr_array_add(class->bases, bn_fgd_token_text(bn_fgd_token(token.end)));
        if (!bn_fgd_token_is(name, "model")) continue;
        g_autofree char *expression = g_strndup(token.end, strcspn(token.end, ";("));
        bn_declaration_set_model(class, expression);
    }
    return token.end;
}

/* The words name the bits in turn. "x" and "-" stand for bits that are not used. */
static void read_flags(BnDeclaration *class, const char *at) {
    at = past_spaces(at);
    at += *at == '?';
    for (int bit = 0; bit < BN_N_SPAWNFLAGS; bit++) {
        at = past_spaces(at);
        size_t length = strcspn(at, " \t\r\n");
        if (length > 1) bn_declaration_name_flag(class, (guint64)1 << bit, g_strndup(at, length));
        at += length;
    }
}

/* Only at the start of a line: help texts speak of keys in the same words. */
static void read_radiant_model(BnDeclaration *class, const char *help) {
    for (const char *at = help; *at; at += strcspn(at, "\r\n")) {
        at += strspn(at, " \t\r\n");
        if (!g_str_has_prefix(at, "model=\"")) continue;
        g_autofree char *name =
            g_strndup(at + strlen("model="), strcspn(at, "\r\n") - strlen("model="));
        bn_declaration_set_model(class, name);
    }
}

/* `text` is what follows the opening. Returns the cause of a fault, or NULL. */
static const char *read_class(BnDeclarations *all, const char *text) {
    const char *name = past_spaces(text), *colour = name + strcspn(name, " \t\r\n(");
    if (colour == name) return "this class has no name";
    BnDeclaration *class = bn_declaration_new();
    class->name = g_strndup(name, (size_t)(colour - name));
    const char *corners = past_vector(colour), *flags = past_vector(past_vector(corners));
    class->is_abstract = corners == colour;
    g_autofree char *box = g_strndup(corners, (size_t)(flags - corners));
    bool is_sound = !*box || bn_declaration_set_box(class, box);
    const char *help = flags + strcspn(flags, "\r\n");
    class->has_brushes = !*box;
    read_flags(class, flags);
    const char *prose =
        *bn_fgd_token(help).start == '{' ? read_block(class, bn_fgd_token(help)) : help;
    bn_declaration_describe(class, prose, strlen(prose));
    read_radiant_model(class, help);
    bn_declarations_add(all, class, false);
    return is_sound ? NULL : "a box needs two corners";
}

void bn_read_quaked(BnDefinitionFile *file) {
    for (const char *at = strstr(file->text, OPENING), *next; at; at = next) {
        const char *start = at + strlen(OPENING);
        next = strstr(start, OPENING);
        g_autofree char *text = next ? g_strndup(start, (size_t)(next - start)) : g_strdup(start);
        char *end = strstr(text, "*/");
        if (end) *end = '\0';
        const char *cause = read_class(file->all, text);
        if (!end) cause = "this class has no closing \"*/\"";
        if (cause) bn_definition_file_fail(file, at, cause);
    }
}
