<?php

namespace FabricSnmpd;

use App\Models\Sensor;
use SnmpQuery;

/** Declares the sensors of a node that runs fabric-snmpd, or of a switch that it watches. Any other node costs one short walk. */
final class Discovery
{
    /** A sensor's type is this and a descriptor. The polling hook and the alert rules depend on it. */
    private const PREFIX = 'fabric_';

    private const ROOT = '.1.3.6.1.4.1.8072.9999.9999.199';

    private const OIDS = [
        'fabHealth' => self::ROOT . '.1.1.1',
        'fabPortCount' => self::ROOT . '.1.1.3',
        'fabHealthCause' => self::ROOT . '.1.1.6',
        'fabCollectorName' => self::ROOT . '.1.2.1.2',
        'fabCollectorState' => self::ROOT . '.1.2.1.3',
        'fabPortName' => self::ROOT . '.1.3.1.2',
        'fabPortHealth' => self::ROOT . '.1.3.1.3',
        'fabPortRecentLinkDowns' => self::ROOT . '.1.3.1.25',
        'fabPortErrors' => self::ROOT . '.1.3.1.31',
        'fabPortFarEnd' => self::ROOT . '.1.3.1.41',
        'fabPortFarKind' => self::ROOT . '.1.3.1.44',
        'fabPortAlertHealth' => self::ROOT . '.1.3.1.55',
        'fabPortLabel' => self::ROOT . '.1.3.1.56',
        'fabRoceCnpsSent' => self::ROOT . '.1.4.1.3',
        'fabRoceCnpsReceived' => self::ROOT . '.1.4.1.4',
        'fabRoceEcnMarkedPkts' => self::ROOT . '.1.4.1.5',
        'fabRoceOutOfSequence' => self::ROOT . '.1.4.1.7',
        'fabRoceAckTimeouts' => self::ROOT . '.1.4.1.10',
        'fabSubnetHealth' => self::ROOT . '.1.5.1.3',
        'fabInfinibandSwitch' => self::ROOT . '.1.10.1',
        'fabAdapterName' => self::ROOT . '.1.11.1.2',
        'fabAdapterTemperature' => self::ROOT . '.1.11.1.9',
        'fabAdapterTemperatureLimit' => self::ROOT . '.1.11.1.10',
        'fabModuleTemperature' => self::ROOT . '.1.16.1.11',
        'fabModuleTemperatureHighAlarm' => self::ROOT . '.1.16.1.13',
        'fabModuleTemperatureLowAlarm' => self::ROOT . '.1.16.1.14',
        'fabModuleTemperatureHighWarning' => self::ROOT . '.1.16.1.15',
        'fabModuleTemperatureLowWarning' => self::ROOT . '.1.16.1.16',
        'fabModuleRxPowerHighAlarm' => self::ROOT . '.1.16.1.21',
        'fabModuleRxPowerLowAlarm' => self::ROOT . '.1.16.1.22',
        'fabModuleRxPowerHighWarning' => self::ROOT . '.1.16.1.23',
        'fabModuleRxPowerLowWarning' => self::ROOT . '.1.16.1.24',
        'fabModuleTxPowerHighAlarm' => self::ROOT . '.1.16.1.25',
        'fabModuleTxPowerLowAlarm' => self::ROOT . '.1.16.1.26',
        'fabModuleTxPowerHighWarning' => self::ROOT . '.1.16.1.27',
        'fabModuleTxPowerLowWarning' => self::ROOT . '.1.16.1.28',
        'fabLightRxPower' => self::ROOT . '.1.17.1.3',
        'fabLightTxPower' => self::ROOT . '.1.17.1.4',
        'fabAmdPortFramesRxPripause' => self::ROOT . '.2.3.1.36',
        'fabAmdPortFramesTxPripause' => self::ROOT . '.2.3.1.62',
        'fabAmdPortFecUncorrectableWords' => self::ROOT . '.2.3.1.111',
        'portXmitWait' => self::ROOT . '.3.2.1.1.1.1.7',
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

    /** A module's sensors: the class, what follows the port's name, the divisor, and how its limits' names begin. */
    private const MEASURES = [
        'fabModuleTemperature' => ['temperature', 'module', 1000, 'fabModuleTemperature'],
        'fabLightRxPower' => ['dbm', 'received', 100, 'fabModuleRxPower'],
        'fabLightTxPower' => ['dbm', 'sent', 100, 'fabModuleTxPower'],
    ];
    private const LIMITS = [
        'sensor_limit' => 'HighAlarm',
        'sensor_limit_low' => 'LowAlarm',
        'sensor_limit_warn' => 'HighWarning',
        'sensor_limit_low_warn' => 'LowWarning',
    ];

    /** Where a temperature has no limits LibreNMS guesses close ones, and then alerts when a job starts. */
    private const NO_TEMPERATURE_LIMITS = ['sensor_limit' => 150, 'sensor_limit_low' => -50];

    /** In 0.01 dBm: 2 microwatts. A lane with no more light than this is spare, or its link is down. */
    private const DARK = -2699;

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
    /** Those of health. They have no severity of their own: the sensor of health beside them has it. */
    private const CAUSES = [
        0 => 'no data', 1 => 'none', 2 => 'vanished', 3 => 'linkDown', 4 => 'disabled', 5 => 'noSubnetManager',
        6 => 'lent', 7 => 'neverActive', 8 => 'spare', 9 => 'hostOff', 10 => 'starting', 11 => 'noFreshData',
        12 => 'counterFull', 20 => 'deadBondMember', 21 => 'slow', 22 => 'slowerThanPeers', 23 => 'narrow',
        24 => 'poorQuality', 25 => 'counterFilled', 26 => 'flapping', 27 => 'symbolErrors',
        28 => 'receiveErrors', 29 => 'crcErrors', 30 => 'postFecErrors', 31 => 'overruns',
        32 => 'integrityErrors', 33 => 'uncorrectableErrors', 34 => 'uncorrectableFec', 35 => 'pauseStorms',
        36 => 'linkRecoveries', 37 => 'moduleAlarm', 38 => 'slowPcie', 39 => 'overheating',
        40 => 'fatalPcieErrors', 41 => 'miscabled', 42 => 'settingsChanged', 60 => 'noActivePort',
        61 => 'driverlessCard', 62 => 'expectedPortMissing',
        63 => 'collectorFailing', 80 => 'deadSwitch', 81 => 'outOfReach', 82 => 'cannotWatch',
        83 => 'pastLimit', 84 => 'duplicateGuid', 85 => 'noCounters', 86 => 'failedFan', 87 => 'noMaster',
        88 => 'unreadLinks',
    ];
    private const STATES = [
        self::PREFIX . 'fabHealth' => self::HEALTH,
        self::PREFIX . 'fabPortHealth' => self::HEALTH,
        self::PREFIX . 'fabSubnetHealth' => self::HEALTH,
        self::PREFIX . 'fabCollectorState' => self::COLLECTOR,
    ];

    /** The group of a switch's sensors of health for hosts' links. The alert rules depend on it. */
    private const HOST_LINKS = 'Links to hosts';

    /** Of fabPortFarKind. */
    private const HOST = '1';

    private const FIRST_PORT_INDEX = 2 ** 30;

    /** @var array<string, array<string, mixed>> rows for LibreNMS's sensors table, by what it tells them apart by */
    private array $sensors = [];

    /** @param array<string, mixed> $device */
    public function __construct(private array $device)
    {
    }

    /** @param array<string, mixed> $device which LibreNMS knows only as a generic one */
    public static function isSwitch(array $device): bool
    {
        return $device['sysObjectID'] === self::OIDS['fabInfinibandSwitch'];
    }

    /**
     * Whether a polled value must leave a gap. LibreNMS would store an absent value as 0, draw a counter's fall in a
     * reboot as a negative rate, and alert on a dark lane.
     *
     * @param array<string, mixed> $sensor
     */
    public static function isGap(array $sensor, mixed $value): bool
    {
        return str_starts_with($sensor['sensor_type'], self::PREFIX) && (! is_numeric($value)
            || ($sensor['rrd_type'] === 'DERIVE' && $value < ($sensor['sensor_current'] ?? 0))
            || ($sensor['sensor_class'] === 'dbm' && $value <= self::DARK));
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
        foreach ($this->walk('fabHealthCause') as $value) {
            $this->add('fabHealthCause', '0', 0, $value, 'Fabric health cause', 'Fabric', ['sensor_class' => 'state']);
        }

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
                    $this->add($descriptor, "$instance", $index, $value, "$name $label", $name, ['rrd_type' => $rrdType]);
                }
            }
        }
        $this->findSwitchLinks($ports);
        $this->findAdapters($ports);
        $this->findModules($ports);

        // The first two collectors find the ports. The first two states are ok and noHardware.
        $areWorking = ! array_diff([$collectors[1] ?? '', $collectors[2] ?? ''], ['1', '2']);

        return $areWorking && $this->walk('fabPortCount') === [(string) count($ports)] ? $ports : null;
    }

    /**
     * Replaces the health of a switch's ports with that to alert on, so that a fault is reported once, and names it
     * as the panel does. Only a switch's ports have a label.
     *
     * @param array<int, string> $ports
     */
    private function findSwitchLinks(array $ports): void
    {
        $labels = array_intersect_key($this->walk('fabPortLabel'), $ports);
        if (! $labels) {
            return;
        }
        $farEnds = $this->walk('fabPortFarEnd');
        $farKinds = $this->walk('fabPortFarKind');
        foreach (array_intersect_key($this->walk('fabPortAlertHealth'), $labels) as $index => $value) {
            $description = $labels[$index] . (isset($farEnds[$index]) ? " to $farEnds[$index]" : '');
            $group = ($farKinds[$index] ?? null) === self::HOST ? self::HOST_LINKS : $ports[$index];
            $this->add('fabPortAlertHealth', "$index", $index, $value, "$description: health to alert on", $group,
                ['sensor_class' => 'state', 'sensor_type' => self::PREFIX . 'fabPortHealth']);
        }
    }

    /** @param array<int, string> $ports */
    private function findAdapters(array $ports): void
    {
        $names = $this->walk('fabAdapterName');
        $limits = $this->walk('fabAdapterTemperatureLimit');
        foreach (array_intersect_key($this->walk('fabAdapterTemperature'), $names) as $index => $value) {
            $name = $names[$index];
            $more = ['sensor_class' => 'temperature', 'sensor_divisor' => 1000, 'sensor_current' => $value / 1000]
                + (isset($limits[$index]) ? ['sensor_limit' => $limits[$index] / 1000] : [])
                + self::NO_TEMPERATURE_LIMITS
                // A switch's row is its own, and no port's.
                + ($name === ($ports[$index] ?? null) ? self::tieToPort($index) : []);
            $this->add('fabAdapterTemperature', "$index", $index, $value, "$name chip", $name, $more);
        }
    }

    /** @param array<int, string> $ports */
    private function findModules(array $ports): void
    {
        foreach (self::MEASURES as $descriptor => [$class, $label, $divisor, $limitPrefix]) {
            $values = $this->walk($descriptor);
            $limits = $values ? array_map(fn (string $end): array => $this->walk($limitPrefix . $end), self::LIMITS) : [];
            foreach ($values as $instance => $value) {
                [$index, $lane] = explode('.', "$instance") + [1 => null];
                if (! isset($ports[$index]) || ($class === 'dbm' && $value <= self::DARK)) {
                    continue;
                }
                $more = ['sensor_class' => $class, 'sensor_index' => "$instance", 'sensor_divisor' => $divisor,
                    'sensor_current' => $value / $divisor] + self::tieToPort((int) $index);
                foreach ($limits as $column => $byPort) {
                    $more += isset($byPort[$index]) ? [$column => $byPort[$index] / $divisor] : [];
                }
                $more += $class === 'temperature' ? self::NO_TEMPERATURE_LIMITS : [];
                $description = $ports[$index] . ($lane ? " lane $lane" : '') . " $label";
                $this->add($descriptor, "$instance", (int) $index, $value, $description, $ports[$index], $more);
            }
        }
    }

    /** @return array<string, mixed> */
    private static function tieToPort(int $ifIndex): array
    {
        return ['entPhysicalIndex' => $ifIndex, 'entPhysicalIndex_measured' => 'ports'];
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
                $this->sensors[self::identity($sensor->getAttributes())] ??= $sensor->getAttributes();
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

    /** @param array<string, mixed> $more other columns, or other values for these */
    private function add(
        string $descriptor,
        string $instance,
        int $index,
        string $value,
        string $description,
        string $group,
        array $more = [],
    ): void {
        $sensor = $more + [
            'sensor_class' => isset(self::STATES[self::PREFIX . $descriptor]) ? 'state' : 'count',
            'sensor_oid' => self::OIDS[$descriptor] . ".$instance",
            'sensor_type' => self::PREFIX . $descriptor,
            'sensor_index' => $index,
            'sensor_descr' => $description,
            'sensor_current' => $value,
            'group' => $group,
            'rrd_type' => 'GAUGE',
        ];
        $this->sensors[self::identity($sensor)] = $sensor;
    }

    /** @param array<string, mixed> $sensor */
    private static function identity(array $sensor): string
    {
        return "$sensor[sensor_type] $sensor[sensor_index]";
    }

    /**
     * @param array<string, mixed> $valid
     * @param array<string, mixed> $sensor
     */
    private function declareSensor(array &$valid, array $sensor): void
    {
        $type = $sensor['sensor_type'];
        $states = [];
        $known = $type === self::PREFIX . 'fabHealthCause'
            ? array_map(fn (string $name): array => [$name, self::OK], self::CAUSES) : self::STATES[$type] ?? [];
        foreach ($known as $value => [$name, $severity]) {
            $states[] = ['value' => $value, 'descr' => $name, 'generic' => $severity, 'graph' => 1];
        }
        if ($states) {
            create_state_index($type, $states);
        }
        discover_sensor(
            $valid,
            $sensor['sensor_class'],
            $this->device,
            $sensor['sensor_oid'],
            $sensor['sensor_index'],
            $type,
            $sensor['sensor_descr'],
            divisor: $sensor['sensor_divisor'] ?? 1,
            low_limit: $sensor['sensor_limit_low'] ?? null,
            low_warn_limit: $sensor['sensor_limit_low_warn'] ?? null,
            warn_limit: $sensor['sensor_limit_warn'] ?? null,
            high_limit: $sensor['sensor_limit'] ?? null,
            current: $sensor['sensor_current'],
            entPhysicalIndex: $sensor['entPhysicalIndex'] ?? null,
            entPhysicalIndex_measured: $sensor['entPhysicalIndex_measured'] ?? null,
            group: $sensor['group'],
            rrd_type: $sensor['rrd_type'],
        );
        // Newer versions link a sensor to its states by themselves.
        if ($states && function_exists('create_sensor_to_state_index')) {
            create_sensor_to_state_index($this->device, $type, $sensor['sensor_index']);
        }
    }
}
