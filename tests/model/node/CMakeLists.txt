# The model stands in for the clocks, sysfs, the umad devices and ethtool.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_test_program(node_truth ${sources})
set_target_properties(node_truth PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
foreach(call clock_gettime clock_nanosleep nanosleep time state_write snapshot_write snapshot_refresh writev
        open read pread close readlink access lstat __lxstat scandir
        poll umad_device_open umad_register umad_unregister umad_close_port umad_send umad_recv
        socket ioctl ethtool_netlink_read_fec ethtool_netlink_read_module)
  target_link_options(node_truth PRIVATE LINKER:--wrap=${call})
endforeach()

add_test(NAME node_truth COMMAND node_truth 1 0.125)

# With one rule turned off, the model must find the mistake that the rule prevents.
function(add_failing_run limit days episode mistake)
  add_test(NAME node_truth_without_${limit} COMMAND node_truth 1 ${days} ${episode} --limit ${limit}=off)
  set_tests_properties(node_truth_without_${limit} PROPERTIES PASS_REGULAR_EXPRESSION "${mistake}")
endfunction()
add_failing_run(link-downs 0.012 flaps "MISSED flapping")
add_failing_run(symbol-errors 0.012 symbol-errors "MISSED symbol errors")
add_failing_run(link-recoveries 0.012 recoveries "MISSED link recoveries")
add_failing_run(post-fec-errors 0.012 errors-after-fec "MISSED errors after FEC")
add_failing_run(fatal-pcie-errors 0.012 fatal-pcie-error "MISSED fatal PCIe errors")
add_failing_run(pcie-percent 0.012 slow-pcie-uplink "MISSED slow PCIe link")
add_failing_run(heat-margin 0.012 hot-adapter "MISSED hot adapter")
add_failing_run(module-alarms 0.02 hot-module "MISSED module in alarm")
add_failing_run(like-ports 0.012 no-memory-slow-link "MISSED slow or narrow link")
add_failing_run(driverless-cards 0.012 no-memory-failed-probe "MISSED lost card")
add_failing_run(boot-wait 0.012 reboot "FALSE linkDown")
