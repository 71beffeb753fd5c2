<?php

namespace FabricSnmpd;

use App\Models\Sensor;
use SnmpQuery;

/** Declares the sensors of a node that runs fabric-snmpd, or of a switch that it watches. Any other node costs one short walk. */
final class Discovery
{
    /** A sensor's type is this and a descriptor. The polling hook and the alert rules depend on it. */
    private const PREFIX = 'fabric_';

    private const OIDS = [
        'fabHealth' => '.1.3.6.1.4.1.8072.9999.9999.199.1.1.1',
        'fabPortCount' => '.1.3.6.1.4.1.8072.9999.9999.199.1.1.3',
        'fabCollectorName' => '.1.3.6.1.4.1.8072.9999.9999.199.1.2.1.2',
        'fabCollectorState' => '.1.3.6.1.4.1.8072.9999.9999.199.1.2.1.3',
        'fabPortName' => '.1.3.6.1.4.1.8072.9999.9999.199.1.3.1.2',
        'fabPortHealth' => '.1.3.6.1.4.1.8072.9999.9999.199.1.3.1.3',
        'fabPortRecentLinkDowns' => '.1.3.6.1.4.1.8072.9999.9999.199.1.3.1.25',
        'fabPortErrors' => '.1.3.6.1.4.1.8072.9999.9999.199.1.3.1.31',
        'fabRoceCnpsSent' => '.1.3.6.1.4.1.8072.9999.9999.199.1.4.1.3',
        'fabRoceCnpsReceived' => '.1.3.6.1.4.1.8072.9999.9999.199.1.4.1.4',
        'fabRoceEcnMarkedPkts' => '.1.3.6.1.4.1.8072.9999.9999.199.1.4.1.5',
        'fabRoceOutOfSequence' => '.1.3.6.1.4.1.8072.9999.9999.199.1.4.1.7',
        'fabRoceAckTimeouts' => '.1.3.6.1.4.1.8072.9999.9999.199.1.4.1.10',
        'fabSubnetHealth' => '.1.3.6.1.4.1.8072.9999.9999.199.1.5.1.3',
        'fabAmdPortFramesRxPripause' => '.1.3.6.1.4.1.8072.9999.9999.199.2.3.1.36',
        'fabAmdPortFramesTxPripause' => '.1.3.6.1.4.1.8072.9999.9999.199.2.3.1.62',
        'fabAmdPortFecUncorrectableWords' => '.1.3.6.1.4.1.8072.9999.9999.199.2.3.1.111',
        'portXmitWait' => '.1.3.6.1.4.1.8072.9999.9999.199.3.2.1.1.1.1.7',
        'mellanoxIfVPISymbolErrorCounter' => '.1.3.6.1.4.1.33049.3.1.1.1.6',
    ];

    /** A port's count sensors: what follows its name, and the RRD type. */
    private const COUNTS = [
        'fabPortErrors' => ['errors', 'DERIVE'],
        'fabPortRecentLinkDowns' => ['link-downs in 10 minutes', 'GAUGE'],
        'mellanoxIfVPISymbolErrorCounter' => ['symbol errors', 'DERIVE'],
        'portXmitWait' => ['transmit wait', 'DERIVE'],
        'fabRoceCnpsSent' => ['CNPs sent', 'DERIVE'],
        'fabRoceCnpsReceived' => ['CNPs received', 'DERIVE'],
        'fabRoceEcnMarkedPkts' => ['ECN-marked packets', 'DERIVE'],
        'fabRoceOutOfSequence' => ['packets out of sequence', 'DERIVE'],
        'fabRoceAckTimeouts' => ['ACK timeouts', 'DERIVE'],
        'fabAmdPortFramesRxPripause' => ['PFC frames received', 'DERIVE'],
        'fabAmdPortFramesTxPripause' => ['PFC frames sent', 'DERIVE'],
        'fabAmdPortFecUncorrectableWords' => ['uncorrectable FEC words', 'DERIVE'],
    ];

    /** A switch, which has no collectors, gets fewer: a fabric has thousands of ports, and each sensor is a file. */
    private const SWITCH_COUNTS = ['fabPortErrors', 'portXmitWait'];

    /** LibreNMS's severities. */
    private const OK = 0, WARNING = 1, CRITICAL = 2, UNKNOWN = 3;

    /** The agent never gives the state 0: that is how LibreNMS stores a missing answer. */
    private const HEALTH = [
        0 => ['no data', self::UNKNOWN],
        1 => ['ok', self::OK],
        2 => ['unused', self::OK],
        3 => ['unknown', self::UNKNOWN],
        4 => ['degraded', self::WARNING],
        5 => ['down', self::CRITICAL],
        6 => ['missing', self::CRITICAL],
    ];
    private const COLLECTOR = [
        0 => ['no data', self::UNKNOWN],
        1 => ['ok', self::OK],
        2 => ['no hardware', self::OK],
        3 => ['failing', self::WARNING],
        4 => ['starting', self::UNKNOWN],
    ];
    private const STATES = [
        self::PREFIX . 'fabHealth' => self::HEALTH,
        self::PREFIX . 'fabPortHealth' => self::HEALTH,
        self::PREFIX . 'fabSubnetHealth' => self::HEALTH,
        self::PREFIX . 'fabCollectorState' => self::COLLECTOR,
    ];

    private const FIRST_PORT_INDEX = 2 ** 30;

    /** @var array<string, array<string, mixed>> rows for LibreNMS's sensors table, by OID */
    private array $sensors = [];

    /** @param array<string, mixed> $device */
    public function __construct(private array $device)
    {
    }

    /** @param array<string, mixed> $valid where older versions of LibreNMS note the sensors to keep */
    public function run(array &$valid): void
    {
        $this->keepKnownSensors($this->findSensors());
        foreach ($this->sensors as $sensor) {
            $this->declareSensor($valid, $sensor);
        }
    }

    /** @return array<int, string>|null the names of the node's ports by index, or null if some may be lacking */
    private function findSensors(): ?array
    {
        $health = $this->walk('fabHealth');
        if (! isset($health[0])) {
            return null;
        }
        $this->add('fabHealth', '0', 0, $health[0], 'Fabric health', 'Fabric');

        $collectors = $this->walk('fabCollectorState');
        foreach (array_intersect_key($this->walk('fabCollectorName'), $collectors) as $index => $name) {
            $this->add('fabCollectorState', "$index", $index, $collectors[$index], "Fabric $name collector", 'Fabric');
        }

        foreach ($this->walk('fabSubnetHealth') as $index => $value) {
            $this->add('fabSubnetHealth', "$index", $index, $value, "Fabric subnet $index health", 'Fabric');
        }

        $ports = $this->walk('fabPortName');
        $counts = $collectors ? self::COUNTS : array_intersect_key(self::COUNTS, array_flip(self::SWITCH_COUNTS));
        foreach (['fabPortHealth' => ['health', 'GAUGE']] + $counts as $descriptor => [$label, $rrdType]) {
            foreach ($this->walk($descriptor) as $instance => $value) {
                // The Omni-Path table's index is 1.PORT.1.NUMBER.
                $index = (int) (explode('.', "$instance")[1] ?? $instance);
                if (isset($ports[$index])) {
                    $name = $ports[$index];
                    $this->add($descriptor, "$instance", $index, $value, "$name $label", $name, $rrdType);
                }
            }
        }

        // The first two collectors find the ports. The first two states are ok and noHardware.
        $areWorking = ! array_diff([$collectors[1] ?? '', $collectors[2] ?? ''], ['1', '2']);

        return $areWorking && $this->walk('fabPortCount') === [(string) count($ports)] ? $ports : null;
    }

    /**
     * LibreNMS deletes a sensor that discovery does not declare, which would end the alert about a dead daemon.
     * So a sensor goes only when its port is known to be gone.
     *
     * @param array<int, string>|null $ports
     */
    private function keepKnownSensors(?array $ports): void
    {
        $known = Sensor::where('device_id', $this->device['device_id'])
            ->where('sensor_type', 'like', addcslashes(self::PREFIX, '_') . '%')->get();
        foreach ($known as $sensor) {
            $index = (int) $sensor->sensor_index;
            if ($ports === null || $index < self::FIRST_PORT_INDEX || isset($ports[$index])) {
                $this->sensors[$sensor->sensor_oid] ??= $sensor->getAttributes();
            }
        }
    }

    /** @return array<int|string, string> the values by instance */
    private function walk(string $descriptor): array
    {
        $column = self::OIDS[$descriptor];
        $values = [];
        foreach (SnmpQuery::numeric()->walk($column)->values() as $oid => $value) {
            if (str_starts_with("$oid", "$column.")) {
                $values[substr($oid, strlen("$column."))] = $value;
            }
        }

        return $values;
    }

    private function add(
        string $descriptor,
        string $instance,
        int $index,
        string $value,
        string $description,
        string $group,
        string $rrdType = 'GAUGE',
    ): void {
        $oid = self::OIDS[$descriptor] . ".$instance";
        $this->sensors[$oid] = [
            'sensor_oid' => $oid,
            'sensor_type' => self::PREFIX . $descriptor,
            'sensor_index' => $index,
            'sensor_descr' => $description,
            'sensor_current' => $value,
            'group' => $group,
            'rrd_type' => $rrdType,
        ];
    }

    /**
     * @param array<string, mixed> $valid
     * @param array<string, mixed> $sensor
     */
    private function declareSensor(array &$valid, array $sensor): void
    {
        $type = $sensor['sensor_type'];
        $states = [];
        foreach (self::STATES[$type] ?? [] as $value => [$name, $severity]) {
            $states[] = ['value' => $value, 'descr' => $name, 'generic' => $severity, 'graph' => 1];
        }
        if ($states) {
            create_state_index($type, $states);
        }
        discover_sensor(
            $valid,
            $states ? 'state' : 'count',
            $this->device,
            $sensor['sensor_oid'],
            $sensor['sensor_index'],
            $type,
            $sensor['sensor_descr'],
            current: $sensor['sensor_current'],
            group: $sensor['group'],
            rrd_type: $sensor['rrd_type'],
        );
        // Newer versions link a sensor to its states by themselves.
        if ($states && function_exists('create_sensor_to_state_index')) {
            create_sensor_to_state_index($this->device, $type, $sensor['sensor_index']);
        }
    }
}
