/* Scans an entity's text for `connections` blocks, and splits each value as the game does. */
#include "map/read/connections.h"

#include "map/read/instance_private.h"
#include "map/read/vmf_blocks.h"

/* Newer editors put this between the fields, so that a parameter may hold commas. */
#define ESCAPE '\x1b'

/* "instance:door;Open" is the input or output Open of the entity "door" inside an instance. */
#define INSTANCE_PREFIX "instance:"

static char *copy_text(BnArena *arena, const char *text, size_t length) {
    char *copy = memcpy(BN_NEW(arena, char, length + 1), text, length);
    copy[length] = '\0';
    return copy;
}

/* "" once none is left. */
static const char *next_field(char **rest, char delimiter) {
    char *field = *rest, *end = strchr(field, delimiter);
    *rest = end ? end + 1 : field + strlen(field);
    if (end) *end = '\0';
    return field;
}

static double number_in(const char *text) {
    double number = 0;
    return bn_parse_number(text, &number) ? bn_max(number, 0) : 0;
}

static BnConnection split(const BnVmfMember *key, const BnInstancePlacement *placement,
                          BnArena *arena) {
    const char *value = bn_instance_text(copy_text(arena, key->value.start, key->value.length),
                                         false, placement, arena);
    char *rest = copy_text(arena, value, strlen(value));
    char delimiter = strchr(rest, ESCAPE) ? ESCAPE : ',';
    BnConnection connection = {.output = copy_text(arena, key->name.start, key->name.length)};
    connection.target = next_field(&rest, delimiter);
    connection.input = next_field(&rest, delimiter);
    connection.parameter = next_field(&rest, delimiter);
    connection.delay = number_in(next_field(&rest, delimiter));
    connection.times = (int)bn_min(number_in(next_field(&rest, delimiter)), INT_MAX);
    if (!*connection.input) connection.input = "Use";
    return connection;
}

/* Those that the file has, with the instance's variables replaced. */
static bool scan(const BnInsertion *from, BnArena *arena, BnConnections *found, GError **error) {
    BnScanner scanner = bn_scanner_at(&from->map->text, from->entity->span.start);
    scanner.path = from->map->path;
    scanner.line = from->entity->line;
    scanner.error = error;
    BnVmfMember member;
    if (!bn_vmf_next(&scanner, 0, &member)) return false;
    while (bn_vmf_next(&scanner, 1, &member)) {
        if (!bn_vmf_is(&member, BN_VMF_BLOCK, "connections")) {
            if (!bn_vmf_skip(&scanner, 1, &member)) return false;
            continue;
        }
        while (bn_vmf_next(&scanner, 2, &member)) {
            if (!bn_vmf_skip(&scanner, 2, &member)) return false;
            if (member.kind == BN_VMF_KEY)
                BN_PUSH(arena, *found, split(&member, from->placement, arena));
        }
        if (member.kind != BN_VMF_END) return false;
    }
    return member.kind == BN_VMF_END;
}

/* The "door" of "instance:door;Open", whose "Open" goes to `rest`. NULL for any other text. */
static const char *inner_name(const char *text, const char **rest, BnArena *arena) {
    const char *semicolon = strchr(text, ';');
    if (!semicolon || g_ascii_strncasecmp(text, INSTANCE_PREFIX, strlen(INSTANCE_PREFIX)) != 0)
        return NULL;
    text += strlen(INSTANCE_PREFIX);
    *rest = semicolon + 1;
    return copy_text(arena, text, (size_t)(semicolon - text));
}

static bool is_named(const BnEntity *entity, const char *name) {
    const char *own = bn_entity_value(entity, "targetname");
    return own && g_ascii_strcasecmp(own, name) == 0;
}

/* Gives its target the name that it has in the expanded map. */
static BnConnection placed(BnConnection connection, const BnInsertion *from, BnArena *arena) {
    const char *input = NULL, *name = inner_name(connection.input, &input, arena);
    for (int i = 0; name && i < from->map->n_entities; i++) {
        const BnEntity *instance = &from->map->entities[i];
        if (!bn_has_instance_class(instance) || !is_named(instance, connection.target)) continue;
        BnInstancePlacement inside = {.outer = from->placement, .instance = instance};
        connection.target = bn_instance_text(name, true, &inside, arena);
        connection.input = input;
        return connection;
    }
    connection.target = bn_instance_text(connection.target, true, from->placement, arena);
    return connection;
}

/* Adds those that the instance has for an output of an entity inside it. */
static bool add_outward(const BnInsertion *inner, BnArena *arena, BnConnections *connections,
                        GError **error) {
    const BnInstancePlacement *placement = inner->placement;
    BnInsertion instance = {placement->map, placement->instance, placement->outer};
    BnConnections found = {0};
    if (!scan(&instance, arena, &found, error)) return false;
    for (int i = 0; i < found.count; i++) {
        BnConnection connection = found.at[i];
        const char *name = inner_name(connection.output, &connection.output, arena);
        if (name && is_named(inner->entity, name))
            BN_PUSH(arena, *connections, placed(connection, &instance, arena));
    }
    return true;
}

bool bn_entity_connections(const BnMap *map, const BnEntity *entity, BnArena *arena,
                           BnConnections *connections, GError **error) {
    BnInsertion from = entity->inserted_by < 0 ? (BnInsertion){map, entity, NULL}
                                               : map->instances->insertions[entity - map->entities];
    if (from.map->dialect != BN_DIALECT_VMF) return true;
    BnConnections found = {0};
    if (!scan(&from, arena, &found, error)) return false;
    for (int i = 0; i < found.count; i++)
        BN_PUSH(arena, *connections, placed(found.at[i], &from, arena));
    return !from.placement || from.placement->map->dialect != BN_DIALECT_VMF ||
           add_outward(&from, arena, connections, error);
}
