/* Text from devices, nicctl and flags: making it safe, and reading numbers from it. */
#pragma once

#include "fabric-snmpd/util/base.h"

#include <stdarg.h>

/* Like snprintf, but the result is one line of printable ASCII: any other byte becomes '?'. */
void text_format(char *buffer, size_t size, const char *format, ...) PRINTF_LIKE(3);
void text_vformat(char *buffer, size_t size, const char *format, va_list arguments)
    __attribute__((format(printf, 3, 0)));
void text_copy(char *buffer, size_t size, const char *text);
void text_append(char *buffer, size_t size, const char *format, ...) PRINTF_LIKE(3);
#define TEXT_FORMAT(array, ...) text_format(array, sizeof(array), __VA_ARGS__)
#define TEXT_COPY(array, text) text_copy(array, sizeof(array), text)
#define TEXT_APPEND(array, ...) text_append(array, sizeof(array), __VA_ARGS__)

/* Copies a field of fixed width, without its padding: blanks, and whatever follows a byte of 0 or 255. */
void text_copy_field(char *buffer, size_t size, const uint8_t *field, size_t width);

/* Removes white space from both ends, in place. */
void text_trim(char *text);

bool text_starts_with(const char *text, const char *prefix);

/* Whether the first `length` characters of the text are one of the words, in any letter case. */
bool text_is_one_of(const char *text, size_t length, const char *const *words, size_t count);

/* Reads a whole number from 0 to 2^64-1, decimal or 0x hexadecimal. False for anything else. */
bool text_to_u64(const char *text, uint64_t *value);

/* Reads a decimal number that is not negative. Returns the text after it and any blanks, or NULL. */
const char *text_to_decimal(const char *text, double *value);

/* Reads a number with a unit, such as "90s", "5 min" or "1.5h". Returns the text after it and any blanks, or
 * NULL. */
const char *text_to_duration(const char *text, double *ms);

/*
 * Reads a rate such as "3.83 Mpps", "400G" or "100 Gb/s" as a count per second. A bare number is
 * multiplied by `bare_scale`; where that is 0, the only bare number accepted is 0.
 */
bool text_to_rate(const char *text, double bare_scale, double *per_second);

/* Reads "04:90:81:2c:4f:90", with colons, dashes, dots or nothing between the digits. */
bool text_to_mac(const char *text, uint8_t mac[6]);

/* Reads a GUID or a key: "0x2c903", or all 16 digits, with or without colons. Returns the text after it, or
 * NULL.
 */
const char *text_to_guid(const char *text, uint64_t *guid);

enum { PCI_ADDRESS_SIZE = 20 };

/* Rewrites a PCI address as the kernel spells it ("0000:4a:00.0"). False if the text is not one. */
bool text_to_pci_address(const char *text, char address[PCI_ADDRESS_SIZE]);
