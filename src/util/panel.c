#include "fabric-snmpd/util/panel.h"

#include "fabric-snmpd/util/name_list.h"
#include "fabric-snmpd/util/text.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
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

static bool has_bit(const uint64_t ports[4], unsigned port)
{
    return port <= UINT8_MAX && ports[port / 64] >> port % 64 & 1;
}

struct port_names panel_list_ports(enum panel panel, const uint64_t ports[4])
{
    struct port_names names = {"ports"};
    unsigned count = 0, last = 0;
    for (unsigned port = 1; port <= UINT8_MAX; port++) {
        if (!has_bit(ports, port))
            continue;
        if (!has_bit(ports, port - 1))
            TEXT_APPEND(names.text, "%s%u", count ? "," : " ", port);
        else if (!has_bit(ports, port + 1))
            TEXT_APPEND(names.text, "-%u", port);
        count++;
        last = port;
    }
    if (count == 1)
        TEXT_COPY(names.text, panel_port_name(panel, last).text);
    else if (strlen(names.text) == sizeof names.text - 1)
        TEXT_FORMAT(names.text, "%u ports", count);
    return names;
}

/* The text after the word and its blanks, or NULL if it does not start with that. */
static const char *after_word(const char *text, const char *word)
{
    size_t length = strlen(word);
    return strncasecmp(text, word, length) ? NULL : text + length + strspn(text + length, " _-");
}

enum { MOST_PARTS = 4 };

/* Reads numbers with slashes between them. Returns their count, or 0 if there is more to the text. A
 * spreadsheet may have added ".0", and we ourselves a label in brackets. */
static size_t read_parts(const char *text, unsigned long parts[MOST_PARTS])
{
    size_t count = 0;
    char *end = NULL;
    for (; count < MOST_PARTS && isdigit((unsigned char)*text); text = end + 1) {
        parts[count++] = strtoul(text, &end, 10);
        if (*end != '/')
            break;
    }
    if (end && (*end == '.' || *end == ',') && end[1] == '0')
        end += 1 + strspn(end + 1, "0");
    return end && (!*end || (text_starts_with(end, " (cage ") && !strstr(end, ") "))) ? count : 0;
}

unsigned panel_read_port(enum panel panel, const char *text)
{
    unsigned long parts[MOST_PARTS];
    const char *cage = after_word(text, "cage");
    size_t count = read_parts(cage ?: after_word(text, "IB1/") ?: after_word(text, "port") ?: after_word(text, "p") ?: text, parts);
    if (count == 1 && !cage)
        return parts[0] <= UINT8_MAX ? (unsigned)parts[0] : 0;
    if (!count || !has_cage(panel, 1))
        return 0;
    /* NVIDIA's own names have the chip first, which is 1. */
    size_t first = !cage && count == layouts[panel].halvings + 2U && count > 2 && parts[0] == 1;
    if (count - first != layouts[panel].halvings + 1U || !parts[first] || parts[first] > layouts[panel].cages)
        return 0;
    unsigned long place = parts[first] - 1;
    for (size_t i = first + 1; i < count; i++) {
        if (parts[i] != 1 && parts[i] != 2)
            return 0;
        place = 2 * place + parts[i] - 1;
    }
    return (unsigned)place + 1;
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
           panel_read_port(panel, text) == port ||
           (strchr(text, '/') && names_cage(panel, port, after_word(text, "port") ?: text, false));
}
