set_source_files_properties(Style.qml PROPERTIES QT_QML_SINGLETON_TYPE TRUE)
qt_add_qml_module(ferrule_screens STATIC
  URI Ferrule.Screens
  VERSION 1.0
  RESOURCE_PREFIX /qt/qml
  OUTPUT_DIRECTORY ${QML_MODULES}/Ferrule/Screens
  IMPORT_PATH ${QML_MODULES}
  NO_CACHEGEN
  QML_FILES
    Main.qml Style.qml
    CleanPage.qml EndPage.qml FiberPage.qml JobPage.qml KeyboardPage.qml KeypadPage.qml ListPage.qml LookPage.qml
    PicturePage.qml ScanPage.qml VerdictPage.qml WarningPage.qml
    ActionButton.qml CableCard.qml CaptionedPicture.qml ChoiceList.qml Destination.qml EndRow.qml EntryField.qml
    FiberCells.qml FiberStrip.qml FocusBar.qml Glyph.qml Hint.qml KeyGrid.qml NoticeBar.qml PlainText.qml Prompt.qml ResultView.qml
    SheetHeading.qml SheetRow.qml StatusBar.qml StepPage.qml Tile.qml VerdictBanner.qml)
target_link_libraries(ferrule_screens PUBLIC ferrule_kiosk)

# Link this to get the screens and their models, which register themselves as static plugins.
add_library(ferrule_screens_linked INTERFACE)
target_link_libraries(ferrule_screens_linked INTERFACE ferrule_kiosk ferrule_screensplugin ferrule_kioskplugin)
