#include "unit.h"

#include "cli/flag_values.h"

/* -1 if it is refused. */
static int64_t boot_wait(const char *text)
{
    struct thresholds thresholds = {0};
    return flag_threshold(text, &thresholds) ? -1 : (int64_t)thresholds.of[THRESHOLD_BOOT_WAIT].value;
}

TEST(a_limit_that_is_a_time_takes_a_unit)
{
    assert_int_equal(boot_wait("boot-wait=300"), 300);
    assert_int_equal(boot_wait("boot-wait=5m"), 300);
    assert_int_equal(boot_wait("Boot_Wait = 5 Minutes "), 300);
    assert_int_equal(boot_wait("boot-wait=1.5h"), 5400);
    assert_int_equal(boot_wait("boot-wait=1d"), 86400);
    assert_int_equal(boot_wait("boot-wait=0s"), 0);
    assert_null(flag_threshold("sm-wait=2min", &(struct thresholds){0}));
}

TEST(a_time_that_is_too_long_or_no_time_is_refused)
{
    const char *const texts[] = {"boot-wait=86401s",  "boot-wait=1e99h", "boot-wait=-5m", "boot-wait=m",
                                 "boot-wait=5 m min", "boot-wait=5x",    "outages=5m"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_int_equal(boot_wait(texts[i]), -1);
}
