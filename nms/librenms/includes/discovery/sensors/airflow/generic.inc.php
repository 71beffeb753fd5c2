<?php

// fabric-snmpd. To LibreNMS, a switch that it watches is a generic device.

require_once base_path('includes/fabric-snmpd/Discovery.php');

if (FabricSnmpd\Discovery::isSwitch($device)) {
    require __DIR__ . '/unix.inc.php';
}
