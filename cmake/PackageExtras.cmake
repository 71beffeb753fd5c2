# CPack runs this on the staged files: it adds what each format's policy asks for beyond `cmake --install`.

set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")

function(compress file)
  execute_process(COMMAND gzip -9n "${file}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()

if(CPACK_GENERATOR STREQUAL "DEB")
  set(doc "${share}/doc/fabric-snmpd")
  string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
  configure_file("${CPACK_FABRIC_SOURCE_DIR}/packaging/deb/changelog.in" "${doc}/changelog" NO_SOURCE_PERMISSIONS)
  configure_file("${CPACK_FABRIC_SOURCE_DIR}/packaging/deb/copyright" "${doc}/copyright" COPYONLY
                 NO_SOURCE_PERMISSIONS)
  compress("${doc}/changelog")
  compress("${share}/man/man8/fabric-snmpd.8")
else()
  configure_file("${CPACK_FABRIC_SOURCE_DIR}/LICENSE" "${share}/licenses/fabric-snmpd/LICENSE" COPYONLY
                 NO_SOURCE_PERMISSIONS)
endif()
