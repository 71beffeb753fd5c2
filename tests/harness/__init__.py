"""Runs the real snmpd and the daemon, and reads them with the real SNMP tools."""
