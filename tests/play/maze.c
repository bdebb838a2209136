/* Draws a maze, writes its map, and searches its states by brute force. */
#include "tests/play/maze.h"

/* u. A room is too wide to jump across from one ledge to another, and a drop too deep to climb. */
enum { SIZE = 640, PITCH = SIZE + 64, DROP = 96, CEILING = 128, MAX_OF_A_KIND = 4 };

static int add_event(Maze *maze, Event event) {
    maze->events[maze->n_events] = event;
    return maze->n_events++;
}

/* Early rooms are likelier, so that more levels can be finished. */
static int early_room(const Maze *maze, GRand *random) {
    int first = g_rand_int_range(random, 0, maze->n_rooms);
    int second = g_rand_int_range(random, 0, maze->n_rooms);
    return MIN(first, second);
}

/* The buttons are the events from 1. */
static void add_way(Maze *maze, GRand *random, int from, int to, int n_buttons) {
    int kind = g_rand_int_range(random, 0, 100);
    Way way = {{from, to}, -1, kind >= 80};
    if (kind < 12) return;
    if (kind >= 58)
        way.event = g_rand_int_range(random, 1, n_buttons + 1);
    else if (kind >= 32)
        way.event =
            add_event(maze, (Event){EVENT_LOCK, maze->n_ways, g_rand_int_range(random, 0, 2)});
    maze->ways[maze->n_ways++] = way;
}

Maze random_maze(GRand *random, int columns, int rows) {
    Maze maze = {columns, columns * rows, .n_ways = 0};
    g_assert(maze.n_rooms <= MAX_ROOMS);
    for (int room = 1; room < maze.n_rooms; room++) {
        int before = maze.floors[room % columns ? room - 1 : room - columns];
        maze.floors[room] = MAX(before - (g_rand_int_range(random, 0, 6) ? 0 : DROP), -2 * DROP);
    }
    add_event(&maze, (Event){EVENT_EXIT, maze.n_rooms - 1, 0});
    int n_buttons = g_rand_int_range(random, rows - 1, rows + 2);
    int n_keys = g_rand_int_range(random, rows - 1, rows + 2);
    g_assert(MAX(n_buttons, n_keys) <= MAX_OF_A_KIND);
    for (int i = 0; i < n_buttons + n_keys; i++) {
        int room = early_room(&maze, random);
        add_event(&maze, (Event){i < n_buttons ? EVENT_BUTTON : EVENT_KEY, room,
                                 g_rand_int_range(random, 0, 2)});
    }
    for (int room = 0; room < maze.n_rooms; room++) {
        if ((room + 1) % columns) add_way(&maze, random, room, room + 1, n_buttons);
        if (room + columns < maze.n_rooms) add_way(&maze, random, room, room + columns, n_buttons);
    }
    return maze;
}

static BnVec3 corner_of(const Maze *maze, int room) {
    int row = room / maze->columns;
    return (BnVec3){room % maze->columns * PITCH, row * PITCH, maze->floors[room]};
}

static BnVec3 middle_of(const Maze *maze, int room) {
    return bn_add3(corner_of(maze, room), (BnVec3){SIZE / 2.0, SIZE / 2.0, 0});
}

/* Ends an entity with a brush that stands on `feet` and reaches the ceiling. */
static void end_with_brush(GString *text, BnVec3 feet, double half_x, double half_y,
                           const char *texture) {
    static const char *const faces[] = {
        "( @ 0 0 ) ( @ 1 0 ) ( @ 0 1 )", "( @ 0 0 ) ( @ 0 1 ) ( @ 1 0 )",
        "( 0 @ 0 ) ( 0 @ 1 ) ( 1 @ 0 )", "( 0 @ 0 ) ( 1 @ 0 ) ( 0 @ 1 )",
        "( 0 0 @ ) ( 1 0 @ ) ( 0 1 @ )", "( 0 0 @ ) ( 0 1 @ ) ( 1 0 @ )"};
    const double planes[] = {feet.x - half_x, feet.x + half_x, feet.y - half_y,
                             feet.y + half_y, feet.z,          CEILING};
    g_string_append(text, "{\n");
    for (size_t i = 0; i < G_N_ELEMENTS(faces); i++) {
        g_autofree char *number = g_strdup_printf("%.0f", planes[i]);
        g_string_append_printf(text, "%s %s 0 0 0 1 1\n", faces[i], texture);
        g_string_replace(text, "@", number, 0);
    }
    g_string_append(text, "}\n}\n");
}

static void begin(GString *text, const char *classname) {
    g_string_append_printf(text, "{\n\"classname\" \"%s\"\n", classname);
}

static void add_key(GString *text, const char *name, int value) {
    g_string_append_printf(text, "\"%s\" \"%d\"\n", name, value);
}

static void end_at(GString *text, BnVec3 feet) {
    g_string_append_printf(text, "\"origin\" \"%.0f %.0f %.0f\"\n}\n", feet.x, feet.y, feet.z + 24);
}

static void write_way(GString *text, const Maze *maze, const Way *way) {
    BnVec3 a = middle_of(maze, way->rooms[0]), b = middle_of(maze, way->rooms[1]);
    BnVec3 feet = {(a.x + b.x) / 2, (a.y + b.y) / 2, MAX(a.z, b.z)};
    begin(text, "func_room");
    end_with_brush(text, feet, 32, 32, "air");
    if (way->event < 0) return;
    const Event *event = &maze->events[way->event];
    begin(text, "func_door");
    add_key(text, "angle", -1);
    add_key(text, "wait", -1);
    add_key(text, event->kind == EVENT_LOCK ? "event" : "targetname", way->event);
    add_key(text, "spawnflags", event->kind == EVENT_LOCK ? 16 >> event->metal : way->shuts);
    end_with_brush(text, feet, a.x < b.x ? 8 : 32, a.x < b.x ? 32 : 8, "door");
}

/* Each kind has a corner of the room, so that none is in the way of anything. */
static void write_event(GString *text, const Maze *maze, int index) {
    const Event *event = &maze->events[index];
    if (event->kind == EVENT_LOCK) return;
    const char *const classes[] = {"trigger_changelevel", event->metal ? "item_key2" : "item_key1",
                                   "func_button"};
    BnVec3 corner = corner_of(maze, event->place);
    double along = 24 + 56 * (index % MAX_OF_A_KIND);
    begin(text, classes[event->kind]);
    add_key(text, "event", index);
    if (event->kind == EVENT_KEY) {
        end_at(text, bn_add3(corner, (BnVec3){SIZE - along, SIZE - 32, 0}));
    } else if (event->kind == EVENT_EXIT) {
        end_with_brush(text, bn_add3(corner, (BnVec3){16, SIZE - 16, 0}), 16, 16, "trigger");
    } else {
        add_key(text, "target", index);
        add_key(text, "angle", 270);
        add_key(text, "wait", -1);
        end_with_brush(text, bn_add3(corner, (BnVec3){along, 4, 0}), 8, 4, "button");
    }
}

char *maze_text(const Maze *maze) {
    GString *text = g_string_new("{\n\"classname\" \"worldspawn\"\n\"_world\" \"solid\"\n}\n");
    begin(text, "info_player_start");
    end_at(text, middle_of(maze, 0));
    for (int i = 0; i < maze->n_rooms; i++) {
        begin(text, "func_room");
        end_with_brush(text, middle_of(maze, i), SIZE / 2.0, SIZE / 2.0, "air");
    }
    for (int i = 0; i < maze->n_ways; i++) write_way(text, maze, &maze->ways[i]);
    for (int i = 0; i < maze->n_events; i++) write_event(text, maze, i);
    return g_string_free(text, FALSE);
}

/* A ledge belongs to the room whose floor it continues. */
int maze_room_at(const Maze *maze, BnVec3 feet) {
    int nearest = -1;
    double least = INFINITY;
    for (int room = 0; room < maze->n_rooms; room++) {
        BnVec3 offset = bn_sub3(feet, middle_of(maze, room));
        if (fabs(offset.z) > 1 || bn_length3(offset) >= least) continue;
        least = bn_length3(offset);
        nearest = room;
    }
    return nearest;
}

/* The rooms from which a way can be entered. */
static unsigned mouths_of(const Maze *maze, const Way *way) {
    int a = way->rooms[0], b = way->rooms[1];
    return (unsigned)(maze->floors[a] >= maze->floors[b]) << a |
           (unsigned)(maze->floors[b] >= maze->floors[a]) << b;
}

static unsigned rooms_ahead(const Maze *maze, State state) {
    for (unsigned before = 0; before != state.rooms;) {
        before = state.rooms;
        for (const Way *way = maze->ways; way < maze->ways + maze->n_ways; way++) {
            bool is_open = way->event < 0 || (bool)(state.done >> way->event & 1) != way->shuts;
            if (is_open && state.rooms & mouths_of(maze, way))
                state.rooms |= 1U << way->rooms[0] | 1U << way->rooms[1];
        }
    }
    return state.rooms;
}

static bool holds_key(const Maze *maze, unsigned done, int metal) {
    int count = 0;
    for (int i = 0; i < maze->n_events; i++)
        if (done >> i & 1 && maze->events[i].metal == metal)
            count += (maze->events[i].kind == EVENT_KEY) - (maze->events[i].kind == EVENT_LOCK);
    return count;
}

State maze_step(const Maze *maze, State state, unsigned rooms, int event) {
    rooms &= rooms_ahead(maze, state);
    if (event < 0) return (State){state.done, rooms};
    const Event *own = &maze->events[event];
    bool has_key = holds_key(maze, state.done, own->metal);
    rooms &= own->kind == EVENT_LOCK ? mouths_of(maze, &maze->ways[own->place]) : 1U << own->place;
    /* A player who holds a key leaves another of its metal lying. */
    if (state.done >> event & 1 || (own->kind == EVENT_KEY && has_key) ||
        (own->kind == EVENT_LOCK && !has_key))
        rooms = 0;
    return (State){state.done | 1U << event, rooms};
}

typedef struct Search {
    const Maze *maze;
    GHashTable *wins; /* by the key of each state that has been met */
    int n_lost;
} Search;

/* Visits all that follows from a state in one room. Every step sets a bit, so there is no cycle. */
static bool visit(Search *search, unsigned done, int room) {
    if (done & 1) return true;
    void *key = GUINT_TO_POINTER(done * MAX_ROOMS + (unsigned)room), *known = NULL;
    if (g_hash_table_lookup_extended(search->wins, key, NULL, &known)) return known;
    const Maze *maze = search->maze;
    State state = {done, 1U << room};
    bool wins = false;
    for (int event = 0; event < maze->n_events; event++) {
        State next = maze_step(maze, state, ~0U, event);
        for (int to = 0; to < maze->n_rooms; to++)
            if (next.rooms >> to & 1) wins |= visit(search, next.done, to);
    }
    /* A drop leads to a lower room, so it makes no cycle either. */
    unsigned ahead = rooms_ahead(maze, state);
    for (int to = 0; to < maze->n_rooms; to++)
        if (ahead >> to & 1 && maze->floors[to] < maze->floors[room]) visit(search, done, to);
    search->n_lost += !wins;
    g_hash_table_insert(search->wins, key, GINT_TO_POINTER(wins));
    return wins;
}

bool maze_can_be_won(const Maze *maze, State state) {
    g_autoptr(GHashTable) wins = g_hash_table_new(NULL, NULL);
    for (int room = 0; room < maze->n_rooms; room++)
        if (state.rooms >> room & 1 && visit(&(Search){maze, wins, 0}, state.done, room))
            return true;
    return false;
}

double maze_share_lost(const Maze *maze) {
    g_autoptr(GHashTable) wins = g_hash_table_new(NULL, NULL);
    Search search = {maze, wins, 0};
    visit(&search, 0, 0);
    return (double)search.n_lost / g_hash_table_size(wins);
}
