/* Host lists and globs: the input is a command's word. Each name that it expands to must match it. */
#include "fuzz.h"

#include "fabric-snmpd/query/directory.h"

static void check_name(const char *name, void *item)
{
    require(!*name || strlen(name) > NAME_LIST_LONGEST_NAME || name_item_matches(item, name));
}

/* A list may stand for a million names, which would leave time for few inputs. */
static bool is_short(const char *word)
{
    size_t digits = 0;
    for (const char *at = word; *at; at++)
        digits += *at >= '0' && *at <= '9';
    return digits <= 6;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *word = allocated(strndup((const char *)data, size));
    struct directory_entry entries[] = {
        {"leaf1", "MF0;leaf1:MQM9700/U1", 1, .lid = 5, .port = 9, true, PANEL_QUANTUM_2_SPLIT},
        {"gpu10 mlx5_0", "", 2, .port = 1}};
    bool is_good = !name_list_check(word);
    name_list_matches(word, "gpu10");
    if (is_short(word)) {
        struct directory *directory = directory_open(entries, COUNT_OF(entries));
        struct naming naming = directory_mark(directory, &word, 1);
        directory_close(directory);
        free(name_set_fold(&naming.missing));
        name_set_free(&naming.missing);
    }
    word[name_item_length(word, "," NAME_BLANKS)] = '\0';
    if (is_good && is_short(word) && name_item_is_finite(word))
        name_item_expand(word, check_name, word);
    free(word);
    return 0;
}
