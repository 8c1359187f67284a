pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Ferrule.Models

StepPage {
    id: page

    required property KioskModel kiosk
    readonly property LoopModel loop: kiosk.loop

    mainText: loop.nextPracticeLabel === "" ? "" : qsTr("Scan %1").arg(loop.nextPracticeLabel)

    heading: [
        PlainText {
            Layout.fillWidth: true
            fontSizeMode: Text.HorizontalFit
            minimumPixelSize: Style.smallText
            text: page.kiosk.rejected === 0 ? qsTr("%L1 of %L2 plugs passed").arg(page.kiosk.passed).arg(page.kiosk.plugs)
                : qsTr("%L1 of %L2 passed, %L3 rejected").arg(page.kiosk.passed).arg(page.kiosk.plugs).arg(page.kiosk.rejected)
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
                width: parent.width * page.kiosk.passed / Math.max(1, page.kiosk.plugs)
            }
        }
    ]

    onMainChosen: loop.scan(loop.nextPracticeLabel)

    Prompt {
        glyph: "scan"
        hint: page.kiosk.practice ? qsTr("No scanner? Tap one.") : qsTr("Or type it and press Enter.")
        title: qsTr("Scan a label")
    }
    GridLayout {
        Layout.fillHeight: false
        columnSpacing: Style.gap
        columns: 2
        rowSpacing: Style.gap
        visible: page.kiosk.practice

        Repeater {
            model: page.loop.practiceLabels

            ActionButton {
                required property string modelData

                Layout.fillWidth: true
                text: modelData

                onClicked: page.loop.scan(modelData)
            }
        }
    }
}
