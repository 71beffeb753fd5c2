<?php

// fabric-snmpd. Its sensors are states and counts, but LibreNMS has its own state/unix.inc.php, and deletes a sensor
// that is not declared by the end of its class. Airflow is the first class.

require_once base_path('includes/fabric-snmpd/Discovery.php');

$valid['sensor'] ??= [];
(new FabricSnmpd\Discovery($device))->run($valid['sensor']);
