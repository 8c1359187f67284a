pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Ferrule.Models

StepPage {
    id: page

    required property LoopModel loop

    heading: CableCard {
        loop: page.loop
        mostEnds: 0
    }

    PlainText {
        Layout.fillWidth: true
        font.bold: true
        font.pixelSize: Style.largeText
        fontSizeMode: Text.HorizontalFit
        text: page.loop.instruction
    }
    Hint {
        color: Style.retake
        text: page.loop.news
    }
    ChoiceList {
        model: page.loop.ends

        delegate: ActionButton {
            id: choice

            required property var modelData

            implicitHeight: 1.2 * Style.mainTarget
            text: qsTr("End %1").arg(modelData.name)
            width: ListView.view.width

            contentItem: EndRow {
                end: choice.modelData
                large: true
            }

            onClicked: page.loop.pickEnd(modelData.name)
        }
    }
}
