/* Prints the fields that the addon shows in our own editor, by class, as JSON. */
#include <jansson.h>

#include "plugin/entities/fields.h"

static json_t *json_of(const BnKeyField *const *fields) {
    json_t *keys = json_object();
    for (; *fields; fields++) {
        const BnKeyField *field = *fields;
        json_t *choices = json_array();
        for (size_t i = 0; i < field->n_choices; i++)
            json_array_append_new(choices, json_string(field->choices[i].value));
        json_object_set_new(keys, field->key,
                            json_pack("{ss ss so}", "label", field->label, "help", field->help,
                                      "choices", choices));
    }
    return keys;
}

int main(void) {
    json_t *classes = json_pack("{so so}", "any brushes", json_of(bn_brush_fields), "any prop",
                                json_of(bn_prop_fields));
    for (const BnEntityType *type = bn_entity_types; type->classname; type++)
        json_object_set_new(classes, type->classname, json_of(type->fields));
    int status = json_dumpf(classes, stdout, 0);
    json_decref(classes);
    return status != 0;
}
