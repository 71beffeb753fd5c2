<?php

// fabric-snmpd. LibreNMS stores a port's absent counters as 0, and at the next poll takes their whole totals for one
// period's traffic and errors, which fires its stock alerts. Without a stored value it computes no rate.

$ports = array_map(static function (array $port) use ($device): array {
    $is_fabric_port = $port['ifIndex'] >= 2 ** 30 || $device['os'] === 'generic';
    if ($is_fabric_port && empty($port['ifInOctets']) && empty($port['ifOutOctets'])) {
        $counters = preg_grep('/^if(In|Out)[A-Za-z]+$/', array_keys($port));

        return array_fill_keys($counters, null) + $port;
    }

    return $port;
}, $ports);
