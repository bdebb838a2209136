/* A random level of rooms on a grid, both as a Quake map and as an abstract game. The game uses
 * nothing of play/, and follows id's items.qc and doors.qc. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "geom/vec.h"

enum { MAX_ROOMS = 12, MAX_WAYS = 17, MAX_EVENTS = 26 };

typedef enum EventKind { EVENT_EXIT, EVENT_KEY, EVENT_BUTTON, EVENT_LOCK } EventKind;

typedef struct Event {
    EventKind kind;
    int place; /* a room, or a lock's way */
    int metal; /* of a key or a lock: 0 for silver, 1 for gold */
} Event;

typedef struct Way {
    int rooms[2]; /* if their floors differ, it is a drop */
    int event;    /* that moves its door, or -1 if it has none */
    bool shuts;   /* the door starts open */
} Way;

/* The player starts in room 0, and event 0 is the exit. */
typedef struct Maze {
    int columns, n_rooms, n_ways, n_events;
    int floors[MAX_ROOMS];
    Way ways[MAX_WAYS];
    Event events[MAX_EVENTS];
} Maze;

/* A bit for each event that has happened, and for each room that the player may be in. */
typedef struct State {
    unsigned done, rooms;
} State;

#define FIRST_STATE ((State){0, 1})

Maze random_maze(GRand *random, int columns, int rows);

/* Each event's entity has its number as the key "event". Free with g_free. */
char *maze_text(const Maze *maze);

int maze_room_at(const Maze *maze, BnVec3 feet);

/* Walks to one of `rooms`, and does `event` there unless it is -1. If that cannot be done, the
 * result has no rooms. */
State maze_step(const Maze *maze, State state, unsigned rooms, int event);

bool maze_can_be_won(const Maze *maze, State state);

/* Of the states that the player can get into, the share that cannot be won. */
double maze_share_lost(const Maze *maze);
