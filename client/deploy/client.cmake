# What the game's package holds.
set(here ${CMAKE_CURRENT_LIST_DIR})

install_program(client tutti 6 ${here})
install_documents(client tutti)
install(FILES ${here}/tutti.desktop ${here}/tutti-invite.desktop
  DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/applications COMPONENT client)
install(FILES ${here}/tutti.svg
  DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor/scalable/apps COMPONENT client)
install(FILES ${here}/tutti.lintian-overrides RENAME tutti
  DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/lintian/overrides COMPONENT client_deb EXCLUDE_FROM_ALL)
list(APPEND CPACK_COMPONENTS_ALL client client_deb)
set(CPACK_PACKAGE_NAME tutti)

set(CPACK_COMPONENT_CLIENT_GROUP client_package)
set(CPACK_COMPONENT_CLIENT_DEB_GROUP client_package)
set(CPACK_DEBIAN_CLIENT_PACKAGE_PACKAGE_NAME tutti)
set(CPACK_DEBIAN_CLIENT_PACKAGE_PACKAGE_SECTION games)
set(CPACK_DEBIAN_CLIENT_PACKAGE_PACKAGE_DEPENDS "fonts-noto-core, fonts-dejavu-core")
# SDL shows a message box with one of X's own fonts, or else through zenity.
set(CPACK_DEBIAN_CLIENT_PACKAGE_PACKAGE_RECOMMENDS "fonts-wqy-microhei, xfonts-base | zenity")
set(CPACK_DEBIAN_CLIENT_PACKAGE_PACKAGE_SUGGESTS "ffmpeg, tutti-server")
set(CPACK_DEBIAN_CLIENT_PACKAGE_DESCRIPTION
"Everything that can hurt you moves in time with the song. Play alone, with
bots or on a server, host a game for friends, and watch or export replays.")
