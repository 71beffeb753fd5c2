# What `cmake --install` puts where.

include(GNUInstallDirs)
# Not under CMAKE_INSTALL_LIBDIR: systemd reads neither lib64 nor a multiarch folder.
set(FABRIC_UNIT_DIR lib/systemd/system CACHE STRING "Where the systemd unit goes")
set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(data ${CMAKE_INSTALL_DATADIR}/fabric-snmpd)

install(TARGETS fabric-snmpd DESTINATION ${CMAKE_INSTALL_SBINDIR})

# `status` is for any user, and sbin is not on their PATH. Where the two folders are one, it is there already.
if(NOT CMAKE_INSTALL_FULL_BINDIR STREQUAL CMAKE_INSTALL_FULL_SBINDIR AND NOT IS_SYMLINK /usr/sbin)
  file(RELATIVE_PATH bin_to_sbin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_SBINDIR})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/link)
  file(CREATE_LINK ${bin_to_sbin}/fabric-snmpd ${PROJECT_BINARY_DIR}/link/fabric-snmpd SYMBOLIC)
  install(FILES ${PROJECT_BINARY_DIR}/link/fabric-snmpd DESTINATION ${CMAKE_INSTALL_BINDIR})
endif()

# doctor names the data folder from its own path, which stays right under `--prefix` and in a package.
file(RELATIVE_PATH sbin_to_data ${CMAKE_INSTALL_FULL_SBINDIR} ${CMAKE_INSTALL_FULL_DATADIR})
target_compile_definitions(fabric_cli PRIVATE FABRIC_DATA_FROM_SBIN="${sbin_to_data}")

# net-snmp searches snmp/mibs unasked, so only the modules whose names are ours alone go there.
file(GLOB own_mibs CONFIGURE_DEPENDS mibs/FABRIC-*.txt)
file(GLOB stand_ins CONFIGURE_DEPENDS mibs/ICS-*.txt)
install(FILES ${own_mibs} DESTINATION ${CMAKE_INSTALL_DATADIR}/snmp/mibs)
install(DIRECTORY mibs DESTINATION ${data} PATTERN ICS-* EXCLUDE)
install(FILES ${stand_ins} DESTINATION ${data}/mibs/stand-ins)

install(DIRECTORY nms DESTINATION ${data} PATTERN __pycache__ EXCLUDE)
install(FILES packaging/snmpd.conf packaging/fabric-snmpd.nhc systemd/without-nicctl.conf
        DESTINATION ${data}/examples)
install(PROGRAMS packaging/slurm-health-check DESTINATION ${data}/examples)
install(FILES packaging/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME fabric-snmpd)
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

configure_file(cmake/InstallWithPaths.cmake.in InstallWithPaths.cmake @ONLY)
install(SCRIPT ${PROJECT_BINARY_DIR}/InstallWithPaths.cmake)
