# What the server's package holds.
set(here ${CMAKE_CURRENT_LIST_DIR})

install_program(server tutti-server 8 ${here}/man)
install_program(server tuttictl 1 ${here}/man)
install_documents(server tutti-server)
set(examples ${CMAKE_INSTALL_DATAROOTDIR}/doc/tutti-server/examples)
install(FILES ${here}/tutti-server.toml ${here}/tutti-server.service ${here}/Containerfile
  DESTINATION ${examples} COMPONENT server)
# A server looks for these in ../share/tutti. A plain CMake build has none until `./run viewer`.
install(FILES ${PROJECT_BINARY_DIR}/share/tutti/viewer.wasm.gz ${PROJECT_BINARY_DIR}/share/tutti/viewer-licences.txt
  DESTINATION share/tutti COMPONENT server OPTIONAL)
install(DIRECTORY ${here}/kubernetes ${here}/monitoring DESTINATION ${examples} USE_SOURCE_PERMISSIONS COMPONENT server)

set(in_server_deb COMPONENT server_deb EXCLUDE_FROM_ALL)
install(FILES ${here}/tutti-server.toml DESTINATION /etc/tutti ${in_server_deb})
install(FILES ${here}/tutti-server.service DESTINATION /lib/systemd/system ${in_server_deb})
install(PROGRAMS ${here}/debian/tutti-serverctl DESTINATION ${CMAKE_INSTALL_SBINDIR} ${in_server_deb})
install_compressed(server_deb ${CMAKE_INSTALL_MANDIR}/man8/tutti-serverctl.8
  cat ${here}/man/tutti-serverctl.8)
set(CPACK_COMPONENTS_ALL server server_deb)
set(CPACK_PACKAGE_NAME tutti-server)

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
    ${here}/debian/${file})
endforeach()
