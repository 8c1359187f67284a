import QtQuick
import QtQuick.Layouts
import Ferrule.Models

StepPage {
    id: page

    required property KioskModel kiosk
    readonly property LoopModel loop: kiosk.loop
    readonly property bool hasMap: loop.ports.length > 0

    component Opener: ActionButton {
        Layout.fillWidth: true
        Layout.preferredWidth: 1
    }

    mainText: loop.practiceScan !== "" ? qsTr("Scan %1").arg(loop.practiceScan) : kiosk.scope.readsLabels ? qsTr("Read a label") : ""
    otherText: kiosk.practice ? qsTr("Lessons") : ""

    heading: [
        PlainText {
            Layout.fillWidth: true
            maximumLineCount: 2
            text: page.loop.place === "" ? page.loop.progress : page.loop.place + ": " + page.loop.progress
            wrapMode: Text.Wrap
        },
        Rectangle {
            Layout.fillWidth: true
            color: Style.raised
            implicitHeight: 2 * Style.mm
            radius: height / 2

            Rectangle {
                color: Style.pass
                height: parent.height
                radius: height / 2
                width: parent.width * page.loop.share
            }
        },
        Hint {
            color: Style.pass
            font.pixelSize: Style.bodyText
            text: page.loop.news
        },
        Opener {
            text: qsTr("Your rework: %1").arg(page.loop.ownRework)
            visible: page.loop.ownRework > 0

            onClicked: page.kiosk.sheet.open("rework")
        }
    ]

    onMainChosen: loop.practiceScan !== "" ? loop.scan(loop.practiceScan) : kiosk.sheet.open("aim")
    onOtherChosen: kiosk.sheet.open("lessons")

    Prompt {
        glyph: "scan"
        hint: page.loop.lesson
        title: page.loop.instruction
        visible: !page.hasMap
    }
    PlainText {
        Layout.fillWidth: true
        font.bold: true
        font.pixelSize: Style.largeText
        text: page.loop.instruction
        visible: page.hasMap
    }
    ActionButton {
        Layout.fillHeight: true
        Layout.fillWidth: true
        fill: Style.surface
        text: qsTr("Ports")
        visible: page.hasMap

        contentItem: PortMap {
            colors: ({ todo: Style.raised, passed: Style.pass, mated: Style.pass, failed: Style.fail, held: Style.fail, text: Style.text })
            ports: page.loop.ports
            textSize: Style.smallText
        }

        onClicked: page.kiosk.sheet.open("ports")
    }
    Hint {
        text: page.loop.nextPort
    }
    RowLayout {
        Layout.fillHeight: false
        spacing: Style.gap

        Opener {
            enabled: page.loop.canUndo
            text: qsTr("Undo")

            onClicked: page.kiosk.sheet.open("undo")
        }
        Opener {
            enabled: page.loop.canTest
            text: qsTr("Tests")

            onClicked: page.kiosk.sheet.open("tests")
        }
        Opener {
            text: qsTr("Search")

            onClicked: page.kiosk.sheet.open("search")
        }
    }
}
