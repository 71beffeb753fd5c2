# `cpack -G DEB` and `cpack -G RPM`. A package installs under /usr, whatever prefix the build was given.

set(CPACK_GENERATOR DEB RPM)
set(CPACK_PACKAGE_CONTACT "The fabric-snmpd project <maintainers@fabric-snmpd.invalid>"
    CACHE STRING "The packages' maintainer")
set(CPACK_PACKAGE_VENDOR "The fabric-snmpd project")
set(CPACK_PACKAGE_DESCRIPTION
    "Serves the counters and health of a node's fabric ports through its own snmpd,
over AgentX: as rows of IF-MIB, in the vendors' MIBs and in its own. Files for
Zabbix, LibreNMS and Prometheus are included.")
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_PACKAGE_RELOCATABLE OFF)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/PackageExtras.cmake)
set(CPACK_FABRIC_SOURCE_DIR ${PROJECT_SOURCE_DIR})

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION net)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The tools do not see the libraries that the program loads on demand.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "snmpd, libsnmp${NETSNMP_ABI}, libsystemd0")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS snmp)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "rdma-core, snmp-mibs-downloader")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
foreach(file conffiles postinst prerm postrm)
  list(APPEND CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/packaging/deb/${file})
endforeach()

set(CPACK_RPM_FILE_NAME RPM-DEFAULT)
set(CPACK_RPM_PACKAGE_RELEASE_DIST ON)
set(CPACK_RPM_PACKAGE_LICENSE Apache-2.0)
set(CPACK_RPM_PACKAGE_GROUP "System Environment/Daemons")
set(CPACK_RPM_PACKAGE_DESCRIPTION "${CPACK_PACKAGE_DESCRIPTION}")
set(CPACK_RPM_PACKAGE_REQUIRES "net-snmp, tar, gzip")
foreach(soname ${NETSNMP_SONAME} ${NETSNMP_AGENT_SONAME} libsystemd.so.0)
  if(CMAKE_SIZEOF_VOID_P EQUAL 8)
    string(APPEND soname "()(64bit)")
  endif()
  string(APPEND CPACK_RPM_PACKAGE_REQUIRES ", ${soname}")
endforeach()
set(CPACK_RPM_SPEC_MORE_DEFINE "%define _build_id_links none")
set(CPACK_RPM_POST_INSTALL_SCRIPT_FILE ${PROJECT_SOURCE_DIR}/packaging/rpm/post)
set(CPACK_RPM_PRE_UNINSTALL_SCRIPT_FILE ${PROJECT_SOURCE_DIR}/packaging/rpm/preun)
set(CPACK_RPM_POST_UNINSTALL_SCRIPT_FILE ${PROJECT_SOURCE_DIR}/packaging/rpm/postun)
set(CPACK_RPM_USER_FILELIST "%config(noreplace) /etc/default/fabric-snmpd"
                            "%license /usr/share/licenses/fabric-snmpd/LICENSE")
# Other packages own these folders.
set(CPACK_RPM_EXCLUDE_FROM_AUTO_FILELIST_ADDITION
    /etc/default /usr/bin /usr/sbin /usr/lib/systemd /usr/lib/systemd/system /usr/share/man /usr/share/man/man8
    /usr/share/snmp /usr/share/snmp/mibs /usr/share/licenses
    /usr/share/bash-completion /usr/share/bash-completion/completions)

include(CPack)
