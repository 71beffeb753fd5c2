<?php

require base_path('includes/fabric-snmpd/poll-sensor.inc.php');
