# Three Debian packages, one for each program. `./dev packages` makes them.
add_custom_target(man_pages
  COMMAND /usr/bin/python3 -B ${PROJECT_SOURCE_DIR}/scripts/man_pages.py ${CMAKE_CURRENT_BINARY_DIR}
    $<TARGET_FILE:ferrule> $<TARGET_FILE:ferrule-kiosk> $<TARGET_FILE:ferrule-server>)

foreach(program ferrule ferrule-kiosk ferrule-server)
  set(docs share/doc/${program})
  install(TARGETS ${program} DESTINATION bin COMPONENT ${program})
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${program}.1.gz DESTINATION share/man/man1 COMPONENT ${program})
  install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME ${program} COMPONENT ${program})
  install(FILES ../NOTICE.md DESTINATION ${docs} RENAME copyright COMPONENT ${program})
  install(FILES ../LICENSE DESTINATION ${docs} COMPONENT ${program})
  foreach(library libcli11-dev libsimdjson-dev libstb-dev libtomlplusplus-dev nlohmann-json3-dev)
    install(FILES /usr/share/doc/${library}/copyright DESTINATION ${docs}/licenses RENAME ${library} COMPONENT ${program})
  endforeach()
  string(TOUPPER ${program} upper)
  set(CPACK_DEBIAN_${upper}_PACKAGE_NAME ${program})
  file(GLOB CPACK_DEBIAN_${upper}_PACKAGE_CONTROL_EXTRA ${program}/DEBIAN/*)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${program}/files)
    install(DIRECTORY ${program}/files/ DESTINATION / USE_SOURCE_PERMISSIONS COMPONENT ${program})
  endif()
endforeach()
install(FILES ../README.md ../CHANGELOG.md DESTINATION share/doc/ferrule COMPONENT ferrule)
install(DIRECTORY ../docs DESTINATION share/doc/ferrule COMPONENT ferrule)
install(FILES 60-ferrule.rules DESTINATION /lib/udev/rules.d COMPONENT ferrule)
install(FILES ../server/web/icon.svg DESTINATION share/icons/hicolor/scalable/apps RENAME ferrule.svg COMPONENT ferrule-kiosk)

set(FERRULE_MAINTAINER "The Ferrule developers" CACHE STRING "The packages' Maintainer field")
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT ${FERRULE_MAINTAINER})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "fiber inspection for GPU data centers")
set(CPACK_PACKAGE_DIRECTORY ${CMAKE_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(fonts "fonts-dejavu-core, fonts-droid-fallback")
# For names in Korean, Thai and the scripts of India on the documents.
set(moreFonts "fonts-noto-core, fonts-nanum")
set(CPACK_DEBIAN_FERRULE_DESCRIPTION "The command line, the udev rules and the manual.")
set(CPACK_DEBIAN_FERRULE_PACKAGE_DEPENDS "${fonts}, xkb-data")
# FFmpeg is loaded at run time, where dpkg-shlibdeps cannot see it. Only an RTSP scope needs it.
string(REGEX MATCH "^[0-9]+" avformatMajor ${Avformat_VERSION})
set(CPACK_DEBIAN_FERRULE_PACKAGE_RECOMMENDS "libavformat${avformatMajor}, ${moreFonts}")
set(CPACK_DEBIAN_FERRULE-SERVER_DESCRIPTION "The central record and its web pages.")
set(CPACK_DEBIAN_FERRULE-SERVER_PACKAGE_DEPENDS "${fonts}, adduser, init-system-helpers")
set(CPACK_DEBIAN_FERRULE-SERVER_PACKAGE_RECOMMENDS "${moreFonts}")
set(CPACK_DEBIAN_FERRULE-KIOSK_DESCRIPTION "The touch screen at the rack, and what makes a handheld boot into it.")
# dpkg-shlibdeps sees no QML module and no plugin.
string(JOIN ", " CPACK_DEBIAN_FERRULE-KIOSK_PACKAGE_DEPENDS ferrule adduser cage xwayland libpam-systemd polkitd udev fonts-inter
  libavformat${avformatMajor}
  qt6-qpa-plugins qt6-wayland libgl1-mesa-dri qml6-module-qtqml qml6-module-qtqml-models qml6-module-qtqml-workerscript
  qml6-module-qtquick qml6-module-qtquick-layouts qml6-module-qtquick-shapes qml6-module-qtquick-templates qml6-module-qtquick-window)
include(CPack)
