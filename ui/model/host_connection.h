/* The editor that has loaded the addon, with the function tables of its plugin interface. */
#pragma once

#include "host/addon.h"

typedef struct BnHostConnection {
    BnHost *host;
    const BnMapTable *map;
    const BnEditTable *edit;
    const BnEntityTable *entities;
    const BnToolTable *tools;
    const BnViewTable *view;
} BnHostConnection;

static inline bool bn_host_is_read_only(const BnHostConnection *connection) {
    return connection->edit->is_read_only(connection->host);
}
