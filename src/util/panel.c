#include "fabric-snmpd/util/panel.h"

#include "fabric-snmpd/util/name_list.h"
#include "fabric-snmpd/util/text.h"

#include <fnmatch.h>
#include <string.h>

/* As mlxlink computes them. Each has one port more, which leads to SHARP and has no cage. */
static const struct layout {
    uint16_t device_id;
    uint8_t cages, halvings; /* how often a cage's lanes are divided between two ports */
} layouts[PANEL_COUNT] = {
    [PANEL_QUANTUM] = {0xd2f0, 40, 0},
    [PANEL_QUANTUM_SPLIT] = {0xd2f0, 40, 1},
    [PANEL_QUANTUM_2] = {0xd2f2, 32, 1},
    [PANEL_QUANTUM_2_SPLIT] = {0xd2f2, 32, 2},
};

static unsigned count_outer_ports(enum panel panel)
{
    return (unsigned)layouts[panel].cages << layouts[panel].halvings;
}

enum panel panel_of(uint32_t device_id, unsigned port_count, const char *description)
{
    for (enum panel panel = PANEL_UNKNOWN + 1; panel < PANEL_COUNT; panel++)
        if (device_id == layouts[panel].device_id && port_count == count_outer_ports(panel) + 1)
            return fnmatch("*/[LS][0-9]*/U[0-9]*", description, 0) ? panel : PANEL_UNKNOWN;
    return PANEL_UNKNOWN;
}

/* Each port gets its names in each sweep, which is too often for printf. Returns the text's end. */
static char *write_number(char *text, unsigned number)
{
    for (unsigned power = number >= 100 ? 100 : number >= 10 ? 10 : 1; power; power /= 10)
        *text++ = (char)('0' + number / power % 10);
    *text = '\0';
    return text;
}

static bool has_cage(enum panel panel, unsigned port)
{
    return panel < PANEL_COUNT && port && port <= count_outer_ports(panel);
}

static char *write_cage(char *text, enum panel panel, unsigned port)
{
    text = write_number(text, ((port - 1) >> layouts[panel].halvings) + 1);
    for (unsigned bit = layouts[panel].halvings; bit-- > 0;)
        text = stpcpy(text, (port - 1) >> bit & 1 ? "/2" : "/1");
    return text;
}

struct port_name panel_interface_name(unsigned port)
{
    struct port_name name;
    write_number(stpcpy(name.text, "IB1/"), port);
    return name;
}

struct port_name panel_port_name(enum panel panel, unsigned port)
{
    struct port_name name;
    char *end = write_number(stpcpy(name.text, "port "), port);
    if (has_cage(panel, port))
        stpcpy(write_cage(stpcpy(end, " (cage "), panel, port), ")");
    return name;
}

/* The text after the word and its blanks, or NULL if it does not start with that. */
static const char *after_word(const char *text, const char *word)
{
    size_t length = strlen(word);
    return strncasecmp(text, word, length) ? NULL : text + length + strspn(text + length, " _-");
}

static bool names_cage(enum panel panel, unsigned port, const char *text, bool may_be_whole)
{
    struct port_name cage;
    if (!has_cage(panel, port))
        return false;
    write_cage(cage.text, panel, port);
    /* The start of a label names all the ports that share it. */
    for (char *slash = strchr(cage.text, '\0'); slash; slash = strrchr(cage.text, '/')) {
        *slash = '\0';
        if ((may_be_whole || strchr(cage.text, '/')) && name_item_matches(text, cage.text))
            return true;
    }
    return false;
}

bool panel_names_port(enum panel panel, unsigned port, const char *text)
{
    struct port_name number;
    write_number(number.text, port);
    if (after_word(text, "cage"))
        return names_cage(panel, port, after_word(text, "cage"), true);
    return name_item_matches(after_word(text, "port") ?: after_word(text, "p") ?: text, number.text) ||
           name_item_matches(text, panel_interface_name(port).text) ||
           !strcasecmp(text, panel_port_name(panel, port).text) ||
           (strchr(text, '/') && names_cage(panel, port, after_word(text, "port") ?: text, false));
}
