/* The name map, the file of M_Keys and opensm's neighbors: each input is read as all three. */
#include "fuzz.h"

#include "fabric-snmpd/util/guid_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    for (enum guid_file_kind kind = GUID_FILE_NAMES; kind <= GUID_FILE_CABLES; kind++) {
        struct guid_file file = {.kind = kind};
        guid_file_parse(&file, memcpy(array_resize(NULL, size + 1, 1), data, size), size);
        require_printable(file.bad_lines, sizeof file.bad_lines - 1);
        for (const struct guid_entry *entry = file.entries; entry && entry < file.entries + file.count;
             entry++) {
            require(guid_file_find_port(&file, entry->guid, entry->port) == entry);
            if (kind == GUID_FILE_NAMES)
                require_printable(entry->name, 64);
        }
        for (size_t i = 0; kind == GUID_FILE_KEYS && i < size; i++)
            require(!file.text[i]);
        guid_file_free(&file);
    }
    return 0;
}
