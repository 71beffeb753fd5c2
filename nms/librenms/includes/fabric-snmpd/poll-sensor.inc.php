<?php

// LibreNMS has just polled $sensor, and got $sensor_value.

require_once base_path('includes/fabric-snmpd/Discovery.php');

if (FabricSnmpd\Discovery::isGap($sensor, $sensor_value)) {
    $sensor['user_func'] = static fn (int|float $value): ?int => null;
    $sensor['sensor_alert'] = 0; // or the gap is logged as under its limit
}
