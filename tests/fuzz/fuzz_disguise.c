/* Finding the identities in nicctl's output, in a description, in an event and in the memory. */
#include "fuzz.h"

#include "capture/disguise_daemon.h"
#include "capture/disguise_text.h"

#include "fabric-snmpd/link/far_end.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct aliases aliases = {0};
    char *text = strndup((const char *)data, size), alias[NODE_TEXT_SIZE];
    json_object *memory = json_tokener_parse(text);
    json_object_put(disguise_daemon_memory(&aliases, memory));
    json_object_put(memory);
    json_object_put(disguise_daemon_statement(&aliases, text));
    disguise_text_description(&aliases, text, alias, sizeof alias);
    require_printable(alias, sizeof alias - 1);
    size = strlen(text);
    disguise_text_learn(&aliases, text, size);
    disguise_text_all_addresses(&aliases, text, size);
    free(disguise_text_words(&aliases, text, &size));
    free(text);
    aliases_free(&aliases);
    return 0;
}
