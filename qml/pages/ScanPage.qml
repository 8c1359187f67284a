import QtQuick
import QtQuick.Layouts
import Ferrule.Models

// Home. It shows the rack where the technician works, or else their work list.
StepPage {
    id: page

    required property KioskModel kiosk
    readonly property LoopModel loop: kiosk.loop
    readonly property PlaceModel place: kiosk.place
    readonly property bool hasRack: kiosk.rack.deviceCount > 0
    readonly property bool hasWork: place.work.count > 0

    fillsSide: true
    mainText: {
        if (loop.practiceScan !== "")
            return qsTr("Scan %1").arg(loop.practiceScan);
        return kiosk.scope.readsLabels ? qsTr("Read a label") : "";
    }
    otherText: kiosk.practice ? qsTr("Lessons") : ""

    heading: [
        ColumnLayout {
            Layout.fillHeight: false
            spacing: Style.gap / 2

            GridLayout {
                columnSpacing: Style.gap
                columns: Style.upright || page.hasActions ? 2 : 1
                rowSpacing: 0

                PlainText {
                    Layout.fillWidth: true
                    font.bold: true
                    font.pixelSize: Style.upright || page.hasActions ? Style.bodyText : Style.titleText
                    fontSizeMode: Text.HorizontalFit
                    minimumPixelSize: 0.8 * Style.smallText
                    text: page.hasRack || page.hasWork ? page.loop.instruction : ""
                }
                PlainText {
                    color: Style.quietText
                    font.pixelSize: Style.smallText
                    text: page.place.progress
                }
            }
            ProgressBar {
                share: page.place.shareDone
            }
            Hint {
                color: Style.pass
                text: page.loop.news
            }
            Hint {
                color: Style.practice
                text: page.hasRack || page.hasWork ? page.place.lesson : ""
            }
        },
        RowLayout {
            Layout.fillHeight: false
            spacing: Style.gap
            visible: page.place.nextPort !== "" && !page.kiosk.practice

            Rectangle {
                color: Style.action
                implicitHeight: next.implicitHeight + Style.gap
                implicitWidth: next.implicitWidth + 1.5 * Style.gap
                radius: Style.radius / 1.5

                PlainText {
                    id: next

                    anchors.centerIn: parent
                    color: Style.darkText
                    font.bold: true
                    font.pixelSize: Style.smallText
                    text: qsTr("Next")
                }
            }
            ColumnLayout {
                spacing: 0

                PlainText {
                    Layout.fillWidth: true
                    color: Style.action
                    font.bold: true
                    font.pixelSize: Style.wide ? Style.titleText : Style.largeText
                    fontSizeMode: Text.HorizontalFit
                    minimumPixelSize: Style.smallText
                    text: page.place.nextPort
                }
                Hint {
                    text: page.place.nextCable
                }
            }
        },
        WorkList {
            place: page.place
            visible: Style.wide && page.hasRack && page.hasWork
        },
        Item {
            Layout.fillHeight: true
            visible: !Style.upright && !(Style.wide && page.hasRack && page.hasWork)
        },
        PortLegend {
            visible: page.hasRack && (Style.wide ? !page.hasWork : !Style.upright && !page.hasActions && page.loop.news === "")
        },
        HomeTools {
            dialog: page.kiosk.dialog
            place: page.place
            visible: !Style.upright
        }
    ]

    onMainChosen: loop.practiceScan !== "" ? loop.scan(loop.practiceScan) : kiosk.dialog.openLabelCamera()
    onOtherChosen: kiosk.dialog.openLessons()

    Prompt {
        glyph: "scan"
        hint: page.place.lesson
        title: page.loop.instruction
        visible: !page.hasRack && !page.hasWork
    }
    RackButton {
        rack: page.kiosk.rack
        text: qsTr("The rack")
        visible: page.hasRack
    }
    WorkList {
        place: page.place
        visible: !page.hasRack && page.hasWork
    }
    HomeTools {
        dialog: page.kiosk.dialog
        place: page.place
        visible: Style.upright
    }
}
