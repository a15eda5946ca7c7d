# `cmake --install` and the tarball take the components `server` and `client`. Each Debian package
# takes one of them, with the files of NAME_deb that suit only a package.
include(GNUInstallDirs)

set(CPACK_PACKAGE_CONTACT "The Tutti contributors <packages@tutti.invalid>"
  CACHE STRING "The packages' Maintainer field")

# Installs the standard output of a command, compressed. It runs at installation, and first removes
# its last output, which may be root's.
function(install_compressed component file)
  list(JOIN ARGN "]] [[" command)
  cmake_path(GET file FILENAME name)
  cmake_path(GET file PARENT_PATH folder)
  set(made ${PROJECT_BINARY_DIR}/generated/${component}-${name}.gz)
  set(when COMPONENT ${component})
  if(component MATCHES "_deb$")
    list(APPEND when EXCLUDE_FROM_ALL)
  endif()
  install(CODE "file(REMOVE [[${made}]])
    execute_process(COMMAND [[${command}]] COMMAND gzip -9n
      OUTPUT_FILE [[${made}]] COMMAND_ERROR_IS_FATAL ANY)" ${when})
  install(FILES ${made} DESTINATION ${folder} RENAME ${name}.gz ${when})
endfunction()

function(install_program component program section pages)
  install(TARGETS ${program} COMPONENT ${component})
  install_compressed(${component} ${CMAKE_INSTALL_MANDIR}/man${section}/${program}.${section}
    ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/write-page $<TARGET_FILE:${program}>
    ${pages}/${program}.${section}.in)
endfunction()

function(install_documents component package)
  set(folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/${package})
  install(FILES ${PROJECT_SOURCE_DIR}/LICENSE
    DESTINATION ${folder} RENAME copyright COMPONENT ${component})
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${folder} COMPONENT ${component})
  install_compressed(${component}_deb ${folder}/changelog
    ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/write-changelog
    ${package} ${PROJECT_VERSION} ${CPACK_PACKAGE_CONTACT})
endfunction()

include(server/deploy/server.cmake)
if(TUTTI_CLIENT)
  include(client/deploy/client.cmake)
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_FILE_NAME ${CPACK_PACKAGE_NAME}-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "multiplayer game of dodging to the music")

include(CPack)
