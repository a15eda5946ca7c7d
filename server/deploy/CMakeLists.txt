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
  set(made ${CMAKE_CURRENT_BINARY_DIR}/${component}-${name}.gz)
  set(when COMPONENT ${component})
  if(component MATCHES "_deb$")
    list(APPEND when EXCLUDE_FROM_ALL)
  endif()
  install(CODE "file(REMOVE [[${made}]])
    execute_process(COMMAND [[${command}]] COMMAND gzip -9n
      OUTPUT_FILE [[${made}]] COMMAND_ERROR_IS_FATAL ANY)" ${when})
  install(FILES ${made} DESTINATION ${folder} RENAME ${name}.gz ${when})
endfunction()

function(install_program component program section)
  install(TARGETS ${program} COMPONENT ${component})
  install_compressed(${component} ${CMAKE_INSTALL_MANDIR}/man${section}/${program}.${section}
    ${CMAKE_CURRENT_SOURCE_DIR}/man/write-page $<TARGET_FILE:${program}>
    ${CMAKE_CURRENT_SOURCE_DIR}/man/${program}.${section}.in)
endfunction()

function(install_documents component package)
  set(folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/${package})
  install(FILES ${PROJECT_SOURCE_DIR}/LICENSE
    DESTINATION ${folder} RENAME copyright COMPONENT ${component})
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${folder} COMPONENT ${component})
  install_compressed(${component}_deb ${folder}/changelog
    ${CMAKE_CURRENT_SOURCE_DIR}/debian/write-changelog
    ${package} ${PROJECT_VERSION} ${CPACK_PACKAGE_CONTACT})
endfunction()

install_program(server tutti-server 8)
install_program(server tuttictl 1)
install_documents(server tutti-server)
set(examples ${CMAKE_INSTALL_DATAROOTDIR}/doc/tutti-server/examples)
install(FILES tutti-server.toml tutti-server.service Containerfile
  DESTINATION ${examples} COMPONENT server)
install(DIRECTORY kubernetes DESTINATION ${examples} USE_SOURCE_PERMISSIONS COMPONENT server)

set(in_server_deb COMPONENT server_deb EXCLUDE_FROM_ALL)
install(FILES tutti-server.toml DESTINATION /etc/tutti ${in_server_deb})
install(FILES tutti-server.service DESTINATION /lib/systemd/system ${in_server_deb})
install(PROGRAMS debian/tutti-serverctl DESTINATION ${CMAKE_INSTALL_SBINDIR} ${in_server_deb})
install_compressed(server_deb ${CMAKE_INSTALL_MANDIR}/man8/tutti-serverctl.8
  cat ${CMAKE_CURRENT_SOURCE_DIR}/man/tutti-serverctl.8)
set(CPACK_COMPONENTS_ALL server server_deb)
set(CPACK_PACKAGE_NAME tutti-server)

if(TUTTI_CLIENT)
  install_program(client tutti 6)
  install_documents(client tutti)
  install(FILES desktop/tutti.desktop desktop/tutti-invite.desktop
    DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/applications COMPONENT client)
  install(FILES desktop/tutti.svg
    DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor/scalable/apps COMPONENT client)
  install(FILES debian/tutti.lintian-overrides RENAME tutti
    DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/lintian/overrides COMPONENT client_deb EXCLUDE_FROM_ALL)
  list(APPEND CPACK_COMPONENTS_ALL client client_deb)
  set(CPACK_PACKAGE_NAME tutti)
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

set(CPACK_COMPONENT_SERVER_GROUP server_package)
set(CPACK_COMPONENT_SERVER_DEB_GROUP server_package)
set(CPACK_DEBIAN_SERVER_PACKAGE_PACKAGE_NAME tutti-server)
set(CPACK_DEBIAN_SERVER_PACKAGE_PACKAGE_SECTION net)
set(CPACK_DEBIAN_SERVER_PACKAGE_PACKAGE_DEPENDS adduser)
set(CPACK_DEBIAN_SERVER_PACKAGE_PACKAGE_RECOMMENDS ca-certificates)
set(CPACK_DEBIAN_SERVER_PACKAGE_DESCRIPTION
"The dedicated server hosts matches, decides their hits and keeps a signed
replay of each. It runs as a systemd service, with a status page and metrics.
tuttictl administers it, checks levels and verifies replays.")
foreach(file IN ITEMS conffiles postinst prerm postrm)
  list(APPEND CPACK_DEBIAN_SERVER_PACKAGE_PACKAGE_CONTROL_EXTRA
    ${CMAKE_CURRENT_SOURCE_DIR}/debian/${file})
endforeach()

set(CPACK_COMPONENT_CLIENT_GROUP client_package)
set(CPACK_COMPONENT_CLIENT_DEB_GROUP client_package)
set(CPACK_DEBIAN_CLIENT_PACKAGE_PACKAGE_NAME tutti)
set(CPACK_DEBIAN_CLIENT_PACKAGE_PACKAGE_SECTION games)
set(CPACK_DEBIAN_CLIENT_PACKAGE_PACKAGE_DEPENDS "fonts-noto-core, fonts-dejavu-core")
set(CPACK_DEBIAN_CLIENT_PACKAGE_PACKAGE_RECOMMENDS fonts-wqy-microhei)
set(CPACK_DEBIAN_CLIENT_PACKAGE_PACKAGE_SUGGESTS "ffmpeg, tutti-server")
set(CPACK_DEBIAN_CLIENT_PACKAGE_DESCRIPTION
"Everything that can hurt you moves in time with the song. Play alone, with
bots or on a server, host a game for friends, and watch or export replays.")

include(CPack)
