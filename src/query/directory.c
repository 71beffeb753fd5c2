#include "fabric-snmpd/query/directory.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/hash.h"
#include "fabric-snmpd/util/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_KEYS_OF_AN_ENTRY = 9, TEXT_SIZE = NAME_LIST_LONGEST_NAME + 2 };
enum key_kind { KEY_TEXT, KEY_GUID, KEY_LID, KEY_NODE_STEM, KEY_DEVICE_STEM };

/* A long host list is looked up name by name, so the entries are hashed by all that names them. */
struct directory {
    struct directory_entry *entries;
    size_t count;
    struct key {
        uint64_t hash;
        uint32_t entry, next;
    } * keys; /* from 1 */
    uint32_t *buckets, key_count, bucket_count;
    struct name_set missing;
    bool has_match;
    bool lacks_cages;    /* the last name has asked for a cage of a switch whose cages are not known */
    const char *problem; /* with the last word */
};

/* "gpu17 mlx5_1" and "GPU17/mlx5_1" are the same. */
static uint64_t hash_name(const char *name, size_t length)
{
    char folded[TEXT_SIZE];
    length = MIN(length, sizeof folded);
    for (size_t i = 0; i < length; i++)
        folded[i] = (char)(name[i] == ' ' ? '/' : tolower((unsigned char)name[i]));
    return hash_bytes(KEY_TEXT, folded, length);
}

static uint64_t hash_number(enum key_kind kind, uint64_t number)
{
    return hash_bytes(kind, &number, sizeof number);
}

/* A stem is the letters with which a name starts, as the "gpu" and the "mlx" of "gpu17 mlx5_1". */
static uint64_t hash_stem(enum key_kind kind, const char *name)
{
    return hash_number(kind, hash_name(name, strcspn(name, "0123456789[*?/" NAME_BLANKS)));
}

static bool has_key(const struct directory *directory, uint64_t hash)
{
    uint32_t i = directory->buckets[hash % directory->bucket_count];
    while (i && directory->keys[i].hash != hash)
        i = directory->keys[i].next;
    return i;
}

static void add_key(struct directory *directory, size_t entry, uint64_t hash)
{
    uint32_t *bucket = &directory->buckets[hash % directory->bucket_count];
    directory->keys[++directory->key_count] = (struct key){hash, (uint32_t)entry, *bucket};
    *bucket = directory->key_count;
}

static void add_stem(struct directory *directory, size_t entry, enum key_kind kind, const char *name)
{
    uint64_t hash = hash_stem(kind, name);
    if (isalpha((unsigned char)*name) && !has_key(directory, hash))
        add_key(directory, entry, hash);
}

/* The length of a host's name without its domain; 0 if it has none. An IP address has none. */
static size_t length_before_domain(const char *name)
{
    size_t length = strcspn(name, ". /");
    return name[length] == '.' && !isdigit((unsigned char)*name) ? length : 0;
}

static void add_keys(struct directory *directory, size_t position)
{
    const struct directory_entry *entry = &directory->entries[position];
    add_key(directory, position, hash_name(entry->name, strlen(entry->name)));
    if (*entry->description)
        add_key(directory, position, hash_name(entry->description, strlen(entry->description)));
    /* A host is named without its device, and a director without its chip. */
    size_t first_word = strcspn(entry->name, entry->is_switch ? "/" : " ");
    if (entry->name[first_word])
        add_key(directory, position, hash_name(entry->name, first_word));
    if (!entry->is_switch && length_before_domain(entry->name))
        add_key(directory, position, hash_name(entry->name, length_before_domain(entry->name)));
    add_stem(directory, position, KEY_NODE_STEM, entry->name);
    if (!entry->is_switch && entry->name[first_word])
        add_stem(directory, position, KEY_DEVICE_STEM, entry->name + first_word + 1);
    if (entry->guid)
        add_key(directory, position, hash_number(KEY_GUID, entry->guid));
    if (entry->port_guid)
        add_key(directory, position, hash_number(KEY_GUID, entry->port_guid));
    if (entry->lid)
        add_key(directory, position, hash_number(KEY_LID, entry->lid));
}

/* These take the text that names ports, or NULL for the whole node. They return whether anything is named. */

static bool mark(struct directory *directory, struct directory_entry *entry, const char *ports)
{
    directory->lacks_cages |= ports && entry->is_switch && entry->panel == PANEL_UNKNOWN &&
                              !strncasecmp(ports, "cage", strlen("cage"));
    bool has_any = !ports;
    for (unsigned port = entry->is_switch ? 1 : entry->port; ports && port <= entry->port; port++) {
        if (panel_names_port(entry->panel, port, ports)) {
            entry->ports[port / 64] |= UINT64_C(1) << port % 64;
            has_any = true;
        }
    }
    entry->is_named |= !ports || (has_any && !entry->is_switch);
    return has_any;
}

static bool mark_by_key(struct directory *directory, uint64_t hash, const char *ports)
{
    bool has_any = false;
    for (uint32_t i = directory->buckets[hash % directory->bucket_count]; i; i = directory->keys[i].next)
        if (directory->keys[i].hash == hash)
            has_any |= mark(directory, &directory->entries[directory->keys[i].entry], ports);
    return has_any;
}

static bool mark_by_glob(struct directory *directory, const char *glob, const char *ports)
{
    bool has_any = false;
    for (struct directory_entry *entry = directory->entries; entry < directory->entries + directory->count;
         entry++) {
        char other[TEXT_SIZE], path[TEXT_SIZE];
        TEXT_COPY(other, entry->is_switch ? context_name_of(entry->guid).text : entry->name);
        TEXT_COPY(path, other);
        char *blank = strchr(other, ' ');
        if (blank) {
            path[blank - other] = '/';
            *blank = '\0';
        }
        /* So that "leaf*" followed by a slash and a number means no host's port. */
        if (ports && !entry->is_switch && !strpbrk(glob, " /"))
            continue;
        if (name_item_matches(glob, entry->name) || name_item_matches(glob, other) ||
            (blank && strchr(glob, '/') && name_item_matches(glob, path)) ||
            (!ports && name_item_matches(glob, entry->description)))
            has_any |= mark(directory, entry, ports);
    }
    return has_any;
}

static bool mark_node(struct directory *directory, const char *name, const char *ports)
{
    uint64_t number;
    const char *lid = strncasecmp(name, "lid", 3) ? name : name + 3 + strspn(name + 3, " :=-");
    return mark_by_key(directory, hash_name(name, strlen(name)), ports) ||
           (context_name_read_guid(name, &number) &&
            mark_by_key(directory, hash_number(KEY_GUID, number), ports)) ||
           (text_to_u64(lid, &number) && mark_by_key(directory, hash_number(KEY_LID, number), ports)) ||
           (strpbrk(name, "*?[") && mark_by_glob(directory, name, ports));
}

/* A name may have slashes and blanks of its own, so each is tried as the one before the ports. */
static bool mark_node_or_ports(struct directory *directory, const char *text)
{
    if (strlen(text) >= TEXT_SIZE)
        return *text && mark_by_glob(directory, text, NULL);
    bool has_any = mark_node(directory, text, NULL);
    for (const char *at = text; !has_any && *(at += name_item_length(at, "/ :")); at++) {
        char node[TEXT_SIZE];
        *(char *)mempcpy(node, text, (size_t)(at - text)) = '\0';
        has_any = mark_node(directory, node, at + 1 + strspn(at + 1, " "));
    }
    return has_any;
}

/* A host's name with a domain stands for one that has none, but not for one of another domain. */
static bool mark_without_domain(struct directory *directory, const char *name)
{
    size_t length = strpbrk(name, " /:") ? 0 : length_before_domain(name);
    uint64_t hash = hash_name(name, length);
    bool has_any = false;
    for (uint32_t i = directory->buckets[hash % directory->bucket_count]; i && length;
         i = directory->keys[i].next) {
        struct directory_entry *entry = &directory->entries[directory->keys[i].entry];
        if (directory->keys[i].hash == hash && !entry->is_switch && !length_before_domain(entry->name))
            has_any |= mark(directory, entry, NULL);
    }
    return has_any;
}

static void take_name(const char *name, void *context)
{
    struct directory *directory = context;
    directory->lacks_cages = false;
    if (mark_node_or_ports(directory, name) || mark_without_domain(directory, name))
        directory->has_match = true;
    else if (directory->lacks_cages)
        directory->problem = "the cages of that switch are not known; give the port's number";
    else
        name_set_add(&directory->missing, name, strlen(name));
}

static void take_item(struct directory *directory, const char *item)
{
    if (name_item_is_finite(item))
        name_item_expand(item, take_name, directory);
    else
        take_name(item, directory);
}

/* Whether a word of a list is a port or a device of the name before it. Were it a name of its own,
 * "leaf2 99" would name all of leaf2, and whatever has LID 99. */
static bool continues_a_name(const struct directory *directory, const char *word, size_t length)
{
    static const char *const prefixes[] = {"port", "cage", "(cage", "IB1/", "p", ""};
    if (has_key(directory, hash_name(word, length)) ||
        (has_key(directory, hash_stem(KEY_NODE_STEM, word)) && !memchr(word, '/', length)))
        return false;
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        size_t start = strlen(prefixes[i]);
        if (!strncasecmp(word, prefixes[i], start) &&
            start + strspn(word + start, "0123456789/[,-])") >= length)
            return true;
    }
    return has_key(directory, hash_stem(KEY_DEVICE_STEM, word));
}

static size_t length_to_comma(UNUSED const struct directory *directory, const char *list)
{
    return name_item_length(list, ",\n");
}

static size_t length_to_next_name(const struct directory *directory, const char *list)
{
    size_t length = name_item_length(list, NAME_BLANKS);
    for (;;) {
        const char *word = list + length + strspn(list + length, NAME_BLANKS);
        size_t word_length = name_item_length(word, NAME_BLANKS);
        if (!word_length || !continues_a_name(directory, word, word_length))
            return length;
        length = (size_t)(word - list) + word_length;
    }
}

static void for_each_item(struct directory *directory, const char *list,
                          size_t (*measure)(const struct directory *directory, const char *list),
                          void (*take)(struct directory *directory, const char *item))
{
    for (size_t length; *(list += strspn(list, "," NAME_BLANKS)); list += length) {
        length = measure(directory, list);
        char *item = allocated(strndup(list, length));
        text_trim(item);
        take(directory, item);
        free(item);
    }
}

/* A blank belongs to a name such as "rack 4 top" if that names anything, and else may separate two. */
static void take_item_or_list(struct directory *directory, const char *item)
{
    if (item[length_to_next_name(directory, item)] && mark_node_or_ports(directory, item))
        directory->has_match = true;
    else
        for_each_item(directory, item, length_to_next_name, take_item);
}

struct directory *directory_open(struct directory_entry *entries, size_t count)
{
    struct directory *directory = array_new(1, sizeof *directory);
    *directory = (struct directory){
        entries, count, array_new(MOST_KEYS_OF_AN_ENTRY * count + 1, sizeof(struct key)),
        array_new(2 * count + 1, sizeof(uint32_t)), .bucket_count = (uint32_t)(2 * count + 1)};
    for (size_t i = 0; i < count; i++)
        add_keys(directory, i);
    return directory;
}

void directory_close(struct directory *directory)
{
    free(directory->keys);
    free(directory->buckets);
    free(directory);
}

struct naming directory_mark(struct directory *directory, char *const *words, size_t word_count)
{
    struct naming naming = {0};
    directory->missing = (struct name_set){0};
    directory->has_match = !word_count;
    directory->problem = NULL;
    for (size_t i = 0; i < word_count && !naming.problem; i++) {
        /* A description may have commas and brackets. */
        if (mark_by_key(directory, hash_name(words[i], strlen(words[i])), NULL))
            directory->has_match = true;
        else if (!(directory->problem = name_list_check(words[i])))
            for_each_item(directory, words[i], length_to_comma, take_item_or_list);
        if (directory->problem)
            naming = (struct naming){.word = words[i], .problem = directory->problem};
    }
    naming.word = naming.word ?: directory->has_match ? NULL : words[0];
    naming.missing = directory->missing;
    return naming;
}
