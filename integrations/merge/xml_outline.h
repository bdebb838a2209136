/* Locates the elements of an XML file, so that one can be edited without changing any other
 * byte. */
#pragma once

#include "map/io/error.h"

typedef struct BnXmlElement {
    const struct BnXmlElement *parent; /* NULL at the top */
    char *path;                        /* "project/build" */
    const char *name;                  /* the end of `path` */
    char **attribute_names, **attribute_values;
    size_t start, end; /* from its first "<" to just past its last ">" */
    size_t content;    /* just past its opening tag */
    size_t last_tag;   /* where its closing tag starts; `start` if it has none, as in <a/> */
} BnXmlElement;

/* BnXmlElement, in the order in which they start; at least one. NULL and `error` on failure. */
GPtrArray *bn_xml_outline(const GString *text, const char *path, GError **error);

int bn_xml_line(const GString *text, const BnXmlElement *element);

/* NULL if it has none of that name. */
const char *bn_xml_attribute(const BnXmlElement *element, const char *name);

/* Adds `markup` at the end of the element's content. Offsets past that place are then wrong. */
void bn_xml_append(GString *text, const BnXmlElement *element, const char *markup);
