pragma ComponentBehavior: Bound

import QtQuick

// A plug's fibers: each passed, failed or not yet seen.
Item {
    id: cells

    required property var fibers
    readonly property int rows: fibers.length > 16 ? 2 : 1
    readonly property int columns: Math.max(1, Math.ceil(fibers.length / rows))

    Grid {
        columns: cells.columns

        Repeater {
            model: cells.fibers

            Item {
                id: cell

                required property var modelData

                height: cells.height / cells.rows
                width: cells.width / cells.columns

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
}
