/* Makes the controls from the profile's schema, and binds each in both directions to its member of
 * BnProfile. */
#include "ui/widgets/profile_controls.h"

#include "plugin/report/wording.h"
#include "ui/widgets/common.h"

#define SLIDER_END 160.0 /* u; more can be typed */

typedef enum Part { SIZE, BODY, MOVEMENT } Part;

typedef struct Key {
    const char *name, *label, *help;
    double step; /* of a spin button */
    Part part;
} Key;

static const Key KEYS[] = {
    {"width", "Width", "Of the upright body", 1, SIZE},
    {"height", "Height", "Of the upright body", 1, SIZE},
    {"crouch_height", "Crouched height", "0 if it does not crouch", 1, BODY},
    {"crouch_cost", "Crouch cost", "What crawling multiplies cost by", 0.5, BODY},
    {"max_slope", "Steepest slope", "In degrees", 1, BODY},
    {"wade_share", "Wading depth", "As a share of its height", 0.05, BODY},
    {"wade_cost", "Wade cost", "What wading multiplies cost by", 0.5, BODY},
    {"swim", "Swims", "In water that is too deep to wade", 0, BODY},
    {"swim_cost", "Swim cost", "What swimming multiplies cost by", 0.5, BODY},
    {"shape", "Shape", "Square is an axis-aligned box, as in Quake", 0, MOVEMENT},
    {"step", "Step", "The highest riser that it walks up or down", 1, MOVEMENT},
    {"climb_out", "Climb out", "The highest bank above the water that it climbs", 1, MOVEMENT},
    {"drop", "Drop", "The longest fall", 8, MOVEMENT},
    {"jump_height", "Jump height", "The highest jump up", 1, MOVEMENT},
    {"jump_distance", "Jump distance", "The widest gap, from edge to edge", 8, MOVEMENT},
    {"ledge_reach", "Ledge reach", "How far above the top of a jump it gets on to a ledge", 1,
     MOVEMENT},
    {"ledge_margin", "Ledge margin", "The share of its half width kept from a drop", 0.1, MOVEMENT},
    {"speed", "Speed", "Running, in units a second", 10, MOVEMENT},
    {"prices", "Ways at a price", "What it may do in play, though that hurts or takes skill", 0,
     MOVEMENT},
    {"rocket_jump_height", "Rocket jump height", "The highest rocket jump up", 8, MOVEMENT},
    {"rocket_jump_distance", "Rocket jump distance", "The widest gap of a rocket jump", 8,
     MOVEMENT},
    {"links", "Uses", "The links that it takes", 0, MOVEMENT},
    {"passes_clip", "Passes clip for", "The kinds of clip that do not stop it", 0, MOVEMENT},
    {"counts_as", "Counts as", "What teleporters and jump pads take it for", 0, MOVEMENT},
    {"quick_routes", "Quick routes", "Found sooner, but may cost a little more", 0, MOVEMENT},
};

/* What the user reads for the values that are not plain words. */
static const char *label_of(const char *value) {
    static const char *const labels[][2] = {
        {"disc", "Round"},          {"box", "Square"},
        {"auto", "By its clip"},    {"player", "Player"},
        {"monster", "Monster"},     {"bot", "Bot"},
        {"removable", "Removable"}, {"teleport", "Teleporters"},
        {"lift", "Lifts"},          {"ladder", "Ladders"},
        {"push", "Jump pads"},      {"slime", "Slime"},
        {"lava", "Lava"},           {"rocket_jump", "Rocket jump"}};
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        if (g_str_equal(labels[i][0], value)) return labels[i][1];
    return value;
}

/* Binds a widget to a key of the profile. The widget owns it. */
typedef struct Control {
    BnViewState *view_state;
    const BnProperty *property;
    unsigned flag;            /* for a key that is a set of flags, this check button's bit */
    bool is_updating_widgets; /* set while the code changes the widget, so that it is not taken for
                                 an edit */
} Control;

static Control *control_of(gpointer widget) {
    return g_object_get_data(widget, "control");
}

static void *field_in(BnProfile *profile, const Control *control) {
    return (char *)profile + control->property->offset;
}

static void show_value(GtkWidget *widget) {
    Control *control = control_of(widget);
    const BnAgent *agent = bn_view_state_agent(control->view_state);
    if (!agent) return;
    BnProfile profile = agent->profile;
    const void *field = field_in(&profile, control);
    control->is_updating_widgets = true;
    switch (control->property->kind) {
    case BN_VALUE_SWITCH: g_object_set(widget, "active", *(const bool *)field, NULL); break;
    case BN_VALUE_CHOICE: g_object_set(widget, "selected", *(const int *)field, NULL); break;
    case BN_VALUE_FLAGS:
        g_object_set(widget, "active", (*(const unsigned *)field & control->flag) != 0, NULL);
        break;
    default:
        if (GTK_IS_RANGE(widget))
            gtk_range_set_value(GTK_RANGE(widget), *(const double *)field);
        else if (gtk_spin_button_get_value(GTK_SPIN_BUTTON(widget)) != *(const double *)field)
            gtk_spin_button_set_value(GTK_SPIN_BUTTON(widget), *(const double *)field);
    }
    control->is_updating_widgets = false;
}

static void on_edited(GtkWidget *widget) {
    const Control *control = control_of(widget);
    if (control->is_updating_widgets || !bn_view_state_agent(control->view_state)) return;
    BnProfile profile = bn_view_state_agent(control->view_state)->profile;
    void *field = field_in(&profile, control);
    switch (control->property->kind) {
    case BN_VALUE_SWITCH: *(bool *)field ^= true; break;
    case BN_VALUE_FLAGS: *(unsigned *)field ^= control->flag; break;
    case BN_VALUE_CHOICE:
        *(int *)field = (int)gtk_drop_down_get_selected(GTK_DROP_DOWN(widget));
        break;
    default:
        *(double *)field = GTK_IS_RANGE(widget)
                               ? gtk_range_get_value(GTK_RANGE(widget))
                               : gtk_spin_button_get_value(GTK_SPIN_BUTTON(widget));
    }
    bn_view_state_set_profile(control->view_state, profile);
}

static GtkWidget *bind(GtkWidget *widget, const char *signal, Control control, const char *name) {
    g_object_set_data_full(G_OBJECT(widget), "control", g_memdup2(&control, sizeof control),
                           g_free);
    bn_widget_set_accessible_name(widget, name);
    g_signal_connect(widget, signal, G_CALLBACK(on_edited), NULL);
    bn_signal_connect(control.view_state, "changed", show_value, widget);
    return widget;
}

/* Shows every digit, as the file does, so that merely leaving the field does not round the value.
 */
static gboolean format_number(GtkSpinButton *spin) {
    BnNumberText number = bn_exact_number_text(gtk_spin_button_get_value(spin));
    if (!g_str_equal(number.text, gtk_editable_get_text(GTK_EDITABLE(spin))))
        gtk_editable_set_text(GTK_EDITABLE(spin), number.text);
    return TRUE;
}

static int read_number(GtkSpinButton *spin, double *number) {
    if (!bn_parse_number(gtk_editable_get_text(GTK_EDITABLE(spin)), number))
        *number = gtk_spin_button_get_value(spin);
    return TRUE;
}

static GtkWidget *number_new(const BnProperty *property, double step) {
    GtkWidget *spin = gtk_spin_button_new_with_range(property->low, property->high, step);
    g_object_set(spin, "numeric", FALSE, "width-chars", 5, "max-width-chars", 5, NULL);
    g_signal_connect(spin, "output", G_CALLBACK(format_number), NULL);
    g_signal_connect(spin, "input", G_CALLBACK(read_number), NULL);
    return spin;
}

static GtkWidget *flags_new(Control control) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    for (unsigned bit = 0; control.property->choices[bit]; bit++) {
        const char *value = control.property->choices[bit], *name = label_of(value);
        GtkWidget *tick =
            g_object_new(GTK_TYPE_CHECK_BUTTON, "label", name, "tooltip-text", value, NULL);
        control.flag = 1U << bit;
        gtk_box_append(GTK_BOX(box), bind(tick, "toggled", control, name));
    }
    return box;
}

static GtkWidget *choices_new(const char *const *values) {
    GtkStringList *labels = gtk_string_list_new(NULL);
    for (; *values; values++) gtk_string_list_append(labels, label_of(*values));
    return gtk_drop_down_new(G_LIST_MODEL(labels), NULL);
}

static GtkWidget *control_new(const Key *key, Control control) {
    const BnProperty *property = control.property;
    switch (property->kind) {
    case BN_VALUE_SWITCH: return bind(gtk_check_button_new(), "toggled", control, key->label);
    case BN_VALUE_FLAGS: return flags_new(control);
    case BN_VALUE_CHOICE:
        return bind(choices_new(property->choices), "notify::selected", control, key->label);
    default: return bind(number_new(property, key->step), "value-changed", control, key->label);
    }
}

static GtkWidget *slider_new(const Key *key, Control control) {
    GtkWidget *slider = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 1, SLIDER_END, 1);
    gtk_range_set_round_digits(GTK_RANGE(slider), 0);
    g_autofree char *name = g_strconcat(key->label, " slider", NULL);
    return bind(slider, "value-changed", control, name);
}

void bn_profile_controls_attach(BnViewState *view_state, GtkGrid *body, GtkGrid *movement) {
    int body_rows = 0, movement_rows = 0;
    for (const Key *key = KEYS; key < KEYS + G_N_ELEMENTS(KEYS); key++) {
        GtkGrid *grid = key->part == MOVEMENT ? movement : body;
        int row = key->part == MOVEMENT ? movement_rows++ : body_rows++;
        Control control = {.view_state = view_state,
                           .property = bn_schema_find(&bn_profile_schema, key->name)};
        g_autofree char *help = g_strdup_printf("%s (%s)", key->help, key->name);
        GtkWidget *label = bn_wrapping_label_new(key->label, NULL);
        g_object_set(label, "hexpand", TRUE, "tooltip-text", help, "yalign",
                     control.property->kind == BN_VALUE_FLAGS ? 0.0 : 0.5, NULL);
        gtk_grid_attach(grid, label, 0, row, 1, 1);
        gtk_grid_attach(grid, control_new(key, control), 1, row, 1, 1);
        if (key->part == SIZE)
            gtk_grid_attach(grid, slider_new(key, control), 0, body_rows++, 2, 1);
    }
}
