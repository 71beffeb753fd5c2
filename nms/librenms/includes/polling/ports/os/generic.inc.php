<?php

// fabric-snmpd. To LibreNMS, a switch that it watches is a generic device.

if ($device['sysObjectID'] === '.1.3.6.1.4.1.8072.9999.9999.199.1.10.1') { // fabInfinibandSwitch
    require __DIR__ . '/linux.inc.php';
}
