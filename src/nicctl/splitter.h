/*
 * Finds the JSON document in nicctl's output as it streams in, and hands each element of a "queue_pair" list
 * to json-c by itself, so that the QPs are never all in memory as a tree. It tracks only strings and depth;
 * json-c does the parsing. Every number becomes a string on the way, because json-c silently turns one past
 * 2^64-1 into 2^64-1.
 */
#pragma once

#include "json_template.h"

#include "fabric-snmpd/util/log.h"

#include <json.h>

#define MIB_BYTES (UINT64_C(1) << 20)

enum { SPLITTER_MAX_DEPTH = 32, SPLITTER_MAX_ELEMENT = 64 * 1024 };

/*
 * Takes one element, which is only lent. In the document, its list is replaced by [batch]; the lists are
 * numbered from 0. Returns NULL, or the reason to refuse the whole output.
 */
typedef const char *splitter_taker(void *context, json_object *element, uint32_t batch);

struct splitter_text {
    char *bytes;
    size_t size, capacity;
};

struct splitter {
    /* Set by the caller, with the rest zero. Without a taker, no list is split. */
    splitter_taker *take;
    void *context;

    /* Results. */
    json_object *document; /* the first complete object with a "nic" key */
    bool is_refused;
    char error[MESSAGE_SIZE / 2];
    char chatter[16 * MESSAGE_SIZE]; /* the start of what came before the document */

    /* Private. */
    json_tokener *tokener;
    struct json_template template;
    struct splitter_text outer, element;
    uint64_t offset, element_offset;
    size_t depth, list_depth, containers, values, chatter_size;
    uint32_t batches;
    bool in_string, is_escaped, in_number;
};

/* Returns false once the output is refused. */
bool splitter_feed(struct splitter *splitter, const char *bytes, size_t size);

/* Call at the end of the output. If there is no document, `error` then says why. */
void splitter_end(struct splitter *splitter);

/* Frees everything, the document too. */
void splitter_free(struct splitter *splitter);
