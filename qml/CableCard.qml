pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Ferrule.Models

// The open cable, with the end in hand and one other. Of a breakout, that is the trunk or its first leg.
Rectangle {
    id: card

    required property LoopModel loop
    property int mostEnds: 2
    readonly property var shownEnds: {
        const current = loop.ends.filter(end => end.current);
        const others = loop.ends.filter(end => !end.current);
        return current.concat(others).slice(0, mostEnds).sort((one, other) => one.name.localeCompare(other.name));
    }

    Layout.fillWidth: true
    color: Style.surface
    implicitHeight: column.implicitHeight + 2 * Style.gap
    radius: Style.radius

    ColumnLayout {
        id: column

        anchors.fill: parent
        anchors.margins: Style.gap
        spacing: Style.gap

        ColumnLayout {
            spacing: 0

            PlainText {
                Layout.fillWidth: true
                elide: Text.ElideMiddle
                font.bold: true
                font.pixelSize: Style.titleText
                fontSizeMode: Text.HorizontalFit
                minimumPixelSize: Style.smallText
                text: card.loop.label
            }
            PlainText {
                Layout.fillWidth: true
                color: card.loop.warning === "" ? Style.quietText : Style.retake
                font.pixelSize: Style.smallText
                text: card.loop.warning || card.loop.cableType
            }
        }
        Repeater {
            model: card.shownEnds

            EndRow {
                required property var modelData

                end: modelData
            }
        }
    }
}
