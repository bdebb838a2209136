/* Compares documents. */
#pragma once

#include "map/document.h"

/* Fails the test unless all but its ids are as a whole parse of its text gives them. */
void assert_as_if_read_afresh(const BnMap *map);
