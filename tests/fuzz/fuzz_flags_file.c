/* The input is the service's flags file. A mistake must be on one of its lines. */
#include "fuzz.h"

#include "cli/flags_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = memcpy(allocated(calloc(size + 1, 1)), data, size);
    struct flags_file_fault fault = flags_file_check(text, size);
    require(!fault.mistake == !fault.line && fault.line <= size);
    free(text);
    return 0;
}
