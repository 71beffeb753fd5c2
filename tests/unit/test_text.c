#include "unit.h"

#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/text.h"

TEST(a_counter_is_a_whole_number_that_fits_64_bits)
{
    static const char *const good[] = {"12", " 12\r\n", "012", "0xc", "12.0"};
    static const char *const bad[] = {"",      "-1",   "N/A", "18446744073709551616", "1.5", "12.000",
                                      "1,200", "12 x", "0x"};
    uint64_t value;
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        assert_true(text_to_u64(good[i], &value));
        assert_int_equal(value, 12);
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(text_to_u64(bad[i], &value));
}

TEST(a_rate_has_any_usual_spelling)
{
    static const char *const good[] = {"2.5G",        "2.5 Gbps",     "2500 mb/s",
                                       "2.5 Gb/sec ", "2500000 Kpps", "2.5GbE"};
    double rate;
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        assert_true(text_to_rate(good[i], 0, &rate));
        assert_int_equal(rate, 2500000000);
    }
    assert_false(text_to_rate("400", 0, &rate));
    assert_false(text_to_rate("-1 bps", 1, &rate));
    assert_false(text_to_rate("1 furlong", 1, &rate));
}

TEST(addresses_are_rewritten_as_the_kernel_spells_them)
{
    char address[PCI_ADDRESS_SIZE];
    uint8_t mac[6];
    assert_true(text_to_pci_address("C1:00.1", address));
    assert_string_equal(address, "0000:c1:00.1");
    assert_true(text_to_pci_address("10001:4A:1f.7", address));
    assert_string_equal(address, "10001:4a:1f.7");
    assert_false(text_to_pci_address("mlx5_core.sf.2", address));
    assert_true(text_to_mac("0490.812C.4F90", mac));
    assert_memory_equal(mac, "\x04\x90\x81\x2c\x4f\x90", 6);
    assert_false(text_to_mac("04:90:81:2c:4f", mac));
}

TEST(ticks_keep_their_grid_and_a_backoff_doubles_to_its_limit)
{
    assert_int_equal(clock_next_tick(100, 3000, 100), 3100);
    assert_int_equal(clock_next_tick(100, 3000, 7000), 9100);
    struct backoff backoff = {0};
    static const int64_t delays_s[] = {6, 12, 24, 48, 60, 60};
    for (size_t i = 0; i < COUNT_OF(delays_s); i++) {
        int64_t tick_ms = backoff.retry_ms;
        backoff_fail(&backoff, tick_ms, 3 * SECOND_MS, MINUTE_MS);
        assert_int_equal(backoff.retry_ms - tick_ms, delays_s[i] * SECOND_MS);
    }
}
