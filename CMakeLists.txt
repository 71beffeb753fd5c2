cmake_minimum_required(VERSION 3.20)
project(fabric-snmpd VERSION 0.2.0 LANGUAGES C
        DESCRIPTION "SNMP subagent for InfiniBand, Omni-Path, RoCE and AMD AI NIC counters")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()
option(FABRIC_TESTS "Build the unit tests and the simulators' helpers" OFF)
option(FABRIC_WERROR "Treat warnings as errors" OFF)
set(FABRIC_SANITIZE "" CACHE STRING "Value for -fsanitize=, such as address,undefined")

set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
include(CheckPIESupported)
check_pie_supported()

# No _FILE_OFFSET_BITS: ibsim's preloaded library does not see open64.
add_compile_definitions(_GNU_SOURCE FABRIC_SNMPD_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes
                    -fstack-protector-strong -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
add_link_options(LINKER:-z,relro LINKER:-z,now LINKER:--as-needed)
if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_C_COMPILER_VERSION VERSION_LESS 9)
  # It takes a designator that follows plain initializers for a missing one.
  add_compile_options(-Wno-missing-field-initializers)
endif()
if(FABRIC_WERROR)
  add_compile_options(-Werror)
endif()
if(FABRIC_SANITIZE)
  add_compile_options(-fsanitize=${FABRIC_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${FABRIC_SANITIZE})
elseif(NOT CMAKE_BUILD_TYPE STREQUAL "Debug" AND NOT CMAKE_C_FLAGS MATCHES "_FORTIFY_SOURCE")
  add_compile_options(-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(JSON REQUIRED IMPORTED_TARGET json-c>=0.13)
pkg_check_modules(MAD REQUIRED IMPORTED_TARGET libibumad libibmad)
pkg_check_modules(SYSTEM REQUIRED IMPORTED_TARGET libsystemd libcap)
pkg_check_modules(MNL REQUIRED IMPORTED_TARGET libmnl)
# Not through pkg-config, which adds snmpd's own MIB modules and all that they link.
find_library(NETSNMP_AGENT netsnmpagent REQUIRED)
find_library(NETSNMP netsnmp REQUIRED)

# One library for each folder of src/, so that dependencies run one way.
function(add_folder name)
  file(GLOB sources CONFIGURE_DEPENDS src/${name}/*.c)
  add_library(fabric_${name} STATIC ${sources})
  target_include_directories(fabric_${name} PUBLIC include)
  target_link_libraries(fabric_${name} PUBLIC ${ARGN})
endfunction()

add_folder(util)
add_folder(store fabric_util PkgConfig::JSON)
add_folder(mib fabric_store)
add_folder(query fabric_mib)
add_folder(link fabric_mib m)
add_folder(mad fabric_link PkgConfig::MAD)
add_folder(device fabric_mad PkgConfig::MNL)
add_folder(ports fabric_device)
add_folder(modules fabric_device)
add_folder(subnet fabric_modules)
add_folder(nicctl fabric_link)
add_folder(snmp fabric_query ${NETSNMP_AGENT} ${NETSNMP})
add_folder(daemon fabric_snmp fabric_ports fabric_subnet fabric_nicctl PkgConfig::SYSTEM)
add_folder(capture fabric_daemon)
add_folder(cli fabric_capture)

add_executable(fabric-snmpd src/main.c)
target_link_libraries(fabric-snmpd PRIVATE fabric_cli)

include(cmake/Install.cmake)
include(cmake/Package.cmake)

if(FABRIC_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
