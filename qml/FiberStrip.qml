pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T

// A plug's fibers. They are too narrow for a glove, so the strip is one target that opens the nearest.
T.Button {
    id: strip

    required property var fibers
    readonly property int rows: fibers.length > 16 ? 2 : 1
    readonly property int columns: Math.max(1, Math.ceil(fibers.length / rows))

    signal fiberChosen(int fiber)

    Accessible.name: qsTr("Fibers")
    Layout.fillWidth: true
    focusPolicy: Qt.NoFocus
    implicitHeight: Style.target

    Grid {
        columns: strip.columns
        opacity: strip.down ? 0.7 : 1

        Repeater {
            model: strip.fibers

            Item {
                id: cell

                required property var modelData

                height: strip.height / strip.rows
                width: strip.width / strip.columns

                Rectangle {
                    anchors.fill: parent
                    anchors.margins: Style.mm / 4
                    border.color: Style.text
                    border.width: cell.modelData.verdict === "fail" ? Style.mm / 3 : 0
                    color: Style.fillOf(cell.modelData.verdict)
                    radius: Style.radius / 2
                }
                Column {
                    anchors.centerIn: parent

                    Glyph {
                        anchors.horizontalCenter: parent.horizontalCenter
                        color: Style.inkOf(cell.modelData.verdict)
                        implicitHeight: Math.min(0.7 * cell.width, 0.38 * cell.height)
                        name: cell.modelData.verdict
                        weight: 3.5
                    }
                    PlainText {
                        anchors.horizontalCenter: parent.horizontalCenter
                        color: Style.inkOf(cell.modelData.verdict)
                        font.bold: true
                        font.pixelSize: Math.min(Style.bodyText, 0.5 * cell.width, 0.38 * cell.height)
                        text: cell.modelData.label
                    }
                }
            }
        }
    }

    onClicked: {
        const column = Math.min(columns - 1, Math.floor(pressX / width * columns));
        const row = Math.min(rows - 1, Math.floor(pressY / height * rows));
        fiberChosen(Math.min(fibers.length - 1, row * columns + column));
    }
}
