<?php

// fabric-snmpd. LibreNMS stores an absent value as 0, which would graph the whole total as one burst when it is back;
// and it graphs the fall after a reboot as a negative rate. Both become a gap.

if (str_starts_with($sensor['sensor_type'], 'fabric_')) {
    $is_counter = $sensor['rrd_type'] === 'DERIVE';
    if (! is_numeric($sensor_value) || ($is_counter && $sensor_value < ($sensor['sensor_current'] ?? 0))) {
        $sensor['user_func'] = static fn (int|float $value): ?int => null;
    }
}
