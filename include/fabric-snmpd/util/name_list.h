/*
 * Globs and host lists, as in "mlx5_*", "gpu[08-41,50]" and "a,b". Letter case is ignored.
 *
 * Brackets hold numbers if they have a comma, or a range with an end of several digits. A number is padded
 * with zeros to the width of its range's first. Bare digits, as in [037], match as a number and as a class.
 */
#pragma once

#include "fabric-snmpd/util/base.h"

enum { NAME_LIST_MOST_NAMES = 1 << 20, NAME_LIST_LONGEST_NAME = 127 };

/* What is wrong with it, or NULL. */
const char *name_list_check(const char *list);

/* Blanks separate its items as commas do. A name that is "" or too long matches nothing. */
bool name_list_matches(const char *list, const char *name);

/* The same for one item, in which a blank is only a blank. */
bool name_item_matches(const char *item, const char *name);

/* The length of the list's first item: up to one of the separators that is outside brackets. */
size_t name_item_length(const char *list, const char *separators);

#define NAME_BLANKS " \t\r\n"

/* Whether the item matches only names that can be listed, since it has no wildcard. */
bool name_item_is_finite(const char *item);

/* Gives each name of a finite item that has been checked, in its order. */
void name_item_expand(const char *item, void (*take)(const char *name, void *context), void *context);

/* Names on the heap. All zeros is none. */
struct name_set {
    char **names;
    size_t count, capacity;
};

void name_set_add(struct name_set *set, const char *name, size_t length);
void name_set_free(struct name_set *set);

/* The set as one short host list, with each name once. The caller frees it. */
char *name_set_fold(struct name_set *set);
