/* Reads the classes of an FGD, as Hammer, J.A.C.K. and TrenchBroom write it:
 *
 *     @PointClass base(A, B) size(-8 -8 0, 8 8 16) studio("a.mdl") = name : "Help"
 *     [ key(type) : "Label" : default : "Help" = [ choices ] ]
 *
 * After a class that is broken, it goes on at the next line that starts with "@". */
#include <string.h>

#include "map/definitions/declarations.h"
#include "map/definitions/fgd_token.h"
#include "map/vfs/vfs.h"

/* Bounds the depth of includes too. */
enum { MAX_FILES = 256 };

typedef struct Parser {
    BnDefinitionFile *file;
    const char *statement; /* where the current one starts */
    BnFgdToken token;
} Parser;

static bool fail(Parser *parser, const char *cause) {
    return bn_definition_file_fail(parser->file, parser->statement, cause);
}

/* Moves to the statement's next token. Fails with `cause` if there is none. */
static bool advance(Parser *parser, const char *cause) {
    parser->token = bn_fgd_token(parser->token.end);
    if (parser->token.is_unclosed) return fail(parser, "a string here has no closing quote");
    return (*parser->token.start && *parser->token.start != '@') || fail(parser, cause);
}

static char next_mark(const Parser *parser) {
    return *bn_fgd_token(parser->token.end).start;
}

/* From an opening bracket to its closing one. */
static bool skip_brackets(Parser *parser) {
    for (int depth = 1; depth;) {
        if (!advance(parser, "a bracket in this class is never closed")) return false;
        depth += (strchr("([{", *parser->token.start) != NULL) -
                 (strchr(")]}", *parser->token.start) != NULL);
    }
    return true;
}

/* ---- Classes ---- */

static void add_bases(BnDeclaration *class, const char *names) {
    for (BnFgdToken name = bn_fgd_token(names); *name.start; name = bn_fgd_token(name.end))
        if (*name.start != ',') g_ptr_array_add(class->bases, bn_fgd_token_text(name));
}

/* Such as base(A, B), from its name to its closing bracket. */
static bool read_property(Parser *parser, BnDeclaration *class) {
    BnFgdToken name = parser->token;
    parser->token = bn_fgd_token(name.end);
    const char *start = parser->token.end;
    if (!skip_brackets(parser)) return false;
    g_autofree char *inside = g_strndup(start, (size_t)(parser->token.start - start));
    if (bn_fgd_token_is(name, "base")) add_bases(class, inside);
    if (bn_fgd_token_is(name, "model") || bn_fgd_token_is(name, "studio") ||
        bn_fgd_token_is(name, "studioprop"))
        bn_declaration_set_model(class, inside);
    if (bn_fgd_token_is(name, "size") && !bn_declaration_set_box(class, inside))
        bn_definition_file_fail(parser->file, name.start, "size() needs two corners");
    return true;
}

/* Up to and including the "[" that opens its keys. */
static bool read_heading(Parser *parser, BnDeclaration *class) {
    while (*parser->token.start != '=') {
        if (!advance(parser, "this class has no \"=\" and name")) return false;
        if (*parser->token.start == '{' && !skip_brackets(parser)) return false;
        if (next_mark(parser) == '(' && !read_property(parser, class)) return false;
    }
    static const char nameless[] = "this class has no name";
    if (!advance(parser, nameless)) return false;
    if (!bn_fgd_token_is_word(parser->token)) return fail(parser, nameless);
    class->name = bn_fgd_token_text(parser->token);
    g_autoptr(GString) description = g_string_new(NULL); /* strings may be joined by "+" */
    while (*parser->token.start != '[') {
        if (!advance(parser, "this class has no \"[\"")) return false;
        g_autofree char *text = bn_fgd_token_text(parser->token);
        if (*parser->token.start == '"') g_string_append(description, text);
    }
    g_string_replace(description, "\\n", "\n", 0);
    bn_declaration_describe(class, description->str, description->len);
    return true;
}

/* Each reads 'value : "name"', and perhaps a default and a help text, which are passed over. */
static void read_flags(BnDeclaration *class, const char *start, const char *end) {
    bool follows_colon = false;
    for (BnFgdToken value = bn_fgd_token(start); value.start < end;
         value = bn_fgd_token(value.end)) {
        BnFgdToken colon = bn_fgd_token(value.end), name = bn_fgd_token(colon.end);
        if (!follows_colon && *colon.start == ':' && *name.start == '"')
            bn_declaration_name_flag(class, g_ascii_strtoull(value.start, NULL, 10),
                                     bn_fgd_token_text(name));
        follows_colon = *value.start == ':';
    }
}

/* A key's default follows its second colon. Source's inputs and outputs have only one. */
static bool read_keys(Parser *parser, BnDeclaration *class) {
    BnFgdToken key = {0};
    int n_colons = 0;
    while (advance(parser, "the \"[\" of this class is never closed")) {
        char first = *parser->token.start;
        if (first == ']') return true;
        if (strchr("([{", first)) {
            const char *inside = parser->token.end;
            if (!skip_brackets(parser)) return false;
            if (first == '[' && key.start && bn_fgd_token_is(key, "spawnflags"))
                read_flags(class, inside, parser->token.start);
        } else if (first == ':' || first == '=') {
            n_colons = first == ':' && n_colons < 2 ? n_colons + 1 : 3;
        } else if (next_mark(parser) == '(') {
            key = parser->token;
            n_colons = 0;
        } else if (key.start && n_colons == 2) {
            g_ptr_array_add(class->defaults, bn_fgd_token_text(key));
            g_ptr_array_add(class->defaults, bn_fgd_token_text(parser->token));
            key.start = NULL;
        }
    }
    return false;
}

/* A later class replaces one of its name, as from TrenchBroom 2026.1. Hammer++'s @ExtendClass adds
 * to it instead. */
static bool read_class(Parser *parser) {
    BnFgdToken kind = parser->token;
    g_autoptr(BnDeclaration) class = bn_declaration_new();
    if (!read_heading(parser, class)) return false;
    bool is_whole = read_keys(parser, class);
    class->is_abstract = bn_fgd_token_is(kind, "@BaseClass");
    class->has_brushes = bn_fgd_token_is(kind, "@SolidClass");
    if (!bn_fgd_token_is(kind, "@ExtendClass")) {
        bn_declarations_add(parser->file->all, g_steal_pointer(&class), true);
        return is_whole;
    }
    BnDeclaration *extended = bn_declarations_find(parser->file->all, class->name);
    for (unsigned i = 0; extended && i < class->bases->len; i++)
        g_ptr_array_add(extended->bases, g_strdup(class->bases->pdata[i]));
    return is_whole;
}

/* ---- Files ---- */

static char *find_included(const BnDefinitionFile *file, const char *name) {
    g_autofree char *own = g_path_get_dirname(file->path);
    char *path = bn_vfs_find_loose(own, name);
    for (char *const *folder = file->all->folders; !path && folder && *folder; folder++)
        path = bn_vfs_find_loose(*folder, name);
    return path;
}

static bool read_include(Parser *parser) {
    static const char nameless[] = "@include needs a file's name in quotes";
    if (!advance(parser, nameless)) return false;
    if (*parser->token.start != '"') return fail(parser, nameless);
    if (g_hash_table_size(parser->file->all->paths) >= MAX_FILES)
        return fail(parser, "more files are included than the limit of 256");
    g_autofree char *name = bn_fgd_token_text(parser->token);
    g_autofree char *path = find_included(parser->file, name);
    if (!path) {
        g_autofree char *cause = g_strdup_printf("the included \"%.200s\" is missing", name);
        return fail(parser, cause);
    }
    bn_declarations_read(parser->file->all, path, bn_read_fgd);
    return true;
}

static bool opens_class(BnFgdToken token) {
    return *token.start == '@' && token.end - token.start > 5 &&
           g_ascii_strncasecmp(token.end - 5, "class", 5) == 0;
}

/* Other statements, such as @mapsize and @AutoVisGroup, are passed over a token at a time. */
static bool read_statement(Parser *parser) {
    if (parser->token.is_unclosed) return fail(parser, "a string here has no closing quote");
    if (opens_class(parser->token)) return read_class(parser);
    return !bn_fgd_token_is(parser->token, "@include") || read_include(parser);
}

static const char *next_line_with_statement(const char *at) {
    do {
        at += strcspn(at, "\r\n");
        at += strspn(at, " \t\r\n");
    } while (*at && *at != '@');
    return at;
}

void bn_read_fgd(BnDefinitionFile *file) {
    Parser parser = {file, NULL, bn_fgd_token(file->text)};
    if (*parser.token.start && *parser.token.start != '@')
        bn_definition_file_fail(file, parser.token.start,
                                "expected \"@\" and a class, as in an FGD");
    while (*parser.token.start) {
        parser.statement = parser.token.start;
        bool is_read = read_statement(&parser);
        parser.token =
            bn_fgd_token(is_read ? parser.token.end : next_line_with_statement(parser.statement));
    }
}
